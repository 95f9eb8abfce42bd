#include "render/pipelines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"

enum {
    MOST_COMPILERS = 4 // Threads. The longest pipeline takes a quarter of the time, and a game needs cores too.
};

static const char *const shader_names[] = {
#define X(name, shader) shader,
    BT_PROGRAMS(X)
#undef X
};

VkShaderStageFlags bti_all_stages(const bt_device *device) {
    VkShaderStageFlags rays = VK_SHADER_STAGE_RAYGEN_BIT_KHR | VK_SHADER_STAGE_INTERSECTION_BIT_KHR |
                              VK_SHADER_STAGE_ANY_HIT_BIT_KHR | VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR |
                              VK_SHADER_STAGE_MISS_BIT_KHR;
    return VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | (bti_device_has_rt(device) ? rays : 0);
}

bt_result bti_stages_add(const bti_pipelines *pipelines, bti_stages *stages, VkShaderStageFlagBits stage,
                         const char *name, bt_error *error) {
    VkShaderModule module;
    BT_TRY(bti_shader_load(pipelines, name, &module, error));
    stages->infos[stages->count++] = (VkPipelineShaderStageCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .module = module, .pName = "main",
        .pSpecializationInfo = &pipelines->specialization};
    return BT_OK;
}

void bti_stages_free(const bti_pipelines *pipelines, bti_stages *stages) {
    while (stages->count)
        pipelines->device->vk.vkDestroyShaderModule(pipelines->device->handle, stages->infos[--stages->count].module,
                                                    NULL);
}

static bool traces_with_rt(const bti_pipelines *pipelines, bti_program program) {
    return program <= LAST_TRACING_PROGRAM && bti_device_has_rt(pipelines->device);
}

static bt_result create_compute(bti_pipelines *pipelines, bti_program program, bti_stages *stages, bt_error *error) {
    char name[32];
    bool queries = program <= LAST_TRACING_PROGRAM && bti_device_has_accels(pipelines->device);
    snprintf(name, sizeof name, "%s%s.comp", shader_names[program], queries ? ".query" : "");
    BT_TRY(bti_stages_add(pipelines, stages, VK_SHADER_STAGE_COMPUTE_BIT, name, error));
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .flags = pipelines->device->pipeline_flags, .stage = stages->infos[0],
                                        .layout = pipelines->layout};
    VK_TRY(pipelines->device->vk.vkCreateComputePipelines(pipelines->device->handle, pipelines->cache, 1, &info, NULL,
                                                          &pipelines->programs[program].handle));
    return BT_OK;
}

// Groups 0 and 1 are ray generation and miss; the hit groups follow. Each of the three starts a region.
static bt_result create_table(bti_pipelines *pipelines, bti_program program, uint32_t group_count, bt_error *error) {
    bt_device *device = pipelines->device;
    VkDeviceSize handle_size = device->rt.shaderGroupHandleSize;
    VkDeviceSize stride = bti_align(handle_size, device->rt.shaderGroupHandleAlignment);
    VkDeviceSize region = bti_align(stride, device->rt.shaderGroupBaseAlignment), hits = stride * (group_count - 2);
    bti_buffer *table = &pipelines->programs[program].table;
    // The allocator aligns offsets, and the rule is about addresses.
    BT_TRY(bti_buffer_create(device, BT_MEMORY_TABLE, 3 * region + hits, table, error));
    VkDeviceAddress start = bti_align(table->address, device->rt.shaderGroupBaseAlignment);
    char *memory = (char *)table->mapped + (start - table->address);
    for (uint32_t group = 0; group < group_count; group++) {
        VkDeviceSize offset = group < 2 ? group * region : 2 * region + (group - 2) * stride;
        VK_TRY(device->vk.vkGetRayTracingShaderGroupHandlesKHR(device->handle, pipelines->programs[program].handle,
                                                               group, 1, handle_size, memory + offset));
    }
    for (uint32_t i = 0; i < 3; i++)
        pipelines->programs[program].regions[i] =
            (VkStridedDeviceAddressRegionKHR){start + i * region, stride, i < 2 ? stride : hits};
    return BT_OK;
}

