// The mock's shaders, pipelines and descriptors, and the objects that hold nothing.
#include <string.h>

#include "faults/mock/inside.h"

// From the SPIR-V specification.
enum {
    SPIRV_1_5 = 0x10500,
    OP_EXECUTION_MODE = 16,
    OP_CAPABILITY = 17,
    OP_DECORATE = 71,
    MODE_LOCAL_SIZE = 17,
    CAPABILITY_SHADER = 1,
    CAPABILITY_RAY_QUERY = 4472,
    CAPABILITY_RAY_TRACING = 4479,
    CAPABILITY_BUFFER_ADDRESSES = 5347,
};

#define DESTROYER(Name, TYPE)                                                                                          \
    static void vkDestroy##Name(VkDevice device, Vk##Name handle, const VkAllocationCallbacks *callbacks) {            \
        ENTER;                                                                                                         \
        mock_destroy(handle, VK_OBJECT_TYPE_##TYPE, __func__);                                                         \
    }

#define PLAIN_OBJECT(Name, TYPE, condition)                                                                            \
    static VkResult vkCreate##Name(VkDevice device, const Vk##Name##CreateInfo *info,                                  \
                                   const VkAllocationCallbacks *callbacks, Vk##Name *out) {                            \
        ENTER_CREATE(out);                                                                                             \
        RULE(condition);                                                                                               \
        *out = mock_make(VK_OBJECT_TYPE_##TYPE, (object){0});                                                          \
        return VK_SUCCESS;                                                                                             \
    }                                                                                                                  \
    DESTROYER(Name, TYPE)

// Any other capability, such as subgroups or 64-bit integers, needs a feature that a host need not have enabled.
static bool shader_fits(const uint32_t *words, size_t count) {
    const VkPhysicalDeviceLimits *limits = &mock.properties.limits;
    bool fits = words[1] <= SPIRV_1_5;
    for (const uint32_t *at = words + 5; at < words + count && (*at & 0xffff) != OP_DECORATE; at += *at >> 16) {
        if ((*at & 0xffff) == OP_CAPABILITY)
            fits &= at[1] == CAPABILITY_SHADER || at[1] == CAPABILITY_BUFFER_ADDRESSES ||
                    (at[1] == CAPABILITY_RAY_TRACING && mock.backend == BT_BACKEND_RT) ||
                    (at[1] == CAPABILITY_RAY_QUERY && mock.backend == BT_BACKEND_QUERY);
        if ((*at & 0xffff) == OP_EXECUTION_MODE && at[2] == MODE_LOCAL_SIZE)
            fits &= at[3] * at[4] * at[5] <= limits->maxComputeWorkGroupInvocations &&
                    at[5] <= limits->maxComputeWorkGroupSize[2];
    }
    return fits;
}

PLAIN_OBJECT(ShaderModule, SHADER_MODULE, shader_fits(info->pCode, info->codeSize / 4))
PLAIN_OBJECT(PipelineLayout, PIPELINE_LAYOUT,
             info->pPushConstantRanges->size <= mock.properties.limits.maxPushConstantsSize)
PLAIN_OBJECT(PipelineCache, PIPELINE_CACHE, info->initialDataSize == 0)
PLAIN_OBJECT(DescriptorSetLayout, DESCRIPTOR_SET_LAYOUT, info->bindingCount > 0)
PLAIN_OBJECT(DescriptorPool, DESCRIPTOR_POOL, info->maxSets > 0)
PLAIN_OBJECT(RenderPass, RENDER_PASS, info->subpassCount > 0)
PLAIN_OBJECT(Framebuffer, FRAMEBUFFER, mock_is_alive(info->renderPass))
PLAIN_OBJECT(CommandPool, COMMAND_POOL, info->queueFamilyIndex == 1)
PLAIN_OBJECT(Fence, FENCE, info->flags == 0)
DESTROYER(Pipeline, PIPELINE)
DESTROYER(QueryPool, QUERY_POOL)

