// The table of GGX albedo, which is filled once.
#include "render/passes/pass.h"

static bool runs(const bti_job *job) {
    return job->frame.quality.path_tracing && !job->renderer->history.has_ggx;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    buffers[0] = (bti_pass_buffer){sizeof(vec4) * GGX_SIDE * GGX_SIDE, &job->constants.ggx};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    job->renderer->history.has_ggx = true;
    return bti_job_run(job, PROGRAM_GGX, (gpu_push){.target = buffers[0].address, .target_size = {GGX_SIDE, GGX_SIDE}},
                       error);
}

const bti_pass bti_ggx_pass = {NULL, runs, declare, record};
