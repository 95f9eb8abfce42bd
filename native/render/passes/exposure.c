// Automatic exposure, which is carried from frame to frame.
#include "render/passes/pass.h"

enum {
    STATE,
    OVERVIEW,
};

static bool runs(const bti_job *job) {
    return job->frame.view == BT_VIEW_COLOR && job->frame.exposure == 0;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    buffers[STATE] = (bti_pass_buffer){EXPOSURE_FLOATS * sizeof(float), &job->constants.adapted_exposure};
    if (job->overview)
        buffers[OVERVIEW] = (bti_pass_buffer){bti_area(bti_metered_picture(job, 0).source_size) * sizeof(vec4)};
}

bt_result bti_upload_overview(bti_job *job, bt_error *error) {
    return job->overview ? bti_offscreen_upload(job, job->overview, job->buffers[BT_PASS_exposure][OVERVIEW], error)
                         : BT_OK;
}

gpu_push bti_metered_picture(const bti_job *job, gpu_address picture) {
    if (!job->overview)
        return (gpu_push){picture, .source_size = job->constants.output_size};
    return (gpu_push){job->buffers[BT_PASS_exposure][OVERVIEW].address,
                      .source_size = {job->overview->width, job->overview->height}};
}

bt_result bti_measure_exposure(bti_job *job, gpu_address picture, bt_error *error) {
    gpu_push push = bti_metered_picture(job, picture);
    push.target_size = (uvec2){1, 1};
    push.index = bti_job_steps_to_sky(job);
    return bti_job_run(job, PROGRAM_EXPOSURE, push, error);
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    (void)buffers;
    return bti_measure_exposure(job, job->picture.address, error);
}

const bti_pass bti_exposure_pass = {"exposure", runs, declare, record};
