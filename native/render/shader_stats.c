#include <stdlib.h>
#include <time.h>

#include <bricktrace/shader_stats.h>

#include "base/system.h"
#include "render/renderer.h"

enum {
    MAX_SHADERS = 32,
    MAX_STATISTICS = 64, // Of one shader.
};

// What one pipeline's report points to.
typedef struct storage {
    VkPipelineExecutablePropertiesKHR executables[MAX_SHADERS];
    VkPipelineExecutableStatisticKHR given[MAX_SHADERS][MAX_STATISTICS];
    bt_shader_stats shaders[MAX_SHADERS];
    bt_shader_statistic statistics[MAX_SHADERS][MAX_STATISTICS];
} storage;

static double cpu_ms(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec * 1e-6;
}

static double value_of(const VkPipelineExecutableStatisticKHR *statistic) {
    switch (statistic->format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
        return statistic->value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
        return (double)statistic->value.i64;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
        return (double)statistic->value.u64;
    default:
        return statistic->value.f64;
    }
}

static bt_result read_shader(const bt_device *device, VkPipeline pipeline, uint32_t index, storage *room,
                             bt_error *error) {
    VkPipelineExecutableStatisticKHR *given = room->given[index];
    uint32_t count = MAX_STATISTICS;
    for (uint32_t i = 0; i < count; i++)
        given[i] = (VkPipelineExecutableStatisticKHR){VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
    VkPipelineExecutableInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL, pipeline, index};
    VK_TRY(device->vk.vkGetPipelineExecutableStatisticsKHR(device->handle, &info, &count, given));
    for (uint32_t i = 0; i < count; i++)
        room->statistics[index][i] = (bt_shader_statistic){given[i].name, given[i].description, value_of(&given[i])};
    room->shaders[index] = (bt_shader_stats){room->executables[index].name, room->executables[index].subgroupSize,
                                             room->statistics[index], count};
    return BT_OK;
}

static bt_result read_shaders(const bt_device *device, VkPipeline pipeline, storage *room, uint32_t *count,
                              bt_error *error) {
    *count = MAX_SHADERS;
    for (uint32_t i = 0; i < *count; i++)
        room->executables[i] =
            (VkPipelineExecutablePropertiesKHR){VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR};
    VkPipelineInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, .pipeline = pipeline};
    VK_TRY(device->vk.vkGetPipelineExecutablePropertiesKHR(device->handle, &info, count, room->executables));
    for (uint32_t i = 0; i < *count; i++)
        BT_TRY(read_shader(device, pipeline, i, room, error));
    return BT_OK;
}

// After the programs comes the draw into a host's target.
static bt_result compile_all(const bt_shader_stats_params *params, bti_pipelines *pipelines, storage *room,
                             bt_error *error) {
    const bt_device *device = pipelines->device;
    pipelines->color_format = VK_FORMAT_R8G8B8A8_UNORM;
    for (int program = 0; program <= PROGRAM_COUNT; program++) {
        if (!bti_progress(&params->device.listener, "Compiling", (uint64_t)program, PROGRAM_COUNT + 1))
            return bti_fail(error, BT_ERROR_CANCELLED, "compiling was stopped");
        bool draw = program == PROGRAM_COUNT;
        double start = bti_now_ms(), cpu_start = cpu_ms();
        BT_TRY(draw ? bti_draw_create(pipelines, error) : bti_program_compile(pipelines, (bti_program)program, error));
        bt_pipeline_stats stats = {&device->adapter.info, draw ? "draw" : bti_program_name((bti_program)program),
                                   bti_now_ms() - start, cpu_ms() - cpu_start, room->shaders};
        VkPipeline pipeline = draw ? pipelines->draw : pipelines->programs[program].handle;
        if (device->pipeline_flags)
            BT_TRY(read_shaders(device, pipeline, room, &stats.shader_count, error));
        BT_TRY(params->pipeline(params->user, &stats, error));
    }
    return BT_OK;
}

bt_result bt_compile_shaders(const bt_shader_stats_params *params, bt_error *error) {
    if (!params || !params->pipeline)
        return bti_fail(error, BT_ERROR_ARGUMENT, "shader statistics need a function to give them to");
    storage *room = malloc(sizeof *room);
    if (!room)
        return bti_out_of_memory(error);
    bt_device *device = NULL;
    bt_renderer *renderer = NULL;
    bt_renderer_params wanted = {.layout = params->layout,
                                 .shader_directory = params->shader_directory,
                                 .meshes = params->meshes,
                                 .far_terrain = params->far_terrain};
    bt_result result = bti_device_create(&params->device, true, &device, error);
    if (result == BT_OK)
        result = bt_renderer_create(device, &wanted, &renderer, error);
    if (result == BT_OK)
        result = compile_all(params, &renderer->pipelines, room, error);
    bt_renderer_destroy(&renderer);
    bt_device_destroy(&device);
    free(room);
    return result;
}
