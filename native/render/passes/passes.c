// Runs the passes of a picture in order, and gives them their buffers.
#include <string.h>

#include "render/passes/pass.h"

enum {
    BUFFER_ALIGNMENT = 256,
    // A larger one stands alone, so that sharing cannot pass the device's limit for one buffer.
    MOST_SHARED_BYTES = 128 << 20,
    // In one dispatch, so that none can meet a driver's watchdog.
    MOST_TRACED_PIXELS = 1 << 19,
};

static const bti_pass *const passes[BT_PASS_COUNT] = {
#define X(name) &bti_##name##_pass,
    BT_PASSES(X)
#undef X
};

typedef struct buffer_plan {
    bti_pass_buffer buffers[BT_PASS_COUNT][BT_MAX_PASS_BUFFERS];
    VkDeviceSize offsets[BT_PASS_COUNT][BT_MAX_PASS_BUFFERS]; // In the scratch buffer.
    VkDeviceSize scratch_bytes, kept_bytes;
} buffer_plan;

static void plan_buffers(bti_job *job, buffer_plan *plan) {
    VkDeviceSize ends[BT_AFTER_TRACING + 1] = {0};
    memset(plan, 0, sizeof *plan);
    for (int pass = 0; pass < BT_PASS_COUNT; pass++) {
        if (passes[pass]->declare)
            passes[pass]->declare(job, plan->buffers[pass]);
        for (int i = 0; i < BT_MAX_PASS_BUFFERS; i++) {
            bti_pass_buffer *buffer = &plan->buffers[pass][i];
            if (buffer->bytes > MOST_SHARED_BYTES)
                buffer->lifetime = BT_KEPT;
            plan->offsets[pass][i] = ends[buffer->lifetime];
            ends[buffer->lifetime] += bti_align(buffer->bytes, BUFFER_ALIGNMENT);
        }
    }
    plan->scratch_bytes = BT_MAX(ends[BT_WHILE_TRACING], ends[BT_AFTER_TRACING]);
    plan->kept_bytes = ends[BT_KEPT];
}

uint64_t bti_passes_wanted_bytes(const bti_job *job) {
    bti_job trial = *job;
    buffer_plan plan;
    bti_job_fill_constants(&trial);
    plan_buffers(&trial, &plan);
    return plan.kept_bytes + plan.scratch_bytes;
}

uint64_t bti_pass_held_bytes(const bt_renderer *renderer, int pass) {
    uint64_t bytes = 0;
    for (int i = 0; i < BT_MAX_PASS_BUFFERS; i++)
        bytes += renderer->kept[pass][i].size;
    return bytes;
}

uint64_t bti_passes_held_bytes(const bt_renderer *renderer) {
    uint64_t bytes = renderer->scratch.size;
    for (int pass = 0; pass < BT_PASS_COUNT; pass++)
        bytes += bti_pass_held_bytes(renderer, pass);
    return bytes;
}

uint32_t bti_passes_list_state(const bti_job *job, bti_span out[BT_PASS_COUNT * BT_MAX_PASS_BUFFERS]) {
    bti_job trial = *job;
    buffer_plan plan;
    plan_buffers(&trial, &plan);
    uint32_t count = 0;
    for (int pass = 0; pass < BT_PASS_COUNT; pass++) {
        for (int i = 0; i < BT_MAX_PASS_BUFFERS; i++) {
            const bti_span *span = &job->buffers[pass][i];
            // The denoiser makes the picture from its sums.
            bool derived = job->frame.quality.denoise && span->address == job->color.address;
            if (plan.buffers[pass][i].starts_zeroed && span->size && !derived)
                out[count++] = *span;
        }
    }
    return count;
}

static bt_result allocate_buffers(bti_job *job, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    bti_batch *batch = &job->submission->batch;
    buffer_plan plan;
    plan_buffers(job, &plan);
    BT_TRY(bti_batch_replace_buffer(batch, &renderer->scratch, plan.scratch_bytes, error));
    for (int pass = 0; pass < BT_PASS_COUNT; pass++) {
        for (int i = 0; i < BT_MAX_PASS_BUFFERS; i++) {
            const bti_pass_buffer *wanted = &plan.buffers[pass][i];
            bool kept = wanted->lifetime == BT_KEPT;
            BT_TRY(bti_batch_replace_buffer(batch, &renderer->kept[pass][i], kept ? wanted->bytes : 0, error));
            const bti_buffer *buffer = kept ? &renderer->kept[pass][i] : &renderer->scratch;
            VkDeviceSize offset = kept ? 0 : plan.offsets[pass][i];
            bti_span *span = &job->buffers[pass][i];
            *span = wanted->bytes ? (bti_span){buffer->handle, offset, wanted->bytes, buffer->address + offset}
                                  : (bti_span){0};
            if (wanted->address)
                *wanted->address = span->address;
            if (wanted->starts_zeroed && wanted->bytes && job->samples)
                bti_job_zero(job, *span);
        }
    }
    bti_batch_barrier(batch);
    return BT_OK;
}