static VkResult vkCreateQueryPool(VkDevice device, const VkQueryPoolCreateInfo *info,
                                  const VkAllocationCallbacks *callbacks, VkQueryPool *out) {
    ENTER_CREATE(out);
    RULE(info->queryType != VK_QUERY_TYPE_TIMESTAMP || mock.model == MOCK_CARD);
    *out = mock_make(VK_OBJECT_TYPE_QUERY_POOL, (object){.size = info->queryCount, .flags = info->queryType});
    return VK_SUCCESS;
}

static VkResult vkGetPipelineCacheData(VkDevice device, VkPipelineCache cache, size_t *size, void *data) {
    MAY_FAIL;
    *size = sizeof(VkPipelineCacheHeaderVersionOne);
    if (data)
        memset(data, 0, *size);
    return VK_SUCCESS;
}

// Unlike other handles, a pipeline that could not be made is null.
static VkResult make_pipeline(const char *call, const VkPipelineShaderStageCreateInfo *stages, uint32_t stage_count,
                              uint32_t group_count, VkPipeline *out) {
    for (uint32_t i = 0; i < stage_count; i++)
        mock_find(stages[i].module, VK_OBJECT_TYPE_SHADER_MODULE, call);
    VkResult result = schedule_vulkan_result(call);
    *out = result == VK_SUCCESS ? mock_make(VK_OBJECT_TYPE_PIPELINE, (object){.size = group_count}) : VK_NULL_HANDLE;
    return result;
}

static VkResult vkCreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                         const VkComputePipelineCreateInfo *info,
                                         const VkAllocationCallbacks *callbacks, VkPipeline *out) {
    ENTER;
    RULE(mock.keeps_statistics == !!(info->flags & VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR));
    return make_pipeline(__func__, &info->stage, 1, 0, out);
}

static VkResult vkCreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                          const VkGraphicsPipelineCreateInfo *info,
                                          const VkAllocationCallbacks *callbacks, VkPipeline *out) {
    ENTER;
    RULE(mock.keeps_statistics == !!(info->flags & VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR));
    return make_pipeline(__func__, info->pStages, info->stageCount, 0, out);
}

static VkResult vkCreateRayTracingPipelinesKHR(VkDevice device, VkDeferredOperationKHR deferred, VkPipelineCache cache,
                                               uint32_t count, const VkRayTracingPipelineCreateInfoKHR *info,
                                               const VkAllocationCallbacks *callbacks, VkPipeline *out) {
    ENTER;
    const VkPipelineCreateFlags skips =
        VK_PIPELINE_CREATE_RAY_TRACING_SKIP_AABBS_BIT_KHR | VK_PIPELINE_CREATE_RAY_TRACING_SKIP_TRIANGLES_BIT_KHR;
    RULE(mock.culls_primitives || !(info->flags & skips));
    RULE(info->maxPipelineRayRecursionDepth <= mock.pipelines.maxRayRecursionDepth);
    RULE(mock.keeps_statistics == !!(info->flags & VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR));
    return make_pipeline(__func__, info->pStages, info->stageCount, info->groupCount, out);
}

static VkResult vkGetRayTracingShaderGroupHandlesKHR(VkDevice device, VkPipeline pipeline, uint32_t first,
                                                     uint32_t count, size_t size, void *data) {
    ENTER;
    MAY_FAIL;
    RULE(first + count <= FIND(pipeline, PIPELINE)->size && size >= count * mock.pipelines.shaderGroupHandleSize);
    memset(data, 1, size);
    return VK_SUCCESS;
}

static VkResult vkGetPipelineExecutablePropertiesKHR(VkDevice device, const VkPipelineInfoKHR *info, uint32_t *count,
                                                     VkPipelineExecutablePropertiesKHR *out) {
    ENTER;
    FIND(info->pipeline, PIPELINE);
    RULE(*count >= 2 && out[1].sType == VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR);
    *count = 2;
    out[0] = (VkPipelineExecutablePropertiesKHR){out[0].sType, .name = "First", .subgroupSize = 32};
    out[1] = (VkPipelineExecutablePropertiesKHR){out[1].sType, .name = "Second", .subgroupSize = 64};
    return VK_SUCCESS;
}

