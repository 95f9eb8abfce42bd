// A renderer's life, its submissions, and frames recorded for a host.
#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "base/system.h"

enum {
    MAX_SUBMISSIONS = 64,
    // The plan of a picture's buffers rounds each one up, so it is always a little more than what they hold.
    LEAST_SCREEN_GROWTH = 1 << 20,
};

static bt_result check_params(const bt_device *device, const bt_renderer_params *params, bt_error *error) {
    if ((unsigned)params->layout > BT_LAYOUT_TRIANGLES)
        return bti_fail(error, BT_ERROR_ARGUMENT, "there is no layout %d", (int)params->layout);
    if (params->layout != BT_LAYOUT_BRICKS && !bti_device_has_rt(device))
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "layouts other than bricks need the rt backend");
    if (params->meshes && params->layout != BT_LAYOUT_BRICKS)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "meshes need the bricks layout");
    if (params->far_terrain && params->layout > BT_LAYOUT_FALLBACK)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "far terrain needs the bricks or the fallback layout");
    if (params->depth_format && !params->color_format)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a depth format needs a colour format");
    return BT_OK;
}

bt_result bt_renderer_create(bt_device *device, const bt_renderer_params *params, bt_renderer **out, bt_error *error) {
    if (!device || !out)
        return bti_fail(error, BT_ERROR_ARGUMENT, "creating a renderer needs a device and an output");
    const bt_renderer_params wanted = params ? *params : (bt_renderer_params){0};
    *out = NULL;
    BT_TRY(check_params(device, &wanted, error));
    bt_renderer *renderer = *out = calloc(1, sizeof *renderer);
    if (!renderer)
        return bti_out_of_memory(error);
    renderer->device = device;
    device->references++;
    renderer->listener = wanted.listener;
    renderer->host_prepares = wanted.host_prepares;
    bt_result result = bti_pipelines_create(&renderer->pipelines, device, &wanted, error);
    if (result == BT_OK)
        result = bti_gpu_world_create(device, NULL, wanted.layout, &renderer->gpu_world, error);
    if (result != BT_OK)
        bt_renderer_destroy(out);
    return result;
}

static void retire_world(bt_renderer *renderer) {
    bti_gpu_world *gpu_world = renderer->gpu_world;
    bt_still_abandon(renderer);
    bti_ahead_abandon(renderer);
    if (gpu_world->world)
        bti_world_detach(gpu_world->world);
    gpu_world->next_retired = renderer->retired_worlds;
    renderer->retired_worlds = gpu_world;
    renderer->gpu_world = NULL;
}

void bt_renderer_destroy(bt_renderer **handle) {
    bt_renderer *renderer = handle ? *handle : NULL;
    if (!renderer)
        return;
    bt_device *device = renderer->device;
    if (renderer->gpu_world)
        retire_world(renderer);
    while (renderer->submissions) {
        bti_submission *submission = renderer->submissions;
        renderer->submissions = submission->next;
        bti_batch_destroy(&submission->batch);
        device->vk.vkDestroyCommandPool(device->handle, submission->ahead.pool, NULL);
        device->vk.vkDestroyQueryPool(device->handle, submission->queries.pool, NULL);
        device->vk.vkDestroyDescriptorPool(device->handle, submission->descriptors, NULL);
        free(submission->queries.built.items);
        free(submission);
    }
    bt_renderer_collect(renderer, UINT64_MAX);
    bti_passes_free(renderer);
    device->vk.vkDestroyFence(device->handle, renderer->fence, NULL);
    device->vk.vkDestroyCommandPool(device->handle, renderer->command_pool, NULL);
    bti_pipelines_destroy(&renderer->pipelines);
    free(renderer);
    bt_device_destroy(&device);
    *handle = NULL;
}

