// The blocks to trace, in sections of 16 x 16 x 16. Needs no GPU.
// Every call but destroy is safe from any thread, also while a frame is being recorded.
#pragma once

#include <bricktrace/material.h>

BT_BEGIN_DECLS

enum {
    BT_SECTION_BLOCKS = 4096,
    BT_SECTION_BIOME_CELLS = 64,
    BT_MAX_SECTION_XZ = 1 << 22, // Section coordinates stay strictly within plus and minus these.
    BT_MAX_SECTION_Y = 1 << 9,
};

typedef struct bt_world_params {
    bt_listener listener;
} bt_world_params;

bt_result bt_world_create(const bt_world_params *params, bt_world **out, bt_error *error);
// A renderer that is showing the world goes on doing so, and frees it when it is given another, or is destroyed.
void bt_world_destroy(bt_world **handle);

// A biome's colours. Here 0 means that of plains.
typedef struct bt_biome_colors {
    bt_color grass, foliage, dry_foliage, water;
} bt_biome_colors;

typedef struct bt_section_desc {
    int32_t x, y, z;           // Block coordinates divided by 16, rounded down.
    const bt_material *blocks; // 4096, at y * 256 + z * 16 + x. NULL: all air.
    // 64 cells of 4 x 4 x 4 blocks at y * 16 + z * 4 + x, or one for the whole section, or none for plains.
    // The library blends them across cell and section borders.
    const bt_biome_colors *biomes;
    uint32_t biome_count;
} bt_section_desc;

// A section arrives, or is replaced. Where there is none there is air; give an all-air one only for its biomes.
bt_result bt_world_set_section(bt_world *world, const bt_section_desc *desc, bt_error *error);
void bt_world_remove_section(bt_world *world, int32_t x, int32_t y, int32_t z);

// Says that every section of a column has arrived. A section gets its own BLAS once its column and the eight around it
// are finished; until then it is traced through the shared fallback.
bt_result bt_world_finish_column(bt_world *world, int32_t x, int32_t z, bt_error *error);
// Removes a column's sections, and its finished mark.
void bt_world_remove_column(bt_world *world, int32_t x, int32_t z);
// Says that nothing more is on its way: every section so far gets its BLAS, whatever its neighbours.
void bt_world_finish_loading(bt_world *world);

// An edit, in block coordinates. It never builds a BLAS. Edits go ahead of arrivals in the dirty-section queue.
bt_result bt_world_set_block(bt_world *world, int32_t x, int32_t y, int32_t z, bt_material material, bt_error *error);
bt_material bt_world_get_block(bt_world *world, int32_t x, int32_t y, int32_t z);

// Turns up to `limit` dirty sections into GPU data, nearest the last camera first, so that a frame only has to copy
// them. Call it from worker threads. `prepared` (may be NULL) gets how many it did; 0 when none is left.
// Edited sections are left to the next frame, which could not wait for a worker that was in the middle of one.
bt_result bt_world_prepare(bt_world *world, uint32_t limit, uint32_t *prepared, bt_error *error);

typedef struct bt_world_stats {
    uint32_t sections, materials, textures;
    uint32_t dirty_sections;    // Waiting to be prepared, or being prepared.
    uint32_t prepared_sections; // Waiting for a frame.
    uint64_t section_bytes;     // Host memory of the blocks and biomes.
} bt_world_stats;

void bt_world_get_stats(bt_world *world, bt_world_stats *out);

BT_END_DECLS
