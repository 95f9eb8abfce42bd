// The light grid, which shaders/lib/light_grid.glsl describes.
#include "render/passes/pass.h"

enum {
    RINGS = LIGHT_CELLS / 8
};

static bool runs(const bti_job *job) {
    return job->frame.quality.path_tracing && job->constants.light_candidates;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    VkDeviceSize words = LIGHT_CELLS * LIGHT_CELL_WORDS + RINGS * LIGHT_RING_WORDS;
    buffers[0] = (bti_pass_buffer){sizeof(uint32_t) * words * runs(job), &job->constants.light_grid};
}

// It runs before each band, since a blurred still's camera moves, but has work only after a change.
static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    (void)buffers;
    bti_light_grid_state *state = &job->renderer->history.light_grid;
    gpu_vec3 eye = job->constants.camera.eye;
    gpu_vec3 corner = {floorf(eye.x / 16 + 0.5f), floorf(eye.y / 16 + 0.5f), floorf(eye.z / 16 + 0.5f)};
    uint64_t changes = job->renderer->gpu_world->light_changes;
    if (state->filled && state->light_changes == changes && bti_vec3_change(corner, state->corner) == 0)
        return BT_OK;
    gpu_push push = {.index = state->filled};
    *state = (bti_light_grid_state){true, corner, changes};
    for (push.round = 0; push.round < 2; push.round++) {
        bti_launch launch = {(push.round ? LIGHT_CELLS : RINGS) / GROUP_SIDE, 1};
        BT_TRY(bti_job_dispatch(job, PROGRAM_LIGHT_GRID, &push, launch, error));
        bti_batch_barrier(&job->submission->batch);
    }
    return BT_OK;
}

const bti_pass bti_light_grid_pass = {NULL, runs, declare, record};
