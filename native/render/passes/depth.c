// The depth that the host draws against, and that its fog is measured by.
#include "render/passes/pass.h"

static bool runs(const bti_job *job) {
    return job->wants_depth && !(job->constants.flags & FRAME_WRITE_DEPTH);
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    buffers[0] = (bti_pass_buffer){job->wants_depth * bti_area(constants->output_size) * sizeof(float),
                                   &constants->depth, BT_AFTER_TRACING};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    return bti_job_run(job, PROGRAM_DEPTH,
                       (gpu_push){.target = buffers[0].address, .target_size = job->constants.output_size}, error);
}

const bti_pass bti_depth_pass = {"depth", runs, declare, record, PROGRAM_BIT(DEPTH)};
