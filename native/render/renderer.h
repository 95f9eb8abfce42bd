// The inside of a renderer.
#pragma once

#include <bricktrace/still.h>

#include "render/gpu_world/gpu_world.h"
#include "render/pipelines.h"

// What a submission starts with, if bt_renderer_record_ahead was called before it.
typedef struct bti_ahead {
    VkCommandPool pool;
    VkCommandBuffer commands; // Secondary.
    bool recorded;
    uint32_t sections_updated;
} bti_ahead;

// One submission of ours, from being recorded until it has completed.
typedef struct bti_submission {
    struct bti_submission *next;
    bool busy;
    bool abandoned; // It will not run, and only holds garbage.
    uint64_t number;
    bti_gpu_world *gpu_world;
    bti_batch batch;
    bti_ahead ahead;
    bti_size_queries queries;
    VkDescriptorPool descriptors;
    VkDescriptorSet set;
    const uint32_t *ray_count; // Set if it counts rays.
} bti_submission;

// In their order. Each is a file in render/passes.
#define BT_PASSES(X)                                                                                                   \
    X(zero_rays)                                                                                                       \
    X(ggx)                                                                                                             \
    BT_ENVIRONMENT_PASSES(X)                                                                                           \
    X(cache)                                                                                                           \
    X(trace)                                                                                                           \
    X(light_grid)                                                                                                      \
    X(paths)                                                                                                           \
    X(catcher)                                                                                                         \
    X(converge)                                                                                                        \
    X(depth)                                                                                                           \
    X(gather)                                                                                                          \
    X(haze)                                                                                                            \
    X(filter)                                                                                                          \
    X(compose)                                                                                                         \
    X(alpha)                                                                                                           \
    X(antialias)                                                                                                       \
    X(exposure)                                                                                                        \
    X(tone)                                                                                                            \
    X(bloom)                                                                                                           \
    X(copy_rays)                                                                                                       \
    X(display)

enum {
#define X(name) BT_PASS_##name,
    BT_PASSES(X)
#undef X
    BT_PASS_COUNT,
    BT_MAX_PASS_BUFFERS = 8,
    BT_MAX_SAMPLES = 1 << 20,
    BT_DEFAULT_SECTION_BUDGET = 128,
};

// A camera in world coordinates, so that it can be expressed for any origin.
typedef struct bti_view_point {
    double eye[3];
    gpu_camera lens;                   // All but the eye's position.
    float parallel_scale, pixel_width; // As in gpu_frame.
} bti_view_point;

// What the light grid was last filled for.
typedef struct bti_light_grid_state {
    bool filled;
    gpu_vec3 corner; // Of sections: the one nearest to the camera.
    uint64_t light_changes;
} bti_light_grid_state;

// How far the eye was from the open sky when that was last found.
typedef struct bti_shelter {
    bool known;
    int32_t block[3];
    uint32_t frame_number, steps;
} bti_shelter;

// What the next frame needs to know of the last.
typedef struct bti_history {
    bool valid;
    uint32_t frame_number;
    bti_view_point view;
    bt_frame frame;
    gpu_frame constants;
    bool has_ggx;
    bti_environment_tables environment;
    bti_light_grid_state light_grid;
    bti_shelter shelter;
} bti_history;

struct bt_renderer {
    bt_device *device;
    bt_listener listener;
    bool host_prepares;
    uint64_t memory_limit;
    bt_error failure; // Once set, every call returns it.

    bti_pipelines pipelines;
    bti_gpu_world *gpu_world, *retired_worlds;
    bti_submission *submissions;
    bti_submission *next_submission; // The one of those that has been recorded ahead, or NULL.
    uint64_t last_submission, completed;
    bti_buffer kept[BT_PASS_COUNT][BT_MAX_PASS_BUFFERS], scratch; // Of the passes.
    bti_history history;

    // Offscreen work.
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkFence fence;
    struct bti_still *still; // The one that has been begun.

