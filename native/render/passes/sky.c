// The table of the sky's radiance, which is filled again when the sky has changed.
#include "render/passes/pass.h"

// The sun takes a few frames to move this far, which is too little to change the table.
#define LEAST_CHANGE 5e-4f

static bool runs(const bti_job *job) {
    const bti_environment_tables *tables = &job->renderer->history.environment;
    const gpu_environment *now = &job->constants.env, *then = &tables->sky;
    if (job->frame.view != BT_VIEW_COLOR)
        return false;
    return !tables->has_sky || job->samples || job->frame.reset_history || now->kind != then->kind ||
           now->moon_phase != then->moon_phase || now->cloud_cover != then->cloud_cover || now->snow != then->snow ||
           now->lightning != then->lightning || bti_vec3_change(now->sky_radiance, then->sky_radiance) > 0 ||
           bti_vec3_change(now->sun, then->sun) + fabsf(now->rain - then->rain) >= LEAST_CHANGE;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    buffers[0] = (bti_pass_buffer){SKY_ENTRIES * sizeof(vec4), &job->constants.sky};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    bti_environment_tables *tables = &job->renderer->history.environment;
    tables->sky = job->constants.env;
    tables->has_sky = !job->samples;
    uint32_t groups = (SKY_ENTRIES + GROUP_LANES - 1) / GROUP_LANES;
    return bti_job_run(job, PROGRAM_SKY,
                       (gpu_push){.target = buffers[0].address, .target_size = {groups * GROUP_SIDE, 1}}, error);
}

const bti_pass bti_sky_pass = {"sky", runs, declare, record, PROGRAM_BIT(SKY)};
