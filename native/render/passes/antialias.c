// Temporal anti-aliasing, and upscaling from the traced size.
#include "render/passes/pass.h"

enum {
    HISTORY,
    PICTURE = HISTORY + 2,
};

static bool runs(const bti_job *job) {
    return job->frame.quality.antialias || bti_area(job->constants.size) != bti_area(job->constants.output_size);
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    VkDeviceSize pixels = runs(job) * bti_area(job->constants.output_size);
    buffers[HISTORY] = buffers[HISTORY + 1] = (bti_pass_buffer){pixels * sizeof(uvec2)};
    buffers[PICTURE] = (bti_pass_buffer){pixels * sizeof(vec4), .lifetime = BT_AFTER_TRACING};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    uint32_t turn = bti_job_turn(job);
    gpu_push push = {job->picture.address, buffers[PICTURE].address, buffers[HISTORY + !turn].address,
                     buffers[HISTORY + turn].address, .target_size = job->constants.output_size};
    job->picture = buffers[PICTURE];
    return bti_job_run(job, PROGRAM_ANTIALIAS, push, error);
}

const bti_pass bti_antialias_pass = {"antialias", runs, declare, record, PROGRAM_BIT(ANTIALIAS)};
