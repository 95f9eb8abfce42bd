// Turns the numeric blocks of 1.12 and before into the states of 1.13: the change that the game calls the flattening.
#pragma once

#include "base/map.h"
#include "formats/legacy_names.h"

// The data version of the states that come out.
#define BT_FLATTENED_DATA_VERSION 1631

// What lies in and around the blocks that are being flattened.
typedef struct bti_legacy_world {
    // Air where there is none. It is asked only for places beside, above or below a block, or above or below those.
    bti_legacy_block (*block_at)(void *user, int32_t x, int32_t y, int32_t z);
    void *user;
    const bti_mod_blocks *mods; // May be NULL.
    bti_map block_entities;     // From X, Y and Z to a `const bti_tag *`.
} bti_legacy_world;

// The tag must outlive the world's use. False when memory runs out.
bool bti_legacy_add_block_entity(bti_legacy_world *world, const int32_t at[3], const bti_tag *entity);

// Gives `section` the states of 4096 blocks whose lowest corner is at `corner`. False when memory runs out.
bool bti_flatten_section(const bti_legacy_world *world, const bti_legacy_block *blocks, const int32_t corner[3],
                         bti_arena *arena, bt_source_section *section);