bt_result bt_renderer_set_world(bt_renderer *renderer, bt_world *world, bt_error *error) {
    if (!renderer)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the renderer is NULL");
    if (world == renderer->gpu_world->world)
        return BT_OK;
    bti_gpu_world *gpu_world;
    BT_TRY(bti_gpu_world_create(renderer->device, world, renderer->pipelines.layout_kind, &gpu_world, error));
    retire_world(renderer);
    renderer->gpu_world = gpu_world;
    renderer->history.valid = renderer->history.light_grid.filled = false;
    bt_renderer_collect(renderer, renderer->completed);
    return BT_OK;
}

void bt_renderer_set_memory_limit(bt_renderer *renderer, uint64_t bytes) {
    if (renderer)
        renderer->memory_limit = bytes;
}

bt_result bt_renderer_get_cache(bt_renderer *renderer, void *data, size_t *size, bt_error *error) {
    if (!renderer || !size)
        return bti_fail(error, BT_ERROR_ARGUMENT, "getting the cache needs a renderer and a size");
    VK_TRY(
        renderer->device->vk.vkGetPipelineCacheData(renderer->device->handle, renderer->pipelines.cache, size, data));
    return BT_OK;
}

static bt_result create_descriptors(bt_renderer *renderer, bti_submission *submission, bt_error *error) {
    bt_device *device = renderer->device;
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1,
                                       .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1}};
    VK_CREATE(submission->descriptors,
              device->vk.vkCreateDescriptorPool(device->handle, &pool, NULL, &submission->descriptors));
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = submission->descriptors, .descriptorSetCount = 1,
                                       .pSetLayouts = &renderer->pipelines.set_layout};
    VK_TRY(device->vk.vkAllocateDescriptorSets(device->handle, &set, &submission->set));
    return BT_OK;
}

bt_result bti_submission_claim(bt_renderer *renderer, bti_submission **out, bt_error *error) {
    bti_submission **link = &renderer->submissions;
    for (int count = 1; *link && (*link)->busy; link = &(*link)->next)
        if (++count > MAX_SUBMISSIONS)
            return bti_fail(error, BT_ERROR_LIMIT, "%d frames are in flight; `completed` must advance",
                            MAX_SUBMISSIONS);
    if (!*link) {
        *link = calloc(1, sizeof **link);
        if (!*link)
            return bti_out_of_memory(error);
        BT_TRY(create_descriptors(renderer, *link, error));
    }
    bti_submission *submission = *out = *link;
    submission->busy = true;
    submission->number = UINT64_MAX;
    submission->gpu_world = renderer->gpu_world;
    return BT_OK;
}

bt_result bti_submission_begin(bt_renderer *renderer, VkCommandBuffer commands, bti_submission **out, bt_error *error) {
    bti_submission *submission = renderer->next_submission;
    renderer->next_submission = NULL;
    if (!submission)
        BT_TRY(bti_submission_claim(renderer, &submission, error));
    *out = submission;
    BT_TRY(bti_batch_begin(&submission->batch, renderer->device, commands, error));
    if (submission->ahead.recorded)
        renderer->device->vk.vkCmdExecuteCommands(commands, 1, &submission->ahead.commands);
    return BT_OK;
}

static void read_timings(bt_renderer_stats *stats, const bti_submission *submission) {
    stats->pass_count = bti_batch_read_passes(&submission->batch, stats->passes);
    stats->frame_ms = stats->trace_ms = stats->update_ms = 0;
    for (uint32_t i = 0; i < stats->pass_count; i++) {
        bool updates = strcmp(stats->passes[i].name, "update") == 0 || strcmp(stats->passes[i].name, "tlas") == 0;
        stats->frame_ms += stats->passes[i].ms;
        stats->trace_ms += strcmp(stats->passes[i].name, "trace") == 0 ? stats->passes[i].ms : 0;
        stats->update_ms += updates ? stats->passes[i].ms : 0;
    }
    stats->rays = submission->ray_count ? *submission->ray_count : 0;
}

void bti_submission_retire(bt_renderer *renderer, bti_submission *submission, bool timed) {
    if (!renderer->failure.code && !submission->abandoned) {
        if (timed)
            read_timings(&renderer->stats, submission);
        bti_gpu_world_read_sizes(submission->gpu_world, &submission->queries);
    }
    bti_batch_recycle(&submission->batch);
    submission->queries.built.count = submission->queries.asked = 0;
    submission->ahead.sections_updated = 0;
    submission->ray_count = NULL;
    submission->busy = submission->abandoned = submission->ahead.recorded = false;
}

