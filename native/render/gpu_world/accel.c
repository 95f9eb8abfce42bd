#include "render/gpu_world/accel.h"

#include <string.h>

// Blocks. More than the rounding of a ray at the greatest distance, and than the walk's tie-breaks.
#define BOX_PADDING (1.0f / 256)

enum {
    STRUCTURE_ALIGNMENT = 256 // Fixed by the specification.
};

static bti_garbage as_garbage(bti_accel *structure) {
    bti_garbage garbage = {.structure = structure->handle, .span = structure->memory};
    *structure = (bti_accel){0};
    return garbage;
}

void bti_accel_retire(bti_accel *structure, bti_batch *batch) {
    if (structure->memory.size)
        bti_batch_retire(batch, as_garbage(structure));
}

void bti_accel_destroy(bti_accel *structure, bt_device *device) {
    bti_garbage garbage = as_garbage(structure);
    bti_garbage_destroy(device, &garbage);
}

// Retires the old structure, which stays valid for this batch.
static bt_result replace(bti_accel *structure, VkAccelerationStructureTypeKHR type, VkDeviceSize size, bti_pool *pool,
                         bti_batch *batch, bt_error *error) {
    bt_device *device = batch->device;
    BT_TRY(bti_batch_reserve_garbage(batch, 1, error));
    bti_accel_retire(structure, batch);
    BT_TRY(bti_pool_allocate(device, pool, bti_align(size, STRUCTURE_ALIGNMENT), STRUCTURE_ALIGNMENT,
                             &structure->memory, error));
    VkAccelerationStructureCreateInfoKHR info = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                                                 .buffer = structure->memory.buffer, .offset = structure->memory.offset,
                                                 .size = structure->memory.size, .type = type};
    VK_CREATE(structure->handle,
              device->vk.vkCreateAccelerationStructureKHR(device->handle, &info, NULL, &structure->handle));
    VkAccelerationStructureDeviceAddressInfoKHR query = {
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, .accelerationStructure = structure->handle};
    structure->address = device->vk.vkGetAccelerationStructureDeviceAddressKHR(device->handle, &query);
    return BT_OK;
}

void bti_build_start(bti_build *build, VkGeometryTypeKHR type, uint32_t geometry_count) {
    bool top = type == VK_GEOMETRY_TYPE_INSTANCES_KHR;
    *build = (bti_build){.info = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
                                  .type = top ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                                              : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
                                  .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR |
                                           (top ? 0 : VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_COMPACTION_BIT_KHR),
                                  .geometryCount = geometry_count}};
    for (uint32_t i = 0; i < geometry_count; i++)
        build->geometries[i] = (VkAccelerationStructureGeometryKHR){
            VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR, .geometryType = type,
            .flags = i || top ? 0 : VK_GEOMETRY_OPAQUE_BIT_KHR};
}

void bti_build_set_boxes(bti_build *build, VkDeviceAddress boxes, uint32_t count) {
    build->ranges[0].primitiveCount = count;
    build->geometries[0].geometry.aabbs = (VkAccelerationStructureGeometryAabbsDataKHR){
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR, .data.deviceAddress = boxes,
        .stride = sizeof(VkAabbPositionsKHR)};
}

void bti_build_set_triangles(bti_build *build, uint32_t geometry, VkDeviceAddress vertices, VkDeviceSize stride,
                             uint32_t vertex_count, VkDeviceAddress indices, uint32_t count) {
    build->ranges[geometry].primitiveCount = count;
    build->geometries[geometry].geometry.triangles = (VkAccelerationStructureGeometryTrianglesDataKHR){
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
        .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
        .vertexData.deviceAddress = vertices,
        .vertexStride = stride,
        .maxVertex = vertex_count - 1,
        .indexType = VK_INDEX_TYPE_UINT32,
        .indexData.deviceAddress = indices};
}

bt_result bti_build_from_boxes(bti_build *build, const bti_boxes *boxes, bti_batch *batch, bt_error *error) {
    bti_build_start(build, VK_GEOMETRY_TYPE_AABBS_KHR, 1);
    uint32_t count = boxes->count;
    bti_span staged;
    BT_TRY(bti_batch_stage(batch, count * sizeof(VkAabbPositionsKHR), 16, &staged, error));
    float *out = staged.mapped;
    for (uint32_t box = 0; box < count; box++)
        for (int i = 0; i < 6; i++)
            *out++ = (float)(boxes->bounds[box] >> i * 4 & 15) + (i < 3 ? -BOX_PADDING : 1 + BOX_PADDING);
    bti_build_set_boxes(build, staged.address, count);
    return BT_OK;
}

bt_result bti_build_from_faces(bti_build *build, const bti_exposed_faces faces[2], bti_batch *batch, bt_error *error) {
    static const uint32_t two_triangles[6] = {0, 1, 2, 2, 3, 0};
    bti_build_start(build, VK_GEOMETRY_TYPE_TRIANGLES_KHR, faces[1].count ? 2 : 1);
    for (uint32_t i = 0; i < build->info.geometryCount; i++) {
        size_t count = faces[i].count, corner_bytes = sizeof faces[i].items->corners;
        bti_span vertices, indices;
        BT_TRY(bti_batch_stage(batch, BT_MAX(count, 1) * corner_bytes, 16, &vertices, error));
        BT_TRY(bti_batch_stage(batch, BT_MAX(count, 1) * sizeof two_triangles, 16, &indices, error));
        for (size_t face = 0; face < count; face++)
            memcpy((char *)vertices.mapped + face * corner_bytes, faces[i].items[face].corners, corner_bytes);
        for (size_t index = 0; index < count * 6; index++)
            ((uint32_t *)indices.mapped)[index] = (uint32_t)(index / 6 * 4) + two_triangles[index % 6];
        bti_build_set_triangles(build, i, vertices.address, corner_bytes / 4, (uint32_t)BT_MAX(count, 1) * 4,
                                indices.address, (uint32_t)count * 2);
    }
    return BT_OK;
}

