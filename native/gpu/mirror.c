#include "gpu/mirror.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAGE = 64
};

bt_result bt_mirror_grow(bt_mirror *mirror, size_t size, bt_error *error) {
    size = bt_align(size, PAGE);
    size_t old = mirror->bytes.count, words = size / PAGE / 64 + 1;
    if (size <= old)
        return BT_OK;
    if (!BT_RESERVE(mirror->bytes, size) || !BT_RESERVE(mirror->dirty_pages, words))
        return bt_out_of_memory(error);
    while (mirror->dirty_pages.count < words)
        mirror->dirty_pages.items[mirror->dirty_pages.count++] = 0;
    mirror->bytes.count = size;
    memset(bt_mirror_change(mirror, old, size - old), 0, size - old);
    return BT_OK;
}

void *bt_mirror_change(bt_mirror *mirror, size_t offset, size_t size) {
    for (size_t page = offset / PAGE; page * PAGE < offset + size; page++)
        mirror->dirty_pages.items[page / 64] |= (uint64_t)1 << page % 64;
    mirror->dirty = true;
    return mirror->bytes.items + offset;
}

bool bt_mirror_set(bt_mirror *mirror, size_t index, const void *element, size_t element_size) {
    if (memcmp(mirror->bytes.items + index * element_size, element, element_size) == 0)
        return false;
    memcpy(bt_mirror_change(mirror, index * element_size, element_size), element, element_size);
    return true;
}

static bool take_page(bt_mirror *mirror, size_t page) {
    uint64_t *word = &mirror->dirty_pages.items[page / 64], bit = *word & (uint64_t)1 << page % 64;
    *word ^= bit;
    return bit != 0;
}

bt_result bt_mirror_upload(bt_mirror *mirror, bt_batch *batch, bt_error *error) {
    if (!mirror->dirty)
        return BT_OK;
    if (mirror->buffer.size < mirror->bytes.count) {
        BT_TRY(bt_batch_replace_buffer(batch, &mirror->buffer, mirror->bytes.capacity, error));
        bt_mirror_change(mirror, 0, mirror->bytes.count);
    }
    for (size_t word = 0; word < mirror->dirty_pages.count; word++) {
        while (mirror->dirty_pages.items[word]) {
            size_t first = word * 64 + (size_t)__builtin_ctzll(mirror->dirty_pages.items[word]), end = first;
            while (take_page(mirror, end))
                end++;
            void *memory;
            BT_TRY(bt_batch_upload(batch, mirror->buffer.handle, first * PAGE, (end - first) * PAGE, &memory, error));
            memcpy(memory, mirror->bytes.items + first * PAGE, (end - first) * PAGE);
        }
    }
    mirror->dirty = false;
    return BT_OK;
}

void bt_mirror_free(bt_mirror *mirror, bt_device *device) {
    bt_buffer_destroy(device, &mirror->buffer);
    free(mirror->bytes.items);
    free(mirror->dirty_pages.items);
    *mirror = (bt_mirror){0};
}
