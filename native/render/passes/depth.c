// The depth that the host draws against, and that its fog is measured by.
#include "render/passes/pass.h"

static bool runs(const bt_job *job) {
    return job->wants_depth && !(job->constants.flags & FRAME_WRITE_DEPTH);
}

static void declare(bt_job *job, bt_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    buffers[0] =
        (bt_pass_buffer){job->wants_depth * bt_area(constants->output_size) * sizeof(float), &constants->depth};
}

static bt_result record(bt_job *job, const bt_span *buffers, bt_error *error) {
    return bt_job_run(job, PROGRAM_DEPTH,
                      (gpu_push){.target = buffers[0].address, .target_size = job->constants.output_size}, error);
}

const bt_pass bt_depth_pass = {"depth", runs, declare, record};
