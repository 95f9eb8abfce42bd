// The passes of a picture in order, and the planes that each kind of picture needs.
#include <string.h>

#include "render/renderer.h"

enum {
    FILTER_STEPS = 5
};

static VkDeviceSize area(uvec2 size) {
    return (VkDeviceSize)size.x * size.y;
}

static gpu_address address_of(const bt_job *job, bt_plane plane) {
    return job->renderer->planes[plane].address;
}

// This frame's of a pair of planes, or with `age` 1 the last frame's.
static bt_plane turn_of(const bt_job *job, bt_plane first, uint32_t age) {
    return first + (job->samples ? 0 : (job->renderer->history.frame_number + age) % 2);
}

static bool resolves(const bt_job *job) {
    return job->frame.quality.antialias || area(job->constants.size) != area(job->constants.output_size);
}

// Level 0 is a quarter of the picture's size. `offset` gets where the level starts, in bytes.
static uvec2 bloom_level(const bt_job *job, uint32_t level, VkDeviceSize *offset) {
    uvec2 size = {(job->constants.output_size.x + 3) / 4, (job->constants.output_size.y + 3) / 4};
    for (*offset = 0; level; level--) {
        *offset += area(size) * sizeof(vec4);
        size = (uvec2){(size.x + 1) / 2, (size.y + 1) / 2};
    }
    return size;
}

