// Counting rays: one pass zeroes the counter, and another copies it to where the host can read it.
#include "render/passes/pass.h"

static bool runs(const bt_job *job) {
    return job->frame.count_rays;
}

static void declare(bt_job *job, bt_pass_buffer *buffers) {
    buffers[0] = (bt_pass_buffer){sizeof(uint32_t), &job->constants.ray_count};
}

static bt_result zero(bt_job *job, const bt_span *buffers, bt_error *error) {
    (void)error;
    bt_job_zero(job, buffers[0]);
    bt_batch_barrier(&job->submission->batch);
    return BT_OK;
}

static bt_result copy(bt_job *job, const bt_span *buffers, bt_error *error) {
    (void)buffers;
    bt_span counter = job->buffers[BT_PASS_zero_rays][0], staged;
    bt_batch *batch = &job->submission->batch;
    BT_TRY(bt_batch_stage(batch, counter.size, 16, &staged, error));
    batch->device->vk.vkCmdCopyBuffer(batch->commands, counter.buffer, staged.buffer, 1,
                                      &(VkBufferCopy){counter.offset, staged.offset, staged.size});
    bt_batch_barrier(batch);
    job->submission->ray_count = staged.mapped;
    return BT_OK;
}

const bt_pass bt_zero_rays_pass = {NULL, runs, declare, zero};
const bt_pass bt_copy_rays_pass = {NULL, runs, NULL, copy};
