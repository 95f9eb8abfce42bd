// Every pipeline, compiled when it is first needed. All share one layout: the frame's constants, and push
// constants. Everything else is reached by address.
#pragma once

#include "gpu/batch.h"
#include "render/environment.h"
#include "shared/frame.h"
#include "shared/paths.h"

// Each names its shader. Those that trace rays come first.
#define BT_PROGRAMS(X)                                                                                                 \
    X(COST, "cost")                                                                                                    \
    X(BOUNCE, "bounce")                                                                                                \
    X(CATCHER, "catcher")                                                                                              \
    X(DEPTH, "depth")                                                                                                  \
    X(DIRECT, "direct")                                                                                                \
    X(EYE, "eye")                                                                                                      \
    X(SHADOW, "shadow")                                                                                                \
    X(VIEW, "view")                                                                                                    \
    X(ACCUMULATE, "accumulate")                                                                                        \
    X(ALPHA, "alpha")                                                                                                  \
    X(ANTIALIAS, "antialias")                                                                                          \
    X(BLOOM, "bloom")                                                                                                  \
    X(CACHE_AGE, "cache_age")                                                                                          \
    X(COMPOSE, "compose")                                                                                              \
    X(CONVERGE, "converge")                                                                                            \
    X(DISPLAY, "display")                                                                                              \
    X(EXPOSURE, "exposure")                                                                                            \
    X(FILTER, "filter")                                                                                                \
    X(GATHER, "gather")                                                                                                \
    X(GGX, "ggx")                                                                                                      \
    X(HAZE, "haze")                                                                                                    \
    X(HAZE_FILTER, "haze_filter")                                                                                      \
    X(LAYER, "layer")                                                                                                  \
    X(LIGHT_GRID, "light_grid")                                                                                        \
    X(SHADE, "shade")                                                                                                  \
    X(SHADE_SEEN, "shade_seen")                                                                                        \
    BT_ENVIRONMENT_PROGRAMS(X)                                                                                         \
    X(STILL_FILTER, "still_filter")                                                                                    \
    X(TEMPORAL, "temporal")                                                                                            \
    X(TONE_GAIN, "tone_gain")                                                                                          \
    X(TONE_GRID, "tone_grid")

typedef enum bti_program {
#define X(name, shader) PROGRAM_##name,
    BT_PROGRAMS(X)
#undef X
    PROGRAM_COUNT,
    LAST_TRACING_PROGRAM = PROGRAM_VIEW,
} bti_program;

typedef uint64_t bti_program_set;
#define PROGRAM_BIT(name) ((bti_program_set)1 << PROGRAM_##name)

// An instance's offset into the hit groups.
enum {
    HIT_GROUP_BLOCKS,
    HIT_GROUP_EXACT,
    HIT_GROUP_TRIANGLES,
};

typedef struct bti_pipelines {
    bt_device *device;
    bt_layout layout_kind;
    VkBool32 meshes;
    VkBool32 counts_cost; // Of the program being compiled.
    VkBool32 far_terrain;
    VkSpecializationInfo specialization; // Gives those three to every shader.
    char *shader_directory;
    VkPipelineCache cache;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    struct {
        VkPipeline handle;
        bti_buffer table;
        VkStridedDeviceAddressRegionKHR regions[4]; // Ray generation, miss, hit, callable.
    } programs[PROGRAM_COUNT];

    // The draw into a host's targets.
    VkFormat color_format, depth_format;
    VkRenderPass render_pass;
    VkPipeline draw;
} bti_pipelines;

bt_result bti_pipelines_create(bti_pipelines *pipelines, bt_device *device, const bt_renderer_params *params,
                               bt_error *error);
void bti_pipelines_destroy(bti_pipelines *pipelines);

const char *bti_program_name(bti_program program);
// Does nothing if it has been compiled.
bt_result bti_program_compile(bti_pipelines *pipelines, bti_program program, bt_error *error);
// Those that have not been, side by side on a few threads.
bt_result bti_programs_compile(bti_pipelines *pipelines, bti_program_set programs, bt_error *error);

// The invocations of a dispatch.
typedef struct bti_launch {
    uint32_t width, rows;
    // If it has a size, a gpu_queue that the GPU fills. It holds no more than `width` items, and `rows` is unused.
    bti_span queue;
} bti_launch;

// Not followed by a barrier.
bt_result bti_dispatch(bti_pipelines *pipelines, bti_batch *batch, VkDescriptorSet set, bti_program program,
                       const gpu_push *push, bti_launch launch, bt_error *error);

bt_result bti_draw_create(bti_pipelines *pipelines, bt_error *error);
// Shows the picture in a host's targets.
bt_result bti_draw(bti_pipelines *pipelines, bti_batch *batch, VkDescriptorSet set, gpu_push push,
                   const bt_target *target, bt_error *error);

bt_result bti_shader_load(const bti_pipelines *pipelines, const char *name, VkShaderModule *out, bt_error *error);
bt_result bti_shaders_check_directory(const char *directory, bt_error *error);

// The stages of one pipeline, which hold their modules until it is made.
typedef struct bti_stages {
    VkPipelineShaderStageCreateInfo infos[8];
    uint32_t count;
} bti_stages;

bt_result bti_stages_add(const bti_pipelines *pipelines, bti_stages *stages, VkShaderStageFlagBits stage,
                         const char *name, bt_error *error);
void bti_stages_free(const bti_pipelines *pipelines, bti_stages *stages);
VkShaderStageFlags bti_all_stages(const bt_device *device);
