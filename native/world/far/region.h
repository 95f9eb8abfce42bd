// A region of far terrain: its reduced chunks, the file that keeps them, and the tiles that show them.
#pragma once

#include "base/path.h"
#include "world/encode.h"
#include "world/far/spans.h"

enum {
    REGION_CHUNKS = BT_REGION_CHUNKS * BT_REGION_CHUNKS, // At z * 32 + x.
    ALL_LEVELS = (1 << CHUNK_LEVELS) - 1,
};

typedef struct bti_chunk_set {
    uint32_t rows[BT_REGION_CHUNKS];
} bti_chunk_set;

static inline bool bti_chunk_set_has(const bti_chunk_set *set, int chunk) {
    return set->rows[chunk >> 5] >> (chunk & 31) & 1;
}

static inline void bti_chunk_set_put(bti_chunk_set *set, int chunk, bool member) {
    set->rows[chunk >> 5] = (set->rows[chunk >> 5] & ~(1u << (chunk & 31))) | (uint32_t)member << (chunk & 31);
}

typedef struct bti_far_data {
    unsigned levels; // Bit L - 1 for each that it has.
    bti_chunk_set chunks;
    bti_far_patch *patches[CHUNK_LEVELS][REGION_CHUNKS]; // By level from 1.
} bti_far_data;

// cache.c
typedef struct bti_far_cache {
    char folder[BT_PATH_SIZE]; // Empty if there is none.
    uint64_t name, limit;
    bt_listener listener;
    atomic_bool warned, trimming;
    atomic_ullong written; // Bytes, since the folder was last trimmed.
} bti_far_cache;

void bti_far_data_destroy(bti_far_data **data);
// Reads those levels. `*out` is NULL if the file lacks one, is damaged, or has another stamp.
bt_result bti_far_cache_load(const bti_far_cache *cache, const int32_t region[2], uint64_t stamp, unsigned levels,
                             bti_far_data **out, bt_error *error);
// Returns whether the cache now has it.
bool bti_far_cache_store(bti_far_cache *cache, const int32_t region[2], uint64_t stamp, const bti_far_data *data);
// Brings the folder within its limit, if anything was written.
void bti_far_cache_trim(bti_far_cache *cache);

// The sections of one level that stand on each other: 16 x 16 columns, or 2^level chunks each way.
typedef struct bti_far_tile {
    uint8_t level, x, z; // Of its first chunk, within the region.
    int16_t low, high;   // The sections that it may have; `high` is exclusive.
    uint64_t signature;  // Of all that it was made from.
} bti_far_tile;
typedef BT_ARRAY(bti_far_tile) bti_far_tiles;

// How a region is to be shown.
typedef struct bti_far_plan {
    uint8_t levels[REGION_CHUNKS]; // 0 for a chunk that is not.
    bti_far_tile tiles[REGION_CHUNKS / 4];
    uint32_t tile_count;
} bti_far_plan;

// plan.c. `near` are the world's own chunks, and `reach` is the world's.
void bti_far_plan_region(const bt_far_view *view, uint64_t reach, const int32_t region[2], const bti_chunk_set *near,
                         bti_far_plan *out);

typedef struct bti_tile_job {
    const int32_t *region;
    const bti_far_data *data;
    const bti_far_plan *plan;
    const uint32_t *entries; // By kind.
    bool wants_boxes;
} bti_tile_job;

// tile.c. Sets the tile's range, and appends its sections at `*end`, which it moves on.
bt_result bti_far_encode_tile(const bti_tile_job *job, bti_far_tile *tile, bti_encoded ***end, bt_error *error);
// The same for an empty section in the place of one.
bt_result bti_far_encode_removal(const int32_t region[2], const bti_far_tile *tile, int32_t y, bti_encoded ***end,
                                 bt_error *error);
