// Names for numeric block ids: those that mods gave theirs, and the way back from a state to an id and its data.
#pragma once

#include "blocks/legacy.h"
#include "formats/arena.h"
#include "formats/nbt.h"

// Zero knows no mod.
typedef struct bti_mod_blocks {
    const char *states[BT_LEGACY_IDS]; // By id; NULL for the game's own, and where the file does not tell.
    bti_arena strings;
} bti_mod_blocks;

// Both take the names that a file lists, if any: Forge's in a level.dat, and Schematica's or MCEdit's in a schematic.
// False when memory runs out.
bool bti_mod_blocks_from_level(bti_mod_blocks *mods, const bti_tag *root);
bool bti_mod_blocks_from_schematic(bti_mod_blocks *mods, const bti_tag *root);

// From a state of 1.12, such as "minecraft:stone[variant=granite]". One of a mod is given a free id in `mods`.
bt_result bti_legacy_from_old_state(const char *state, bti_mod_blocks *mods, bti_legacy_block *out, bt_error *error);
// The block that is most like a state of 1.13 or later; air if 1.12 had none of that name.
bti_legacy_block bti_legacy_from_state(const char *state);
