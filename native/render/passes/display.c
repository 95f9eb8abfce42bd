// Tone mapping, into a host's targets or into a buffer that can be read back.
#include "render/passes/pass.h"

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    buffers[0] = (bti_pass_buffer){!job->for_host * bti_area(job->constants.output_size) * sizeof(uint32_t),
                                   .lifetime = BT_AFTER_TRACING};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    job->rgba = buffers[0];
    gpu_push push = {job->picture.address, job->rgba.address, .source_size = bti_bloom_size(job),
                     .target_size = job->constants.output_size};
    if (!job->target)
        return bti_job_run(job, PROGRAM_DISPLAY, push, error);
    return bti_draw(&job->renderer->pipelines, &job->submission->batch, job->submission->set, push, job->target, error);
}

const bti_pass bti_display_pass = {"display", NULL, declare, record};
