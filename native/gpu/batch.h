// What one command buffer's worth of our work needs until the GPU has finished it: upload memory, timestamps, and
// the resources that it was the last to use.
#pragma once

#include "base/array.h"
#include "gpu/memory.h"

// Any of the fields may be empty.
typedef struct bt_garbage {
    bt_buffer buffer;
    bt_span span;
    VkAccelerationStructureKHR structure;
    VkFramebuffer framebuffer;
} bt_garbage;

void bt_garbage_destroy(bt_device *device, bt_garbage *garbage);

typedef struct bt_batch {
    bt_device *device;
    VkCommandBuffer commands;
    BT_ARRAY(bt_buffer) uploads; // The last is being filled.
    VkDeviceSize upload_used;
    uint64_t uploaded_bytes;
    BT_ARRAY(bt_garbage) garbage;
    VkQueryPool timestamps;
    const char *pass_names[BT_MAX_PASSES];
    uint32_t pass_count;
} bt_batch;

bt_result bt_batch_begin(bt_batch *batch, bt_device *device, VkCommandBuffer commands, bt_error *error);
// Call when the GPU has finished it. It can then begin again.
void bt_batch_recycle(bt_batch *batch);
void bt_batch_destroy(bt_batch *batch);

// Host-visible memory that lasts as long as the batch.
bt_result bt_batch_stage(bt_batch *batch, VkDeviceSize size, VkDeviceSize alignment, bt_span *out, bt_error *error);
// Records a copy to `buffer`, and gives the memory to fill for it.
bt_result bt_batch_upload(bt_batch *batch, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size, void **memory,
                          bt_error *error);

// Makes sure that the next `count` calls of bt_batch_retire have room.
bt_result bt_batch_reserve_garbage(bt_batch *batch, size_t count, bt_error *error);
void bt_batch_retire(bt_batch *batch, bt_garbage garbage);
// Replaces a device buffer by one of another size, or by none, without keeping its contents.
bt_result bt_batch_replace_buffer(bt_batch *batch, bt_buffer *buffer, VkDeviceSize size, bt_error *error);

// All that was recorded so far is done, and its writes are visible, before anything that follows.
// Our passes each read the one before, so finer barriers would allow no overlap.
void bt_batch_barrier(const bt_batch *batch);

// Gives the time since the last such call, or since the start, the static name `name`.
void bt_batch_end_pass(bt_batch *batch, const char *name);
// Once the batch has completed. Returns the number of passes.
uint32_t bt_batch_read_passes(const bt_batch *batch, bt_pass_time passes[BT_MAX_PASSES]);