// One of each format.
static VkResult vkGetPipelineExecutableStatisticsKHR(VkDevice device, const VkPipelineExecutableInfoKHR *info,
                                                     uint32_t *count, VkPipelineExecutableStatisticKHR *out) {
    ENTER;
    const VkStructureType type = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
    const VkPipelineExecutableStatisticKHR all[] = {
        {type, NULL, "Spilled", "", VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR, {.b32 = VK_TRUE}},
        {type, NULL, "Balance", "", VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR, {.i64 = -3}},
        {type,
         NULL,
         "VGPRs",
         "",
         VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR,
         {.u64 = 40 + info->executableIndex}},
        {type, NULL, "Occupancy", "", VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_FLOAT64_KHR, {.f64 = 0.5}}};
    RULE(*count >= BT_COUNT(all) && out[BT_COUNT(all) - 1].sType == type && info->executableIndex < 2);
    *count = BT_COUNT(all);
    memcpy(out, all, sizeof all);
    return VK_SUCCESS;
}

static VkResult vkAllocateDescriptorSets(VkDevice device, const VkDescriptorSetAllocateInfo *info,
                                         VkDescriptorSet *out) {
    ENTER;
    *out = VK_NULL_HANDLE;
    MAY_FAIL;
    FIND(info->descriptorPool, DESCRIPTOR_POOL);
    *out = mock_make(VK_OBJECT_TYPE_DESCRIPTOR_SET, (object){.parent = info->descriptorPool});
    return VK_SUCCESS;
}

static void vkUpdateDescriptorSets(VkDevice device, uint32_t count, const VkWriteDescriptorSet *writes,
                                   uint32_t copy_count, const VkCopyDescriptorSet *copies) {
    ENTER;
    const VkPhysicalDeviceLimits *limits = &mock.properties.limits;
    for (const VkWriteDescriptorSet *write = writes; write < writes + count; write++) {
        size_t cursor = 0;
        for (void *commands; (commands = mock_next(VK_OBJECT_TYPE_COMMAND_BUFFER, &cursor)) != NULL;)
            RULE(FIND(commands, COMMAND_BUFFER)->links[0] != write->dstSet);
        object *set = FIND(write->dstSet, DESCRIPTOR_SET);
        const VkDescriptorBufferInfo *range = write->pBufferInfo;
        RULE(range->offset % limits->minUniformBufferOffsetAlignment == 0 &&
             range->range <= limits->maxUniformBufferRange);
        RULE(range->offset + range->range <= FIND(range->buffer, BUFFER)->size);
        set->links[0] = range->buffer;
        set->offset = range->offset;
        set->size = range->range;
    }
}

#define BOTH(Name) ENTRY(vkCreate##Name), ENTRY(vkDestroy##Name)

const mock_entry mock_pipeline_entries[] = {BOTH(ShaderModule),
                                            BOTH(PipelineLayout),
                                            BOTH(PipelineCache),
                                            BOTH(DescriptorSetLayout),
                                            BOTH(DescriptorPool),
                                            BOTH(RenderPass),
                                            BOTH(Framebuffer),
                                            BOTH(CommandPool),
                                            BOTH(Fence),
                                            BOTH(QueryPool),
                                            ENTRY(vkDestroyPipeline),
                                            ENTRY(vkGetPipelineCacheData),
                                            ENTRY(vkCreateComputePipelines),
                                            ENTRY(vkCreateGraphicsPipelines),
                                            ENTRY(vkCreateRayTracingPipelinesKHR),
                                            ENTRY(vkGetRayTracingShaderGroupHandlesKHR),
                                            ENTRY(vkGetPipelineExecutablePropertiesKHR),
                                            ENTRY(vkGetPipelineExecutableStatisticsKHR),
                                            ENTRY(vkAllocateDescriptorSets),
                                            ENTRY(vkUpdateDescriptorSets),
                                            {0}};
