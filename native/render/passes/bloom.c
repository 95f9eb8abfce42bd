// Bloom: a pyramid of ever smaller copies of the picture, blended back up.
#include "render/passes/pass.h"

enum {
    LEVELS = 5
};

uvec2 bti_bloom_size(const bti_job *job) {
    uvec2 size = bti_metered_picture(job, 0).source_size;
    uint32_t shrink = job->overview ? 2 : 4;
    return (uvec2){(size.x + shrink - 1) / shrink, (size.y + shrink - 1) / shrink};
}

// `offset` gets where the level starts, in bytes.
static uvec2 find_level(const bti_job *job, uint32_t level, VkDeviceSize *offset) {
    uvec2 size = bti_bloom_size(job);
    for (*offset = 0; level; level--) {
        *offset += bti_area(size) * sizeof(vec4);
        size = (uvec2){(size.x + 1) / 2, (size.y + 1) / 2};
    }
    return size;
}

static bool runs(const bti_job *job) {
    return job->frame.quality.bloom > 0;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    VkDeviceSize bytes;
    find_level(job, LEVELS, &bytes);
    buffers[0] = (bti_pass_buffer){runs(job) * bytes, &job->constants.bloom, BT_AFTER_TRACING};
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    gpu_push first = bti_metered_picture(job, job->picture.address);
    gpu_push push = {.target = first.source, .target_size = first.source_size};
    for (uint32_t step = 0; step < 2 * LEVELS - 1; step++) {
        VkDeviceSize offset;
        bool up = step >= LEVELS;
        push = (gpu_push){.source = push.target, .source_size = push.target_size, .index = up, .round = step};
        push.target_size = find_level(job, up ? 2 * LEVELS - 2 - step : step, &offset);
        push.target = buffers[0].address + offset;
        BT_TRY(bti_job_run(job, PROGRAM_BLOOM, push, error));
    }
    return BT_OK;
}

const bti_pass bti_bloom_pass = {"bloom", runs, declare, record, PROGRAM_BIT(BLOOM)};
