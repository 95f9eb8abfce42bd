// A GPU world's meshes, and the instances and lights that a frame lists.
#pragma once

#include <bricktrace/mesh.h>

#include "render/gpu_world/accel.h"
#include "render/gpu_world/bvh.h"

// What bt_renderer_set_mesh makes of a description, until a frame uploads it.
typedef struct bt_primitives {
    gpu_primitive *items;
    uint32_t count;
    bt_node_list nodes; // On the compute backend.
    bt_aabb bounds;
    bool exact, has_alpha, changes_often;
} bt_primitives;

bt_result bt_primitives_make(const bt_mesh_desc *desc, bt_catalog *catalog, bool with_nodes, bt_primitives *out,
                             bt_error *error);
// Keeps all but the arrays.
void bt_primitives_free(bt_primitives *primitives);
bt_aabb bt_primitive_bounds(const gpu_primitive *primitive);

typedef struct bt_mesh_data {
    bt_primitives primitives;
    bool dirty, removed;
    bt_span data; // The primitives, then the nodes.
    bt_accel blas;
} bt_mesh_data;

typedef struct bt_meshes {
    bt_map by_handle;
    bool dirty;
    BT_ARRAY(bt_build) builds; // Of the batch being recorded.
    bt_mirror instances, nodes, lamps;
    uint32_t instance_count; // Those of the last update that have something to hit.
    bool moving;             // Some of them, or their meshes, changed in it.
    BT_ARRAY(bt_bounded) order;
    bt_node_list tree;
} bt_meshes;

typedef struct bt_gpu_world bt_gpu_world;

// Uploads the meshes that have changed, and prepares their builds.
bt_result bt_meshes_upload(bt_gpu_world *gpu_world, bt_batch *batch, bt_error *error);
void bt_meshes_free(bt_meshes *meshes, bt_device *device);

// instances.c
bt_result bt_instances_check(const bt_gpu_world *gpu_world, const bt_frame *frame, bt_error *error);
// Puts the frame's instances after the sections' in the TLAS, and uploads them and the lights.
bt_result bt_instances_upload(bt_gpu_world *gpu_world, const bt_frame *frame, bt_batch *batch, bt_error *error);
