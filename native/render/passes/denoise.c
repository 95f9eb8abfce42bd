// The denoiser's passes. A frame's path tracer has averaged each pixel's light over time, and for a still the first
// pass gathers its samples. The light is then filtered across pixels, and the textures are put back.
#include "render/passes/pass.h"

// Pixels between the taps of each step, up to a 0. A frame has the mean of its past, and needs fewer. The steps are odd
// in number, so that the last leaves the picture's buffer free.
static const uint32_t frame_strides[] = {1, 3, 9, 0}, still_strides[] = {1, 2, 4, 8, 16, 0};

enum {
    SIGNALS, // The last frame's are scratch too, once they have been read.
    ALBEDOS = SIGNALS + 2,
    SUMS,
};

static bool gathers(const bti_job *job) {
    return job->samples && job->frame.quality.denoise;
}

static bool filters(const bti_job *job) {
    return job->frame.quality.denoise;
}

static bool composes(const bti_job *job) {
    return job->samples ? job->frame.quality.denoise : job->frame.quality.path_tracing;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    VkDeviceSize pixels = composes(job) * bti_area(constants->size);
    bti_lifetime lifetime = job->samples ? BT_AFTER_TRACING : BT_KEPT;
    uint32_t turn = bti_job_turn(job);
    buffers[SIGNALS + turn] = (bti_pass_buffer){pixels * 2 * sizeof(uvec2), &constants->signals, lifetime};
    buffers[SIGNALS + !turn] = (bti_pass_buffer){pixels * 2 * sizeof(uvec2), &constants->previous_signals, lifetime};
    buffers[ALBEDOS] = (bti_pass_buffer){pixels * sizeof(vec4), &constants->albedos, lifetime};
    buffers[SUMS] = (bti_pass_buffer){gathers(job) * pixels * SUMS_PER_PIXEL * sizeof(vec4), &constants->sums,
                                      .starts_zeroed = true};
}

static bt_result gather(bti_job *job, const bti_span *buffers, bt_error *error) {
    (void)buffers;
    gpu_push push = {.other = bti_haze_input(job), .target_size = job->constants.size, .index = job->samples_done};
    return bti_job_run(job, PROGRAM_GATHER, push, error);
}

static bt_result filter(bti_job *job, const bti_span *buffers, bt_error *error) {
    (void)buffers;
    const gpu_frame *constants = &job->constants;
    gpu_push push = {.target = constants->signals, .target_size = constants->size};
    const uint32_t *strides = job->samples ? still_strides : frame_strides;
    for (uint32_t step = 0; strides[step]; step++) {
        push.source = push.target;
        push.target = step % 2 ? constants->color : constants->previous_signals;
        push.index = strides[step];
        BT_TRY(bti_job_run(job, job->samples ? PROGRAM_STILL_FILTER : PROGRAM_FILTER, push, error));
    }
    return BT_OK;
}

static bt_result compose(bti_job *job, const bti_span *buffers, bt_error *error) {
    (void)buffers;
    const gpu_frame *constants = &job->constants;
    gpu_push push = {filters(job) ? constants->previous_signals : constants->signals, constants->color,
                     bti_haze_output(job), .target_size = constants->size};
    return bti_job_run(job, PROGRAM_COMPOSE, push, error);
}

const bti_pass bti_gather_pass = {"temporal", gathers, declare, gather};
const bti_pass bti_filter_pass = {"filter", filters, NULL, filter};
const bti_pass bti_compose_pass = {"compose", composes, NULL, compose};
