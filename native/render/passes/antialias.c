// Temporal anti-aliasing, and upscaling from the traced size.
#include "render/passes/pass.h"

static bool runs(const bt_job *job) {
    return job->frame.quality.antialias || bt_area(job->constants.size) != bt_area(job->constants.output_size);
}

static void declare(bt_job *job, bt_pass_buffer *buffers) {
    buffers[0] = buffers[1] = (bt_pass_buffer){runs(job) * bt_area(job->constants.output_size) * sizeof(vec4)};
}

static bt_result record(bt_job *job, const bt_span *buffers, bt_error *error) {
    uint32_t turn = bt_job_turn(job);
    gpu_push push = {job->picture.address, buffers[turn].address, buffers[!turn].address,
                     .target_size = job->constants.output_size};
    job->picture = buffers[turn];
    return bt_job_run(job, PROGRAM_ANTIALIAS, push, error);
}

const bt_pass bt_antialias_pass = {"antialias", runs, declare, record};
