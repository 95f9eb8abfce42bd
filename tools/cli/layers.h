// A rectangle of a picture in memory, with any of the kinds of values that a picture can have.
#pragma once

#include <bricktrace/renderer.h>

typedef enum layer {
    LAYER_RGBA, // These three are as in bt_image.
    LAYER_LINEAR,
    LAYER_ALPHA,
    LAYER_ALBEDO, // These three are as the views of those names.
    LAYER_NORMAL,
    LAYER_DEPTH,
    LAYER_GUIDE_ALBEDO, // These two are as bt_still_read gives them.
    LAYER_GUIDE_NORMAL,
    LAYER_COUNT,
} layer;

typedef uint32_t layer_set; // A bit for each layer.
#define LAYER_BIT(name) ((layer_set)1 << LAYER_##name)

// In pixels of the whole picture.
typedef struct pixel_box {
    uint32_t left, top, width, height;
} pixel_box;

typedef struct layers {
    pixel_box box;
    void *at[LAYER_COUNT]; // Row 0 first. NULL for those that it does not have.
} layers;

size_t layer_pixel_bytes(layer which);
size_t layer_bytes(const layers *self, layer which);
// `row` counts from the box's top.
void *layer_row(const layers *self, layer which, uint32_t row);

// All zero. It first destroys what `out` held.
bt_result layers_create(pixel_box box, layer_set wanted, layers *out, bt_error *error);
void layers_destroy(layers *self);
// Copies the layers that both have, in a box that both cover.
void layers_copy(const layers *from, pixel_box box, const layers *to);
// Shares its RGBA, linear and alpha layers.
bt_image layers_as_image(const layers *self);
