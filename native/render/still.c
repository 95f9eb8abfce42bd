// A still: many samples, traced in bands of rows so that no submission comes near a driver's watchdog.
#include <bricktrace/still.h>

#include <stdlib.h>
#include <string.h>

#include <bricktrace/mesh.h>

#include "base/system.h"
#include "render/renderer.h"

#define MAX_STEP_MS 200.0

enum {
    LEAST_PIXELS = 1 << 13, // Pixel samples in a step; their number follows how long they take.
    MOST_PIXELS = 1 << 24,  // In the longest step.
    FIRST_PIXELS = 8 * LEAST_PIXELS,
    BAND_COST = 1024,  // In pixel samples: what a band counts for, however small it is.
    CHECK_SAMPLES = 8, // Between the checks of adaptive sampling; the first comes after twice as many.
};

typedef struct bti_still {
    bti_job job;
    bt_image image;
    bt_frame frame; // As the host gave it, but with the copies below.
    bti_flush flush;
    bool posed; // The GPU's world is that of the moment of the sample in hand.
    // The last step that traced.
    uint64_t budget, pixels;
    double took_ms;
    bt_light lights[BT_MAX_LIGHTS];
    bt_instance_desc instances[];
} bti_still;

static void copy_frame(bti_still *self, const bt_frame *frame) {
    if (frame->instance_count)
        memcpy(self->instances, frame->instances, frame->instance_count * sizeof *frame->instances);
    if (frame->light_count)
        memcpy(self->lights, frame->lights, frame->light_count * sizeof *frame->lights);
    self->frame = *frame;
    self->frame.instances = self->job.frame.instances = self->instances;
    self->frame.lights = self->job.frame.lights = self->lights;
}

bt_result bt_still_begin(bt_renderer *renderer, const bt_frame *frame, const bt_image *image, bt_error *error) {
    if (!image || !image->samples)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a still needs an image with at least one sample");
    if (!(image->noise_limit >= 0 && image->noise_limit <= 1))
        return bti_fail(error, BT_ERROR_ARGUMENT, "a noise limit is from 0 to 1, not %.9g", image->noise_limit);
    bti_job job;
    BT_TRY(bti_job_start(&job, renderer, frame, image, error));
    job.constants.noise_limit = job.frame.quality.path_tracing ? image->noise_limit : 0;
    bti_still *self = calloc(1, sizeof *self + frame->instance_count * sizeof *frame->instances);
    bt_error cause;
    if (!self)
        return bti_renderer_conclude(renderer, bti_out_of_memory(&cause), &cause, error);
    self->job = job;
    self->image = *image;
    copy_frame(self, frame);
    bt_still_abandon(renderer);
    renderer->still = self;
    bti_flush_begin(renderer, &self->flush);
    return BT_OK;
}

void bt_still_abandon(bt_renderer *renderer) {
    if (!renderer || !renderer->still)
        return;
    bti_flush_end(renderer);
    free(renderer->still);
    renderer->still = NULL;
}

static bt_still_progress progress_of(const bti_still *self) {
    const bti_job *job = &self->job;
    uint64_t height = job->constants.size.y, rows = job->samples_done * height + job->next_row;
    if (!rows)
        return (bt_still_progress){BT_STILL_BUILDING, self->flush.total - self->flush.waiting, self->flush.total};
    return (bt_still_progress){job->samples_done == job->samples ? BT_STILL_TRACED : BT_STILL_TRACING, rows,
                               job->samples * height, job->samples_done};
}

static bt_result build(bti_still *self, bt_error *error) {
    bti_job *job = &self->job;
    BT_TRY(bti_flush_step(job, &self->flush, error));
    if (!self->flush.done)
        return BT_OK;
    bti_flush_end(job->renderer);
    job->renderer->history.valid = false;
    BT_TRY(bti_offscreen_begin(job->renderer, &job->submission, error));
    BT_TRY(bti_passes_begin(job, error));
    return bti_offscreen_finish(job->renderer, job->submission, error);
}

static bool is_blurred(const bti_still *self) {
    return self->image.shutter && self->job.frame.view == BT_VIEW_COLOR;
}

// Moments come in bit-reversed order, so that the samples so far always cover the shutter evenly.
static bt_result ask_shutter(bti_still *self, bt_error *error) {
    bti_job *job = &self->job;
    double moment = 0.5 / job->samples, step = 0.5;
    for (uint32_t sample = job->samples_done; sample; sample /= 2) {
        moment += step * (sample & 1);
        step /= 2;
    }
    bt_frame frame = self->frame;
    self->image.shutter(self->image.shutter_user, fmin(moment, 1), &frame);
    bti_job moved;
    bt_error cause;
    if (bti_job_start(&moved, job->renderer, &frame, &self->image, &cause))
        return bti_fail(error, cause.code, "the shutter gave a bad frame: %s", cause.message);
    job->view = moved.view;
    job->frame.camera = frame.camera;
    job->frame.instances = frame.instances;
    job->frame.instance_count = frame.instance_count;
    job->frame.lights = frame.lights;
    job->frame.light_count = frame.light_count;
    return BT_OK;
}

