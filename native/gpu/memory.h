// Buffers, and pools that share a few large buffers among many small users.
#pragma once

#include "gpu/device.h"

typedef enum bti_memory_kind {
    BT_MEMORY_DEVICE,
    BT_MEMORY_UPLOAD,   // Mapped and coherent, for writing in order.
    BT_MEMORY_TABLE,    // The same, but on the device if it can be: small, and read by every ray.
    BT_MEMORY_READBACK, // Mapped and coherent.
} bti_memory_kind;

// Its address is a multiple of 16, and of 256 if it can hold acceleration structures.
typedef struct bti_buffer {
    VkBuffer handle;
    VmaAllocation allocation;
    VkDeviceAddress address;
    VkDeviceSize size;
    void *mapped;
} bti_buffer;

bt_result bti_buffer_create(bt_device *device, bti_memory_kind kind, VkDeviceSize size, bti_buffer *out,
                            bt_error *error);
void bti_buffer_destroy(bt_device *device, bti_buffer *buffer);

typedef struct bti_pool {
    struct bti_pool_block *blocks;
} bti_pool;

// A part of a pool, or of a frame's upload memory.
typedef struct bti_span {
    VkBuffer buffer;
    VkDeviceSize offset, size;
    VkDeviceAddress address;
    void *mapped;
    struct bti_pool_block *block;
} bti_span;

bt_result bti_pool_allocate(bt_device *device, bti_pool *pool, VkDeviceSize size, VkDeviceSize alignment, bti_span *out,
                            bt_error *error);
// A block is released with its last span, so a pool needs no destroy.
void bti_span_free(bt_device *device, bti_span *span);
// The device memory that the pool holds, holes included.
VkDeviceSize bti_pool_bytes(const bti_pool *pool);

static inline VkDeviceSize bti_align(VkDeviceSize size, VkDeviceSize alignment) {
    return (size + alignment - 1) / alignment * alignment;
}
