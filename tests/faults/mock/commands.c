// The mock's command buffers. A command only notes what it uses, which must last until the buffer has completed.
#include <string.h>

#include "faults/mock/inside.h"

enum {
    COMPACTED_BYTES = 777,
    SMALL_READ_BYTES = 64, // What the host may read from memory that is not cached.
};

static void use(VkCommandBuffer commands, void *handle) {
    object *found = FIND(commands, COMMAND_BUFFER);
    if (!RULE(found->state == COMMANDS_RECORDING) || !RULE(mock_is_alive(handle)))
        return;
    if (found->used_count == found->used_capacity) {
        found->used_capacity = found->used_capacity * 2 + 256;
        found->used = __real_realloc(found->used, found->used_capacity * sizeof *found->used);
    }
    found->used[found->used_count++] = handle;
}

static const object *use_buffer(VkCommandBuffer commands, VkBuffer buffer) {
    const object *found = FIND(buffer, BUFFER);
    use(commands, buffer);
    use(commands, found->parent);
    return found;
}

static const object *use_structure(VkCommandBuffer commands, VkAccelerationStructureKHR structure) {
    const object *found = FIND(structure, ACCELERATION_STRUCTURE_KHR);
    use(commands, structure);
    use_buffer(commands, found->parent);
    return found;
}

// Whether the range is aligned, and lies in a buffer that has `usage`.
static bool use_range(VkCommandBuffer commands, VkDeviceAddress address, VkDeviceSize size, VkDeviceSize alignment,
                      VkBufferUsageFlags usage) {
    size_t cursor = 0;
    for (void *handle; (handle = mock_next(VK_OBJECT_TYPE_BUFFER, &cursor)) != NULL;) {
        const object *buffer = FIND(handle, BUFFER);
        if (address >= buffer->address && address + BT_MAX(size, 1) <= buffer->address + buffer->size)
            return use_buffer(commands, handle)->flags & usage && address % alignment == 0;
    }
    return false;
}

// Shaders reach everything through the addresses among their constants.
static void use_constants(VkCommandBuffer commands, const char *bytes, size_t size) {
    for (size_t at = 0; at + sizeof(VkDeviceAddress) <= size; at += sizeof(VkDeviceAddress)) {
        VkDeviceAddress address;
        memcpy(&address, bytes + at, sizeof address);
        if (address >> 48 == ADDRESS_TAG >> 48)
            RULE(use_range(commands, address, 1, 16, VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT));
    }
}

static void check_used(const object *commands) {
    for (size_t i = 0; i < commands->used_count; i++)
        mock_rule(mock_is_alive(commands->used[i]), "a command buffer", "its objects until it has completed");
}

void mock_begin(VkCommandBuffer commands) {
    object *found = FIND(commands, COMMAND_BUFFER);
    RULE(found->state == COMMANDS_IDLE);
    found->state = COMMANDS_RECORDING;
    found->used_count = 0;
    found->secondary = VK_NULL_HANDLE;
}

void mock_submit(VkCommandBuffer commands) {
    object *found = FIND(commands, COMMAND_BUFFER);
    check_used(found);
    found->state = COMMANDS_PENDING;
    if (found->secondary && RULE(FIND(found->secondary, COMMAND_BUFFER)->state == COMMANDS_ENDED))
        mock_submit(found->secondary);
}

void mock_complete(VkCommandBuffer commands) {
    object *found = FIND(commands, COMMAND_BUFFER);
    if (found->state != COMMANDS_PENDING)
        return;
    check_used(found);
    if (found->secondary)
        mock_complete(found->secondary);
    if (found->links[1])
        FIND(found->links[1], FENCE)->flags = true;
    found->state = COMMANDS_IDLE;
    found->links[0] = found->links[1] = NULL;
}