// The bound on growth is for cheap rows, of sky or of pixels that have converged, which say little of the next.
static uint64_t choose_budget(const bti_still *self, double milliseconds) {
    double most = MOST_PIXELS * milliseconds / MAX_STEP_MS;
    double fitting = (double)self->pixels * milliseconds / fmax(self->took_ms, 1e-3);
    double wanted = self->budget ? fmin(fitting, (double)self->budget * 2) : FIRST_PIXELS;
    return (uint64_t)fmax(fmin(wanted, most), LEAST_PIXELS);
}

static bt_result trace_band(bti_still *self, bt_error *error) {
    bti_job *job = &self->job;
    uint32_t width = job->constants.size.x, height = job->constants.size.y;
    uint32_t rows =
        (uint32_t)BT_MIN(height - job->next_row, bti_align((self->budget - self->pixels) / width + 1, GROUP_SIDE));
    BT_TRY(bti_passes_trace(job, job->samples_done, job->next_row, rows, error));
    self->pixels += BT_MAX(rows * width, BAND_COST);
    job->next_row = (job->next_row + rows) % height;
    if (job->next_row)
        return BT_OK;
    job->samples_done++;
    self->posed = false;
    bool due = job->samples_done > CHECK_SAMPLES && job->samples_done % CHECK_SAMPLES == 0;
    return due && job->constants.noise_limit > 0 ? bti_passes_check_noise(job, error) : BT_OK;
}

// Each moment of a blurred still changes the GPU's world, and so starts a submission.
static bt_result trace(bti_still *self, double milliseconds, bt_error *error) {
    bti_job *job = &self->job;
    double start = bti_now_ms();
    self->budget = choose_budget(self, milliseconds);
    self->pixels = 0;
    BT_TRY(bti_offscreen_begin(job->renderer, &job->submission, error));
    if (is_blurred(self) && !self->posed) {
        self->posed = true;
        bti_update update = {.frame = &job->frame, .camera = job->view.eye};
        BT_TRY(bti_submission_update(job->renderer, job->submission, &update, error));
        bti_job_fill_constants(job);
    }
    BT_TRY(bti_passes_bind(job, error));
    do
        BT_TRY(trace_band(self, error));
    while (self->pixels < self->budget && job->samples_done < job->samples && (job->next_row || !is_blurred(self)));
    BT_TRY(bti_offscreen_finish(job->renderer, job->submission, error));
    self->took_ms = bti_now_ms() - start;
    return BT_OK;
}

static bt_result find_still(bt_renderer *renderer, bti_still **out, bt_error *error) {
    bt_result failure = renderer ? renderer->failure.code : BT_OK;
    if (failure != BT_OK)
        return bti_fail(error, failure, "%s", renderer->failure.message);
    if (!renderer || !renderer->still)
        return bti_fail(error, BT_ERROR_ARGUMENT, "no still has been begun, or it has been finished or abandoned");
    *out = renderer->still;
    return BT_OK;
}

bt_result bt_still_step(bt_renderer *renderer, double milliseconds, bt_still_progress *progress, bt_error *error) {
    bti_still *self = NULL;
    BT_TRY(find_still(renderer, &self, error));
    // What the host can get wrong is checked before anything is recorded. It may have removed a mesh, too.
    bool tracing = self->flush.done && self->job.samples_done < self->job.samples;
    if (!self->flush.done)
        BT_TRY(bti_instances_check(renderer->gpu_world, &self->frame, error));
    else if (tracing && is_blurred(self) && !self->posed)
        BT_TRY(ask_shutter(self, error));

    bt_error cause = {0};
    bt_result result = BT_OK;
    if (!self->flush.done)
        result = build(self, &cause);
    else if (tracing)
        result = trace(self, milliseconds > 0 ? fmin(milliseconds, MAX_STEP_MS) : MAX_STEP_MS, &cause);
    if (progress)
        *progress = progress_of(self);
    if (result != BT_OK)
        bt_still_abandon(renderer);
    return bti_renderer_conclude(renderer, result, &cause, error);
}