static VkRayTracingShaderGroupCreateInfoKHR make_group(VkRayTracingShaderGroupTypeKHR type, uint32_t stage,
                                                       uint32_t closest_hit) {
    const uint32_t none = VK_SHADER_UNUSED_KHR;
    bool general = type == VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR;
    return (VkRayTracingShaderGroupCreateInfoKHR){
        VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
        .type = type,
        .generalShader = general ? stage : none,
        .closestHitShader = general ? none : closest_hit,
        .anyHitShader = type == VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR ? stage : none,
        .intersectionShader = type == VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR ? stage : none,
    };
}

// A baseline's pipeline has only the shaders that it runs, so that it pays for none of ours.
static bt_result create_ray_tracing(bti_pipelines *pipelines, bti_program program, bti_stages *stages,
                                    bt_error *error) {
    bool triangles = pipelines->layout_kind == BT_LAYOUT_TRIANGLES;
    char name[32];
    snprintf(name, sizeof name, "%s.rgen", shader_names[program]);
    BT_TRY(bti_stages_add(pipelines, stages, VK_SHADER_STAGE_RAYGEN_BIT_KHR, name, error));
    BT_TRY(bti_stages_add(pipelines, stages, VK_SHADER_STAGE_MISS_BIT_KHR, "sky.rmiss", error));
    BT_TRY(bti_stages_add(pipelines, stages, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR,
                          triangles ? "face.rchit" : "brick.rchit", error));
    if (triangles)
        BT_TRY(bti_stages_add(pipelines, stages, VK_SHADER_STAGE_ANY_HIT_BIT_KHR, "face.rahit", error));
    else
        BT_TRY(bti_stages_add(pipelines, stages, VK_SHADER_STAGE_INTERSECTION_BIT_KHR,
                              pipelines->layout_kind == BT_LAYOUT_NONEMPTY ? "nonempty.rint" : "brick.rint", error));
    if (pipelines->meshes) {
        BT_TRY(bti_stages_add(pipelines, stages, VK_SHADER_STAGE_INTERSECTION_BIT_KHR, "piece.rint", error));
        BT_TRY(bti_stages_add(pipelines, stages, VK_SHADER_STAGE_ANY_HIT_BIT_KHR, "piece.rahit", error));
        BT_TRY(bti_stages_add(pipelines, stages, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, "piece.rchit", error));
    }

    // Each stage but a closest-hit one makes a group. That of meshes' triangles comes last, and has its own.
    VkRayTracingShaderGroupCreateInfoKHR groups[BT_COUNT(stages->infos)];
    uint32_t group_count = 0;
    for (uint32_t stage = 0; stage < stages->count; stage++) {
        VkShaderStageFlagBits kind = stages->infos[stage].stage;
        if (kind == VK_SHADER_STAGE_ANY_HIT_BIT_KHR)
            groups[group_count++] =
                make_group(VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR, stage, triangles ? 2 : stage + 1);
        else if (kind != VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR)
            groups[group_count++] = make_group(stage < 2 ? VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR
                                                         : VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR,
                                               stage, 2);
    }
    // Saying which primitives are absent takes a feature that a host may not have enabled.
    VkPipelineCreateFlags skip = triangles ? VK_PIPELINE_CREATE_RAY_TRACING_SKIP_AABBS_BIT_KHR
                                           : VK_PIPELINE_CREATE_RAY_TRACING_SKIP_TRIANGLES_BIT_KHR;
    VkRayTracingPipelineCreateInfoKHR info = {
        VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .flags =
            pipelines->device->pipeline_flags | (pipelines->device->culls_primitives && !pipelines->meshes ? skip : 0),
        .stageCount = stages->count,
        .pStages = stages->infos,
        .groupCount = group_count,
        .pGroups = groups,
        .maxPipelineRayRecursionDepth = 1,
        .layout = pipelines->layout};
    VK_TRY(pipelines->device->vk.vkCreateRayTracingPipelinesKHR(pipelines->device->handle, VK_NULL_HANDLE,
                                                                pipelines->cache, 1, &info, NULL,
                                                                &pipelines->programs[program].handle));
    return create_table(pipelines, program, info.groupCount, error);
}

const char *bti_program_name(bti_program program) {
    return shader_names[program];
}

