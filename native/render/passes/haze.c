// The haze grid, which shaders/lib/haze.glsl describes: gathers a frame's haze rays into it, and smooths it.
#include "render/passes/pass.h"

enum {
    FRAME_CELL_SHIFT = 2, // A still has a cell for each pixel.
    FEW_SAMPLES = 32,
};

enum {
    RAYS,
    HISTORY,
    SMOOTH = HISTORY + 2,
};

// A uniform sky has none, and the Nether's needs rays only for the light of blocks.
static bool has_haze(const bti_job *job) {
    const gpu_environment *env = &job->constants.env;
    return job->frame.quality.path_tracing && env->kind != SKY_UNIFORM &&
           (env->kind != SKY_NETHER || env->effects & EFFECT_LIT_HAZE);
}

static bool runs(const bti_job *job) {
    return has_haze(job) && (!job->samples || job->frame.quality.denoise);
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    uint32_t shift = constants->haze_shift = job->samples ? 0 : FRAME_CELL_SHIFT, side = 1u << shift;
    if (has_haze(job))
        constants->haze_size = (uvec2){(constants->size.x + side - 1) / side, (constants->size.y + side - 1) / side};
    VkDeviceSize cells = runs(job) * bti_area(constants->haze_size);
    buffers[SMOOTH] = buffers[SMOOTH + 1] = (bti_pass_buffer){cells * sizeof(uvec2), .lifetime = BT_AFTER_TRACING};
    if (job->samples)
        return;
    buffers[RAYS] = (bti_pass_buffer){cells * 2 * sizeof(vec4), &constants->haze_rays};
    buffers[HISTORY] = buffers[HISTORY + 1] = (bti_pass_buffer){cells * sizeof(uvec2)};
}

gpu_address bti_haze_input(const bti_job *job) {
    return job->buffers[BT_PASS_haze][job->samples ? SMOOTH : HISTORY + bti_job_turn(job)].address;
}

gpu_address bti_haze_output(const bti_job *job) {
    return job->buffers[BT_PASS_haze][SMOOTH].address;
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    gpu_push push = {.target = bti_haze_input(job),
                     .other = buffers[HISTORY + !bti_job_turn(job)].address,
                     .target_size = job->constants.haze_size};
    if (!job->samples)
        BT_TRY(bti_job_run(job, PROGRAM_HAZE, push, error));
    // A shaft is a small part of a view ray, so a still of few samples has to look further for rays that found it.
    static const uint32_t frame_spacings[] = {1, 2}, spacings[] = {1, 3}, few_spacings[] = {1, 2, 4, 1};
    bool few = job->samples && job->samples < FEW_SAMPLES;
    for (uint32_t step = 0; step < (few ? BT_COUNT(few_spacings) : BT_COUNT(spacings)); step++) {
        push.source = push.target;
        push.target = buffers[SMOOTH + !(step % 2)].address;
        push.index = (few ? few_spacings : job->samples ? spacings : frame_spacings)[step];
        BT_TRY(bti_job_run(job, PROGRAM_HAZE_FILTER, push, error));
    }
    return BT_OK;
}

const bti_pass bti_haze_pass = {"haze", runs, declare, record};
