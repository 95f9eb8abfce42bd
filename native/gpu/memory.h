// Buffers, and pools that share a few large buffers among many small users.
#pragma once

#include "gpu/device.h"

typedef enum bt_memory_kind {
    BT_MEMORY_DEVICE,
    BT_MEMORY_UPLOAD,   // Mapped and coherent, for writing in order.
    BT_MEMORY_TABLE,    // The same, but on the device if it can be: small, and read by every ray.
    BT_MEMORY_READBACK, // Mapped and coherent.
} bt_memory_kind;

// Its address is a multiple of 16, and of 256 if it can hold acceleration structures.
typedef struct bt_buffer {
    VkBuffer handle;
    VmaAllocation allocation;
    VkDeviceAddress address;
    VkDeviceSize size;
    void *mapped;
} bt_buffer;

bt_result bt_buffer_create(bt_device *device, bt_memory_kind kind, VkDeviceSize size, bt_buffer *out, bt_error *error);
void bt_buffer_destroy(bt_device *device, bt_buffer *buffer);

typedef struct bt_pool {
    struct bt_pool_block *blocks;
} bt_pool;

// A part of a pool, or of a frame's upload memory.
typedef struct bt_span {
    VkBuffer buffer;
    VkDeviceSize offset, size;
    VkDeviceAddress address;
    void *mapped;
    struct bt_pool_block *block;
} bt_span;

bt_result bt_pool_allocate(bt_device *device, bt_pool *pool, VkDeviceSize size, VkDeviceSize alignment, bt_span *out,
                           bt_error *error);
// A block is released with its last span, so a pool needs no destroy.
void bt_span_free(bt_device *device, bt_span *span);
// The device memory that the pool holds, holes included.
VkDeviceSize bt_pool_bytes(const bt_pool *pool);

static inline VkDeviceSize bt_align(VkDeviceSize size, VkDeviceSize alignment) {
    return (size + alignment - 1) / alignment * alignment;
}