void bti_passes_free(bt_renderer *renderer) {
    for (int pass = 0; pass < BT_PASS_COUNT; pass++)
        for (int i = 0; i < BT_MAX_PASS_BUFFERS; i++)
            bti_buffer_destroy(renderer->device, &renderer->kept[pass][i]);
    bti_buffer_destroy(renderer->device, &renderer->scratch);
}

bt_result bti_passes_bind(bti_job *job, bt_error *error) {
    bt_device *device = job->renderer->device;
    bti_span staged;
    BT_TRY(bti_batch_stage(&job->submission->batch, sizeof(gpu_frame),
                           BT_MAX(device->limits.minUniformBufferOffsetAlignment, 16), &staged, error));
    memcpy(staged.mapped, &job->constants, sizeof(gpu_frame));
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = job->submission->set,
                                  .descriptorCount = 1, .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                  .pBufferInfo = &(VkDescriptorBufferInfo){staged.buffer, staged.offset, staged.size}};
    device->vk.vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
    return BT_OK;
}

bt_result bti_job_dispatch(bti_job *job, bti_program program, const gpu_push *push, bti_launch launch,
                           bt_error *error) {
    bti_submission *submission = job->submission;
    return bti_dispatch(&job->renderer->pipelines, &submission->batch, submission->set, program, push, launch, error);
}

uint32_t bti_band_rows(uint32_t width, uint32_t rows, uint32_t most_pixels) {
    uint32_t most_rows = BT_MAX(most_pixels / width / GROUP_SIDE, 1) * GROUP_SIDE;
    uint32_t bands = (rows + most_rows - 1) / most_rows;
    return (uint32_t)bti_align((rows + bands - 1) / bands, GROUP_SIDE);
}

bt_result bti_job_run(bti_job *job, bti_program program, gpu_push push, bt_error *error) {
    uint32_t width = push.target_size.x, end = push.target_size.y;
    uint32_t rows = end - push.first_row;
    if (program <= LAST_TRACING_PROGRAM)
        rows = bti_band_rows(width, rows, MOST_TRACED_PIXELS);
    for (; push.first_row < end; push.first_row += rows)
        BT_TRY(bti_job_dispatch(job, program, &push, (bti_launch){width, BT_MIN(rows, end - push.first_row)}, error));
    bti_batch_barrier(&job->submission->batch);
    return BT_OK;
}

void bti_job_zero(bti_job *job, bti_span span) {
    const bti_batch *batch = &job->submission->batch;
    batch->device->vk.vkCmdFillBuffer(batch->commands, span.buffer, span.offset, span.size, 0);
}

// From `first` up to, but not including, `end`.
static bt_result record_passes(bti_job *job, int first, int end, bt_error *error) {
    for (int index = first; index < end; index++) {
        const bti_pass *pass = passes[index];
        if (pass->runs && !pass->runs(job))
            continue;
        BT_TRY(pass->record(job, job->buffers[index], error));
        if (pass->timer)
            bti_batch_end_pass(&job->submission->batch, pass->timer);
    }
    return BT_OK;
}

static bt_result compile_programs(const bti_job *job, bt_error *error) {
    bti_program_set programs = 0;
    for (int index = 0; index < BT_PASS_COUNT; index++)
        if (passes[index]->programs && (!passes[index]->runs || passes[index]->runs(job)))
            programs |= passes[index]->programs;
    return bti_programs_compile(&job->renderer->pipelines, programs, error);
}

bt_result bti_passes_begin(bti_job *job, bt_error *error) {
    bti_job_fill_constants(job);
    BT_TRY(compile_programs(job, error));
    BT_TRY(allocate_buffers(job, error));
    BT_TRY(bti_passes_bind(job, error));
    job->renderer->history.light_grid.filled &= job->constants.light_grid != 0;
    job->color = job->buffers[BT_PASS_trace][0];
    BT_TRY(bti_upload_overview(job, error));
    return record_passes(job, 0, BT_PASS_trace, error);
}

bt_result bti_passes_trace(bti_job *job, uint32_t sample, uint32_t first_row, uint32_t rows, bt_error *error) {
    job->rows = (bti_rows){sample, first_row, rows};
    return record_passes(job, BT_PASS_trace, BT_PASS_converge, error);
}

bt_result bti_passes_check_noise(bti_job *job, bt_error *error) {
    return record_passes(job, BT_PASS_converge, BT_PASS_converge + 1, error);
}

bt_result bti_passes_finish(bti_job *job, bt_error *error) {
    job->picture = job->color;
    return record_passes(job, BT_PASS_converge + 1, BT_PASS_display, error);
}

bt_result bti_passes_display(bti_job *job, const bt_target *target, bt_error *error) {
    job->target = target;
    BT_TRY(record_passes(job, BT_PASS_display, BT_PASS_COUNT, error));
    bti_history *history = &job->renderer->history;
    history->valid = !job->samples;
    history->frame_number++;
    history->view = job->view;
    history->frame = job->frame;
    history->constants = job->constants;
    return BT_OK;
}
