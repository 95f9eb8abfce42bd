// An array that the CPU changes in place, and whose changed parts are copied to a device buffer once a frame.
#pragma once

#include "gpu/batch.h"

// Zero is an empty mirror.
typedef struct bti_mirror {
    BT_ARRAY(unsigned char) bytes;
    BT_ARRAY(uint64_t) dirty_pages;
    bool dirty;
    bti_buffer buffer;
} bti_mirror;

// Grows it to at least `size` bytes. New bytes are zero.
bt_result bti_mirror_grow(bti_mirror *mirror, size_t size, bt_error *error);
// Marks bytes as changed, and returns them for writing.
void *bti_mirror_change(bti_mirror *mirror, size_t offset, size_t size);
// Sets element `index`, and marks it only if it differs. Returns whether it did.
bool bti_mirror_set(bti_mirror *mirror, size_t index, const void *element, size_t element_size);
bt_result bti_mirror_upload(bti_mirror *mirror, bti_batch *batch, bt_error *error);
void bti_mirror_free(bti_mirror *mirror, bt_device *device);
