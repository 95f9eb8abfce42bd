// The blocks of a chunk from 1.2 to 1.12, which are numbers until its neighbours are at hand.
#pragma once

#include "formats/flatten.h"

enum {
    BT_LEGACY_SECTIONS = 16
};

// Points into the chunk's NBT and its arena.
typedef struct bti_legacy_chunk {
    const bti_legacy_block *sections[BT_LEGACY_SECTIONS]; // NULL where none is stored.
    const bti_tag *block_entities;
} bti_legacy_chunk;

// From the chunk's "Level". A failure means a damaged chunk.
bt_result bti_legacy_chunk_decode(const bti_tag *level, bti_arena *arena, bti_legacy_chunk *out, bt_error *error);

// X and Z are from 0 to 15.
bti_legacy_block bti_legacy_chunk_block(const bti_legacy_chunk *chunk, int32_t x, int32_t y, int32_t z);

// What a chunk needs from its save. Zero has air all round, and no mods.
typedef struct bti_surroundings {
    // One of X and Z is -1 or 16.
    bti_legacy_block (*block_at)(void *user, int32_t x, int32_t y, int32_t z);
    void *user;
    const bti_mod_blocks *mods;
} bti_surroundings;

// Fills in the stored sections, lowest first, and their count. False when memory runs out.
bool bti_legacy_chunk_flatten(const bti_legacy_chunk *chunk, const bti_surroundings *around, bti_arena *arena,
                              bt_source_section sections[BT_LEGACY_SECTIONS], uint32_t *count);
