// Adaptive sampling: stops the tiles of a still whose noise has fallen far enough.
#include "render/passes/pass.h"

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    buffers[0] = (bti_pass_buffer){(constants->noise_limit > 0) * bti_area(constants->size) * sizeof(vec4),
                                   &constants->progress, .starts_zeroed = true};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    uvec2 size = job->constants.size;
    uvec2 tiles = {(size.x + TILE_WIDTH - 1) / TILE_WIDTH, (size.y + TILE_HEIGHT - 1) / TILE_HEIGHT};
    if (job->frame.exposure == 0)
        BT_TRY(bti_measure_exposure(job, buffers[0].address, error));
    return bti_job_run(job, PROGRAM_CONVERGE, (gpu_push){.target_size = tiles}, error);
}

const bti_pass bti_converge_pass = {NULL, NULL, declare, record};
