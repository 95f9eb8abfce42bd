// Automatic exposure, which is carried from frame to frame.
#include "render/passes/pass.h"

static bool runs(const bti_job *job) {
    return job->frame.view == BT_VIEW_COLOR && job->frame.exposure == 0;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    buffers[0] = (bti_pass_buffer){EXPOSURE_FLOATS * sizeof(float), &job->constants.adapted_exposure};
}

bt_result bti_measure_exposure(bti_job *job, gpu_push push, bt_error *error) {
    push.target_size = (uvec2){1, 1};
    push.index = bti_job_steps_to_sky(job);
    return bti_job_run(job, PROGRAM_EXPOSURE, push, error);
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    (void)buffers;
    return bti_measure_exposure(job, (gpu_push){job->picture.address, .source_size = job->constants.output_size},
                                error);
}

const bti_pass bti_exposure_pass = {"exposure", runs, declare, record};
