#include "gpu/memory.h"

#include <stdlib.h>

#include "base/array.h"

enum {
    BLOCK_BYTES = 4 << 20
};

typedef struct bt_pool_block {
    struct bt_pool_block *next;
    bt_pool *pool;
    bt_buffer buffer;
    VmaVirtualBlock space;
} bt_pool_block;

static VkBufferUsageFlags usage_of(const bt_device *device, bt_memory_kind kind) {
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                               VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    if (bt_device_has_rt(device))
        usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                 VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR |
                 (kind == BT_MEMORY_DEVICE ? VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR : 0);
    return usage;
}

bt_result bt_buffer_create(bt_device *device, bt_memory_kind kind, VkDeviceSize size, bt_buffer *out, bt_error *error) {
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage_of(device, kind)};
    VmaAllocationCreateInfo wanted = {.usage = VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE};
    if (kind != BT_MEMORY_DEVICE)
        wanted = (VmaAllocationCreateInfo){
            .flags = VMA_ALLOCATION_CREATE_MAPPED_BIT |
                     (kind != BT_MEMORY_READBACK ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                                                 : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT),
            .usage = kind == BT_MEMORY_TABLE ? VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE : VMA_MEMORY_USAGE_AUTO_PREFER_HOST,
            .requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
    uint32_t alignment =
        BT_MAX(device->structures.minAccelerationStructureScratchOffsetAlignment, device->rt.shaderGroupBaseAlignment);
    bt_buffer buffer = {.size = size};
    VmaAllocationInfo placed;
    VK_TRY(vmaCreateBufferWithAlignment(device->allocator, &info, &wanted, BT_MAX(alignment, 256), &buffer.handle,
                                        &buffer.allocation, &placed));
    buffer.mapped = placed.pMappedData;
    buffer.address = device->vk.vkGetBufferDeviceAddress(
        device->handle,
        &(VkBufferDeviceAddressInfo){VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer.handle});
    *out = buffer;
    return BT_OK;
}

void bt_buffer_destroy(bt_device *device, bt_buffer *buffer) {
    if (buffer->handle)
        vmaDestroyBuffer(device->allocator, buffer->handle, buffer->allocation);
    *buffer = (bt_buffer){0};
}

static void destroy_block(bt_device *device, bt_pool_block *block) {
    bt_pool_block **link = &block->pool->blocks;
    while (*link != block)
        link = &(*link)->next;
    *link = block->next;
    vmaDestroyVirtualBlock(block->space);
    bt_buffer_destroy(device, &block->buffer);
    free(block);
}

static bool take_span(bt_pool_block *block, VkDeviceSize size, VkDeviceSize alignment, bt_span *out) {
    bt_span span = {.buffer = block->buffer.handle, .size = size, .block = block};
    VmaVirtualAllocationCreateInfo wanted = {.size = size, .alignment = alignment};
    if (vmaVirtualAllocate(block->space, &wanted, &span.allocation, &span.offset) != VK_SUCCESS)
        return false;
    span.address = block->buffer.address + span.offset;
    *out = span;
    return true;
}

bt_result bt_pool_allocate(bt_device *device, bt_pool *pool, VkDeviceSize size, VkDeviceSize alignment, bt_span *out,
                           bt_error *error) {
    bt_pool_block **link = &pool->blocks;
    for (; *link; link = &(*link)->next)
        if (take_span(*link, size, alignment, out))
            return BT_OK;

    bt_pool_block *block = *link = calloc(1, sizeof *block);
    if (!block)
        return bt_out_of_memory(error);
    block->pool = pool;
    VmaVirtualBlockCreateInfo space = {.size = BT_MAX(size, BLOCK_BYTES)};
    bt_result result = bt_buffer_create(device, BT_MEMORY_DEVICE, space.size, &block->buffer, error);
    if (result == BT_OK &&
        (vmaCreateVirtualBlock(&space, &block->space) != VK_SUCCESS || !take_span(block, size, alignment, out)))
        result = bt_out_of_memory(error);
    if (result != BT_OK)
        destroy_block(device, block);
    return result;
}

void bt_span_free(bt_device *device, bt_span *span) {
    if (span->block) {
        vmaVirtualFree(span->block->space, span->allocation);
        if (vmaIsVirtualBlockEmpty(span->block->space))
            destroy_block(device, span->block);
    }
    *span = (bt_span){0};
}
