// A pass is one step of a picture. Its file says when it runs, which buffers it needs and what it records; passes.c has
// their order.
#pragma once

#include "render/renderer.h"

typedef enum bti_lifetime {
    BT_KEPT, // From one submission or frame to the next.
    // These two share their memory, and hold nothing when their time begins.
    BT_WHILE_TRACING,
    BT_AFTER_TRACING,
} bti_lifetime;

typedef struct bti_pass_buffer {
    VkDeviceSize bytes;   // With 0 it is freed, so a lower preset gives its memory back.
    gpu_address *address; // Where shaders find it among the job's constants. May be NULL.
    bti_lifetime lifetime;
    bool starts_zeroed; // In a still, so that rows which a cancelled one never reached are black.
} bti_pass_buffer;

typedef struct bti_pass {
    const char *timer;                // Its name among the statistics; NULL to be counted with the next pass.
    bool (*runs)(const bti_job *job); // NULL: always.
    // May be NULL. Called whether the pass runs or not, with BT_MAX_PASS_BUFFERS zeroed entries.
    void (*declare)(bti_job *job, bti_pass_buffer *buffers);
    // `buffers` are those that it declared, in that order.
    bt_result (*record)(bti_job *job, const bti_span *buffers, bt_error *error);
    // Of the programs that it always uses, the slow ones. Those of all passes are compiled side by side.
    bti_program_set programs;
} bti_pass;

#define X(name) extern const bti_pass bti_##name##_pass;
BT_PASSES(X)
#undef X

static inline VkDeviceSize bti_area(uvec2 size) {
    return (VkDeviceSize)size.x * size.y;
}

// Of two buffers that frames take in turn, the one that this frame writes: 0 or 1.
static inline uint32_t bti_job_turn(const bti_job *job) {
    return job->samples ? 0 : job->renderer->history.frame_number % 2;
}

// Runs a program over the pixels of `push.target_size`, then a barrier.
bt_result bti_job_run(bti_job *job, bti_program program, gpu_push push, bt_error *error);
// Neither is followed by a barrier.
bt_result bti_job_dispatch(bti_job *job, bti_program program, const gpu_push *push, bti_launch launch, bt_error *error);
void bti_job_zero(bti_job *job, bti_span span);

// The height of the fewest equal bands that cover `rows` with at most `most_pixels` each.
uint32_t bti_band_rows(uint32_t width, uint32_t rows, uint32_t most_pixels);

// haze.c. The grid that the haze pass starts from in a still, and the one that it leaves.
gpu_address bti_haze_input(const bti_job *job);
gpu_address bti_haze_output(const bti_job *job);
// exposure.c
bt_result bti_upload_overview(bti_job *job, bt_error *error);
// The `source` that exposure, tone mapping and bloom follow: the overview if there is one, or else `picture`.
gpu_push bti_metered_picture(const bti_job *job, gpu_address picture);
bt_result bti_measure_exposure(bti_job *job, gpu_address picture, bt_error *error);
// bloom.c. The size of the level that is blended into the picture.
uvec2 bti_bloom_size(const bti_job *job);
