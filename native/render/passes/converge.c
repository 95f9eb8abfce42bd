// Adaptive sampling: stops the tiles of a still whose noise has fallen far enough.
#include "render/passes/pass.h"

static void declare(bt_job *job, bt_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    buffers[0] = (bt_pass_buffer){(constants->noise_limit > 0) * bt_area(constants->size) * sizeof(vec4),
                                  &constants->progress, .starts_zeroed = true};
}

static bt_result record(bt_job *job, const bt_span *buffers, bt_error *error) {
    uvec2 size = job->constants.size;
    uvec2 tiles = {(size.x + TILE_WIDTH - 1) / TILE_WIDTH, (size.y + TILE_HEIGHT - 1) / TILE_HEIGHT};
    if (job->frame.exposure == 0)
        BT_TRY(bt_measure_exposure(job, (gpu_push){buffers[0].address, .source_size = size}, error));
    return bt_job_run(job, PROGRAM_CONVERGE, (gpu_push){.target_size = tiles}, error);
}

const bt_pass bt_converge_pass = {NULL, NULL, declare, record};