void bt_renderer_collect(bt_renderer *renderer, uint64_t completed) {
    if (!renderer)
        return;
    renderer->completed = BT_MAX(renderer->completed, BT_MIN(completed, renderer->last_submission));
    for (;;) {
        bti_submission *oldest = NULL;
        for (bti_submission *submission = renderer->submissions; submission; submission = submission->next)
            if (submission->busy && submission->number <= renderer->completed &&
                (!oldest || submission->number < oldest->number))
                oldest = submission;
        if (!oldest)
            break;
        bti_submission_retire(renderer, oldest, true);
    }
    // A submission's garbage lies in its GPU world's pools, so a GPU world outlasts its submissions.
    for (bti_gpu_world **link = &renderer->retired_worlds; *link;) {
        bti_gpu_world *gpu_world = *link;
        bool used = false;
        for (const bti_submission *submission = renderer->submissions; submission; submission = submission->next)
            used |= submission->busy && submission->gpu_world == gpu_world;
        if (used) {
            link = &gpu_world->next_retired;
        } else {
            *link = gpu_world->next_retired;
            bti_gpu_world_destroy(&gpu_world);
        }
    }
}

static void report_dropped(const bt_renderer *renderer) {
    bti_budget *budget = &renderer->gpu_world->budget;
    if (!budget->dropped || budget->reported)
        return;
    budget->reported = true;
    bti_warn(&renderer->listener,
             "the world does not fit in the %.1f MiB of device memory that is left for it, so the farthest sections "
             "are left out, for now from %.0f blocks on. Load fewer chunks, or close other programs",
             (double)budget->allowed / (1 << 20), bti_budget_distance(budget));
}

void bti_submission_describe_update(bt_renderer *renderer, bti_submission *submission, bti_update *update) {
    update->memory_limit = renderer->memory_limit;
    update->far_terrain = renderer->pipelines.far_terrain;
    update->queries = &submission->queries;
    update->builds = &renderer->builds;
    update->mesh_builds = &renderer->mesh_builds;
    update->idle_builds = &renderer->idle_builds;
}

bt_result bti_submission_update(bt_renderer *renderer, bti_submission *submission, bti_update *update,
                                bt_error *error) {
    double start = bti_now_ms();
    bti_submission_describe_update(renderer, submission, update);
    uint64_t held = bti_passes_held_bytes(renderer);
    update->screen_bytes = update->screen_bytes < held + LEAST_SCREEN_GROWTH ? 0 : update->screen_bytes - held;
    update->follows_ahead = submission->ahead.recorded;
    update->sections_updated = submission->ahead.sections_updated;
    BT_TRY(bti_gpu_world_update(renderer->gpu_world, update, &submission->batch, error));
    report_dropped(renderer);
    renderer->stats.sections_updated += update->sections_updated;
    renderer->stats.bytes_uploaded += submission->batch.uploaded_bytes;
    renderer->stats.update_cpu_ms = bti_now_ms() - start;
    return BT_OK;
}

bt_result bti_renderer_conclude(bt_renderer *renderer, bt_result result, const bt_error *cause, bt_error *error) {
    if (result == BT_OK)
        return BT_OK;
    if (result != BT_ERROR_CANCELLED)
        renderer->failure = *cause;
    return bti_fail(error, result, "%s", cause->message);
}

