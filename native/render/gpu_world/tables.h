// The GPU's copy of a world's shapes and textures, which only ever grow.
#pragma once

#include "gpu/mirror.h"
#include "world/catalog.h"

typedef struct bti_animated {
    const bti_texture_data *texture;
    size_t index;
} bti_animated;

typedef struct bti_tables {
    bti_mirror shapes, bitmaps;
    bti_buffer texels;
    size_t shape_count, texture_count; // Copied so far.
    BT_ARRAY(bti_animated) animated;
    double tick;
} bti_tables;

// Uploads what is new in the catalog, and moves animations to `ticks`.
bt_result bti_tables_update(bti_tables *tables, bti_catalog *catalog, double ticks, bti_batch *batch, bt_error *error);
void bti_tables_free(bti_tables *tables, bt_device *device);