static bt_result find_traced_still(bt_renderer *renderer, bti_still **out, bt_error *error) {
    BT_TRY(find_still(renderer, out, error));
    if (progress_of(*out).stage == BT_STILL_BUILDING)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the still is being built, and has no picture yet");
    return BT_OK;
}

static bt_result conclude(bt_renderer *renderer, bt_result result, const bt_error *cause, const bt_error *host_error,
                          bt_error *error) {
    if (result != BT_OK)
        bt_still_abandon(renderer);
    BT_TRY(bti_renderer_conclude(renderer, result, cause, error));
    return host_error->code ? bti_fail(error, host_error->code, "%s", host_error->message) : BT_OK;
}

bt_result bt_still_read(bt_renderer *renderer, bt_still_layer layer, float *out, bt_error *error) {
    bti_still *self = NULL;
    BT_TRY(find_traced_still(renderer, &self, error));
    if (!out || (unsigned)layer > BT_LAYER_NORMAL || !self->job.frame.quality.denoise)
        return bti_fail(error, BT_ERROR_ARGUMENT, "reading a layer needs a denoised still, a layer and an output");
    bt_error cause = {0};
    return conclude(renderer, bti_state_read_layer(&self->job, layer, out, &cause), &cause, &(bt_error){0}, error);
}

bt_result bt_still_save(bt_renderer *renderer, bt_still_transfer *write, void *user, bt_error *error) {
    bti_still *self = NULL;
    BT_TRY(find_traced_still(renderer, &self, error));
    if (!write)
        return bti_fail(error, BT_ERROR_ARGUMENT, "saving a still needs a function that writes");
    bt_error cause = {0}, host_error = {0};
    return conclude(renderer, bti_state_save(&self->job, write, user, &host_error, &cause), &cause, &host_error, error);
}

static bt_result restore(bt_renderer *renderer, bt_still_transfer *read, void *user, bt_error *error) {
    bti_still *self = NULL;
    BT_TRY(find_still(renderer, &self, error));
    if (!read || progress_of(self).stage != BT_STILL_BUILDING)
        return bti_fail(error, BT_ERROR_ARGUMENT, "restoring needs a function that reads, and a still without samples");
    while (!self->flush.done)
        BT_TRY(bt_still_step(renderer, 0, NULL, error));
    bt_error cause = {0}, host_error = {0};
    return conclude(renderer, bti_state_restore(&self->job, read, user, &host_error, &cause), &cause, &host_error,
                    error);
}

bt_result bt_still_restore(bt_renderer *renderer, bt_still_transfer *read, void *user, bt_error *error) {
    bt_result result = restore(renderer, read, user, error);
    if (result != BT_OK)
        bt_still_abandon(renderer);
    return result;
}

static bt_result finish(bti_job *job, const bt_image *image, bt_error *error) {
    BT_TRY(bti_offscreen_begin(job->renderer, &job->submission, error));
    BT_TRY(bti_passes_bind(job, error));
    BT_TRY(bti_passes_finish(job, error));
    return bti_offscreen_deliver(job, image, error);
}

bt_result bt_still_finish(bt_renderer *renderer, const bt_image *image, bt_error *error) {
    bti_still *self = NULL;
    BT_TRY(find_still(renderer, &self, error));
    if (!image || image->width != self->image.width || image->height != self->image.height)
        return bti_fail(error, BT_ERROR_ARGUMENT, "finishing needs an image of the still's size, %u x %u",
                        self->image.width, self->image.height);
    BT_TRY(find_traced_still(renderer, &self, error));
    bt_error cause = {0};
    bt_result result = finish(&self->job, image, &cause);
    bt_still_abandon(renderer);
    return bti_renderer_conclude(renderer, result, &cause, error);
}

static bt_result run_to_end(bt_renderer *renderer, const bt_image *image, bt_error *error) {
    bt_still_progress progress = {0};
    bool wanted = true;
    while (wanted && progress.stage != BT_STILL_TRACED) {
        BT_TRY(bt_still_step(renderer, 0, &progress, error));
        wanted = progress.stage == BT_STILL_BUILDING
                     ? bti_flush_report(renderer, &renderer->still->flush)
                     : bti_progress(&renderer->listener, "Tracing", progress.done, progress.total);
    }
    if (progress.stage != BT_STILL_BUILDING)
        BT_TRY(bt_still_finish(renderer, image, error));
    return wanted ? BT_OK : bti_fail(error, BT_ERROR_CANCELLED, "cancelled");
}

bt_result bti_still_render(bt_renderer *renderer, const bt_frame *frame, const bt_image *image, bt_error *error) {
    BT_TRY(bt_still_begin(renderer, frame, image, error));
    bt_result result = run_to_end(renderer, image, error);
    bt_still_abandon(renderer);
    return result;
}
