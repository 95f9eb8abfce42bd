// How far the rigs' pictures are from the first one's, by the mean colour of small tiles.
#include <math.h>
#include <stdlib.h>

#include "cli/image_file.h"
#include "rtbench/bench.h"
#include "rtbench/statistics.h"

#define TOLERANCE 0.02

enum {
    TILE = 16
};

// The largest difference of a channel's mean, as displayed, as a share of the first's brightest channel.
static double tile_difference(const bt_image *first, const bt_image *other, uint32_t left, uint32_t top) {
    double sums[2][3] = {{0}}, apart = 0, brightest = 1;
    for (uint32_t y = top; y < BT_MIN(top + TILE, first->height); y++) {
        for (size_t i = (size_t)left * 4; i < (size_t)BT_MIN(left + TILE, first->width) * 4; i++) {
            if (i % 4 == 3)
                continue;
            sums[0][i % 4] += first->rgba[(size_t)y * first->width * 4 + i];
            sums[1][i % 4] += other->rgba[(size_t)y * first->width * 4 + i];
        }
    }
    for (int channel = 0; channel < 3; channel++) {
        apart = fmax(apart, fabs(sums[1][channel] - sums[0][channel]));
        brightest = fmax(brightest, sums[0][channel]);
    }
    return apart / brightest;
}

static bt_result compare(const bt_image *first, const bt_image *other, rig *self, bt_error *error) {
    uint32_t across = (first->width + TILE - 1) / TILE, count = across * ((first->height + TILE - 1) / TILE), over = 0;
    double *differences = malloc(count * sizeof *differences), worst = 0;
    if (!differences)
        return bti_out_of_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        differences[i] = tile_difference(first, other, i % across * TILE, i / across * TILE);
        worst = fmax(worst, differences[i]);
        over += differences[i] > TOLERANCE;
    }
    json_t *figures = json_object();
    json_put(&figures, "tiles", json_count(count));
    json_put(&figures, "tiles_over_2_percent", json_count(over));
    json_put(&figures, "p95", json_measure(spread_of(differences, count).p95));
    json_put(&figures, "worst", json_measure(worst));
    json_put(&self->report, "difference", figures);
    free(differences);
    return BT_OK;
}

static bt_result render_still(const bench *run, rig *self, size_t index, const char *folder, bt_image *image,
                              bt_error *error) {
    image->samples = (uint32_t)run->options->difference;
    BT_TRY(bt_renderer_render(self->renderer, &run->frame, image, error));
    char path[4200];
    snprintf(path, sizeof path, "%s/still-%zu.png", folder ? folder : "", index + 1);
    return folder ? image_file_write(path, image, error) : BT_OK;
}

bt_result measure_difference(const bench *run, rig *rigs, size_t count, const char *folder, bt_error *error) {
    bt_image images[2] = {0};
    bt_result result = BT_OK;
    for (size_t i = 0; i < BT_COUNT(images) && result == BT_OK; i++)
        result = image_create((uint32_t)run->options->width, (uint32_t)run->options->height, IMAGE_DISPLAY, &images[i],
                              error);
    for (size_t i = 0; i < count && result == BT_OK; i++) {
        result = render_still(run, &rigs[i], i, folder, &images[i > 0], error);
        if (result == BT_OK && i)
            result = compare(&images[0], &images[1], &rigs[i], error);
    }
    image_destroy(&images[0]);
    image_destroy(&images[1]);
    return result;
}
