#include "gpu/mirror.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAGE = 64
};

bt_result bti_mirror_grow(bti_mirror *mirror, size_t size, bt_error *error) {
    size = bti_align(size, PAGE);
    size_t old = mirror->bytes.count, words = size / PAGE / 64 + 1;
    if (size <= old)
        return BT_OK;
    if (!BT_RESERVE(mirror->bytes, size) || !BT_RESERVE(mirror->dirty_pages, words))
        return bti_out_of_memory(error);
    while (mirror->dirty_pages.count < words)
        mirror->dirty_pages.items[mirror->dirty_pages.count++] = 0;
    mirror->bytes.count = size;
    memset(bti_mirror_change(mirror, old, size - old), 0, size - old);
    return BT_OK;
}

void *bti_mirror_change(bti_mirror *mirror, size_t offset, size_t size) {
    for (size_t page = offset / PAGE; page * PAGE < offset + size; page++)
        mirror->dirty_pages.items[page / 64] |= (uint64_t)1 << page % 64;
    mirror->dirty = true;
    return mirror->bytes.items + offset;
}

bool bti_mirror_set(bti_mirror *mirror, size_t index, const void *element, size_t element_size) {
    if (memcmp(mirror->bytes.items + index * element_size, element, element_size) == 0)
        return false;
    memcpy(bti_mirror_change(mirror, index * element_size, element_size), element, element_size);
    return true;
}

static bool take_page(bti_mirror *mirror, size_t page) {
    uint64_t *word = &mirror->dirty_pages.items[page / 64], bit = *word & (uint64_t)1 << page % 64;
    *word ^= bit;
    return bit != 0;
}

bt_result bti_mirror_upload(bti_mirror *mirror, bti_batch *batch, bt_error *error) {
    if (!mirror->dirty)
        return BT_OK;
    if (mirror->buffer.size < mirror->bytes.count) {
        BT_TRY(bti_batch_replace_buffer(batch, &mirror->buffer, mirror->bytes.capacity, error));
        bti_mirror_change(mirror, 0, mirror->bytes.count);
    }
    for (size_t word = 0; word < mirror->dirty_pages.count; word++) {
        while (mirror->dirty_pages.items[word]) {
            size_t first = word * 64 + (size_t)__builtin_ctzll(mirror->dirty_pages.items[word]), end = first;
            while (take_page(mirror, end))
                end++;
            void *memory;
            BT_TRY(bti_batch_upload(batch, mirror->buffer.handle, first * PAGE, (end - first) * PAGE, &memory, error));
            memcpy(memory, mirror->bytes.items + first * PAGE, (end - first) * PAGE);
        }
    }
    mirror->dirty = false;
    return BT_OK;
}

void bti_mirror_free(bti_mirror *mirror, bt_device *device) {
    bti_buffer_destroy(device, &mirror->buffer);
    free(mirror->bytes.items);
    free(mirror->dirty_pages.items);
    *mirror = (bti_mirror){0};
}
