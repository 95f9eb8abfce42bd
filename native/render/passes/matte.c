// A still's transparent background, which shaders/lib/matte.glsl describes: the shadows that it catches, and its alpha.
#include "render/passes/pass.h"

static bool has_matte(const bti_job *job) {
    return job->constants.flags & FRAME_TRANSPARENT && !job->develops;
}

static bool catches(const bti_job *job) {
    return has_matte(job) && job->frame.background == BT_BACKGROUND_SHADOW;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    buffers[0] = (bti_pass_buffer){has_matte(job) * bti_area(constants->size) * sizeof(vec4), &constants->matte,
                                   .starts_zeroed = true};
}

static bt_result catch_shadows(bti_job *job, const bti_span *buffers, bt_error *error) {
    (void)buffers;
    gpu_push push = {.target_size = {job->constants.size.x, job->rows.first + job->rows.count},
                     .first_row = job->rows.first,
                     .index = job->rows.sample};
    return bti_job_run(job, PROGRAM_CATCHER, push, error);
}

static bt_result find_alpha(bti_job *job, const bti_span *buffers, bt_error *error) {
    (void)buffers;
    gpu_push push = {.target = job->picture.address,
                     .target_size = job->constants.size,
                     .index = job->samples_done,
                     .round = job->next_row};
    return bti_job_run(job, PROGRAM_ALPHA, push, error);
}

const bti_pass bti_catcher_pass = {"trace", catches, declare, catch_shadows};
const bti_pass bti_alpha_pass = {"compose", has_matte, NULL, find_alpha};
