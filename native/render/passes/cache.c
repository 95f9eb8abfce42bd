// The radiance cache of real-time frames: its memory, and forgetting. The path tracer reads and fills it, as
// shaders/paths/cache.glsl describes.
#include "render/passes/pass.h"

#define FIXED_POINT_ONE 131072.0f
#define CAMERA_JUMP 64 // Blocks. Far enough away, another place has the same tags.

enum {
    LEAST_SETS = 1 << 10,
    MOST_SETS = 1 << 19,
    PIXELS_PER_SET = 4,
    AGEING_FRAMES = 4, // It takes this many to age every entry once.
};

enum {
    TAGS,
    SUMS,
};

// The fixed point has no room for what lamps may give.
static bool runs(const bti_job *job) {
    return !job->samples && job->frame.quality.denoise && job->frame.quality.bounces && !job->frame.light_count;
}

static void declare(bti_job *job, bti_pass_buffer *buffers) {
    gpu_frame *constants = &job->constants;
    uint32_t sets = runs(job) ? LEAST_SETS : 0;
    while (sets && sets < MOST_SETS && sets < bti_area(constants->size) / PIXELS_PER_SET)
        sets *= 2;
    gpu_vec3 sky = constants->env.sky_radiance, horizon = constants->env.horizon_radiance;
    float brightest = fmaxf(sky.x + sky.y + sky.z, horizon.x + horizon.y + horizon.z) / 3;
    constants->cache_sets = sets;
    constants->cache_scale = FIXED_POINT_ONE / exp2f(ceilf(log2f(fmaxf(brightest, 1))));
    buffers[TAGS] = (bti_pass_buffer){sizeof(uint32_t) * CACHE_WAYS * sets, &constants->cache_tags};
    buffers[SUMS] = (bti_pass_buffer){sizeof(vec4) * CACHE_WAYS * sets, &constants->cache_sums};
}

static bool still_holds(const gpu_frame *now, const gpu_frame *then) {
    return now->flags & FRAME_LIGHT_HISTORY && now->cache_sets == then->cache_sets &&
           now->cache_scale == then->cache_scale && now->bounces == then->bounces &&
           bti_vec3_change(now->env.ambient, then->env.ambient) == 0 &&
           bti_vec3_change(now->camera.eye, now->previous.eye) < CAMERA_JUMP;
}

static bt_result record(bti_job *job, const bti_span *buffers, bt_error *error) {
    const bti_history *history = &job->renderer->history;
    if (still_holds(&job->constants, &history->constants)) {
        uint32_t parts = job->constants.change_count ? 1 : AGEING_FRAMES;
        uint32_t entries = job->constants.cache_sets * CACHE_WAYS / parts;
        gpu_push push = {.first_row = history->frame_number % parts * entries, .index = parts};
        BT_TRY(bti_job_dispatch(job, PROGRAM_CACHE_AGE, &push, (bti_launch){entries / GROUP_SIDE, 1}, error));
    } else {
        bti_job_zero(job, buffers[TAGS]);
        bti_job_zero(job, buffers[SUMS]);
    }
    bti_batch_barrier(&job->submission->batch);
    return BT_OK;
}

const bti_pass bti_cache_pass = {"cache", runs, declare, record};
