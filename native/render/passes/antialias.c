// Temporal anti-aliasing, and upscaling from the traced size.
#include "render/passes/pass.h"

static bool runs(const bti_job *job) {
    return job->frame.quality.antialias || bti_area(job->constants.size) != bti_area(job->constants.output_size);
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    buffers[0] = buffers[1] = (bti_pass_buffer){runs(job) * bti_area(job->constants.output_size) * sizeof(vec4)};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    uint32_t turn = bti_job_turn(job);
    gpu_push push = {job->picture.address, buffers[turn].address, buffers[!turn].address,
                     .target_size = job->constants.output_size};
    job->picture = buffers[turn];
    return bti_job_run(job, PROGRAM_ANTIALIAS, push, error);
}

const bti_pass bti_antialias_pass = {"antialias", runs, declare, record};
