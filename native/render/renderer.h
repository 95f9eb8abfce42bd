// The inside of a renderer.
#pragma once

#include <bricktrace/still.h>

#include "render/gpu_world/gpu_world.h"
#include "render/pipelines.h"

// One submission of ours, from being recorded until it has completed.
typedef struct bt_submission {
    struct bt_submission *next;
    bool busy;
    uint64_t number;
    bt_gpu_world *gpu_world;
    bt_batch batch;
    bt_size_queries queries;
    VkDescriptorPool descriptors;
    VkDescriptorSet set;
    const gpu_state *state_copy; // Set if it counts rays.
} bt_submission;

// The buffers that passes hand to each other. Where there are two, frames take them in turn.
typedef enum bt_plane {
    PLANE_COLOR,
    PLANE_DEPTH,
    PLANE_GUIDE,
    PLANE_GUIDE_2,
    PLANE_SAMPLES, // The newest noisy signal, then the filter's scratch.
    PLANE_SIGNAL,  // Averaged over time. The last frame's is scratch too, once it has been read.
    PLANE_SIGNAL_2,
    PLANE_MOMENTS,
    PLANE_MOMENTS_2,
    PLANE_ALBEDO,
    PLANE_EXTRA,
    PLANE_SUMS,
    PLANE_PROGRESS,
    PLANE_MOTION,
    PLANE_RESOLVED,
    PLANE_RESOLVED_2,
    PLANE_BLOOM,
    PLANE_RGBA,
    PLANE_SKY,
    PLANE_GGX,
    PLANE_STATE,
    PLANE_COUNT
} bt_plane;

// A camera in world coordinates, so that it can be expressed for any origin.
typedef struct bt_view_point {
    double eye[3];
    gpu_camera lens; // All but the eye's position.
} bt_view_point;

// What the next frame needs to know of the last.
typedef struct bt_history {
    bool valid;
    uint32_t frame_number;
    bt_view_point view;
    bt_frame frame;
    gpu_frame constants;
    vec4 sky_sun; // What the sky's table was made for.
    bool has_sky, has_ggx;
} bt_history;

struct bt_renderer {
    bt_device *device;
    bt_listener listener;
    bool host_prepares;
    uint64_t memory_limit;
    bt_error failure; // Once set, every call returns it.

    bt_pipelines pipelines;
    bt_gpu_world *gpu_world, *retired_worlds;
    bt_submission *submissions;
    uint64_t last_submission, completed;
    bt_buffer planes[PLANE_COUNT];
    bt_history history;

    // Offscreen work.
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkFence fence;
    struct bt_still *still; // The one that has been begun.

    bt_mesh last_mesh;
    bt_build_counts builds, mesh_builds, idle_builds;
    bt_renderer_stats stats; // The totals and the timings.
};

// A picture being made.
typedef struct bt_job {
    bt_renderer *renderer;
    bt_submission *submission;
    bt_frame frame;   // With its defaults filled in.
    uint32_t samples; // 0 for a real-time frame.
    uint32_t samples_done;
    bool for_host; // It is drawn into a host's targets.
    bool wants_depth;
    gpu_frame constants;
    bt_view_point view;
    bt_edit_log edits;
    bt_plane picture; // The linear result, once it is finished.
} bt_job;

// renderer.c
bt_result bt_submission_begin(bt_renderer *renderer, VkCommandBuffer commands, bt_submission **out, bt_error *error);
// Call when it has completed. With `timed`, its timestamps become the renderer's.
void bt_submission_retire(bt_renderer *renderer, bt_submission *submission, bool timed);
bt_result bt_submission_update(bt_renderer *renderer, bt_submission *submission, bt_update *update, bt_error *error);
// Checks the frame, and starts a job for it. Records nothing.
bt_result bt_job_start(bt_job *job, bt_renderer *renderer, const bt_frame *frame, uint32_t width, uint32_t height,
                       uint32_t samples, bt_error *error);
// Updates the GPU world, then traces and finishes a real-time frame.
bt_result bt_job_record_frame(bt_job *job, bt_error *error);
// Keeps a failure that leaves the GPU's state unknown, and passes on `result`.
bt_result bt_renderer_conclude(bt_renderer *renderer, bt_result result, const bt_error *cause, bt_error *error);

// offscreen.c
bt_result bt_offscreen_begin(bt_renderer *renderer, bt_submission **submission, bt_error *error);
// Submits, and waits.
bt_result bt_offscreen_finish(bt_renderer *renderer, bt_submission *submission, bt_error *error);
// Displays the job's finished picture, submits, and copies it to the image's outputs.
bt_result bt_offscreen_deliver(bt_job *job, const bt_image *image, bt_error *error);

// Brings the GPU's world up to date with the world as it was at the beginning. Later changes wait until the end.
typedef struct bt_flush {
    uint32_t waiting, total; // Sections.
    bool done;
} bt_flush;
void bt_flush_begin(bt_renderer *renderer, bt_flush *out);
bt_result bt_flush_step(const bt_job *job, bt_flush *flush, bt_error *error);
// Tells the listener of a long one. Returns false if that wants it to stop.
bool bt_flush_report(const bt_renderer *renderer, const bt_flush *flush);
void bt_flush_end(bt_renderer *renderer);

// still.c: all of a still's steps, under the renderer's listener.
bt_result bt_still_render(bt_renderer *renderer, const bt_frame *frame, const bt_image *image, bt_error *error);

// camera.c
bt_result bt_camera_check(const bt_camera *camera, bt_error *error);
bt_result bt_camera_resolve(const bt_camera *camera, uint32_t width, uint32_t height, bt_view_point *out,
                            bt_error *error);
gpu_camera bt_camera_for_origin(const bt_view_point *view, const int32_t origin[3]);

// constants.c
bt_result bt_frame_check(const bt_frame *frame, bt_error *error);
// Fills in all but the planes' addresses. The GPU world must be up to date.
void bt_job_fill_constants(bt_job *job);

// passes.c. These record into the job's submission, in this order.
bt_result bt_passes_begin(bt_job *job, bt_error *error);
// Gives the submission the job's constants. bt_passes_begin does it for the first submission.
bt_result bt_passes_bind(bt_job *job, bt_error *error);
bt_result bt_passes_trace(bt_job *job, uint32_t sample, uint32_t first_row, uint32_t rows, bt_error *error);
// Adaptive sampling: stops the pixels that have converged.
bt_result bt_passes_check_noise(bt_job *job, bt_error *error);
bt_result bt_passes_finish(bt_job *job, bt_error *error);
// Into the target, or without one into PLANE_RGBA.
bt_result bt_passes_display(bt_job *job, const bt_target *target, bt_error *error);