static bt_result check_tile(const bt_image *image, bt_error *error) {
    const bt_tile *tile = &image->tile;
    const bt_image *overview = image->overview;
    if ((tile->whole_width || overview) && !image->samples)
        return bti_fail(error, BT_ERROR_ARGUMENT, "only a still can be a tile, or have an overview");
    if (tile->whole_width && (BT_MAX(tile->whole_width, tile->whole_height) > BT_MAX_TILED_SIDE ||
                              (uint64_t)tile->left + image->width > tile->whole_width ||
                              (uint64_t)tile->top + image->height > tile->whole_height))
        return bti_fail(error, BT_ERROR_ARGUMENT, "a tile must lie within a picture of at most %d pixels a side",
                        BT_MAX_TILED_SIDE);
    if (overview && (!overview->linear || !overview->width || !overview->height ||
                     (uint64_t)overview->width * overview->height > BT_MAX_IMAGE_PIXELS))
        return bti_fail(error, BT_ERROR_ARGUMENT, "an overview needs linear values, and 1 to %d pixels",
                        BT_MAX_IMAGE_PIXELS);
    return BT_OK;
}

static bt_result place_camera(bti_job *job, const bt_image *image, bt_error *error) {
    BT_TRY(check_tile(image, error));
    bt_tile tile = image->tile.whole_width ? image->tile : (bt_tile){image->width, image->height};
    job->constants.tile_corner = (uvec2){tile.left, tile.top};
    job->constants.tile_rest = (uvec2){tile.whole_width - image->width, tile.whole_height - image->height};
    bt_environment *environment = &job->frame.environment;
    if (job->frame.camera.projection != BT_PROJECTION_PERSPECTIVE && environment->fog_end > 0)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a host's fog needs a perspective camera");
    bool parallel = job->frame.camera.projection == BT_PROJECTION_ORTHOGRAPHIC;
    if (parallel || (job->samples && job->frame.background != BT_BACKGROUND_SKY)) {
        environment->effects_off |= BT_EFFECT_PRECIPITATION;
        environment->edge_fog_start = environment->edge_fog_end = 0;
    }
    // Its distances say only where the camera's plane was put.
    if (parallel && environment->more_haze == 0)
        environment->more_haze = -1;
    return bti_camera_resolve(&job->frame.camera, tile.whole_width, tile.whole_height, &job->view, error);
}

bt_result bti_job_start(bti_job *job, bt_renderer *renderer, const bt_frame *frame, const bt_image *image,
                        bt_error *error) {
    uint32_t width = image->width, height = image->height, samples = image->samples;
    *job = (bti_job){.renderer = renderer, .samples = samples, .overview = image->overview};
    if (!renderer || !frame || !width || !height)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a picture needs a renderer, a frame, a width and a height");
    if (renderer->failure.code)
        return bti_fail(error, renderer->failure.code, "%s", renderer->failure.message);
    if (width > BT_MAX_IMAGE_SIDE || height > BT_MAX_IMAGE_SIDE || width * height > BT_MAX_IMAGE_PIXELS ||
        samples > BT_MAX_SAMPLES)
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "%u x %u pixels of %u samples is past the limits of %d a side, %d pixels and %d samples", width,
                        height, samples, BT_MAX_IMAGE_SIDE, BT_MAX_IMAGE_PIXELS, BT_MAX_SAMPLES);
    BT_TRY(bti_frame_check(frame, error));
    if ((frame->instance_count || frame->light_count) && !renderer->pipelines.meshes)
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "instances and lights need a renderer that was created with `meshes`");
    BT_TRY(bti_instances_check(renderer->gpu_world, frame, error));
    job->frame = *frame;
    BT_TRY(place_camera(job, image, error));

    bt_quality *quality = &job->frame.quality;
    if (frame->view != BT_VIEW_COLOR) {
        *quality = (bt_quality){0};
        job->samples = BT_MIN(samples, 1);
    }
    if (samples || quality->render_scale == 0)
        quality->render_scale = 1;
    quality->antialias &= !samples;
    quality->denoise &= quality->path_tracing;
    job->wants_depth = !samples || frame->environment.fog_end > 0;
    job->constants.output_size = (uvec2){width, height};
    job->constants.size = (uvec2){(uint32_t)ceilf((float)width * quality->render_scale),
                                  (uint32_t)ceilf((float)height * quality->render_scale)};
    return BT_OK;
}

