// The GPU's copy of a world's shapes and textures, which only ever grow.
#pragma once

#include "gpu/mirror.h"
#include "world/catalog.h"

typedef struct bt_animated {
    const bt_texture_data *texture;
    size_t index;
} bt_animated;

typedef struct bt_tables {
    bt_mirror shapes, bitmaps;
    bt_buffer texels;
    size_t shape_count, texture_count; // Copied so far.
    BT_ARRAY(bt_animated) animated;
    double tick;
} bt_tables;

// Uploads what is new in the catalog, and moves animations to `ticks`.
bt_result bt_tables_update(bt_tables *tables, bt_catalog *catalog, double ticks, bt_batch *batch, bt_error *error);
void bt_tables_free(bt_tables *tables, bt_device *device);
