// An array that the CPU changes in place, and whose changed parts are copied to a device buffer once a frame.
#pragma once

#include "gpu/batch.h"

// Zero is an empty mirror.
typedef struct bt_mirror {
    BT_ARRAY(unsigned char) bytes;
    BT_ARRAY(uint64_t) dirty_pages;
    bool dirty;
    bt_buffer buffer;
} bt_mirror;

// Grows it to at least `size` bytes. New bytes are zero.
bt_result bt_mirror_grow(bt_mirror *mirror, size_t size, bt_error *error);
// Marks bytes as changed, and returns them for writing.
void *bt_mirror_change(bt_mirror *mirror, size_t offset, size_t size);
// Sets element `index`, and marks it only if it differs. Returns whether it did.
bool bt_mirror_set(bt_mirror *mirror, size_t index, const void *element, size_t element_size);
bt_result bt_mirror_upload(bt_mirror *mirror, bt_batch *batch, bt_error *error);
void bt_mirror_free(bt_mirror *mirror, bt_device *device);