    bt_mesh last_mesh;
    bti_build_counts builds, mesh_builds, idle_builds;
    bt_renderer_stats stats; // The totals and the timings.
};

// Rows of one sample.
typedef struct bti_rows {
    uint32_t sample, first, count;
} bti_rows;

// A picture being made.
typedef struct bti_job {
    bt_renderer *renderer;
    bti_submission *submission;
    bt_frame frame;                  // With its defaults filled in.
    uint32_t samples;                // 0 for a real-time frame.
    uint32_t samples_done, next_row; // The second is of the sample in hand.
    bool develops;                   // Its picture is uploaded, not traced.
    const bt_image *overview;
    bool for_host; // It is drawn into a host's targets.
    bool wants_depth;
    gpu_frame constants;
    bti_view_point view;
    bti_edit_log edits;
    bti_span buffers[BT_PASS_COUNT][BT_MAX_PASS_BUFFERS];
    bti_rows rows;           // Being traced.
    const bt_target *target; // Being drawn into.
    // The linear picture as traced; as it is once the passes have finished; and as displayed.
    bti_span color, picture, rgba;
} bti_job;

// renderer.c
// A submission that is not in use, whose batch has not begun.
bt_result bti_submission_claim(bt_renderer *renderer, bti_submission **out, bt_error *error);
// Starts with what has been recorded ahead.
bt_result bti_submission_begin(bt_renderer *renderer, VkCommandBuffer commands, bti_submission **out, bt_error *error);
// Call when it has completed. With `timed`, its timestamps become the renderer's.
void bti_submission_retire(bt_renderer *renderer, bti_submission *submission, bool timed);
// Fills in the fields that are the same for all of the renderer's updates.
void bti_submission_describe_update(bt_renderer *renderer, bti_submission *submission, bti_update *update);
bt_result bti_submission_update(bt_renderer *renderer, bti_submission *submission, bti_update *update, bt_error *error);
// Checks the frame, and starts a job for it. Records nothing, and does not use the image's outputs.
bt_result bti_job_start(bti_job *job, bt_renderer *renderer, const bt_frame *frame, const bt_image *image,
                        bt_error *error);
// Updates the GPU world, then traces and finishes a real-time frame.
bt_result bti_job_record_frame(bti_job *job, bt_error *error);
// Keeps a failure that leaves the GPU's state unknown, and passes on `result`.
bt_result bti_renderer_conclude(bt_renderer *renderer, bt_result result, const bt_error *cause, bt_error *error);

// ahead.c: for a GPU world that is being replaced.
void bti_ahead_abandon(bt_renderer *renderer);

// offscreen.c
bt_result bti_offscreen_begin(bt_renderer *renderer, bti_submission **submission, bt_error *error);
// Submits, and waits.
bt_result bti_offscreen_finish(bt_renderer *renderer, bti_submission *submission, bt_error *error);
// Records a copy, into memory that lasts until the job's submission is retired.
bt_result bti_offscreen_read(bti_job *job, bti_span source, void **memory, bt_error *error);
// Submits, and waits. The caller retires the submission.
bt_result bti_offscreen_submit(bt_renderer *renderer, bt_error *error);
// Records an upload of the image's `linear` and `alpha`, and a barrier.
bt_result bti_offscreen_upload(bti_job *job, const bt_image *image, bti_span target, bt_error *error);
// Displays the job's finished picture, submits, and copies it to the image's outputs.
bt_result bti_offscreen_deliver(bti_job *job, const bt_image *image, bt_error *error);

// Brings the GPU's world up to date with the world as it was at the beginning. Later changes wait until the end.
typedef struct bti_flush {
    uint32_t waiting, total; // Sections.
    bool done;
} bti_flush;
void bti_flush_begin(bt_renderer *renderer, bti_flush *out);
bt_result bti_flush_step(const bti_job *job, bti_flush *flush, bt_error *error);
// Tells the listener of a long one. Returns false if that wants it to stop.
bool bti_flush_report(const bt_renderer *renderer, const bti_flush *flush);
void bti_flush_end(bt_renderer *renderer);

