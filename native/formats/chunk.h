// Turns the NBT of a chunk, from 1.2 to 26.3, into a column. Layouts are told apart by shape, chunk by chunk.
#pragma once

#include "formats/legacy_chunk.h"

// The snapshot of 1.13 that replaced numeric block ids with names.
#define BT_FIRST_DATA_VERSION 1451
#define BT_SUPPORTED_TEXT                                                                                              \
    "BrickTrace reads Java Edition saves from 1.2 on, and .schem, .schematic, .litematic and .nbt files"
#define BT_MCREGION_CURE "Opening a copy of the save in a game from 1.2 to 1.12 converts it"

typedef enum bti_chunk_kind {
    BT_CHUNK_FULL,
    BT_CHUNK_UNFINISHED,
    BT_CHUNK_TOO_OLD,
    BT_CHUNK_DAMAGED,
    BT_CHUNK_KINDS,
} bti_chunk_kind;

typedef struct bti_chunk {
    bti_chunk_kind kind;
    bt_source_column column; // Has sections only if the chunk is full.
    bool placed;             // It claims the column's coordinates.
    // It is full and from before 1.13, so the column has no sections until bti_chunk_flatten.
    bool numbered;
    bti_legacy_chunk legacy;
    const bti_tag *numbered_biomes;
    int32_t stored_version;
    const bti_tag *level; // The compound that holds its lists of entities, among others.
} bti_chunk;

// A failure means a damaged chunk. The chunk points into the NBT and the arena.
bt_result bti_chunk_decode(const bti_tag *root, bti_arena *arena, bti_chunk *chunk, bt_error *error);
// For a chunk of an "entities" folder, which has no sections.
void bti_chunk_decode_entities(const bti_tag *root, bti_chunk *chunk);
// Fails only when memory runs out.
bt_result bti_chunk_flatten(bti_chunk *chunk, const bti_surroundings *around, bti_arena *arena, bt_error *error);

// A block of a chunk of any version, as 1.12 would have stored it. X and Z are from 0 to 15.
bti_legacy_block bti_chunk_legacy_block(const bti_chunk *chunk, int32_t x, int32_t y, int32_t z);
