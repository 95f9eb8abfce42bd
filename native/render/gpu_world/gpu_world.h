// The GPU's copy of one world: section data, the grid that finds it, and the acceleration structures.
#pragma once

#include "render/gpu_world/meshes.h"
#include "render/gpu_world/tables.h"
#include "render/gpu_world/tlas.h"
#include "shared/far.h"
#include "world/world.h"

// A section that has something to hit. Its slot is its place among the section records.
typedef struct bti_resident {
    int32_t position[4]; // As in bti_encoded.
    uint32_t slot;
    int32_t top; // Its highest cell + 1, in cells of its level.
    bti_span data;
    uint32_t brick_count, light_count;
    bool on_fallback;
    bool outgrown;       // An edit put it there.
    uint64_t changed_at; // The GPU world's `updates` then, or at a later change.
    // Its own BLAS is kept while it is on the fallback, since a later edit may bring it back inside the boxes.
    bti_accel blas;
    uint64_t blas_number; // Tells this build from earlier ones, while its compacted size is on its way.
    bti_boxes boxes;
    uint64_t box_mask; // In the nonempty layout, the bricks that have one.
} bti_resident;

typedef struct bti_compaction {
    int32_t position[4];
    uint64_t blas_number;
    VkDeviceSize size;
} bti_compaction;
typedef BT_ARRAY(bti_compaction) bti_compaction_list;

// The BLASes that one batch built, whose compacted sizes can be read when it has completed.
typedef struct bti_size_queries {
    VkQueryPool pool;
    bti_compaction_list built;
    size_t asked; // Those of them whose queries have been recorded.
} bti_size_queries;

// A dense array of slots over the loaded sections of one level.
typedef struct bti_section_grid {
    bti_mirror cells;
    int32_t low[3], size[3];
    bool stale; // A section lies outside it, or the origin has moved.
    // Of far terrain.
    uint32_t count;
    bool changed, incomplete; // Since the hole was found; a section was out of range.
    int32_t top;              // No lower than any section's.
    int32_t hole[2][2];       // The first and last X and Z of a rectangle without sections, around the origin.
} bti_section_grid;

typedef struct bti_budget {
    int32_t focus[3];
    uint64_t reach;       // As bti_column_distance gives it.
    uint64_t allowed;     // Bytes.
    uint64_t slack;       // What was free when the reach was last shortened. It grows again once clearly more is.
    uint32_t dropped;     // Sections that the world holds back.
    uint32_t far_dropped; // Sections of far terrain that were evicted; they count among those.
    bool reported;
} bti_budget;

struct bti_gpu_world {
    bt_device *device;
    bt_world *world; // May be NULL.
    bt_layout layout;
    int32_t origin[3]; // The section that positions are relative to.
    int32_t focus[3];  // That of the last update's camera.
    bool has_origin;

    bti_tables tables;
    bti_map residents;
    BT_ARRAY(uint32_t) free_slots;
    uint32_t slot_count;
    bti_pool data_pool;
    bti_mirror sections;
    bti_section_grid grid, far_grids[FAR_LEVELS];
    bti_meshes meshes;
    bti_budget budget;

    bti_accel_pools pools;
    bti_accel fallback;
    bti_tlas tlas;
    BT_ARRAY(bti_build) builds; // Of the batch being recorded.
    bti_compaction_list compactions;
    uint64_t blas_count;

    uint64_t updates, next_idle_search;
    uint64_t light_changes; // Grows when a section with lights changes, or the origin moves.

    uint32_t bricks, lights, fallback_sections, outgrown_sections, far_sections;
    uint64_t data_bytes, blas_bytes;

    struct bti_gpu_world *next_retired; // Once replaced, it waits in a list for the submissions that use it.
};

// Attaches to `world`. The GPU world does not use it again after bti_world_detach, except to be destroyed.
bt_result bti_gpu_world_create(bt_device *device, bt_world *world, bt_layout layout, bti_gpu_world **out,
                               bt_error *error);
void bti_gpu_world_destroy(bti_gpu_world **handle);

