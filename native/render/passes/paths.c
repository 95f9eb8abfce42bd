// The path tracer: small stages joined by queues, run over one band of rows after another. shaders/paths/state.glsl
// describes the stages.
#include "render/passes/pass.h"

enum {
    // Every band costs the GPU a few pauses, so they are as large as the memory for their paths allows.
    BAND_BYTES = 80 << 20,
    // Round 0 traces reflections, round 1 shades what the eye sees, and the last only holds an empty queue.
    ROUNDS_BESIDES_BOUNCES = 3,
};

enum {
    PLANES,
    WORDS,
    PIXEL_PLANES,
    STILL_HAZE_RAYS,
    QUEUES,
};

static bool runs(const bti_job *job) {
    return job->frame.quality.path_tracing;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    if (!runs(job))
        return;
    gpu_frame *constants = &job->constants;
    bool still = job->samples;
    const VkDeviceSize pixel_bytes[QUEUES] = {
        [PLANES] = 2 * sizeof(vec4) * PLANE_COUNT,
        [WORDS] = 2 * sizeof(uint32_t) * WORDS_COUNT,
        [PIXEL_PLANES] = sizeof(vec4) * (still ? STILL_PIXEL_PLANES : FRAME_PIXEL_PLANES),
        [STILL_HAZE_RAYS] = still ? 2 * sizeof(vec4) : 0,
    };
    gpu_address *addresses[QUEUES] = {&constants->path_planes, &constants->path_words, &constants->pixel_planes,
                                      still ? &constants->haze_rays : NULL};
    VkDeviceSize total = 0;
    for (int i = 0; i < QUEUES; i++)
        total += pixel_bytes[i];
    uvec2 size = constants->size;
    constants->band_pixels = size.x * bti_band_rows(size.x, size.y, (uint32_t)(BAND_BYTES / total));
    for (int i = 0; i < QUEUES; i++)
        buffers[i] = (bti_pass_buffer){pixel_bytes[i] * constants->band_pixels, addresses[i], BT_WHILE_TRACING};
    buffers[QUEUES] = (bti_pass_buffer){sizeof(gpu_queue) * QUEUE_COUNT * (constants->bounces + ROUNDS_BESIDES_BOUNCES),
                                        &constants->queues, BT_WHILE_TRACING};
}

static bt_result run_on_pixels(bti_job *job, bti_program program, const gpu_push *push, bt_error *error) {
    bti_launch launch = {push->target_size.x, push->target_size.y - push->first_row};
    return bti_job_dispatch(job, program, push, launch, error);
}

static bt_result run_on_queue(bti_job *job, bti_program program, uint32_t queue, gpu_push push, bti_span queues,
                              bt_error *error) {
    VkDeviceSize offset = sizeof(gpu_queue) * (push.round * QUEUE_COUNT + queue);
    uint32_t pixels = push.target_size.x * (push.target_size.y - push.first_row);
    bti_launch launch = {2 * pixels,
                         .queue = {queues.buffer, queues.offset + offset, sizeof(gpu_queue), queues.address + offset}};
    push.queue = queue;
    return bti_job_dispatch(job, program, &push, launch, error);
}

static bt_result trace_round(bti_job *job, gpu_push push, bti_span queues, bt_error *error) {
    bool first = push.round == 1;
    if (first) {
        BT_TRY(run_on_pixels(job, PROGRAM_SHADE_SEEN, &push, error));
        bti_batch_barrier(&job->submission->batch); // A reflection adds the sun's glitter to what that has stored.
    }
    BT_TRY(run_on_queue(job, PROGRAM_SHADE, QUEUE_SHADE, push, queues, error));
    bti_batch_barrier(&job->submission->batch);
    BT_TRY(run_on_queue(job, PROGRAM_BOUNCE, QUEUE_BOUNCE, push, queues, error));
    for (uint32_t queue = QUEUE_SKY; queue <= (first ? QUEUE_HAZE : QUEUE_LOCAL); queue++) {
        BT_TRY(run_on_queue(job, PROGRAM_SHADOW, queue, push, queues, error));
    }
    bti_batch_barrier(&job->submission->batch);
    return BT_OK;
}

static bt_result trace_band(bti_job *job, gpu_push push, bti_span queues, bt_error *error) {
    bti_batch *batch = &job->submission->batch;
    bti_job_zero(job, queues);
    bti_batch_barrier(batch);
    BT_TRY(run_on_pixels(job, PROGRAM_EYE, &push, error));
    bti_batch_barrier(batch);
    BT_TRY(run_on_queue(job, PROGRAM_BOUNCE, QUEUE_BOUNCE, push, queues, error));
    bti_batch_barrier(batch);
    for (push.round = 1; push.round <= job->constants.bounces + 1; push.round++)
        BT_TRY(trace_round(job, push, queues, error));
    if (job->samples)
        return run_on_pixels(job, PROGRAM_ACCUMULATE, &push, error);
    bti_batch_end_pass(batch, "trace");
    BT_TRY(run_on_pixels(job, PROGRAM_TEMPORAL, &push, error));
    bti_batch_end_pass(batch, "temporal");
    return BT_OK;
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    uint32_t width = job->constants.size.x, rows = job->constants.band_pixels / width;
    uint32_t end = job->rows.first + job->rows.count;
    for (uint32_t row = job->rows.first; row < end; row += rows) {
        gpu_push push = {.target_size = {width, BT_MIN(row + rows, end)}, .first_row = row, .index = job->rows.sample};
        BT_TRY(trace_band(job, push, buffers[QUEUES], error));
    }
    bti_batch_barrier(&job->submission->batch);
    return BT_OK;
}

const bti_pass bti_paths_pass = {"trace", runs, declare, record,
                                 PROGRAM_BIT(EYE) | PROGRAM_BIT(SHADE_SEEN) | PROGRAM_BIT(SHADE) | PROGRAM_BIT(SHADOW) |
                                     PROGRAM_BIT(BOUNCE)};