// There is one queue, so a fence also waits for what the host submitted before.
static void complete_all(void) {
    size_t cursor = 0;
    for (void *commands; (commands = mock_next(VK_OBJECT_TYPE_COMMAND_BUFFER, &cursor)) != NULL;)
        mock_complete(commands);
}

// No time passes, but the GPU gets on with its work.
void __wrap_bti_sleep_ms(unsigned milliseconds) {
    ENTER;
    complete_all();
}

static VkResult vkAllocateCommandBuffers(VkDevice device, const VkCommandBufferAllocateInfo *info,
                                         VkCommandBuffer *out) {
    ENTER;
    *out = VK_NULL_HANDLE;
    MAY_FAIL;
    FIND(info->commandPool, COMMAND_POOL);
    *out = mock_make(VK_OBJECT_TYPE_COMMAND_BUFFER, (object){.parent = info->commandPool, .flags = info->level});
    return VK_SUCCESS;
}

static VkResult vkResetCommandPool(VkDevice device, VkCommandPool pool, VkCommandPoolResetFlags flags) {
    ENTER;
    MAY_FAIL;
    size_t cursor = 0;
    for (void *commands; (commands = mock_next(VK_OBJECT_TYPE_COMMAND_BUFFER, &cursor)) != NULL;) {
        object *found = FIND(commands, COMMAND_BUFFER);
        if (found->parent == pool && RULE(found->state != COMMANDS_PENDING))
            found->state = COMMANDS_IDLE;
    }
    return VK_SUCCESS;
}

static VkResult vkBeginCommandBuffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo *info) {
    ENTER;
    MAY_FAIL;
    RULE(FIND(commands, COMMAND_BUFFER)->flags == VK_COMMAND_BUFFER_LEVEL_PRIMARY || info->pInheritanceInfo);
    mock_begin(commands);
    return VK_SUCCESS;
}

static VkResult vkEndCommandBuffer(VkCommandBuffer commands) {
    ENTER;
    MAY_FAIL;
    FIND(commands, COMMAND_BUFFER)->state = COMMANDS_ENDED;
    return VK_SUCCESS;
}

static VkResult vkResetFences(VkDevice device, uint32_t count, const VkFence *fences) {
    ENTER;
    MAY_FAIL;
    FIND(*fences, FENCE)->flags = false;
    return VK_SUCCESS;
}

static VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence) {
    ENTER;
    MAY_FAIL;
    object *commands = FIND(*info->pCommandBuffers, COMMAND_BUFFER);
    RULE(commands->state == COMMANDS_ENDED && !FIND(fence, FENCE)->flags);
    mock_submit(*info->pCommandBuffers);
    commands->links[1] = fence;
    return VK_SUCCESS;
}

// A wait that finds the device lost counts as one that succeeds. Any other failure leaves the work running.
static VkResult vkWaitForFences(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all,
                                uint64_t timeout) {
    ENTER;
    VkResult result = schedule_vulkan_result(__func__);
    if (result == VK_SUCCESS || result == VK_ERROR_DEVICE_LOST) {
        complete_all();
        RULE(FIND(*fences, FENCE)->flags);
    }
    return result;
}

static VkResult vkGetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count, size_t size,
                                      void *data, VkDeviceSize stride, VkQueryResultFlags flags) {
    ENTER;
    memset(data, 0xbd, size);
    MAY_FAIL;
    const object *found = FIND(pool, QUERY_POOL);
    RULE(first + count <= found->size && count * stride <= size && flags == VK_QUERY_RESULT_64_BIT);
    // The timestamps wrap around.
    for (uint32_t i = 0; i < count; i++)
        ((uint64_t *)data)[i] = found->flags == VK_QUERY_TYPE_TIMESTAMP
                                    ? ((uint64_t)i * 1000 - 1500) % ((uint64_t)1 << 36)
                                    : COMPACTED_BYTES;
    return VK_SUCCESS;
}

