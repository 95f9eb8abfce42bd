// The part of a chunk that is seen from outside, on its way to being reduced.
#pragma once

#include "world/far/looks.h"

typedef struct bti_far_section {
    bt_material blocks[BT_SECTION_BLOCKS];
    bt_biome_colors biomes[BT_SECTION_BIOME_CELLS];
    uint8_t flags[BT_SECTION_BLOCKS]; // BLOCK_*
    bool has_lamps;
} bti_far_section;

// Rows along x of one layer, at z + 1. The first and the last are 0.
typedef uint16_t bti_layer_rows[18];

typedef struct bti_far_chunk {
    const bti_far_looks *looks;
    int32_t low, high; // The layers that are looked at; `high` is exclusive. Above them is air.
    int32_t floor;     // Below `low`, rock goes down to here.
    int32_t ground;    // The top of the lowest column.
    bool floats;       // Its underside shows.
    int32_t first_section;
    BT_ARRAY(bti_far_section *) sections; // From `first_section` down. NULL is air.
    bti_layer_rows *open;                 // From `low` up: what is not solid, and can be seen from outside.
    int32_t tops[256];                    // Of each column's highest block; `low` if it has none.
    int32_t depths[256];                  // Of each column's lowest block that is open or beside one that is.
    bti_far_stack stacks[256];            // At z * 16 + x.
} bti_far_chunk;

static inline const bti_far_section *bti_far_section_at(const bti_far_chunk *chunk, int32_t y) {
    return chunk->sections.items[chunk->first_section - (y >> 4)];
}

// chunk.c. Fetches the sections that show, and finds what is open. Free it even after a failure.
bt_result bti_far_chunk_read(bti_far_chunk *chunk, bti_far_looks *looks, const bt_far_column *column, bool keep_caves,
                             bt_error *error);
void bti_far_chunk_free(bti_far_chunk *chunk);

// lamplight.c. Adds to the stacks' glow the light that they reflect of the chunk's lamps.
void bti_far_bake_lamps(bti_far_chunk *chunk);

// reduce.c. `out`, by level from 1, gets those from `finest` on, for the caller to free. None after a failure.
bt_result bti_far_reduce(bti_far_looks *looks, const bt_far_column *column, bool keep_caves, int finest,
                         bti_far_patch *out[CHUNK_LEVELS], bt_error *error);