// A plane that is not needed is freed, so a lower preset gives its memory back.
static bt_result size_planes(bt_job *job, bt_error *error) {
    VkDeviceSize traced = area(job->constants.size), shown = area(job->constants.output_size), bloom;
    bloom_level(job, BLOOM_LEVELS, &bloom);
    bool still = job->samples, denoised = job->frame.quality.denoise, remembered = denoised && !still;
    bool guided = still ? denoised : !(job->constants.flags & FRAME_WRITE_DEPTH);
    const VkDeviceSize packed = traced * 4 * sizeof(uint32_t);
    const VkDeviceSize sizes[PLANE_COUNT] = {
        [PLANE_COLOR] = traced * sizeof(vec4),
        [PLANE_DEPTH] = job->wants_depth * shown * sizeof(float),
        [PLANE_GUIDE] = guided * traced * sizeof(uvec2),
        [PLANE_GUIDE_2] = (guided && !still) * traced * sizeof(uvec2),
        [PLANE_SAMPLES] = denoised * packed,
        [PLANE_SIGNAL] = denoised * packed,
        [PLANE_SIGNAL_2] = remembered * packed,
        [PLANE_MOMENTS] = remembered * traced * sizeof(uvec2),
        [PLANE_MOMENTS_2] = remembered * traced * sizeof(uvec2),
        [PLANE_ALBEDO] = denoised * packed,
        [PLANE_EXTRA] = denoised * packed,
        [PLANE_SUMS] = (denoised && still) * traced * SUMS_PER_PIXEL * sizeof(vec4),
        [PLANE_PROGRESS] = (job->constants.noise_limit > 0) * traced * sizeof(vec4),
        [PLANE_MOTION] = (job->renderer->pipelines.meshes && !still) * traced * sizeof(uvec2),
        [PLANE_RESOLVED] = resolves(job) * shown * sizeof(vec4),
        [PLANE_RESOLVED_2] = resolves(job) * shown * sizeof(vec4),
        [PLANE_BLOOM] = job->frame.quality.bloom > 0 ? bloom : 0,
        [PLANE_RGBA] = !job->for_host * shown * sizeof(uint32_t),
        [PLANE_SKY] = SKY_ENTRIES * sizeof(vec4),
        [PLANE_GGX] = GGX_SIDE * GGX_SIDE * sizeof(vec4),
        [PLANE_STATE] = sizeof(gpu_state),
    };
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        BT_TRY(bt_batch_replace_buffer(&job->submission->batch, &job->renderer->planes[plane], sizes[plane], error));

    gpu_frame *constants = &job->constants;
    constants->sky = address_of(job, PLANE_SKY);
    constants->state = address_of(job, PLANE_STATE);
    constants->progress = address_of(job, PLANE_PROGRESS);
    constants->motion = address_of(job, PLANE_MOTION);
    constants->ggx = address_of(job, PLANE_GGX);
    constants->albedo = address_of(job, PLANE_ALBEDO);
    constants->extra = address_of(job, PLANE_EXTRA);
    constants->moments = address_of(job, turn_of(job, PLANE_MOMENTS, 0));
    constants->previous_moments = address_of(job, turn_of(job, PLANE_MOMENTS, 1));
    constants->depth = address_of(job, PLANE_DEPTH);
    constants->bloom = address_of(job, PLANE_BLOOM);
    constants->guide = address_of(job, turn_of(job, PLANE_GUIDE, 0));
    constants->previous_guide = address_of(job, turn_of(job, PLANE_GUIDE, 1));
    return BT_OK;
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

// Over the pixels of `push.target_size`.
static bt_result run(bt_job *job, bt_program program, gpu_push push, bt_error *error) {
    return bt_dispatch(&job->renderer->pipelines, &job->submission->batch, job->submission->set, program, &push,
                       push.target_size.x, push.target_size.y, error);
}

static void end_pass(bt_job *job, const char *name) {
    bt_batch_end_pass(&job->submission->batch, name);
}

// The sun takes a few frames to move far enough to change the table.
static bt_result update_sky(bt_job *job, bt_error *error) {
    bt_history *history = &job->renderer->history;
    const gpu_frame *now = &job->constants, *then = &history->constants;
    float moved = fabsf(now->sun.x - history->sky_sun.x) + fabsf(now->sun.y - history->sky_sun.y) +
                  fabsf(now->sun.w - history->sky_sun.w);
    if (history->has_sky && moved < 5e-4f && !job->frame.reset_history && now->sky_kind == then->sky_kind &&
        now->fog_color.w == then->fog_color.w && now->sky_radiance.x == then->sky_radiance.x &&
        now->sky_radiance.y == then->sky_radiance.y && now->sky_radiance.z == then->sky_radiance.z)
        return BT_OK;
    history->sky_sun = now->sun;
    history->has_sky = !job->samples;
    // Its workgroups are one row of 64.
    BT_TRY(run(job, PROGRAM_SKY, (gpu_push){.target_size = {(SKY_ENTRIES + 63) / 64 * GROUP_SIDE, 1}}, error));
    end_pass(job, "sky");
    return BT_OK;
}

// So that the rows that a cancelled still never reached are black.
static void clear_means(bt_job *job) {
    const bt_plane planes[] = {PLANE_COLOR, PLANE_SUMS, PLANE_GUIDE, PLANE_PROGRESS};
    bt_batch *batch = &job->submission->batch;
    for (size_t i = 0; i < BT_COUNT(planes); i++)
        if (job->renderer->planes[planes[i]].size)
            batch->device->vk.vkCmdFillBuffer(batch->commands, job->renderer->planes[planes[i]].handle, 0,
                                              VK_WHOLE_SIZE, 0);
    bt_batch_barrier(batch);
}

bt_result bt_passes_begin(bt_job *job, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    if (job->samples || job->frame.view != BT_VIEW_COLOR)
        renderer->history.has_sky = false;
    bt_job_fill_constants(job);
    BT_TRY(size_planes(job, error));
    BT_TRY(bt_passes_bind(job, error));
    if (job->samples)
        clear_means(job);
    if (job->frame.count_rays) {
        renderer->device->vk.vkCmdFillBuffer(job->submission->batch.commands, renderer->planes[PLANE_STATE].handle,
                                             offsetof(gpu_state, rays), sizeof(uint32_t), 0);
        bt_batch_barrier(&job->submission->batch);
    }
    if (job->frame.quality.path_tracing && !renderer->history.has_ggx) {
        BT_TRY(run(job, PROGRAM_GGX, (gpu_push){.target_size = {GGX_SIDE, GGX_SIDE}}, error));
        renderer->history.has_ggx = true;
    }
    return job->frame.view == BT_VIEW_COLOR ? update_sky(job, error) : BT_OK;
}

bt_result bt_passes_trace(bt_job *job, uint32_t sample, uint32_t first_row, uint32_t rows, bt_error *error) {
    const bt_quality *quality = &job->frame.quality;
    gpu_push push = {.target = address_of(job, !quality->denoise ? PLANE_COLOR
                                               : job->samples    ? PLANE_SUMS
                                                                 : PLANE_SAMPLES),
                     .target_size = {job->constants.size.x, first_row + rows},
                     .first_row = first_row,
                     .index = sample};
    bt_program program = job->frame.view == BT_VIEW_COST    ? PROGRAM_COST
                         : job->frame.view != BT_VIEW_COLOR ? PROGRAM_VIEW
                         : quality->path_tracing            ? PROGRAM_PATH
                                                            : PROGRAM_DIRECT;
    BT_TRY(bt_dispatch(&job->renderer->pipelines, &job->submission->batch, job->submission->set, program, &push,
                       job->constants.size.x, rows, error));
    end_pass(job, "trace");
    return BT_OK;
}

bt_result bt_passes_check_noise(bt_job *job, bt_error *error) {
    uvec2 size = job->constants.size,
          tiles = {(size.x + TILE_WIDTH - 1) / TILE_WIDTH, (size.y + TILE_HEIGHT - 1) / TILE_HEIGHT};
    if (job->frame.exposure == 0)
        BT_TRY(run(job, PROGRAM_EXPOSURE,
                   (gpu_push){job->constants.progress, .source_size = size, .target_size = {1, 1}}, error));
    return run(job, PROGRAM_CONVERGE, (gpu_push){.target_size = tiles}, error);
}

static bt_result denoise(bt_job *job, bt_error *error) {
    gpu_push push = {.source = address_of(job, job->samples ? PLANE_SUMS : PLANE_SAMPLES),
                     .target = address_of(job, turn_of(job, PLANE_SIGNAL, 0)),
                     .other = address_of(job, turn_of(job, PLANE_SIGNAL, 1)),
                     .target_size = job->constants.size,
                     .index = job->samples_done};
    BT_TRY(run(job, job->samples ? PROGRAM_GATHER : PROGRAM_TEMPORAL, push, error));
    end_pass(job, "temporal");
    for (uint32_t step = 0; step < FILTER_STEPS; step++) {
        push.source = push.target;
        push.target = step % 2 ? push.other : address_of(job, PLANE_SAMPLES);
        push.index = 1u << step;
        BT_TRY(run(job, PROGRAM_FILTER, push, error));
    }
    end_pass(job, "filter");
    push.source = push.target;
    push.target = address_of(job, PLANE_COLOR);
    BT_TRY(run(job, PROGRAM_COMPOSE, push, error));
    end_pass(job, "compose");
    return BT_OK;
}

static bt_result add_bloom(bt_job *job, bt_error *error) {
    gpu_push push = {.target = address_of(job, job->picture), .target_size = job->constants.output_size};
    for (uint32_t step = 0; step < 2 * BLOOM_LEVELS - 1; step++) {
        VkDeviceSize offset;
        push = (gpu_push){.source = push.target, .source_size = push.target_size, .index = step >= BLOOM_LEVELS};
        push.target_size = bloom_level(job, push.index ? 2 * BLOOM_LEVELS - 2 - step : step, &offset);
        push.target = address_of(job, PLANE_BLOOM) + offset;
        BT_TRY(run(job, PROGRAM_BLOOM, push, error));
    }
    end_pass(job, "bloom");
    return BT_OK;
}

static bt_result copy_ray_count(bt_job *job, bt_error *error) {
    bt_span staged;
    bt_batch *batch = &job->submission->batch;
    BT_TRY(bt_batch_stage(batch, sizeof(gpu_state), 16, &staged, error));
    batch->device->vk.vkCmdCopyBuffer(batch->commands, job->renderer->planes[PLANE_STATE].handle, staged.buffer, 1,
                                      &(VkBufferCopy){0, staged.offset, staged.size});
    bt_batch_barrier(batch);
    job->submission->state_copy = staged.mapped;
    return BT_OK;
}

bt_result bt_passes_finish(bt_job *job, bt_error *error) {
    const gpu_frame *constants = &job->constants;
    job->picture = PLANE_COLOR;
    if (job->wants_depth && !(constants->flags & FRAME_WRITE_DEPTH)) {
        BT_TRY(run(job, PROGRAM_DEPTH, (gpu_push){.target_size = constants->output_size}, error));
        end_pass(job, "depth");
    }
    if (job->frame.quality.denoise)
        BT_TRY(denoise(job, error));
    if (resolves(job)) {
        job->picture = turn_of(job, PLANE_RESOLVED, 0);
        gpu_push push = {address_of(job, PLANE_COLOR), address_of(job, job->picture),
                         address_of(job, turn_of(job, PLANE_RESOLVED, 1)), .target_size = constants->output_size};
        BT_TRY(run(job, PROGRAM_ANTIALIAS, push, error));
        end_pass(job, "antialias");
    }
    if (job->frame.view == BT_VIEW_COLOR && job->frame.exposure == 0) {
        gpu_push push = {address_of(job, job->picture), .source_size = constants->output_size, .target_size = {1, 1}};
        BT_TRY(run(job, PROGRAM_EXPOSURE, push, error));
        end_pass(job, "exposure");
    }
    if (job->frame.quality.bloom > 0)
        BT_TRY(add_bloom(job, error));
    return job->frame.count_rays ? copy_ray_count(job, error) : BT_OK;
}

bt_result bt_passes_display(bt_job *job, const bt_target *target, bt_error *error) {
    VkDeviceSize offset;
    gpu_push push = {address_of(job, job->picture), address_of(job, PLANE_RGBA),
                     .source_size = bloom_level(job, 0, &offset), .target_size = job->constants.output_size};
    if (target)
        BT_TRY(bt_draw(&job->renderer->pipelines, &job->submission->batch, job->submission->set, push, target, error));
    else
        BT_TRY(run(job, PROGRAM_DISPLAY, push, error));
    end_pass(job, "display");

    bt_history *history = &job->renderer->history;
    history->valid = !job->samples;
    history->frame_number++;
    history->view = job->view;
    history->frame = job->frame;
    history->constants = job->constants;
    return BT_OK;
}
