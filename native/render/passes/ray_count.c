// Counting rays: one pass zeroes the counter, and another copies it to where the host can read it.
#include "render/passes/pass.h"

static bool runs(const bti_job *job) {
    return job->frame.count_rays;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    buffers[0] = (bti_pass_buffer){sizeof(uint32_t), &job->constants.ray_count};
}

static bt_result zero(bti_job *job, const bti_span *buffers, bt_error *error) {
    (void)error;
    bti_job_zero(job, buffers[0]);
    bti_batch_barrier(&job->submission->batch);
    return BT_OK;
}

static bt_result copy(bti_job *job, const bti_span *buffers, bt_error *error) {
    (void)buffers;
    bti_span counter = job->buffers[BT_PASS_zero_rays][0], staged;
    bti_batch *batch = &job->submission->batch;
    BT_TRY(bti_batch_stage(batch, counter.size, 16, &staged, error));
    batch->device->vk.vkCmdCopyBuffer(batch->commands, counter.buffer, staged.buffer, 1,
                                      &(VkBufferCopy){counter.offset, staged.offset, staged.size});
    bti_batch_barrier(batch);
    job->submission->ray_count = staged.mapped;
    return BT_OK;
}

const bti_pass bti_zero_rays_pass = {NULL, runs, declare, zero};
const bti_pass bti_copy_rays_pass = {NULL, runs, NULL, copy};