static void vkCmdExecuteCommands(VkCommandBuffer commands, uint32_t count, const VkCommandBuffer *secondaries) {
    ENTER;
    use(commands, *secondaries);
    object *primary = FIND(commands, COMMAND_BUFFER);
    RULE(count == 1 && !primary->secondary &&
         FIND(*secondaries, COMMAND_BUFFER)->flags == VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    primary->secondary = *secondaries;
}

static void vkCmdResetQueryPool(VkCommandBuffer commands, VkQueryPool pool, uint32_t first, uint32_t count) {
    ENTER;
    use(commands, pool);
    RULE(first + count <= FIND(pool, QUERY_POOL)->size);
}

static void vkCmdWriteTimestamp(VkCommandBuffer commands, VkPipelineStageFlagBits stage, VkQueryPool pool,
                                uint32_t query) {
    vkCmdResetQueryPool(commands, pool, query, 1);
}

static void vkCmdWriteAccelerationStructuresPropertiesKHR(VkCommandBuffer commands, uint32_t count,
                                                          const VkAccelerationStructureKHR *structures,
                                                          VkQueryType type, VkQueryPool pool, uint32_t first) {
    vkCmdResetQueryPool(commands, pool, first, count);
    ENTER;
    for (uint32_t i = 0; i < count; i++)
        RULE(use_structure(commands, structures[i])->flags & VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_COMPACTION_BIT_KHR);
}

static void vkCmdCopyBuffer(VkCommandBuffer commands, VkBuffer source, VkBuffer target, uint32_t count,
                            const VkBufferCopy *regions) {
    ENTER;
    const object *from = use_buffer(commands, source), *to = use_buffer(commands, target);
    const object *memory = FIND(to->parent, DEVICE_MEMORY);
    bool slow_to_read = memory->bytes && !(mock.memory.memoryTypes[memory->flags].propertyFlags &
                                           (VK_MEMORY_PROPERTY_HOST_CACHED_BIT | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT));
    for (const VkBufferCopy *region = regions; region < regions + count; region++) {
        RULE(region->size && region->srcOffset + region->size <= from->size &&
             region->dstOffset + region->size <= to->size);
        // Once an allocation has failed, any memory is better than none.
        RULE(!slow_to_read || region->size <= SMALL_READ_BYTES || schedule_struck());
    }
}

static void vkCmdFillBuffer(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size,
                            uint32_t value) {
    ENTER;
    VkDeviceSize room = use_buffer(commands, buffer)->size;
    RULE(offset % 4 == 0 && offset < room && (size == VK_WHOLE_SIZE || (size % 4 == 0 && offset + size <= room)));
}

static void use_geometry(VkCommandBuffer commands, const VkAccelerationStructureGeometryKHR *geometry,
                         VkDeviceSize count) {
    const VkBufferUsageFlags input = VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    const VkAccelerationStructureGeometryDataKHR *data = &geometry->geometry;
    if (geometry->geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR) {
        RULE(count <= mock.structures.maxInstanceCount);
        RULE(use_range(commands, data->instances.data.deviceAddress, count * sizeof(VkAccelerationStructureInstanceKHR),
                       16, input));
    } else if (geometry->geometryType == VK_GEOMETRY_TYPE_AABBS_KHR) {
        RULE(data->aabbs.stride % 8 == 0 &&
             use_range(commands, data->aabbs.data.deviceAddress, count * data->aabbs.stride, 8, input));
    } else {
        const VkAccelerationStructureGeometryTrianglesDataKHR *triangles = &data->triangles;
        RULE(triangles->vertexFormat == VK_FORMAT_R32G32B32_SFLOAT && triangles->vertexStride % 4 == 0);
        RULE(use_range(commands, triangles->vertexData.deviceAddress,
                       triangles->maxVertex * triangles->vertexStride + 12, 4, input));
        RULE(use_range(commands, triangles->indexData.deviceAddress, count * 12, 4, input));
    }
}

static void vkCmdBuildAccelerationStructuresKHR(VkCommandBuffer commands, uint32_t count,
                                                const VkAccelerationStructureBuildGeometryInfoKHR *infos,
                                                const VkAccelerationStructureBuildRangeInfoKHR *const *ranges) {
    PFN_vkGetAccelerationStructureBuildSizesKHR get_sizes = (PFN_vkGetAccelerationStructureBuildSizesKHR)mock_proc_addr(
        VK_NULL_HANDLE, "vkGetAccelerationStructureBuildSizesKHR");
    ENTER;
    RULE(count > 0);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t counts[2] = {0};
        for (uint32_t j = 0; j < infos[i].geometryCount && RULE(j < BT_COUNT(counts)); j++)
            use_geometry(commands, &infos[i].pGeometries[j], counts[j] = ranges[i][j].primitiveCount);
        VkAccelerationStructureBuildSizesInfoKHR sizes;
        get_sizes(VK_NULL_HANDLE, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &infos[i], counts, &sizes);
        RULE(use_structure(commands, infos[i].dstAccelerationStructure)->size >= sizes.accelerationStructureSize);
        FIND(infos[i].dstAccelerationStructure, ACCELERATION_STRUCTURE_KHR)->flags = infos[i].flags;
        VkDeviceAddress scratch = infos[i].scratchData.deviceAddress;
        RULE(use_range(commands, scratch, sizes.buildScratchSize,
                       mock.structures.minAccelerationStructureScratchOffsetAlignment,
                       VK_BUFFER_USAGE_STORAGE_BUFFER_BIT));
        for (uint32_t j = 0; j < count; j++)
            RULE(j == i || infos[j].scratchData.deviceAddress - scratch >= sizes.buildScratchSize);
    }
}

