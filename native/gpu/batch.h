// What one command buffer's worth of our work needs until the GPU has finished it: upload memory, timestamps, and
// the resources that it was the last to use.
#pragma once

#include "base/array.h"
#include "gpu/memory.h"

enum {
    BT_MAX_TIMESTAMPS = 128
};

// Any of the fields may be empty.
typedef struct bti_garbage {
    bti_buffer buffer;
    bti_span span;
    VkAccelerationStructureKHR structure;
    VkFramebuffer framebuffer;
} bti_garbage;

void bti_garbage_destroy(bt_device *device, bti_garbage *garbage);

typedef struct bti_batch {
    bt_device *device;
    VkCommandBuffer commands;
    BT_ARRAY(bti_buffer) uploads; // The last is being filled.
    VkDeviceSize upload_used;
    uint64_t uploaded_bytes;
    BT_ARRAY(bti_garbage) garbage;
    VkQueryPool timestamps;
    const char *pass_names[BT_MAX_TIMESTAMPS];
    uint32_t pass_count;
} bti_batch;

bt_result bti_batch_begin(bti_batch *batch, bt_device *device, VkCommandBuffer commands, bt_error *error);
// Call when the GPU has finished it. It can then begin again.
void bti_batch_recycle(bti_batch *batch);
void bti_batch_destroy(bti_batch *batch);

// Host-visible memory that lasts as long as the batch.
bt_result bti_batch_stage(bti_batch *batch, VkDeviceSize size, VkDeviceSize alignment, bti_span *out, bt_error *error);
// Records a copy to `buffer`, and gives the memory to fill for it.
bt_result bti_batch_upload(bti_batch *batch, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size, void **memory,
                           bt_error *error);

// Makes sure that the next `count` calls of bti_batch_retire have room.
bt_result bti_batch_reserve_garbage(bti_batch *batch, size_t count, bt_error *error);
void bti_batch_retire(bti_batch *batch, bti_garbage garbage);
// Replaces a device buffer by one of another size, or by none, without keeping its contents.
bt_result bti_batch_replace_buffer(bti_batch *batch, bti_buffer *buffer, VkDeviceSize size, bt_error *error);

// All that was recorded so far is done, and its writes are visible, before anything that follows.
// Our passes each read the one before, so finer barriers would allow no overlap.
void bti_batch_barrier(const bti_batch *batch);

// Gives the time since the last such call, or since the start, the static name `name`. Times of one name add up.
void bti_batch_end_pass(bti_batch *batch, const char *name);
// Once the batch has completed. Returns the number of passes.
uint32_t bti_batch_read_passes(const bti_batch *batch, bt_pass_time passes[BT_MAX_PASSES]);
