// The light grid, which shaders/lib/light_grid.glsl describes.
#include "render/passes/pass.h"

enum {
    CELLS = LIGHT_GRID_SIDE * LIGHT_GRID_SIDE * LIGHT_GRID_SIDE
};

static bool runs(const bti_job *job) {
    return job->frame.quality.path_tracing && job->constants.light_candidates;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    buffers[0] = (bti_pass_buffer){sizeof(uint32_t) * LIGHT_CELL_WORDS * CELLS * runs(job), &job->constants.light_grid};
}

// It runs before each band, since a blurred still's camera moves, but has work only after a change.
static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    (void)buffers;
    bti_light_grid_state *state = &job->renderer->history.light_grid;
    gpu_vec3 eye = job->constants.camera.eye;
    gpu_vec3 cell = {floorf(eye.x / LIGHT_CELL_BLOCKS), floorf(eye.y / LIGHT_CELL_BLOCKS),
                     floorf(eye.z / LIGHT_CELL_BLOCKS)};
    uint64_t changes = job->renderer->gpu_world->light_changes;
    if (state->filled && state->light_changes == changes && bti_vec3_change(cell, state->cell) == 0)
        return BT_OK;
    gpu_push push = {.index = state->filled};
    *state = (bti_light_grid_state){true, cell, changes};
    BT_TRY(bti_job_dispatch(job, PROGRAM_LIGHT_GRID, &push, (bti_launch){CELLS / GROUP_SIDE, 1}, error));
    bti_batch_barrier(&job->submission->batch);
    return BT_OK;
}

const bti_pass bti_light_grid_pass = {NULL, runs, declare, record};
