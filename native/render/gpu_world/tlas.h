// The two top-level structures. That of the world takes long to build, so it holds only what stays: the small one has
// the meshes' instances, and the few sections that edits have just started or made outgrow their boxes.
#pragma once

#include "base/vector.h"
#include "render/gpu_world/accel.h"

enum {
    BT_MAX_RECENT_SECTIONS = 32
};

typedef struct bti_top_level {
    bti_accel accel;
    bti_span scratch; // Kept from one build to the next.
    bti_mirror instances;
    uint32_t count;
    bool stale;
} bti_top_level;

typedef struct bti_tlas {
    // Its instances are always what a new build should have, the recent sections' too. They are kept without gaps,
    // since lavapipe crashes on inactive ones.
    bti_top_level world;
    BT_ARRAY(uint32_t) places; // By slot: the index of its instance plus 1, or 0.

    bti_top_level small;
    uint32_t recent[BT_MAX_RECENT_SECTIONS]; // Slots.
    uint32_t recent_count, quiet_updates;
    bti_aabb small_bounds;
} bti_tlas;

// Makes room for that many sections.
bt_result bti_tlas_reserve(bti_tlas *tlas, size_t slots, bt_error *error);
void bti_tlas_free(bti_tlas *tlas, bt_device *device);
uint64_t bti_tlas_bytes(const bti_tlas *tlas);

typedef struct bti_section_instance {
    uint32_t slot;
    int32_t offset[3]; // Sections from the origin.
    int32_t scale;     // Blocks in a cell.
    VkDeviceAddress blas;
    bool on_fallback;
    bool edited; // Then the world's TLAS need not follow at once.
} bti_section_instance;

void bti_tlas_set_section(bti_tlas *tlas, const bti_section_instance *section);
void bti_tlas_remove_section(bti_tlas *tlas, uint32_t slot);

// For each update, once its sections are set: starts the small TLAS anew, with the recent sections. With `settles`
// they all go to the world's.
bt_result bti_tlas_start_small(bti_tlas *tlas, size_t mesh_count, bool settles, bt_error *error);
void bti_tlas_add_mesh(bti_tlas *tlas, const VkAccelerationStructureInstanceKHR *instance, bti_aabb bounds);
bt_result bti_tlas_upload(bti_tlas *tlas, bti_batch *batch, bt_error *error);
// Builds the world's if it is stale, which takes in the recent sections.
bt_result bti_tlas_build_world(bti_tlas *tlas, bti_accel_pools *pools, bti_batch *batch, bti_build_counts *builds,
                               bt_error *error);
// Builds whichever is stale.
bt_result bti_tlas_build(bti_tlas *tlas, bti_accel_pools *pools, bti_batch *batch, bti_build_counts *world_builds,
                         bti_build_counts *small_builds, bt_error *error);