// still.c: all of a still's steps, under the renderer's listener.
bt_result bti_still_render(bt_renderer *renderer, const bt_frame *frame, const bt_image *image, bt_error *error);

// still_state.c: what a still has traced, in submissions of their own. A failure that is the host's, and so leaves
// the renderer whole, goes to `host_error` alone.
bt_result bti_state_save(bti_job *job, bt_still_transfer *write, void *user, bt_error *host_error, bt_error *error);
bt_result bti_state_restore(bti_job *job, bt_still_transfer *read, void *user, bt_error *host_error, bt_error *error);
bt_result bti_state_read_layer(bti_job *job, bt_still_layer layer, float *out, bt_error *error);

// camera.c
bt_result bti_camera_check(const bt_camera *camera, bt_error *error);
bt_result bti_camera_resolve(const bt_camera *camera, uint32_t width, uint32_t height, bti_view_point *out,
                             bt_error *error);
gpu_camera bti_camera_for_origin(const bti_view_point *view, const int32_t origin[3]);

// shelter.c: the steps from the eye to a block under the open sky, as the game's sky light spreads; or SKY_UNREACHED.
uint32_t bti_job_steps_to_sky(const bti_job *job);

// constants.c
typedef struct bti_range {
    const char *name; // Of a frame's field.
    double value, low, high;
} bti_range;
bt_result bti_ranges_check(const bti_range *ranges, size_t count, bt_error *error);
bt_result bti_frame_check(const bt_frame *frame, bt_error *error);
// Fills in all but the buffers' addresses. The GPU world must be up to date.
void bti_job_fill_constants(bti_job *job);

// environment.c
bt_result bti_environment_check(const bt_environment *world, bt_error *error);
void bti_environment_fill(const bti_job *job, gpu_environment *out);
// Whether the eye is in the endless sea. The job's camera and environment must have been filled in.
bool bti_environment_floods(const bti_job *job);
// Whether it has changed so much that earlier frames' light is wrong.
bool bti_environment_jumps(const gpu_environment *now, const gpu_environment *then);

static inline gpu_vec3 bti_to_gpu(const float v[3]) {
    return (gpu_vec3){v[0], v[1], v[2]};
}

// The sum of the differences along each axis.
static inline float bti_vec3_change(gpu_vec3 a, gpu_vec3 b) {
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z);
}

// passes/passes.c
void bti_passes_free(bt_renderer *renderer);
// The device memory that the job's passes will need; and what one pass, or all of them, hold now.
uint64_t bti_passes_wanted_bytes(const bti_job *job);
uint64_t bti_pass_held_bytes(const bt_renderer *renderer, int pass);
uint64_t bti_passes_held_bytes(const bt_renderer *renderer);
// The buffers that hold what a still has traced. Returns their number.
uint32_t bti_passes_list_state(const bti_job *job, bti_span out[BT_PASS_COUNT * BT_MAX_PASS_BUFFERS]);
// These record into the job's submission, in this order.
bt_result bti_passes_begin(bti_job *job, bt_error *error);
// Gives the submission the job's constants. bti_passes_begin does it for the first submission.
bt_result bti_passes_bind(bti_job *job, bt_error *error);
bt_result bti_passes_trace(bti_job *job, uint32_t sample, uint32_t first_row, uint32_t rows, bt_error *error);
// Adaptive sampling: stops the pixels that have converged.
bt_result bti_passes_check_noise(bti_job *job, bt_error *error);
bt_result bti_passes_finish(bti_job *job, bt_error *error);
// Into the target, or without one into `rgba`.
bt_result bti_passes_display(bti_job *job, const bt_target *target, bt_error *error);
