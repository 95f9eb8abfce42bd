// PNG files of a pack, as 8-bit RGBA.
#pragma once

#include "assets/packs.h"

typedef struct bt_png {
    uint8_t *rgba; // NULL if no pack has the file. Release it with free().
    uint32_t width, height;
    size_t layer; // The one that holds it.
} bt_png;

bt_result bt_png_read(const bt_packs *packs, const char *path, bt_png *out, bt_error *error);
