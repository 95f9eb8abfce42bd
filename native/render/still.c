// A still: many samples, traced in bands of rows so that no submission comes near a driver's watchdog.
#include "base/system.h"
#include "render/renderer.h"

#define SUBMISSION_MS 200.0

enum {
    LEAST_PIXELS = 1 << 13, // Pixel samples in a submission; their number follows how long they take.
    MOST_PIXELS = 1 << 24,
    CHECK_SAMPLES = 8, // Between the checks of adaptive sampling; the first comes after twice as many.
};

typedef struct still {
    bt_job *job;
    const bt_image *image;
    bt_frame frame; // As the host gave it.
    uint64_t pixels, budget;
    double started_ms;
    bool cancelled;
} still;

static bt_result next_submission(still *self, bt_error *error) {
    bt_job *job = self->job;
    BT_TRY(bt_offscreen_finish(job->renderer, job->submission, error));
    double now = bt_now_ms(), fitting = (double)self->pixels * SUBMISSION_MS / fmax(now - self->started_ms, 1e-3);
    self->budget = (uint64_t)BT_CLAMP(fitting, LEAST_PIXELS, (double)BT_MIN(self->budget * 2, MOST_PIXELS));
    self->started_ms = now;
    self->pixels = 0;
    return bt_offscreen_begin(job->renderer, &job->submission, error);
}

// Moments come in bit-reversed order, so that the samples so far always cover the shutter evenly.
static bt_result move_to_moment(still *self, uint32_t sample, bt_error *error) {
    bt_job *job = self->job;
    double moment = 0.5 / job->samples, step = 0.5;
    for (; sample; sample /= 2) {
        moment += step * (sample & 1);
        step /= 2;
    }
    bt_frame frame = self->frame;
    self->image->shutter(self->image->shutter_user, fmin(moment, 1), &frame);
    bt_job moved;
    BT_TRY(bt_job_start(&moved, job->renderer, &frame, self->image->width, self->image->height, job->samples, error));
    job->view = moved.view;
    job->frame.camera = frame.camera;
    job->frame.instances = frame.instances;
    job->frame.instance_count = frame.instance_count;
    job->frame.lights = frame.lights;
    job->frame.light_count = frame.light_count;
    bt_update update = {.frame = &job->frame, .camera = job->view.eye};
    BT_TRY(bt_submission_update(job->renderer, job->submission, &update, error));
    bt_job_fill_constants(job);
    return BT_OK;
}

static bt_result trace_sample(still *self, uint32_t sample, bt_error *error) {
    bt_job *job = self->job;
    uint32_t width = job->constants.size.x, height = job->constants.size.y;
    bool blurred = self->image->shutter && job->frame.view == BT_VIEW_COLOR;
    for (uint32_t row = 0, rows; row < height; row += rows) {
        if (self->pixels >= self->budget || (blurred && !row)) {
            BT_TRY(next_submission(self, error));
            if (blurred && !row)
                BT_TRY(move_to_moment(self, sample, error));
            BT_TRY(bt_passes_bind(job, error));
            self->cancelled = !bt_progress(&job->renderer->listener, "Tracing", (uint64_t)sample * height + row,
                                           (uint64_t)job->samples * height);
            if (self->cancelled)
                return BT_OK;
        }
        rows = (uint32_t)BT_MIN(height - row, bt_align((self->budget - self->pixels) / width + 1, GROUP_SIDE));
        BT_TRY(bt_passes_trace(job, sample, row, rows, error));
        self->pixels += BT_MAX(rows * width, 1024);
    }
    job->samples_done = sample + 1;
    if (job->constants.noise_limit > 0 && job->samples_done > CHECK_SAMPLES && job->samples_done % CHECK_SAMPLES == 0)
        BT_TRY(bt_passes_check_noise(job, error));
    return BT_OK;
}

bt_result bt_still_record(bt_job *job, const bt_image *image, bool *cancelled, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    still self = {job, image, job->frame, .budget = 8 * LEAST_PIXELS};
    job->constants.noise_limit = job->frame.quality.path_tracing ? image->noise_limit : 0;
    BT_TRY(bt_offscreen_flush(job, error));
    renderer->history.valid = false;
    BT_TRY(bt_offscreen_begin(renderer, &job->submission, error));
    BT_TRY(bt_passes_begin(job, error));
    self.started_ms = bt_now_ms();
    for (uint32_t sample = 0; sample < job->samples && !self.cancelled; sample++)
        BT_TRY(trace_sample(&self, sample, error));
    // The denoiser gets a submission of its own.
    BT_TRY(next_submission(&self, error));
    BT_TRY(bt_passes_bind(job, error));
    if (!self.cancelled)
        bt_progress(&renderer->listener, "Tracing", 1, 1);
    *cancelled = self.cancelled;
    return bt_passes_finish(job, error);
}
