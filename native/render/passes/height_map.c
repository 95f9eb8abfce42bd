// The height map: where rain falls around the camera, and how much of a roof the camera is under.
#include "render/passes/pass.h"

static bool runs(const bti_job *job) {
    return job->constants.env.effects & (EFFECT_PRECIPITATION | EFFECT_RIPPLES | EFFECT_DUST);
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    buffers[0] = (bti_pass_buffer){sizeof(float) * (ROOF_SHARE + 1), &job->constants.env.height_map};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    gpu_push push = {.target = buffers[0].address, .target_size = {HEIGHT_MAP_SIDE, HEIGHT_MAP_SIDE}};
    BT_TRY(bti_job_run(job, PROGRAM_HEIGHT_MAP, push, error));
    return bti_job_run(job, PROGRAM_HEIGHT_MAP, (gpu_push){.target = push.target, .target_size = {1, 1}, .index = 1},
                       error);
}

const bti_pass bti_height_map_pass = {"sky", runs, declare, record};
