#include "gpu/batch.h"

#include <stdlib.h>

enum {
    UPLOAD_BYTES = 2 << 20
};

void bt_garbage_destroy(bt_device *device, bt_garbage *garbage) {
    if (garbage->structure)
        device->vk.vkDestroyAccelerationStructureKHR(device->handle, garbage->structure, NULL);
    if (garbage->framebuffer)
        device->vk.vkDestroyFramebuffer(device->handle, garbage->framebuffer, NULL);
    bt_span_free(device, &garbage->span);
    bt_buffer_destroy(device, &garbage->buffer);
    *garbage = (bt_garbage){0};
}

bt_result bt_batch_begin(bt_batch *batch, bt_device *device, VkCommandBuffer commands, bt_error *error) {
    batch->device = device;
    batch->commands = commands;
    bt_batch_barrier(batch);
    if (device->lost)
        return bt_vulkan_failure(VK_ERROR_DEVICE_LOST, "vkGetQueryPoolResults", error);
    if (!device->timestamp_bits)
        return BT_OK;
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = BT_MAX_PASSES + 1};
    if (!batch->timestamps)
        VK_CREATE(batch->timestamps, device->vk.vkCreateQueryPool(device->handle, &info, NULL, &batch->timestamps));
    device->vk.vkCmdResetQueryPool(commands, batch->timestamps, 0, info.queryCount);
    device->vk.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, batch->timestamps, 0);
    return BT_OK;
}

void bt_batch_recycle(bt_batch *batch) {
    while (batch->garbage.count)
        bt_garbage_destroy(batch->device, &batch->garbage.items[--batch->garbage.count]);
    // One buffer of the usual size is kept, so that a quiet frame allocates nothing.
    size_t kept = batch->uploads.count && batch->uploads.items[0].size == UPLOAD_BYTES;
    while (batch->uploads.count > kept)
        bt_buffer_destroy(batch->device, &batch->uploads.items[--batch->uploads.count]);
    batch->upload_used = batch->uploaded_bytes = batch->pass_count = 0;
}

void bt_batch_destroy(bt_batch *batch) {
    bt_batch_recycle(batch);
    if (batch->uploads.count)
        bt_buffer_destroy(batch->device, &batch->uploads.items[0]);
    if (batch->timestamps)
        batch->device->vk.vkDestroyQueryPool(batch->device->handle, batch->timestamps, NULL);
    free(batch->uploads.items);
    free(batch->garbage.items);
    *batch = (bt_batch){0};
}

bt_result bt_batch_stage(bt_batch *batch, VkDeviceSize size, VkDeviceSize alignment, bt_span *out, bt_error *error) {
    VkDeviceSize offset = bt_align(batch->upload_used, alignment);
    if (!batch->uploads.count || offset + size > batch->uploads.items[batch->uploads.count - 1].size) {
        if (!BT_RESERVE(batch->uploads, batch->uploads.count + 1))
            return bt_out_of_memory(error);
        BT_TRY(bt_buffer_create(batch->device, BT_MEMORY_UPLOAD, BT_MAX(size, UPLOAD_BYTES),
                                &batch->uploads.items[batch->uploads.count], error));
        batch->uploads.count++;
        offset = 0;
    }
    const bt_buffer *buffer = &batch->uploads.items[batch->uploads.count - 1];
    *out = (bt_span){buffer->handle, offset, size, buffer->address + offset, (char *)buffer->mapped + offset};
    batch->upload_used = offset + size;
    batch->uploaded_bytes += size;
    return BT_OK;
}

bt_result bt_batch_upload(bt_batch *batch, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size, void **memory,
                          bt_error *error) {
    bt_span staged;
    BT_TRY(bt_batch_stage(batch, size, 16, &staged, error));
    batch->device->vk.vkCmdCopyBuffer(batch->commands, staged.buffer, buffer, 1,
                                      &(VkBufferCopy){staged.offset, offset, size});
    *memory = staged.mapped;
    return BT_OK;
}

bt_result bt_batch_reserve_garbage(bt_batch *batch, size_t count, bt_error *error) {
    return BT_RESERVE(batch->garbage, batch->garbage.count + count) ? BT_OK : bt_out_of_memory(error);
}

void bt_batch_retire(bt_batch *batch, bt_garbage garbage) {
    batch->garbage.items[batch->garbage.count++] = garbage;
}

bt_result bt_batch_replace_buffer(bt_batch *batch, bt_buffer *buffer, VkDeviceSize size, bt_error *error) {
    if (buffer->size == size)
        return BT_OK;
    BT_TRY(bt_batch_reserve_garbage(batch, 1, error));
    bt_batch_retire(batch, (bt_garbage){.buffer = *buffer});
    *buffer = (bt_buffer){0};
    return size ? bt_buffer_create(batch->device, BT_MEMORY_DEVICE, size, buffer, error) : BT_OK;
}

void bt_batch_barrier(const bt_batch *batch) {
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask =
                                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    batch->device->vk.vkCmdPipelineBarrier(batch->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                           VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                                           &barrier, 0, NULL, 0, NULL);
}

void bt_batch_end_pass(bt_batch *batch, const char *name) {
    if (!batch->timestamps || batch->pass_count == BT_MAX_PASSES)
        return;
    batch->pass_names[batch->pass_count++] = name;
    batch->device->vk.vkCmdWriteTimestamp(batch->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, batch->timestamps,
                                          batch->pass_count);
}

uint32_t bt_batch_read_passes(const bt_batch *batch, bt_pass_time passes[BT_MAX_PASSES]) {
    bt_device *device = batch->device;
    uint64_t ticks[BT_MAX_PASSES + 1];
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
    for (uint32_t i = 0; i < batch->pass_count; i++)
        passes[i] = (bt_pass_time){batch->pass_names[i],
                                   (double)((ticks[i + 1] - ticks[i]) & valid) * device->limits.timestampPeriod * 1e-6};
    return batch->pass_count;
}
