// Acceleration structures: building a batch of them at once, and compacting them a frame or two later.
#pragma once

#include "gpu/mirror.h"
#include "world/encode.h"

// The most sections that one batch updates, and so the most that it builds.
enum {
    BT_MAX_BUILDS = 1024
};

typedef struct bti_accel {
    VkAccelerationStructureKHR handle;
    VkDeviceAddress address;
    bti_span memory;
} bti_accel;

// Structures that wait to be compacted, and scratch memory, come and go; kept apart, they leave no holes.
typedef struct bti_accel_pools {
    bti_pool lasting, passing;
} bti_accel_pools;

// The batch must have room for one primitive of garbage.
void bti_accel_retire(bti_accel *structure, bti_batch *batch);
void bti_accel_destroy(bti_accel *structure, bt_device *device);

typedef struct bti_build {
    VkAccelerationStructureBuildGeometryInfoKHR info;
    VkAccelerationStructureGeometryKHR geometries[2];
    VkAccelerationStructureBuildRangeInfoKHR ranges[2];
} bti_build;

void bti_build_start(bti_build *build, VkGeometryTypeKHR type, uint32_t geometry_count);
void bti_build_set_boxes(bti_build *build, VkDeviceAddress boxes, uint32_t count);
void bti_build_set_triangles(bti_build *build, uint32_t geometry, VkDeviceAddress vertices, VkDeviceSize stride,
                             uint32_t vertex_count, VkDeviceAddress indices, uint32_t count);

// A section's inputs, staged in the batch.
bt_result bti_build_from_boxes(bti_build *build, const bti_boxes *boxes, bti_batch *batch, bt_error *error);
bt_result bti_build_from_faces(bti_build *build, const bti_exposed_faces faces[2], bti_batch *batch, bt_error *error);
void bti_build_from_instances(bti_build *build, VkDeviceAddress instances, uint32_t count);

// Gives the build its scratch memory and its destination, a new BLAS in place of `structure`. One that is to be
// compacted goes in the passing pool.
bt_result bti_build_place(bti_build *build, bti_accel *structure, bti_accel_pools *pools, bti_batch *batch,
                          bt_error *error);
// The same for a TLAS, which keeps its memory and its scratch memory while they have room.
bt_result bti_build_place_top(bti_build *build, bti_accel *structure, bti_span *scratch, bti_accel_pools *pools,
                              bti_batch *batch, bt_error *error);

typedef struct bti_build_counts {
    uint64_t bottom, top;
} bti_build_counts;

// The only place where structures are built. Ends with a barrier.
void bti_builds_record(bti_build *builds, uint32_t count, bti_batch *batch, bti_build_counts *counts);

// Replaces `structure` by a copy of `size` bytes, the size that a query gave for it.
bt_result bti_accel_compact(bti_accel *structure, VkDeviceSize size, bti_accel_pools *pools, bti_batch *batch,
                            bt_error *error);