static void vkCmdCopyAccelerationStructureKHR(VkCommandBuffer commands,
                                              const VkCopyAccelerationStructureInfoKHR *info) {
    ENTER;
    RULE(use_structure(commands, info->src)->flags & VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_COMPACTION_BIT_KHR);
    RULE(use_structure(commands, info->dst)->size >= COMPACTED_BYTES);
}

static void vkCmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline) {
    ENTER;
    use(commands, pipeline);
}

static void vkCmdBindDescriptorSets(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout layout,
                                    uint32_t first, uint32_t count, const VkDescriptorSet *sets, uint32_t offset_count,
                                    const uint32_t *offsets) {
    ENTER;
    void **bound = &FIND(commands, COMMAND_BUFFER)->links[0];
    if (*bound == *sets)
        return;
    *bound = *sets;
    use(commands, *sets);
    const object *set = FIND(*sets, DESCRIPTOR_SET), *uniforms = use_buffer(commands, set->links[0]);
    const char *memory = FIND(uniforms->parent, DEVICE_MEMORY)->bytes;
    if (RULE(memory))
        use_constants(commands, memory + uniforms->offset + set->offset, set->size);
}

static void vkCmdPushConstants(VkCommandBuffer commands, VkPipelineLayout layout, VkShaderStageFlags stages,
                               uint32_t offset, uint32_t size, const void *values) {
    ENTER;
    use_constants(commands, values, size);
}

static void vkCmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    ENTER;
    const uint32_t *most = mock.properties.limits.maxComputeWorkGroupCount;
    RULE(x <= most[0] && y <= most[1] && z <= most[2]);
}

static void vkCmdDispatchIndirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset) {
    ENTER;
    const object *found = use_buffer(commands, buffer);
    RULE(found->flags & VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT && offset % 4 == 0 &&
         offset + sizeof(VkDispatchIndirectCommand) <= found->size);
}

