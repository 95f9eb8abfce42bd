// The denoiser: averages the light over time, filters it across pixels, and puts the textures back.
#include "render/passes/pass.h"

enum {
    FILTER_STEPS = 5
};

enum {
    SIGNAL, // Averaged over time. The last frame's is scratch too, once it has been read.
    MOMENTS = SIGNAL + 2,
    ALBEDO = MOMENTS + 2,
    EXTRA,
};

static bool runs(const bti_job *job) {
    return job->frame.quality.denoise;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    VkDeviceSize pixels = runs(job) * bti_area(constants->size), remembered = job->samples ? 0 : pixels;
    uint32_t turn = bti_job_turn(job);
    buffers[SIGNAL] = buffers[SIGNAL + 1] = (bti_pass_buffer){pixels * sizeof(vec4)};
    buffers[MOMENTS + turn] = (bti_pass_buffer){remembered * sizeof(uvec2), &constants->moments};
    buffers[MOMENTS + !turn] = (bti_pass_buffer){remembered * sizeof(uvec2), &constants->previous_moments};
    buffers[ALBEDO] = (bti_pass_buffer){pixels * sizeof(vec4), &constants->albedo};
    buffers[EXTRA] = (bti_pass_buffer){pixels * sizeof(vec4), &constants->extra};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    bti_batch *batch = &job->submission->batch;
    gpu_push push = {.source = job->constants.sums,
                     .target = buffers[SIGNAL + bti_job_turn(job)].address,
                     .other = buffers[SIGNAL + !bti_job_turn(job)].address,
                     .target_size = job->constants.size,
                     .index = job->samples_done};
    BT_TRY(bti_job_run(job, job->samples ? PROGRAM_GATHER : PROGRAM_TEMPORAL, push, error));
    bti_batch_end_pass(batch, "temporal");
    for (uint32_t step = 0; step < FILTER_STEPS; step++) {
        push.source = push.target;
        push.target = step % 2 ? job->color.address : push.other;
        push.index = 1u << step;
        BT_TRY(bti_job_run(job, PROGRAM_FILTER, push, error));
    }
    bti_batch_end_pass(batch, "filter");
    push.source = push.target;
    push.target = job->color.address;
    return bti_job_run(job, PROGRAM_COMPOSE, push, error);
}

const bti_pass bti_denoise_pass = {"compose", runs, declare, record};
