// Local tone mapping: a bilateral grid of the picture's brightness, and from it the gains of shaders/lib/tone.glsl.
#include "render/passes/pass.h"

enum {
    USUAL_SIDE = 12, // Cells. They are square, and their number does not depend on the picture's size.
    MOST_SIDE = 48,
};

enum {
    SUMS,
    GAINS,
};

static bool runs(const bti_job *job) {
    return job->constants.flags & FRAME_LOCAL_TONE;
}

static uint32_t count_cells(uint32_t side, uint32_t other) {
    return (uint32_t)fmin(fmax(round(USUAL_SIDE * sqrt((double)side / other)), 1), MOST_SIDE);
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    uvec2 size = bti_metered_picture(job, 0).source_size;
    constants->tone_size = (uvec2){count_cells(size.x, size.y), count_cells(size.y, size.x)};
    VkDeviceSize bins = runs(job) * bti_area(constants->tone_size) * TONE_BINS;
    buffers[SUMS] = (bti_pass_buffer){bins * sizeof(uvec2), .lifetime = BT_AFTER_TRACING};
    buffers[GAINS] = (bti_pass_buffer){bins * sizeof(float), &constants->tone_gains, BT_AFTER_TRACING};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    uvec2 cells = job->constants.tone_size;
    gpu_push gather = bti_metered_picture(job, job->picture.address);
    gather.target = buffers[SUMS].address;
    gather.target_size = (uvec2){cells.x * GROUP_SIDE, cells.y * GROUP_SIDE};
    BT_TRY(bti_job_run(job, PROGRAM_TONE_GRID, gather, error));
    gpu_push blur = {buffers[SUMS].address, buffers[GAINS].address, .target_size = {cells.x * TONE_BINS, cells.y}};
    return bti_job_run(job, PROGRAM_TONE_GAIN, blur, error);
}

const bti_pass bti_tone_pass = {"exposure", runs, declare, record};