void bti_build_from_instances(bti_build *build, VkDeviceAddress instances, uint32_t count) {
    bti_build_start(build, VK_GEOMETRY_TYPE_INSTANCES_KHR, 1);
    build->ranges[0].primitiveCount = count;
    build->geometries[0].geometry.instances = (VkAccelerationStructureGeometryInstancesDataKHR){
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR, .data.deviceAddress = instances};
}

static VkAccelerationStructureBuildSizesInfoKHR sizes_of(bti_build *build, bt_device *device) {
    VkAccelerationStructureBuildSizesInfoKHR sizes = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    build->info.pGeometries = build->geometries;
    device->vk.vkGetAccelerationStructureBuildSizesKHR(
        device->handle, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build->info,
        (uint32_t[]){build->ranges[0].primitiveCount, build->ranges[1].primitiveCount}, &sizes);
    sizes.buildScratchSize = BT_MAX(sizes.buildScratchSize, 1);
    return sizes;
}

static bt_result allocate_scratch(bt_device *device, bti_pool *pool, VkDeviceSize size, bti_span *out,
                                  bt_error *error) {
    return bti_pool_allocate(device, pool, size, device->structures.minAccelerationStructureScratchOffsetAlignment, out,
                             error);
}

bt_result bti_build_place(bti_build *build, bti_accel *structure, bti_accel_pools *pools, bti_batch *batch,
                          bt_error *error) {
    VkAccelerationStructureBuildSizesInfoKHR sizes = sizes_of(build, batch->device);
    bool compacted = build->info.flags & VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_COMPACTION_BIT_KHR;
    BT_TRY(replace(structure, build->info.type, sizes.accelerationStructureSize,
                   compacted ? &pools->passing : &pools->lasting, batch, error));
    // The scratch memory of meshes that change in every frame lies among lasting things, so no block comes and goes.
    bti_garbage scratch = {0};
    BT_TRY(bti_batch_reserve_garbage(batch, 1, error));
    BT_TRY(allocate_scratch(batch->device, compacted ? &pools->passing : &pools->lasting, sizes.buildScratchSize,
                            &scratch.span, error));
    bti_batch_retire(batch, scratch);
    build->info.scratchData.deviceAddress = scratch.span.address;
    build->info.dstAccelerationStructure = structure->handle;
    return BT_OK;
}

static VkDeviceSize with_room(VkDeviceSize size) {
    return size + size / 16;
}

bt_result bti_build_place_top(bti_build *build, bti_accel *structure, bti_span *scratch, bti_accel_pools *pools,
                              bti_batch *batch, bt_error *error) {
    VkAccelerationStructureBuildSizesInfoKHR sizes = sizes_of(build, batch->device);
    if (structure->memory.size < sizes.accelerationStructureSize)
        BT_TRY(replace(structure, build->info.type, with_room(sizes.accelerationStructureSize), &pools->lasting, batch,
                       error));
    if (scratch->size < sizes.buildScratchSize) {
        BT_TRY(bti_batch_reserve_garbage(batch, 1, error));
        bti_batch_retire(batch, (bti_garbage){.span = *scratch});
        *scratch = (bti_span){0};
        BT_TRY(allocate_scratch(batch->device, &pools->lasting, with_room(sizes.buildScratchSize), scratch, error));
    }
    build->info.scratchData.deviceAddress = scratch->address;
    build->info.dstAccelerationStructure = structure->handle;
    return BT_OK;
}

void bti_builds_record(bti_build *builds, uint32_t count, bti_batch *batch, bti_build_counts *counts) {
    VkAccelerationStructureBuildGeometryInfoKHR infos[BT_MAX_BUILDS + 1];
    const VkAccelerationStructureBuildRangeInfoKHR *ranges[BT_MAX_BUILDS + 1];
    for (uint32_t i = 0; i < count; i++) {
        infos[i] = builds[i].info;
        infos[i].pGeometries = builds[i].geometries;
        ranges[i] = builds[i].ranges;
        ++*(infos[i].type == VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR ? &counts->top : &counts->bottom);
    }
    batch->device->vk.vkCmdBuildAccelerationStructuresKHR(batch->commands, count, infos, ranges);
    bti_batch_barrier(batch);
}

bt_result bti_accel_compact(bti_accel *structure, VkDeviceSize size, bti_accel_pools *pools, bti_batch *batch,
                            bt_error *error) {
    VkCopyAccelerationStructureInfoKHR copy = {VK_STRUCTURE_TYPE_COPY_ACCELERATION_STRUCTURE_INFO_KHR,
                                               .src = structure->handle,
                                               .mode = VK_COPY_ACCELERATION_STRUCTURE_MODE_COMPACT_KHR};
    BT_TRY(replace(structure, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, size, &pools->lasting, batch, error));
    copy.dst = structure->handle;
    batch->device->vk.vkCmdCopyAccelerationStructureKHR(batch->commands, &copy);
    return BT_OK;
}
