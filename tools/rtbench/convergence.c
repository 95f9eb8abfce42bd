// How close the denoised real-time frame comes to the truth, beside a still of 64 raw samples a pixel.
#include <math.h>

#include "cli/image_file.h"
#include "load/camera.h"
#include "rtbench/bench.h"
#include "rtbench/statistics.h"

enum {
    MOVING_FRAMES = 16,
    SETTLING_FRAMES = 16,
    FLICKER_FRAMES = 8,
    RAW_SAMPLES = 64,
};

// A frame's motion: the game's walking speed, and a slow turn, at 60 frames a second.
static const double step_blocks = 4.317 / 60, step_degrees = 15.0 / 60;

// After a cut, the camera strafes and turns, and arrives at the bench's view in the last frame.
static bt_result render_moving(const bench *run, rig *self, int frames, const bt_image *image, bt_error *error) {
    camera_axes axes = camera_get_axes(&run->frame.camera, 1);
    for (int left = frames - 1; left >= 0; left--) {
        bench_progress(run, "Moving the camera", frames - 1 - left, frames);
        bt_frame frame = run->frame;
        frame.reset_history = left == frames - 1;
        frame.camera.yaw += left * step_degrees;
        for (int axis = 0; axis < 3; axis++)
            frame.camera.position[axis] -= left * step_blocks * axes.right[axis];
        BT_TRY(bt_renderer_render(self->renderer, &frame, image, error));
    }
    return BT_OK;
}

// The camera stays where it arrived. Once the picture has settled, this is the RMS change from frame to frame.
static bt_result measure_flicker(const bench *run, rig *self, const bt_image images[2], double *flicker,
                                 bt_error *error) {
    double squares = 0;
    for (int i = 0; i < SETTLING_FRAMES + FLICKER_FRAMES; i++) {
        bench_progress(run, "Holding the camera still", i, SETTLING_FRAMES + FLICKER_FRAMES);
        const bt_image *now = &images[i % 2], *before = &images[1 - i % 2];
        BT_TRY(bt_renderer_render(self->renderer, &run->frame, now, error));
        if (i >= SETTLING_FRAMES)
            squares += pow(compare_images(now->linear, before->linear, (size_t)now->width * now->height).rmse, 2);
    }
    *flicker = sqrt(squares / FLICKER_FRAMES);
    return BT_OK;
}

// Each still has a seed of its own, or the reference would contain the samples that it judges.
static bt_result render_raw(const bench *run, rig *self, bt_image image, uint32_t samples, uint32_t seed_step,
                            bt_error *error) {
    bt_frame frame = run->frame;
    frame.quality.denoise = false;
    frame.seed += seed_step;
    frame.reset_history = true;
    image.samples = samples;
    return bt_renderer_render(self->renderer, &frame, &image, error);
}

// The second image holds the reference, until the flicker needs it.
static bt_result compare(const bench *run, rig *self, const bt_image images[2], bt_error *error) {
    static const int lengths[] = {1, 4, MOVING_FRAMES};
    const bt_image *image = &images[0], *reference = &images[1];
    size_t pixels = (size_t)image->width * image->height;
    BT_TRY(render_raw(run, self, *reference, (uint32_t)run->options->reference_samples, 1, error));
    BT_TRY(render_raw(run, self, *image, RAW_SAMPLES, 2, error));
    image_error raw = compare_images(image->linear, reference->linear, pixels), denoised[BT_COUNT(lengths)];
    for (size_t i = 0; i < BT_COUNT(lengths); i++) {
        BT_TRY(render_moving(run, self, lengths[i], image, error));
        denoised[i] = compare_images(image->linear, reference->linear, pixels);
    }
    double flicker;
    BT_TRY(measure_flicker(run, self, images, &flicker, error));

    json_t *figures = json_object();
    json_put(&figures, "frames", json_count(MOVING_FRAMES));
    json_put(&figures, "reference_spp", json_integer(run->options->reference_samples));
    json_put(&figures, "rmse", json_measure(denoised[2].rmse));
    json_put(&figures, "brightness_ratio", json_measure(denoised[2].brightness_ratio));
    json_put(&figures, "rmse_1", json_measure(denoised[0].rmse));
    json_put(&figures, "brightness_ratio_1", json_measure(denoised[0].brightness_ratio));
    json_put(&figures, "rmse_4", json_measure(denoised[1].rmse));
    json_put(&figures, "brightness_ratio_4", json_measure(denoised[1].brightness_ratio));
    json_put(&figures, "flicker", json_measure(flicker));
    json_put(&figures, "raw_spp", json_count(RAW_SAMPLES));
    json_put(&figures, "raw_rmse", json_measure(raw.rmse));
    json_put(&figures, "raw_brightness_ratio", json_measure(raw.brightness_ratio));
    json_put(&self->report, "convergence", figures);
    return BT_OK;
}

bt_result measure_convergence(const bench *run, rig *self, bt_error *error) {
    uint32_t width = (uint32_t)run->options->width, height = (uint32_t)run->options->height;
    bt_image images[2] = {0};
    bt_result result = image_create(width, height, IMAGE_LINEAR, &images[0], error);
    if (result == BT_OK)
        result = image_create(width, height, IMAGE_LINEAR, &images[1], error);
    if (result == BT_OK)
        result = compare(run, self, images, error);
    image_destroy(&images[0]);
    image_destroy(&images[1]);
    return result;
}