typedef struct bti_update {
    const bt_frame *frame; // For its ticks, instances, lights and `idle_rebuilds`.
    const double *camera;
    uint32_t budget;
    uint64_t memory_limit;
    uint64_t screen_bytes; // That the picture's buffers are about to take, and sections must leave free.
    bool prepare_arrivals;
    bool far_terrain;   // The pipelines can show it.
    bool skip_tlas;     // More updates follow before anything is traced.
    bool flushes;       // Nothing is put off.
    bool follows_ahead; // The batch starts with bti_gpu_world_update_ahead.
    bti_size_queries *queries;
    bti_build_counts *builds, *mesh_builds, *idle_builds; // Added to.

    // Results.
    uint32_t sections_updated; // Added to.
    bti_edit_log edits;
} bti_update;

// Records what brings the GPU's copy up to date, within the budget. Ends with a barrier.
bt_result bti_gpu_world_update(bti_gpu_world *gpu_world, bti_update *update, bti_batch *batch, bt_error *error);
// The part of that which needs no frame, for the last update's camera: all but edits, meshes and the small TLAS. It
// ends with a barrier too, and an update must follow in the same batch.
bt_result bti_gpu_world_update_ahead(bti_gpu_world *gpu_world, bti_update *update, bti_batch *batch, bt_error *error);
// Call when the batch that had `queries` has completed. A size that cannot be had only leaves its BLAS uncompacted.
void bti_gpu_world_read_sizes(bti_gpu_world *gpu_world, bti_size_queries *queries);

// residents.c
bt_result bti_resident_apply(bti_gpu_world *gpu_world, const bti_encoded *encoded, bti_size_queries *queries,
                             bti_batch *batch, bt_error *error);
bt_result bti_resident_evict(bti_gpu_world *gpu_world, bti_resident *resident, bti_batch *batch, bt_error *error);
// `edited`: an edit is all that has changed it.
void bti_resident_write_instance(bti_gpu_world *gpu_world, const bti_resident *resident, bool edited);
// Adds its figures to the GPU world's, or with `sign` -1 takes them out.
void bti_resident_count(bti_gpu_world *gpu_world, const bti_resident *resident, int sign);
// Whether rays can reach a section from anywhere that the camera can be without moving the origin.
bool bti_gpu_world_in_range(const bti_gpu_world *gpu_world, const int32_t position[4]);

// Gives the section a new BLAS from `build`.
bt_result bti_resident_build(bti_gpu_world *gpu_world, bti_resident *resident, bti_build *build,
                             bti_size_queries *queries, bti_batch *batch, bt_error *error);
// Uploads the section's record, and its data: `*records`, which the caller fills, then its words from `first_word` on.
bt_result bti_resident_upload(bti_gpu_world *gpu_world, bti_resident *resident, const bti_encoded *encoded,
                              uint64_t mask, size_t record_bytes, size_t first_word, bti_batch *batch, void **records,
                              bt_error *error);

// baselines.c. In place of the BLAS and the upload of bricks, for the layouts that benchmarks compare them with.
uint64_t bti_baseline_bricks(const bti_gpu_world *gpu_world, const bti_encoded *encoded);
bt_result bti_baseline_store(bti_gpu_world *gpu_world, bti_resident *resident, const bti_encoded *encoded,
                             bti_size_queries *queries, bti_batch *batch, bt_error *error);

// budget.c. Gives the world its focus and its reach, and evicts what is past that.
bt_result bti_budget_keep(bti_gpu_world *gpu_world, const int32_t focus[3], const bti_update *update, bti_batch *batch,
                          bt_error *error);
// Blocks from the camera at which dropped sections begin; 0 if there are none.
double bti_budget_distance(const bti_budget *budget);

// idle.c. Builds BLASes for some outgrown sections. For an update that has changed no section.
bt_result bti_idle_rebuild(bti_gpu_world *gpu_world, const bti_update *update, bti_batch *batch, bt_error *error);

// grid.c
void bti_grid_set(bti_gpu_world *gpu_world, const bti_resident *resident, bool present);
// Call before the origin changes to `origin`.
void bti_grid_move_origin(bti_gpu_world *gpu_world, const int32_t origin[3]);
void bti_grid_describe_far(const bti_gpu_world *gpu_world, gpu_far *out);
bt_result bti_grid_upload(bti_gpu_world *gpu_world, bti_batch *batch, bt_error *error);
