// How close the denoised real-time frame comes to the truth, beside a still of 64 raw samples a pixel.
#include "cli/image_file.h"
#include "load/camera.h"
#include "rtbench/bench.h"
#include "rtbench/statistics.h"

enum {
    MOVING_FRAMES = 16,
    RAW_SAMPLES = 64,
};

// A frame's motion: the game's walking speed, and a slow turn, at 60 frames a second.
static const double step_blocks = 4.317 / 60, step_degrees = 15.0 / 60;

// The camera strafes and turns, and arrives at the bench's view in the last frame.
static bt_result render_moving(const bench *run, rig *self, const bt_image *image, bt_error *error) {
    camera_axes axes = camera_get_axes(&run->frame.camera, 1);
    for (int left = MOVING_FRAMES - 1; left >= 0; left--) {
        bench_progress(run, "Moving the camera", MOVING_FRAMES - 1 - left, MOVING_FRAMES);
        bt_frame frame = run->frame;
        frame.reset_history = left == MOVING_FRAMES - 1;
        frame.camera.yaw += left * step_degrees;
        for (int axis = 0; axis < 3; axis++)
            frame.camera.position[axis] -= left * step_blocks * axes.right[axis];
        BT_TRY(bt_renderer_render(self->renderer, &frame, image, error));
    }
    return BT_OK;
}

// Each still has a seed of its own, or the reference would contain the samples that it judges.
static bt_result render_raw(const bench *run, rig *self, bt_image *image, uint32_t samples, uint32_t seed_step,
                            bt_error *error) {
    bt_frame frame = run->frame;
    frame.quality.denoise = false;
    frame.seed += seed_step;
    frame.reset_history = true;
    image->samples = samples;
    return bt_renderer_render(self->renderer, &frame, image, error);
}

static bt_result compare(const bench *run, rig *self, bt_image *image, bt_image *reference, bt_error *error) {
    size_t pixels = (size_t)image->width * image->height;
    BT_TRY(render_moving(run, self, image, error));
    BT_TRY(render_raw(run, self, reference, (uint32_t)run->options->reference_samples, 1, error));
    image_error denoised = compare_images(image->linear, reference->linear, pixels);
    BT_TRY(render_raw(run, self, image, RAW_SAMPLES, 2, error));
    image_error raw = compare_images(image->linear, reference->linear, pixels);

    json_t *figures = json_object();
    json_put(&figures, "frames", json_count(MOVING_FRAMES));
    json_put(&figures, "reference_spp", json_count(reference->samples));
    json_put(&figures, "rmse", json_measure(denoised.rmse));
    json_put(&figures, "brightness_ratio", json_measure(denoised.brightness_ratio));
    json_put(&figures, "raw_spp", json_count(RAW_SAMPLES));
    json_put(&figures, "raw_rmse", json_measure(raw.rmse));
    json_put(&figures, "raw_brightness_ratio", json_measure(raw.brightness_ratio));
    json_put(&self->report, "convergence", figures);
    return BT_OK;
}

bt_result measure_convergence(const bench *run, rig *self, bt_error *error) {
    uint32_t width = (uint32_t)run->options->width, height = (uint32_t)run->options->height;
    bt_image image = {0}, reference = {0};
    bt_result result = image_create(width, height, IMAGE_LINEAR, &image, error);
    if (result == BT_OK)
        result = image_create(width, height, IMAGE_LINEAR, &reference, error);
    if (result == BT_OK)
        result = compare(run, self, &image, &reference, error);
    image_destroy(&image);
    image_destroy(&reference);
    return result;
}