static void vkCmdTraceRaysKHR(VkCommandBuffer commands, const VkStridedDeviceAddressRegionKHR *generation,
                              const VkStridedDeviceAddressRegionKHR *miss, const VkStridedDeviceAddressRegionKHR *hit,
                              const VkStridedDeviceAddressRegionKHR *callable, uint32_t x, uint32_t y, uint32_t z) {
    ENTER;
    const VkPhysicalDeviceRayTracingPipelinePropertiesKHR *limits = &mock.pipelines;
    RULE((uint64_t)x * y * z <= limits->maxRayDispatchInvocationCount);
    RULE(generation->size == generation->stride && callable->size == 0);
    const VkStridedDeviceAddressRegionKHR *regions[] = {generation, miss, hit};
    for (size_t i = 0; i < BT_COUNT(regions); i++) {
        RULE(regions[i]->stride % limits->shaderGroupHandleAlignment == 0 &&
             regions[i]->stride <= limits->maxShaderGroupStride);
        RULE(use_range(commands, regions[i]->deviceAddress, regions[i]->size, limits->shaderGroupBaseAlignment,
                       VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR));
    }
}

static void vkCmdTraceRaysIndirectKHR(VkCommandBuffer commands, const VkStridedDeviceAddressRegionKHR *generation,
                                      const VkStridedDeviceAddressRegionKHR *miss,
                                      const VkStridedDeviceAddressRegionKHR *hit,
                                      const VkStridedDeviceAddressRegionKHR *callable, VkDeviceAddress size) {
    vkCmdTraceRaysKHR(commands, generation, miss, hit, callable, 1, 1, 1);
    ENTER;
    RULE(mock.traces_indirectly &&
         use_range(commands, size, sizeof(VkTraceRaysIndirectCommandKHR), 4, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT));
}

static void vkCmdBeginRenderPass(VkCommandBuffer commands, const VkRenderPassBeginInfo *info,
                                 VkSubpassContents contents) {
    ENTER;
    use(commands, info->renderPass);
    use(commands, info->framebuffer);
}

// For the commands that name no object. Callers clean up the stack, so it can leave out their other parameters.
static void record(VkCommandBuffer commands) {
    ENTER;
    RULE(FIND(commands, COMMAND_BUFFER)->state == COMMANDS_RECORDING);
}

const mock_entry mock_command_entries[] = {ENTRY(vkAllocateCommandBuffers),
                                           ENTRY(vkResetCommandPool),
                                           ENTRY(vkBeginCommandBuffer),
                                           ENTRY(vkEndCommandBuffer),
                                           ENTRY(vkResetFences),
                                           ENTRY(vkQueueSubmit),
                                           ENTRY(vkWaitForFences),
                                           ENTRY(vkGetQueryPoolResults),
                                           ENTRY(vkCmdExecuteCommands),
                                           ENTRY(vkCmdResetQueryPool),
                                           ENTRY(vkCmdWriteTimestamp),
                                           ENTRY(vkCmdWriteAccelerationStructuresPropertiesKHR),
                                           ENTRY(vkCmdCopyBuffer),
                                           ENTRY(vkCmdFillBuffer),
                                           ENTRY(vkCmdBuildAccelerationStructuresKHR),
                                           ENTRY(vkCmdCopyAccelerationStructureKHR),
                                           ENTRY(vkCmdBindPipeline),
                                           ENTRY(vkCmdBindDescriptorSets),
                                           ENTRY(vkCmdPushConstants),
                                           ENTRY(vkCmdDispatch),
                                           ENTRY(vkCmdDispatchIndirect),
                                           ENTRY(vkCmdTraceRaysKHR),
                                           ENTRY(vkCmdTraceRaysIndirectKHR),
                                           ENTRY(vkCmdBeginRenderPass),
                                           {"vkCmdPipelineBarrier", (PFN_vkVoidFunction)record},
                                           {"vkCmdSetViewport", (PFN_vkVoidFunction)record},
                                           {"vkCmdSetScissor", (PFN_vkVoidFunction)record},
                                           {"vkCmdDraw", (PFN_vkVoidFunction)record},
                                           {"vkCmdEndRenderPass", (PFN_vkVoidFunction)record},
                                           {0}};
