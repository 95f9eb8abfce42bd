#include "gpu/memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum {
    BLOCK_BYTES = 4 << 20
};

typedef struct hole {
    VkDeviceSize start, end;
} hole;

// VMA's virtual blocks would do this, but they take host memory without checking, and past our callbacks.
typedef struct bti_pool_block {
    struct bti_pool_block *next;
    bti_pool *pool;
    bti_buffer buffer;
    size_t span_count;
    BT_ARRAY(hole)
    holes; // In order, and never adjacent. There is room for one more than the spans, so freeing cannot fail.
    VkDeviceSize largest; // No hole is larger.
} bti_pool_block;

static VkBufferUsageFlags usage_of(const bt_device *device, bti_memory_kind kind) {
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                               VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    if (bti_device_has_rt(device))
        usage |= VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
    if (bti_device_has_accels(device))
        usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                 (kind == BT_MEMORY_DEVICE ? VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR : 0);
    return usage;
}

bt_result bti_buffer_create(bt_device *device, bti_memory_kind kind, VkDeviceSize size, bti_buffer *out,
                            bt_error *error) {
    if (size > device->max_buffer_bytes)
        return bti_fail(
            error, BT_ERROR_MEMORY,
            "out of GPU memory: a buffer of %u MiB is past this device's limit of %u MiB; try a smaller picture",
            (unsigned)(bti_align(size, 1 << 20) >> 20), (unsigned)(device->max_buffer_bytes >> 20));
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
    bti_buffer buffer = {.size = size};
    VmaAllocationInfo placed;
    if (!bti_reserve_enter(&device->reserve))
        return bti_out_of_memory(error);
    VkResult result = vmaCreateBufferWithAlignment(device->allocator, &info, &wanted, BT_MAX(alignment, 256),
                                                   &buffer.handle, &buffer.allocation, &placed);
    bti_reserve_leave(&device->reserve);
    if (result != VK_SUCCESS)
        return bti_vulkan_failure(result, "allocating a buffer", error);
    buffer.mapped = placed.pMappedData;
    buffer.address = device->vk.vkGetBufferDeviceAddress(
        device->handle,
        &(VkBufferDeviceAddressInfo){VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer.handle});
    *out = buffer;
    return BT_OK;
}

void bti_buffer_destroy(bt_device *device, bti_buffer *buffer) {
    if (buffer->handle)
        vmaDestroyBuffer(device->allocator, buffer->handle, buffer->allocation);
    *buffer = (bti_buffer){0};
}

static void destroy_block(bt_device *device, bti_pool_block *block) {
    bti_pool_block **link = &block->pool->blocks;
    while (*link != block)
        link = &(*link)->next;
    *link = block->next;
    free(block->holes.items);
    bti_buffer_destroy(device, &block->buffer);
    free(block);
}

// Replaces `removed` holes at `index` by those of `added` that are not empty.
static void splice_holes(bti_pool_block *block, size_t index, size_t removed, const hole added[2]) {
    hole *at = block->holes.items + index;
    size_t count = (added[0].start < added[0].end) + (added[1].start < added[1].end);
    memmove(at + count, at + removed, (block->holes.count - index - removed) * sizeof *at);
    block->holes.count += count - removed;
    for (int i = 0; i < 2; i++)
        if (added[i].start < added[i].end)
            *at++ = added[i];
}

// The smallest that fits, or NULL.
static const hole *find_hole(bti_pool_block *block, VkDeviceSize size, VkDeviceSize alignment) {
    if (size > block->largest)
        return NULL;
    const hole *best = NULL, *end = block->holes.items + block->holes.count;
    VkDeviceSize least_waste = INT64_MAX; // That of a hole which is too small wraps around, to more.
    for (const hole *at = block->holes.items; at < end && least_waste; at++) {
        VkDeviceSize waste = at->end - at->start - size;
        if (waste < least_waste && bti_align(at->start, alignment) + size <= at->end) {
            best = at;
            least_waste = waste;
        }
    }
    if (!best) {
        block->largest = 0;
        for (const hole *at = block->holes.items; at < end; at++)
            block->largest = BT_MAX(block->largest, at->end - at->start);
    }
    return best;
}

static bt_result add_block(bt_device *device, bti_pool *pool, bti_pool_block **link, VkDeviceSize size,
                           bt_error *error) {
    bti_pool_block *block = *link = calloc(1, sizeof *block);
    if (!block)
        return bti_out_of_memory(error);
    *block = (bti_pool_block){.pool = pool, .largest = size};
    bt_result result = BT_RESERVE(block->holes, 2)
                           ? bti_buffer_create(device, BT_MEMORY_DEVICE, size, &block->buffer, error)
                           : bti_out_of_memory(error);
    if (result == BT_OK)
        block->holes.items[block->holes.count++] = (hole){0, size};
    else
        destroy_block(device, block);
    return result;
}

bt_result bti_pool_allocate(bt_device *device, bti_pool *pool, VkDeviceSize size, VkDeviceSize alignment, bti_span *out,
                            bt_error *error) {
    size = BT_MAX(size, 1);
    bti_pool_block **link = &pool->blocks;
    const hole *found = NULL;
    while (*link && (found = find_hole(*link, size, alignment)) == NULL)
        link = &(*link)->next;
    if (!found)
        BT_TRY(add_block(device, pool, link, BT_MAX(size, BLOCK_BYTES), error));
    bti_pool_block *block = *link;
    size_t index = found ? (size_t)(found - block->holes.items) : 0;
    if (!BT_RESERVE(block->holes, block->span_count + 2))
        return bti_out_of_memory(error);
    hole taken = block->holes.items[index];
    VkDeviceSize offset = bti_align(taken.start, alignment);
    splice_holes(block, index, 1, (hole[]){{taken.start, offset}, {offset + size, taken.end}});
    block->span_count++;
    *out = (bti_span){block->buffer.handle, offset, size, block->buffer.address + offset, .block = block};
    return BT_OK;
}

static void give_back(bti_pool_block *block, hole freed) {
    const hole *holes = block->holes.items;
    size_t first = 0, end = block->holes.count;
    while (first < end) {
        size_t middle = (first + end) / 2;
        if (holes[middle].start < freed.start)
            first = middle + 1;
        else
            end = middle;
    }
    if (first && holes[first - 1].end == freed.start)
        freed.start = holes[--first].start;
    if (end < block->holes.count && holes[end].start == freed.end)
        freed.end = holes[end++].end;
    splice_holes(block, first, end - first, (hole[]){freed, {0}});
    block->largest = BT_MAX(block->largest, freed.end - freed.start);
}

void bti_span_free(bt_device *device, bti_span *span) {
    if (span->block && --span->block->span_count == 0)
        destroy_block(device, span->block);
    else if (span->block)
        give_back(span->block, (hole){span->offset, span->offset + span->size});
    *span = (bti_span){0};
}

VkDeviceSize bti_pool_bytes(const bti_pool *pool) {
    VkDeviceSize bytes = 0;
    for (const bti_pool_block *block = pool->blocks; block; block = block->next)
        bytes += block->buffer.size;
    return bytes;
}
