// Acceleration structures: building a batch of them at once, and compacting them a frame or two later.
#pragma once

#include "gpu/mirror.h"
#include "world/encode.h"

// The most sections that one batch updates, and so the most that it builds.
enum {
    BT_MAX_BUILDS = 1024
};

typedef struct bt_accel {
    VkAccelerationStructureKHR handle;
    VkDeviceAddress address;
    bt_span memory;
} bt_accel;

// Structures that wait to be compacted, and scratch memory, come and go; kept apart, they leave no holes.
typedef struct bt_accel_pools {
    bt_pool lasting, passing;
} bt_accel_pools;

// The batch must have room for one primitive of garbage.
void bt_accel_retire(bt_accel *structure, bt_batch *batch);
void bt_accel_destroy(bt_accel *structure, bt_device *device);

typedef struct bt_build {
    VkAccelerationStructureBuildGeometryInfoKHR info;
    VkAccelerationStructureGeometryKHR geometries[2];
    VkAccelerationStructureBuildRangeInfoKHR ranges[2];
} bt_build;

void bt_build_start(bt_build *build, VkGeometryTypeKHR type, uint32_t geometry_count);
void bt_build_set_boxes(bt_build *build, VkDeviceAddress boxes, uint32_t count);
void bt_build_set_triangles(bt_build *build, uint32_t geometry, VkDeviceAddress vertices, VkDeviceSize stride,
                            uint32_t vertex_count, VkDeviceAddress indices, uint32_t count);

// A section's inputs, staged in the batch.
bt_result bt_build_from_boxes(bt_build *build, const bt_boxes *boxes, bt_batch *batch, bt_error *error);
bt_result bt_build_from_faces(bt_build *build, const bt_exposed_faces faces[2], bt_batch *batch, bt_error *error);
void bt_build_from_instances(bt_build *build, VkDeviceAddress instances, uint32_t count);

// Gives the build its scratch memory and its destination: `structure` itself if that is a TLAS with room, or a new one
// in its place. A BLAS that is to be compacted goes in the passing pool.
bt_result bt_build_place(bt_build *build, bt_accel *structure, bt_accel_pools *pools, bt_batch *batch, bt_error *error);

typedef struct bt_build_counts {
    uint64_t bottom, top;
} bt_build_counts;

// The only place where structures are built. Ends with a barrier.
void bt_builds_record(bt_build *builds, uint32_t count, bt_batch *batch, bt_build_counts *counts);

// Replaces `structure` by a copy of `size` bytes, the size that a query gave for it.
bt_result bt_accel_compact(bt_accel *structure, VkDeviceSize size, bt_accel_pools *pools, bt_batch *batch,
                           bt_error *error);
