// A GPU world's meshes, and the instances and lights that a frame lists.
#pragma once

#include <bricktrace/mesh.h>

#include "render/gpu_world/accel.h"
#include "render/gpu_world/instance_tree.h"

// What bt_renderer_set_mesh makes of a description, until a frame uploads it.
typedef struct bti_primitives {
    gpu_primitive *items;
    uint32_t count;
    bti_node_list nodes; // On the compute backend.
    bti_aabb bounds;
    bool exact, has_alpha, changes_often;
} bti_primitives;

bt_result bti_primitives_make(const bt_mesh_desc *desc, bti_catalog *catalog, bool with_nodes, bti_primitives *out,
                              bt_error *error);
// Keeps all but the arrays.
void bti_primitives_free(bti_primitives *primitives);
bti_aabb bti_primitive_bounds(const gpu_primitive *primitive);

typedef struct bti_mesh_data {
    bti_primitives primitives;
    bool dirty, removed;
    uint64_t changed_at; // The GPU world's `updates` when it was last uploaded.
    bti_span data;       // The primitives, then the nodes.
    bti_accel blas;
} bti_mesh_data;

typedef struct bti_meshes {
    bti_map by_handle;
    bool dirty;
    BT_ARRAY(bti_build) builds; // Of the batch being recorded.
    bti_mirror instances, nodes, lamps;
    uint32_t instance_count;                // Those of the last update that have something to hit.
    bool lamps_changed;                     // In it.
    BT_ARRAY(const bti_mesh_data *) listed; // The mesh of each of its instances.
    BT_ARRAY(bti_bounded) order;
    bti_instance_tree tree;
} bti_meshes;

typedef struct bti_gpu_world bti_gpu_world;

// Uploads the meshes that have changed, and prepares their builds.
bt_result bti_meshes_upload(bti_gpu_world *gpu_world, bti_batch *batch, bt_error *error);
void bti_meshes_free(bti_meshes *meshes, bt_device *device);

// instances.c
bt_result bti_instances_check(const bti_gpu_world *gpu_world, const bt_frame *frame, bt_error *error);
// Uploads the frame's instances and lights, and makes the small TLAS's list. `settles` is as in tlas.h.
bt_result bti_instances_upload(bti_gpu_world *gpu_world, const bt_frame *frame, bool settles, bti_batch *batch,
                               bt_error *error);
