// Traces one sample of a band of rows, and notes what each pixel sees for the passes that reuse its past.
#include "render/passes/pass.h"

enum {
    COLOR,
    GUIDE,
    MOTION = GUIDE + 2,
    SUMS,
};

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    VkDeviceSize pixels = bti_area(constants->size);
    bool still = job->samples, denoised = job->frame.quality.denoise;
    bool guided = still ? denoised : !(constants->flags & FRAME_WRITE_DEPTH);
    uint32_t turn = bti_job_turn(job);
    buffers[COLOR] = (bti_pass_buffer){pixels * sizeof(vec4), .starts_zeroed = true};
    buffers[GUIDE + turn] =
        (bti_pass_buffer){guided * pixels * sizeof(uvec2), &constants->guide, .starts_zeroed = true};
    buffers[GUIDE + !turn] = (bti_pass_buffer){(guided && !still) * pixels * sizeof(uvec2), &constants->previous_guide};
    buffers[MOTION] =
        (bti_pass_buffer){(job->renderer->pipelines.meshes && !still) * pixels * sizeof(uvec2), &constants->motion};
    buffers[SUMS] = (bti_pass_buffer){denoised * pixels * (still ? SUMS_PER_PIXEL : 1) * sizeof(vec4), &constants->sums,
                                      .starts_zeroed = true};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    const bt_quality *quality = &job->frame.quality;
    gpu_push push = {.target = buffers[quality->denoise ? SUMS : COLOR].address,
                     .target_size = {job->constants.size.x, job->rows.first + job->rows.count},
                     .first_row = job->rows.first,
                     .index = job->rows.sample};
    bti_program program = job->frame.view == BT_VIEW_COST    ? PROGRAM_COST
                          : job->frame.view != BT_VIEW_COLOR ? PROGRAM_VIEW
                          : quality->path_tracing            ? PROGRAM_PATH
                                                             : PROGRAM_DIRECT;
    return bti_job_run(job, program, push, error);
}

const bti_pass bti_trace_pass = {"trace", NULL, declare, record};
