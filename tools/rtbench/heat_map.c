// The cost view of a rig: as a picture, and as means.
#include <stdlib.h>

#include "cli/image_file.h"
#include "rtbench/bench.h"

static json_t *describe_means(const bt_image *image) {
    static const char *const keys[3] = {"boxes", "steps", "tests"};
    size_t pixels = (size_t)image->width * image->height;
    json_t *means = json_object();
    for (size_t channel = 0; channel < 3; channel++) {
        double sum = 0;
        for (size_t i = 0; i < pixels; i++)
            sum += image->linear[i * 3 + channel];
        json_put(&means, keys[channel], json_measure(sum / (double)pixels));
    }
    return means;
}

static bt_result render_cost(const bench *run, rig *self, const bt_image *image, const char *path, bt_error *error) {
    bt_frame frame = run->frame;
    frame.view = BT_VIEW_COST;
    BT_TRY(bt_renderer_render(self->renderer, &frame, image, error));
    json_put(&self->report, "cost", describe_means(image));
    return path ? image_file_write(path, image, error) : BT_OK;
}

bt_result measure_cost(const bench *run, rig *self, const char *path, bt_error *error) {
    bt_image image;
    BT_TRY(image_create((uint32_t)run->options->width, (uint32_t)run->options->height, IMAGE_LINEAR, &image, error));
    image.rgba = calloc((size_t)image.width * image.height, 4);
    bt_result result = image.rgba ? render_cost(run, self, &image, path, error) : bti_out_of_memory(error);
    image_destroy(&image);
    return result;
}
