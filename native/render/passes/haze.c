// The haze grid, which shaders/lib/haze.glsl describes: gathers a frame's haze rays into it, and smooths it.
#include "render/passes/pass.h"

enum {
    FRAME_CELL_SHIFT = 2, // A still has a cell for each pixel.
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
    buffers[SMOOTH] = buffers[SMOOTH + 1] = (bti_pass_buffer){cells * sizeof(uint32_t), .lifetime = BT_AFTER_TRACING};
    if (job->samples)
        return;
    buffers[RAYS] = (bti_pass_buffer){cells * 2 * sizeof(vec4), &constants->haze_rays};
    buffers[HISTORY] = buffers[HISTORY + 1] = (bti_pass_buffer){cells * sizeof(uint32_t)};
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
    for (uint32_t step = 0; step < 2; step++) {
        push.source = push.target;
        push.target = buffers[SMOOTH + !step].address;
        push.index = !step ? 1 : job->samples ? 3 : 2;
        BT_TRY(bti_job_run(job, PROGRAM_HAZE_FILTER, push, error));
    }
    return BT_OK;
}

const bti_pass bti_haze_pass = {"haze", runs, declare, record};