bt_result bti_program_compile(bti_pipelines *pipelines, bti_program program, bt_error *error) {
    if (pipelines->programs[program].handle)
        return BT_OK;
    bti_stages stages = {0};
    // That program is never compiled beside another.
    if (program == PROGRAM_COST)
        pipelines->counts_cost = true;
    bt_result result = traces_with_rt(pipelines, program) ? create_ray_tracing(pipelines, program, &stages, error)
                                                          : create_compute(pipelines, program, &stages, error);
    bti_stages_free(pipelines, &stages);
    if (program == PROGRAM_COST)
        pipelines->counts_cost = false;
    return result;
}

typedef struct compile_list {
    bti_pipelines *pipelines;
    bti_program programs[PROGRAM_COUNT];
    uint32_t count;
} compile_list;

static bt_result compile_item(void *user, int64_t index, uint32_t worker, bt_error *error) {
    (void)worker;
    const compile_list *list = user;
    return bti_program_compile(list->pipelines, list->programs[index], error);
}

// Takes it out of `wanted`, so that none is listed twice.
static void list_if_wanted(compile_list *list, bti_program_set *wanted, bti_program program) {
    const bti_program_set bit = (bti_program_set)1 << program;
    if (*wanted & bit && !list->pipelines->programs[program].handle)
        list->programs[list->count++] = program;
    *wanted &= ~bit;
}

bt_result bti_programs_compile(bti_pipelines *pipelines, bti_program_set programs, bt_error *error) {
    _Static_assert(PROGRAM_COUNT <= 64, "a set has a bit for each");
    // The threads end together if these start first.
    static const bti_program slowest[] = {PROGRAM_DIRECT, PROGRAM_EYE,   PROGRAM_SHADE_SEEN,
                                          PROGRAM_BOUNCE, PROGRAM_SHADE, PROGRAM_SHADOW};
    compile_list list = {pipelines};
    for (size_t i = 0; i < BT_COUNT(slowest); i++)
        list_if_wanted(&list, &programs, slowest[i]);
    for (bti_program program = 0; program < PROGRAM_COUNT; program++)
        list_if_wanted(&list, &programs, program);
    return list.count ? bti_run_items(BT_MIN(BT_MIN(bti_core_count(), MOST_COMPILERS), list.count), list.count,
                                      compile_item, &list, error)
                      : BT_OK;
}

// Some drivers crash on another driver's cache rather than ignore it.
static bool cache_fits(const bt_device *device, const void *data, size_t size) {
    VkPipelineCacheHeaderVersionOne header;
    if (!data || size < sizeof header)
        return false;
    memcpy(&header, data, sizeof header);
    VkPhysicalDeviceProperties properties;
    device->instance.vkGetPhysicalDeviceProperties(device->adapter.handle, &properties);
    return header.headerSize == sizeof header && header.vendorID == properties.vendorID &&
           header.deviceID == properties.deviceID &&
           memcmp(header.pipelineCacheUUID, properties.pipelineCacheUUID, VK_UUID_SIZE) == 0;
}

