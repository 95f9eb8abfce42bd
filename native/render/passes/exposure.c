// Automatic exposure, which is carried from frame to frame.
#include "render/passes/pass.h"

static bool runs(const bt_job *job) {
    return job->frame.view == BT_VIEW_COLOR && job->frame.exposure == 0;
}

static void declare(bt_job *job, bt_pass_buffer *buffers) {
    buffers[0] = (bt_pass_buffer){sizeof(float), &job->constants.adapted_exposure};
}

bt_result bt_measure_exposure(bt_job *job, gpu_push push, bt_error *error) {
    push.target_size = (uvec2){1, 1};
    return bt_job_run(job, PROGRAM_EXPOSURE, push, error);
}

static bt_result record(bt_job *job, const bt_span *buffers, bt_error *error) {
    (void)buffers;
    return bt_measure_exposure(job, (gpu_push){job->picture.address, .source_size = job->constants.output_size}, error);
}

const bt_pass bt_exposure_pass = {"exposure", runs, declare, record};
