#include "gpu/batch.h"

#include <stdlib.h>
#include <string.h>

enum {
    UPLOAD_BYTES = 2 << 20
};

void bti_garbage_destroy(bt_device *device, bti_garbage *garbage) {
    if (garbage->structure)
        device->vk.vkDestroyAccelerationStructureKHR(device->handle, garbage->structure, NULL);
    if (garbage->framebuffer)
        device->vk.vkDestroyFramebuffer(device->handle, garbage->framebuffer, NULL);
    bti_span_free(device, &garbage->span);
    bti_buffer_destroy(device, &garbage->buffer);
    *garbage = (bti_garbage){0};
}

bt_result bti_batch_begin(bti_batch *batch, bt_device *device, VkCommandBuffer commands, bt_error *error) {
    batch->device = device;
    batch->commands = commands;
    bti_batch_barrier(batch);
    if (device->lost)
        return bti_vulkan_failure(VK_ERROR_DEVICE_LOST, "vkGetQueryPoolResults", error);
    if (!device->timestamp_bits)
        return BT_OK;
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = BT_MAX_TIMESTAMPS + 1};
    if (!batch->timestamps)
        VK_CREATE(batch->timestamps, device->vk.vkCreateQueryPool(device->handle, &info, NULL, &batch->timestamps));
    device->vk.vkCmdResetQueryPool(commands, batch->timestamps, 0, info.queryCount);
    device->vk.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, batch->timestamps, 0);
    return BT_OK;
}

void bti_batch_recycle(bti_batch *batch) {
    while (batch->garbage.count)
        bti_garbage_destroy(batch->device, &batch->garbage.items[--batch->garbage.count]);
    // One buffer of the usual size is kept, so that a quiet frame allocates nothing.
    size_t kept = batch->uploads.count && batch->uploads.items[0].size == UPLOAD_BYTES;
    while (batch->uploads.count > kept)
        bti_buffer_destroy(batch->device, &batch->uploads.items[--batch->uploads.count]);
    batch->upload_used = batch->uploaded_bytes = batch->pass_count = 0;
}

void bti_batch_destroy(bti_batch *batch) {
    bti_batch_recycle(batch);
    if (batch->uploads.count)
        bti_buffer_destroy(batch->device, &batch->uploads.items[0]);
    if (batch->timestamps)
        batch->device->vk.vkDestroyQueryPool(batch->device->handle, batch->timestamps, NULL);
    free(batch->uploads.items);
    free(batch->garbage.items);
    *batch = (bti_batch){0};
}

bt_result bti_batch_stage(bti_batch *batch, VkDeviceSize size, VkDeviceSize alignment, bti_span *out, bt_error *error) {
    VkDeviceSize offset = bti_align(batch->upload_used, alignment);
    if (!batch->uploads.count || offset + size > batch->uploads.items[batch->uploads.count - 1].size) {
        if (!BT_RESERVE(batch->uploads, batch->uploads.count + 1))
            return bti_out_of_memory(error);
        BT_TRY(bti_buffer_create(batch->device, BT_MEMORY_UPLOAD, BT_MAX(size, UPLOAD_BYTES),
                                 &batch->uploads.items[batch->uploads.count], error));
        batch->uploads.count++;
        offset = 0;
    }
    const bti_buffer *buffer = &batch->uploads.items[batch->uploads.count - 1];
    *out = (bti_span){buffer->handle, offset, size, buffer->address + offset, (char *)buffer->mapped + offset};
    batch->upload_used = offset + size;
    batch->uploaded_bytes += size;
    return BT_OK;
}

bt_result bti_batch_upload(bti_batch *batch, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size, void **memory,
                           bt_error *error) {
    bti_span staged;
    BT_TRY(bti_batch_stage(batch, size, 16, &staged, error));
    batch->device->vk.vkCmdCopyBuffer(batch->commands, staged.buffer, buffer, 1,
                                      &(VkBufferCopy){staged.offset, offset, size});
    *memory = staged.mapped;
    return BT_OK;
}

bt_result bti_batch_reserve_garbage(bti_batch *batch, size_t count, bt_error *error) {
    return BT_RESERVE(batch->garbage, batch->garbage.count + count) ? BT_OK : bti_out_of_memory(error);
}

void bti_batch_retire(bti_batch *batch, bti_garbage garbage) {
    batch->garbage.items[batch->garbage.count++] = garbage;
}

bt_result bti_batch_replace_buffer(bti_batch *batch, bti_buffer *buffer, VkDeviceSize size, bt_error *error) {
    if (buffer->size == size)
        return BT_OK;
    BT_TRY(bti_batch_reserve_garbage(batch, 1, error));
    bti_batch_retire(batch, (bti_garbage){.buffer = *buffer});
    *buffer = (bti_buffer){0};
    return size ? bti_buffer_create(batch->device, BT_MEMORY_DEVICE, size, buffer, error) : BT_OK;
}

void bti_batch_barrier(const bti_batch *batch) {
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask =
                                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    batch->device->vk.vkCmdPipelineBarrier(batch->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                           VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                                           &barrier, 0, NULL, 0, NULL);
}

void bti_batch_end_pass(bti_batch *batch, const char *name) {
    if (!batch->timestamps || batch->pass_count == BT_MAX_TIMESTAMPS)
        return;
    batch->pass_names[batch->pass_count++] = name;
    batch->device->vk.vkCmdWriteTimestamp(batch->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, batch->timestamps,
                                          batch->pass_count);
}

uint32_t bti_batch_read_passes(const bti_batch *batch, bt_pass_time passes[BT_MAX_PASSES]) {
    bt_device *device = batch->device;
    uint64_t ticks[BT_MAX_TIMESTAMPS + 1];
    if (!batch->pass_count)
        return 0;
    VkResult result = device->vk.vkGetQueryPoolResults(device->handle, batch->timestamps, 0, batch->pass_count + 1,
                                                       sizeof ticks, ticks, sizeof *ticks, VK_QUERY_RESULT_64_BIT);
    // In a host's frames we neither submit nor wait, so this is the only call that can tell us.
    if (result == VK_ERROR_DEVICE_LOST)
        device->lost = true;
    if (result != VK_SUCCESS)
        return 0;
    uint64_t valid = UINT64_MAX >> (64 - device->timestamp_bits);
    uint32_t count = 0;
    for (uint32_t i = 0; i < batch->pass_count; i++) {
        uint32_t pass = 0;
        while (pass < count && strcmp(passes[pass].name, batch->pass_names[i]) != 0)
            pass++;
        if (pass == BT_MAX_PASSES)
            continue;
        if (pass == count)
            passes[count++] = (bt_pass_time){batch->pass_names[i]};
        passes[pass].ms += (double)((ticks[i + 1] - ticks[i]) & valid) * device->limits.timestampPeriod * 1e-6;
    }
    return count;
}
