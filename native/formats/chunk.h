// Turns the NBT of a chunk, from 1.2 to 26.3, into a column. Layouts are told apart by shape, chunk by chunk.
#pragma once

#include "formats/legacy_chunk.h"

// The snapshot of 1.13 that replaced numeric block ids with names.
#define BT_FIRST_DATA_VERSION 1451
#define BT_SUPPORTED_TEXT                                                                                              \
    "BrickTrace reads Java Edition saves from 1.2 on, and .schem, .schematic, .litematic and .nbt files"
#define BT_MCREGION_CURE "Opening a copy of the save in a game from 1.2 to 1.12 converts it"

typedef enum bt_chunk_kind {
    BT_CHUNK_FULL,
    BT_CHUNK_UNFINISHED,
    BT_CHUNK_TOO_OLD,
    BT_CHUNK_DAMAGED,
    BT_CHUNK_KINDS,
} bt_chunk_kind;

typedef struct bt_chunk {
    bt_chunk_kind kind;
    bt_source_column column; // Has sections only if the chunk is full.
    bool placed;             // It claims the column's coordinates.
    // It is full and from before 1.13, so the column has no sections until bt_chunk_flatten.
    bool numbered;
    bt_legacy_chunk legacy;
    const bt_tag *numbered_biomes;
} bt_chunk;

// A failure means a damaged chunk. The chunk points into the NBT and the arena.
bt_result bt_chunk_decode(const bt_tag *root, bt_arena *arena, bt_chunk *chunk, bt_error *error);
// Fails only when memory runs out.
bt_result bt_chunk_flatten(bt_chunk *chunk, const bt_surroundings *around, bt_arena *arena, bt_error *error);

// A block of a chunk of any version, as 1.12 would have stored it. X and Z are from 0 to 15.
bt_legacy_block bt_chunk_legacy_block(const bt_chunk *chunk, int32_t x, int32_t y, int32_t z);
