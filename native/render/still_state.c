// What a still has traced so far, on its way to and from the host.
#include <string.h>

#include "render/passes/pass.h"

enum {
    STATE_VERSION = 1,
    PIECE_BYTES = 16 << 20, // At a time, so that no second copy of it all is needed.
};

_Static_assert(LAYER_NOISY == BT_LAYER_NOISY && LAYER_ALBEDO == BT_LAYER_ALBEDO, "one numbering");

typedef struct state_header {
    uint32_t version, width, height, buffers;
    uint64_t bytes;
    uint32_t samples_done, next_row;
} state_header;

typedef struct state_plan {
    state_header header;
    bti_span spans[BT_PASS_COUNT * BT_MAX_PASS_BUFFERS];
} state_plan;

static void plan_state(const bti_job *job, state_plan *out) {
    out->header = (state_header){
        STATE_VERSION,     job->constants.size.x, job->constants.size.y, bti_passes_list_state(job, out->spans), 0,
        job->samples_done, job->next_row};
    for (uint32_t i = 0; i < out->header.buffers; i++)
        out->header.bytes += out->spans[i].size;
}

static bti_span piece_of(bti_span span, VkDeviceSize start) {
    return (bti_span){span.buffer, span.offset + start, BT_MIN(span.size - start, PIECE_BYTES)};
}

static bool hand_over(bt_still_transfer *transfer, void *user, void *bytes, size_t size, bt_error *host_error) {
    bt_result result = transfer(user, bytes, size, host_error);
    host_error->code = result;
    return result == BT_OK;
}

static bt_result download(bti_job *job, bti_span span, bt_still_transfer *write, void *user, bt_error *host_error,
                          bt_error *error) {
    for (VkDeviceSize start = 0; start < span.size && !host_error->code; start += PIECE_BYTES) {
        bti_span piece = piece_of(span, start);
        void *memory;
        BT_TRY(bti_offscreen_begin(job->renderer, &job->submission, error));
        BT_TRY(bti_offscreen_read(job, piece, &memory, error));
        BT_TRY(bti_offscreen_submit(job->renderer, error));
        hand_over(write, user, memory, piece.size, host_error);
        bti_submission_retire(job->renderer, job->submission, false);
    }
    return BT_OK;
}

static bt_result upload(bti_job *job, bti_span span, bt_still_transfer *read, void *user, bt_error *host_error,
                        bt_error *error) {
    for (VkDeviceSize start = 0; start < span.size && !host_error->code; start += PIECE_BYTES) {
        bti_span piece = piece_of(span, start);
        void *memory;
        BT_TRY(bti_offscreen_begin(job->renderer, &job->submission, error));
        BT_TRY(bti_batch_upload(&job->submission->batch, piece.buffer, piece.offset, piece.size, &memory, error));
        hand_over(read, user, memory, piece.size, host_error);
        bti_batch_barrier(&job->submission->batch);
        BT_TRY(bti_offscreen_finish(job->renderer, job->submission, error));
    }
    return BT_OK;
}

bt_result bti_state_save(bti_job *job, bt_still_transfer *write, void *user, bt_error *host_error, bt_error *error) {
    state_plan plan;
    plan_state(job, &plan);
    hand_over(write, user, &plan.header, sizeof plan.header, host_error);
    for (uint32_t i = 0; i < plan.header.buffers; i++)
        BT_TRY(download(job, plan.spans[i], write, user, host_error, error));
    return BT_OK;
}

bt_result bti_state_restore(bti_job *job, bt_still_transfer *read, void *user, bt_error *host_error, bt_error *error) {
    state_plan plan;
    state_header saved;
    plan_state(job, &plan);
    if (!hand_over(read, user, &saved, sizeof saved, host_error))
        return BT_OK;
    if (memcmp(&saved, &plan.header, offsetof(state_header, samples_done)) != 0 || saved.next_row >= saved.height ||
        saved.next_row % GROUP_SIDE || saved.samples_done > BT_MAX_SAMPLES) {
        bti_error_set(host_error, BT_ERROR_FORMAT,
                      "the still was saved with another size or quality, or by another version");
        return BT_OK;
    }
    for (uint32_t i = 0; i < plan.header.buffers; i++)
        BT_TRY(upload(job, plan.spans[i], read, user, host_error, error));
    job->samples_done = saved.samples_done;
    job->next_row = saved.next_row;
    job->samples = BT_MAX(job->samples, saved.samples_done + (saved.next_row > 0));
    return BT_OK;
}

static bt_result drop_fourth_channel(void *user, void *bytes, size_t size, bt_error *error) {
    (void)error;
    float **out = user;
    for (size_t i = 0; i < size / sizeof(vec4); i++, *out += 3)
        memcpy(*out, (const vec4 *)bytes + i, 3 * sizeof(float));
    return BT_OK;
}

// A denoised still does not use its picture's buffer until it is finished.
bt_result bti_state_read_layer(bti_job *job, bt_still_layer layer, float *out, bt_error *error) {
    gpu_push push = {.target = job->color.address, .target_size = job->constants.size, .index = layer};
    BT_TRY(bti_offscreen_begin(job->renderer, &job->submission, error));
    BT_TRY(bti_passes_bind(job, error));
    BT_TRY(bti_job_run(job, PROGRAM_LAYER, push, error));
    BT_TRY(bti_offscreen_finish(job->renderer, job->submission, error));
    return download(job, job->color, drop_fourth_channel, &out, &(bt_error){0}, error);
}
