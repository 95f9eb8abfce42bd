// What a driver's compiler makes of the library's shaders: registers, spills and the time that it takes.
#pragma once

#include <bricktrace/renderer.h>

BT_BEGIN_DECLS

// From VK_KHR_pipeline_executable_properties. Each driver has names of its own.
typedef struct bt_shader_statistic {
    const char *name, *description;
    double value;
} bt_shader_statistic;

// A piece of machine code. A driver may merge a pipeline's stages into one, or split a stage into several.
typedef struct bt_shader_stats {
    const char *name;
    uint32_t subgroup_size;
    const bt_shader_statistic *statistics;
    uint32_t statistic_count;
} bt_shader_stats;

typedef struct bt_pipeline_stats {
    const bt_device_info *device;
    const char *name;
    double compile_ms, compile_cpu_ms; // By the clock, and on all threads of the process.
    const bt_shader_stats *shaders;    // None on a driver without the extension.
    uint32_t shader_count;
} bt_pipeline_stats;

typedef struct bt_shader_stats_params {
    bt_device_params device; // Its listener gets the progress, and can stop the work between two pipelines.
    // As in bt_renderer_params.
    bt_layout layout;
    bool meshes;
    const char *shader_directory;
    // Called for each pipeline. What `stats` points to lasts for the call. An error stops the work.
    bt_result (*pipeline)(void *user, const bt_pipeline_stats *stats, bt_error *error);
    void *user;
    bool far_terrain; // As in bt_renderer_params.
} bt_shader_stats_params;

// Compiles every pipeline of one backend on a device of its own, and submits nothing.
bt_result bt_compile_shaders(const bt_shader_stats_params *params, bt_error *error);

BT_END_DECLS