bt_result bti_job_record_frame(bti_job *job, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    bt_still_abandon(renderer);
    bti_update update = {.camera = job->view.eye,
                         .frame = &job->frame,
                         .budget = job->frame.section_budget ? job->frame.section_budget : BT_DEFAULT_SECTION_BUDGET,
                         .screen_bytes = bti_passes_wanted_bytes(job),
                         .prepare_arrivals = !renderer->host_prepares};
    BT_TRY(bti_submission_update(renderer, job->submission, &update, error));
    job->edits = update.edits;
    BT_TRY(bti_passes_begin(job, error));
    BT_TRY(bti_passes_trace(job, renderer->history.frame_number, 0, job->constants.size.y, error));
    return bti_passes_finish(job, error);
}

static bt_result record(bti_job *job, const bt_target *target, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    renderer->last_submission = target->submission;
    // A host that has recorded this frame ahead will do so for the next, which is where the freeing then happens.
    if (renderer->next_submission)
        renderer->completed = BT_MAX(renderer->completed, target->completed);
    else
        bt_renderer_collect(renderer, target->completed);
    BT_TRY(bti_submission_begin(renderer, target->commands, &job->submission, error));
    job->submission->number = target->submission;
    job->for_host = true;
    BT_TRY(bti_job_record_frame(job, error));
    return bti_passes_display(job, target, error);
}

bt_result bt_renderer_record(bt_renderer *renderer, const bt_frame *frame, const bt_target *target, bt_error *error) {
    if (!target)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the target is NULL");
    bti_job job;
    BT_TRY(bti_job_start(&job, renderer, frame, &(bt_image){target->width, target->height}, error));
    if (!renderer->pipelines.color_format)
        return bti_fail(error, BT_ERROR_ARGUMENT, "this renderer was created without a colour format");
    if (target->depth && frame->camera.projection != BT_PROJECTION_PERSPECTIVE)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a depth target needs a perspective camera");
    if (!target->commands || !target->color || !target->depth != !renderer->pipelines.depth_format)
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "a target needs a command buffer, and a view for each of the renderer's formats");
    if (target->submission <= BT_MAX(target->completed, renderer->completed) ||
        target->submission < renderer->last_submission)
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "a target's submission must be above `completed`, and never decrease");
    bt_error cause = {0};
    bt_result result = record(&job, target, &cause);
    if (result != BT_OK && job.submission)
        bti_batch_barrier(&job.submission->batch);
    return bti_renderer_conclude(renderer, result, &cause, error);
}

void bt_renderer_get_stats(const bt_renderer *renderer, bt_renderer_stats *out) {
    *out = renderer ? renderer->stats : (bt_renderer_stats){0};
    if (!renderer)
        return;
    const bti_gpu_world *gpu_world = renderer->gpu_world;
    out->sections = (uint32_t)gpu_world->residents.count;
    out->bricks = gpu_world->bricks;
    out->lights = gpu_world->lights;
    out->far_sections = gpu_world->far_sections;
    out->fallback_sections = gpu_world->fallback_sections;
    out->voxel_bytes = gpu_world->data_bytes + gpu_world->sections.bytes.count + gpu_world->grid.cells.bytes.count;
    for (size_t i = 0; i < FAR_LEVELS; i++)
        out->voxel_bytes += gpu_world->far_grids[i].cells.bytes.count;
    out->acceleration_bytes =
        gpu_world->blas_bytes + gpu_world->fallback.memory.size + bti_tlas_bytes(&gpu_world->tlas);
    out->reserved_bytes = bti_device_reserved_bytes(renderer->device);
    out->cache_bytes = bti_pass_held_bytes(renderer, BT_PASS_cache);
    out->screen_bytes = bti_passes_held_bytes(renderer) - out->cache_bytes;
    out->blas_builds = renderer->builds.bottom;
    out->mesh_builds = renderer->mesh_builds.bottom;
    out->idle_builds = renderer->idle_builds.bottom;
    out->tlas_builds = renderer->builds.top;
    out->small_tlas_builds = renderer->mesh_builds.top;
    out->dropped_sections = gpu_world->budget.dropped;
    out->kept_distance = bti_budget_distance(&gpu_world->budget);
}
