#include "cli/layers.h"

#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

size_t layer_pixel_bytes(layer which) {
    return which == LAYER_RGBA || which == LAYER_ALPHA || which == LAYER_DEPTH ? 4 : 3 * sizeof(float);
}

size_t layer_bytes(const layers *self, layer which) {
    return (size_t)self->box.width * self->box.height * layer_pixel_bytes(which);
}

void *layer_row(const layers *self, layer which, uint32_t row) {
    return (char *)self->at[which] + (size_t)row * self->box.width * layer_pixel_bytes(which);
}

bt_result layers_create(pixel_box box, layer_set wanted, layers *out, bt_error *error) {
    layers_destroy(out);
    out->box = box;
    for (layer which = 0; which < LAYER_COUNT; which++) {
        if (!(wanted >> which & 1))
            continue;
        out->at[which] = calloc(layer_bytes(out, which), 1);
        if (!out->at[which])
            return bti_out_of_memory(error);
    }
    return BT_OK;
}

void layers_destroy(layers *self) {
    for (layer which = 0; which < LAYER_COUNT; which++)
        free(self->at[which]);
    *self = (layers){0};
}

static char *find_pixel(const layers *self, layer which, uint32_t x, uint32_t y) {
    return (char *)layer_row(self, which, y - self->box.top) + (x - self->box.left) * layer_pixel_bytes(which);
}

void layers_copy(const layers *from, pixel_box box, const layers *to) {
    for (layer which = 0; which < LAYER_COUNT; which++)
        for (uint32_t y = box.top; from->at[which] && to->at[which] && y < box.top + box.height; y++)
            memcpy(find_pixel(to, which, box.left, y), find_pixel(from, which, box.left, y),
                   box.width * layer_pixel_bytes(which));
}

bt_image layers_as_image(const layers *self) {
    return (bt_image){self->box.width, self->box.height, .rgba = self->at[LAYER_RGBA], .linear = self->at[LAYER_LINEAR],
                      .alpha = self->at[LAYER_ALPHA]};
}
