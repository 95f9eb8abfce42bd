// Runs the passes of a picture in order, and gives them their buffers.
#include <string.h>

#include "render/passes/pass.h"

enum {
    BUFFER_ALIGNMENT = 256
};

static const bt_pass *const passes[BT_PASS_COUNT] = {
#define X(name) &bt_##name##_pass,
    BT_PASSES(X)
#undef X
};

typedef struct buffer_plan {
    bt_pass_buffer buffers[BT_PASS_COUNT][BT_MAX_PASS_BUFFERS];
    VkDeviceSize offsets[BT_PASS_COUNT][BT_MAX_PASS_BUFFERS]; // In the scratch buffer.
    VkDeviceSize scratch_bytes;
} buffer_plan;

static void plan_buffers(bt_job *job, buffer_plan *plan) {
    VkDeviceSize ends[BT_AFTER_TRACING + 1] = {0};
    memset(plan, 0, sizeof *plan);
    for (int pass = 0; pass < BT_PASS_COUNT; pass++) {
        if (passes[pass]->declare)
            passes[pass]->declare(job, plan->buffers[pass]);
        for (int i = 0; i < BT_MAX_PASS_BUFFERS; i++) {
            const bt_pass_buffer *buffer = &plan->buffers[pass][i];
            plan->offsets[pass][i] = ends[buffer->lifetime];
            ends[buffer->lifetime] += bt_align(buffer->bytes, BUFFER_ALIGNMENT);
        }
    }
    plan->scratch_bytes = BT_MAX(ends[BT_WHILE_TRACING], ends[BT_AFTER_TRACING]);
}

static bt_result allocate_buffers(bt_job *job, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    bt_batch *batch = &job->submission->batch;
    buffer_plan plan;
    plan_buffers(job, &plan);
    BT_TRY(bt_batch_replace_buffer(batch, &renderer->scratch, plan.scratch_bytes, error));
    for (int pass = 0; pass < BT_PASS_COUNT; pass++) {
        for (int i = 0; i < BT_MAX_PASS_BUFFERS; i++) {
            const bt_pass_buffer *wanted = &plan.buffers[pass][i];
            bool kept = wanted->lifetime == BT_KEPT;
            BT_TRY(bt_batch_replace_buffer(batch, &renderer->kept[pass][i], kept ? wanted->bytes : 0, error));
            const bt_buffer *buffer = kept ? &renderer->kept[pass][i] : &renderer->scratch;
            VkDeviceSize offset = kept ? 0 : plan.offsets[pass][i];
            bt_span *span = &job->buffers[pass][i];
            *span = wanted->bytes ? (bt_span){buffer->handle, offset, wanted->bytes, buffer->address + offset}
                                  : (bt_span){0};
            if (wanted->address)
                *wanted->address = span->address;
            if (wanted->starts_zeroed && wanted->bytes && job->samples)
                bt_job_zero(job, *span);
        }
    }
    bt_batch_barrier(batch);
    return BT_OK;
}

void bt_passes_free(bt_renderer *renderer) {
    for (int pass = 0; pass < BT_PASS_COUNT; pass++)
        for (int i = 0; i < BT_MAX_PASS_BUFFERS; i++)
            bt_buffer_destroy(renderer->device, &renderer->kept[pass][i]);
    bt_buffer_destroy(renderer->device, &renderer->scratch);
}

bt_result bt_passes_bind(bt_job *job, bt_error *error) {
    bt_device *device = job->renderer->device;
    bt_span staged;
    BT_TRY(bt_batch_stage(&job->submission->batch, sizeof(gpu_frame),
                          BT_MAX(device->limits.minUniformBufferOffsetAlignment, 16), &staged, error));
    memcpy(staged.mapped, &job->constants, sizeof(gpu_frame));
    VkWriteDescriptorSetAccelerationStructureKHR tlas = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, .accelerationStructureCount = 1,
        .pAccelerationStructures = &job->renderer->gpu_world->tlas.handle};
    VkWriteDescriptorSet writes[] = {
        {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = job->submission->set, .descriptorCount = 1,
         .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
         .pBufferInfo = &(VkDescriptorBufferInfo){staged.buffer, staged.offset, staged.size}},
        {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, &tlas, .dstSet = job->submission->set, .dstBinding = 1,
         .descriptorCount = 1, .descriptorType = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR}};
    device->vk.vkUpdateDescriptorSets(device->handle, bt_device_has_rt(device) ? 2 : 1, writes, 0, NULL);
    return BT_OK;
}

bt_result bt_job_run(bt_job *job, bt_program program, gpu_push push, bt_error *error) {
    return bt_dispatch(&job->renderer->pipelines, &job->submission->batch, job->submission->set, program, &push,
                       push.target_size.x, push.target_size.y - push.first_row, error);
}

void bt_job_zero(bt_job *job, bt_span span) {
    const bt_batch *batch = &job->submission->batch;
    batch->device->vk.vkCmdFillBuffer(batch->commands, span.buffer, span.offset, span.size, 0);
}

// From `first` up to, but not including, `end`.
static bt_result record_passes(bt_job *job, int first, int end, bt_error *error) {
    for (int index = first; index < end; index++) {
        const bt_pass *pass = passes[index];
        if (pass->runs && !pass->runs(job))
            continue;
        BT_TRY(pass->record(job, job->buffers[index], error));
        if (pass->timer)
            bt_batch_end_pass(&job->submission->batch, pass->timer);
    }
    return BT_OK;
}

bt_result bt_passes_begin(bt_job *job, bt_error *error) {
    bt_job_fill_constants(job);
    BT_TRY(allocate_buffers(job, error));
    BT_TRY(bt_passes_bind(job, error));
    job->color = job->buffers[BT_PASS_trace][0];
    return record_passes(job, 0, BT_PASS_trace, error);
}

bt_result bt_passes_trace(bt_job *job, uint32_t sample, uint32_t first_row, uint32_t rows, bt_error *error) {
    job->rows = (bt_rows){sample, first_row, rows};
    return record_passes(job, BT_PASS_trace, BT_PASS_converge, error);
}

bt_result bt_passes_check_noise(bt_job *job, bt_error *error) {
    return record_passes(job, BT_PASS_converge, BT_PASS_converge + 1, error);
}

bt_result bt_passes_finish(bt_job *job, bt_error *error) {
    job->picture = job->color;
    return record_passes(job, BT_PASS_converge + 1, BT_PASS_display, error);
}

bt_result bt_passes_display(bt_job *job, const bt_target *target, bt_error *error) {
    job->target = target;
    BT_TRY(record_passes(job, BT_PASS_display, BT_PASS_COUNT, error));
    bt_history *history = &job->renderer->history;
    history->valid = !job->samples;
    history->frame_number++;
    history->view = job->view;
    history->frame = job->frame;
    history->constants = job->constants;
    return BT_OK;
}
