// Writes the stored forms of a block state as one text: "minecraft:oak_log[axis=y]", with the properties sorted.
#pragma once

#include "formats/arena.h"
#include "formats/nbt.h"

#define BT_AIR_STATE "minecraft:air"

// From a palette entry in any of its four forms. Those of 26.3 leave out defaults, which are filled in.
bt_result bti_state_from_tag(const bti_tag *entry, bti_arena *arena, const char **out, bt_error *error);
// From such a text as WorldEdit and its forks write it. What is no part of a state is passed over, and a name that
// cannot be read becomes that of an unknown block.
bt_result bti_state_from_text(bti_text text, bti_arena *arena, const char **out, bt_error *error);

// The value of a property in a text from those two.
bti_text bti_state_property(const char *text, const char *key);

// Whether the text can stand in a state or name a biome: printable ASCII without the separators.
bool bti_is_identifier(bti_text text);
// The text less a leading "minecraft:".
bti_text bti_without_namespace(bti_text text);
