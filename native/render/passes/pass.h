// A pass is one step of a picture. Its file says when it runs, which buffers it needs and what it records; passes.c has
// their order.
#pragma once

#include "render/renderer.h"

typedef enum bt_lifetime {
    BT_KEPT, // From one submission or frame to the next.
    // These two share their memory, and hold nothing when their time begins.
    BT_WHILE_TRACING,
    BT_AFTER_TRACING,
} bt_lifetime;

typedef struct bt_pass_buffer {
    VkDeviceSize bytes;   // With 0 it is freed, so a lower preset gives its memory back.
    gpu_address *address; // Where shaders find it among the job's constants. May be NULL.
    bt_lifetime lifetime;
    bool starts_zeroed; // In a still, so that rows which a cancelled one never reached are black.
} bt_pass_buffer;

typedef struct bt_pass {
    const char *timer;               // Its name among the statistics; NULL to be counted with the next pass.
    bool (*runs)(const bt_job *job); // NULL: always.
    // May be NULL. Called whether the pass runs or not, with BT_MAX_PASS_BUFFERS zeroed entries.
    void (*declare)(bt_job *job, bt_pass_buffer *buffers);
    // `buffers` are those that it declared, in that order.
    bt_result (*record)(bt_job *job, const bt_span *buffers, bt_error *error);
} bt_pass;

#define X(name) extern const bt_pass bt_##name##_pass;
BT_PASSES(X)
#undef X

static inline VkDeviceSize bt_area(uvec2 size) {
    return (VkDeviceSize)size.x * size.y;
}

// Of two buffers that frames take in turn, the one that this frame writes: 0 or 1.
static inline uint32_t bt_job_turn(const bt_job *job) {
    return job->samples ? 0 : job->renderer->history.frame_number % 2;
}

// Runs a program over the pixels of `push.target_size`, then a barrier.
bt_result bt_job_run(bt_job *job, bt_program program, gpu_push push, bt_error *error);
// Not followed by a barrier.
void bt_job_zero(bt_job *job, bt_span span);

// exposure.c. `push` names the picture.
bt_result bt_measure_exposure(bt_job *job, gpu_push push, bt_error *error);
// bloom.c. The size of the level that is blended into the picture.
uvec2 bt_bloom_size(const bt_job *job);
