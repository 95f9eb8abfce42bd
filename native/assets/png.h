// PNG files of a pack, as 8-bit RGBA.
#pragma once

#include "assets/packs.h"

typedef struct bti_png {
    uint8_t *rgba; // NULL if no pack has the file. Release it with free().
    uint32_t width, height;
    size_t layer; // The one that holds it.
} bti_png;

bt_result bti_png_read(const bti_packs *packs, const char *path, bti_png *out, bt_error *error);
bt_result bti_png_decode(const uint8_t *file, size_t size, bti_png *out, bt_error *error);