bt_result bti_pipelines_create(bti_pipelines *pipelines, bt_device *device, const bt_renderer_params *params,
                               bt_error *error) {
    _Static_assert(offsetof(bti_pipelines, counts_cost) == offsetof(bti_pipelines, meshes) + sizeof(VkBool32) &&
                       offsetof(bti_pipelines, far_terrain) == offsetof(bti_pipelines, counts_cost) + sizeof(VkBool32),
                   "the constants are one block");
    static const VkSpecializationMapEntry constants[] = {
        {0, 0, sizeof(VkBool32)}, {1, sizeof(VkBool32), sizeof(VkBool32)}, {2, 2 * sizeof(VkBool32), sizeof(VkBool32)}};
    *pipelines =
        (bti_pipelines){.device = device,
                        .layout_kind = params->layout,
                        .meshes = params->meshes,
                        .far_terrain = params->far_terrain,
                        .specialization = {BT_COUNT(constants), constants, 3 * sizeof(VkBool32), &pipelines->meshes},
                        .color_format = (VkFormat)params->color_format,
                        .depth_format = (VkFormat)params->depth_format};
    if (params->shader_directory) {
        BT_TRY(bti_shaders_check_directory(params->shader_directory, error));
        pipelines->shader_directory = strdup(params->shader_directory);
        if (!pipelines->shader_directory)
            return bti_out_of_memory(error);
    }
    VkPipelineCacheCreateInfo cache = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO, .pInitialData = params->cache};
    if (cache_fits(device, params->cache, params->cache_size))
        cache.initialDataSize = params->cache_size;
    VK_CREATE(pipelines->cache, device->vk.vkCreatePipelineCache(device->handle, &cache, NULL, &pipelines->cache));

    VkDescriptorSetLayoutBinding constants_binding = {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, bti_all_stages(device)};
    VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
                                           .pBindings = &constants_binding};
    VK_CREATE(pipelines->set_layout,
              device->vk.vkCreateDescriptorSetLayout(device->handle, &set, NULL, &pipelines->set_layout));
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
                                         .pSetLayouts = &pipelines->set_layout, .pushConstantRangeCount = 1,
                                         .pPushConstantRanges =
                                             &(VkPushConstantRange){bti_all_stages(device), 0, sizeof(gpu_push)}};
    VK_CREATE(pipelines->layout, device->vk.vkCreatePipelineLayout(device->handle, &layout, NULL, &pipelines->layout));

    if (params->compile_now)
        BT_TRY(bti_programs_compile(pipelines, ~PROGRAM_BIT(COST), error));
    return pipelines->color_format ? bti_draw_create(pipelines, error) : BT_OK;
}

void bti_pipelines_destroy(bti_pipelines *pipelines) {
    bt_device *device = pipelines->device;
    if (!device)
        return;
    for (int program = 0; program < PROGRAM_COUNT; program++) {
        device->vk.vkDestroyPipeline(device->handle, pipelines->programs[program].handle, NULL);
        bti_buffer_destroy(device, &pipelines->programs[program].table);
    }
    device->vk.vkDestroyPipeline(device->handle, pipelines->draw, NULL);
    device->vk.vkDestroyRenderPass(device->handle, pipelines->render_pass, NULL);
    device->vk.vkDestroyPipelineLayout(device->handle, pipelines->layout, NULL);
    device->vk.vkDestroyDescriptorSetLayout(device->handle, pipelines->set_layout, NULL);
    device->vk.vkDestroyPipelineCache(device->handle, pipelines->cache, NULL);
    free(pipelines->shader_directory);
    *pipelines = (bti_pipelines){0};
}

bt_result bti_dispatch(bti_pipelines *pipelines, bti_batch *batch, VkDescriptorSet set, bti_program program,
                       const gpu_push *push, bti_launch launch, bt_error *error) {
    BT_TRY(bti_program_compile(pipelines, program, error));
    const struct VolkDeviceTable *vk = &pipelines->device->vk;
    bool rays = traces_with_rt(pipelines, program);
    VkPipelineBindPoint point = rays ? VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR : VK_PIPELINE_BIND_POINT_COMPUTE;
    vk->vkCmdBindPipeline(batch->commands, point, pipelines->programs[program].handle);
    vk->vkCmdBindDescriptorSets(batch->commands, point, pipelines->layout, 0, 1, &set, 0, NULL);
    vk->vkCmdPushConstants(batch->commands, pipelines->layout, bti_all_stages(pipelines->device), 0, sizeof *push,
                           push);
    const VkStridedDeviceAddressRegionKHR *regions = pipelines->programs[program].regions;
    bool queued = launch.queue.size;
    if (rays && queued && pipelines->device->traces_indirectly)
        vk->vkCmdTraceRaysIndirectKHR(batch->commands, &regions[0], &regions[1], &regions[2], &regions[3],
                                      launch.queue.address);
    else if (rays)
        vk->vkCmdTraceRaysKHR(batch->commands, &regions[0], &regions[1], &regions[2], &regions[3], launch.width,
                              queued ? 1 : launch.rows, 1);
    else if (queued)
        vk->vkCmdDispatchIndirect(batch->commands, launch.queue.buffer,
                                  launch.queue.offset + offsetof(gpu_queue, groups));
    else
        vk->vkCmdDispatch(batch->commands, (launch.width + GROUP_SIDE - 1) / GROUP_SIDE,
                          (launch.rows + GROUP_SIDE - 1) / GROUP_SIDE, 1);
    return BT_OK;
}
