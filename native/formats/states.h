// Writes the stored forms of a block state as one text: "minecraft:oak_log[axis=y]", with the properties sorted.
#pragma once

#include "formats/arena.h"
#include "formats/nbt.h"

#define BT_AIR_STATE "minecraft:air"

// From a palette entry in any of its four forms. Those of 26.3 leave out defaults, which are filled in.
bt_result bt_state_from_tag(const bt_tag *entry, bt_arena *arena, const char **out, bt_error *error);
// From such a text as WorldEdit and its forks write it. What is no part of a state is passed over, and a name that
// cannot be read becomes that of an unknown block.
bt_result bt_state_from_text(bt_text text, bt_arena *arena, const char **out, bt_error *error);

// The value of a property in a text from those two.
bt_text bt_state_property(const char *text, const char *key);

// Whether the text can stand in a state or name a biome: printable ASCII without the separators.
bool bt_is_identifier(bt_text text);
// The text less a leading "minecraft:".
bt_text bt_without_namespace(bt_text text);
