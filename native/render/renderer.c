// A renderer's life, its flights, and frames recorded for a host.
#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "base/system.h"

enum {
    DEFAULT_BUDGET = 128,
    MAX_FLIGHTS = 64,
    MAX_SAMPLES = 1 << 20,
};

static bt_result check_params(const bt_device *device, const bt_renderer_params *params, bt_error *error) {
    if ((unsigned)params->layout > BT_LAYOUT_TRIANGLES)
        return bt_fail(error, BT_ERROR_ARGUMENT, "there is no layout %d", (int)params->layout);
    if (params->layout != BT_LAYOUT_BRICKS && !bt_device_has_rt(device))
        return bt_fail(error, BT_ERROR_UNSUPPORTED, "layouts other than bricks need the rt backend");
    if (params->meshes && params->layout != BT_LAYOUT_BRICKS)
        return bt_fail(error, BT_ERROR_UNSUPPORTED, "meshes need the bricks layout");
    if (params->depth_format && !params->color_format)
        return bt_fail(error, BT_ERROR_ARGUMENT, "a depth format needs a colour format");
    return BT_OK;
}

bt_result bt_renderer_create(bt_device *device, const bt_renderer_params *params, bt_renderer **out, bt_error *error) {
    if (!device || !out)
        return bt_fail(error, BT_ERROR_ARGUMENT, "creating a renderer needs a device and an output");
    const bt_renderer_params wanted = params ? *params : (bt_renderer_params){0};
    *out = NULL;
    BT_TRY(check_params(device, &wanted, error));
    bt_renderer *renderer = *out = calloc(1, sizeof *renderer);
    if (!renderer)
        return bt_out_of_memory(error);
    renderer->device = device;
    renderer->listener = wanted.listener;
    renderer->host_prepares = wanted.host_prepares;
    bt_result result = bt_pipelines_create(&renderer->pipelines, device, &wanted, error);
    if (result == BT_OK)
        result = bt_scene_create(device, NULL, wanted.layout, &renderer->scene, error);
    if (result != BT_OK)
        bt_renderer_destroy(out);
    return result;
}

static void retire_scene(bt_renderer *renderer) {
    bt_scene *scene = renderer->scene;
    if (scene->world)
        bt_world_detach(scene->world);
    scene->next_retired = renderer->retired_scenes;
    renderer->retired_scenes = scene;
    renderer->scene = NULL;
}

void bt_renderer_destroy(bt_renderer **handle) {
    bt_renderer *renderer = handle ? *handle : NULL;
    if (!renderer)
        return;
    bt_device *device = renderer->device;
    if (renderer->scene)
        retire_scene(renderer);
    while (renderer->flights) {
        bt_flight *flight = renderer->flights;
        renderer->flights = flight->next;
        bt_batch_destroy(&flight->batch);
        device->vk.vkDestroyQueryPool(device->handle, flight->queries.pool, NULL);
        device->vk.vkDestroyDescriptorPool(device->handle, flight->descriptors, NULL);
        free(flight->queries.built.items);
        free(flight);
    }
    bt_renderer_collect(renderer, UINT64_MAX);
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        bt_buffer_destroy(device, &renderer->planes[plane]);
    device->vk.vkDestroyFence(device->handle, renderer->fence, NULL);
    device->vk.vkDestroyCommandPool(device->handle, renderer->command_pool, NULL);
    bt_pipelines_destroy(&renderer->pipelines);
    free(renderer);
    *handle = NULL;
}

bt_result bt_renderer_set_world(bt_renderer *renderer, bt_world *world, bt_error *error) {
    if (!renderer)
        return bt_fail(error, BT_ERROR_ARGUMENT, "the renderer is NULL");
    if (world == renderer->scene->world)
        return BT_OK;
    bt_scene *scene;
    BT_TRY(bt_scene_create(renderer->device, world, renderer->pipelines.layout_kind, &scene, error));
    retire_scene(renderer);
    renderer->scene = scene;
    renderer->history.valid = false;
    bt_renderer_collect(renderer, renderer->completed);
    return BT_OK;
}

void bt_renderer_set_memory_limit(bt_renderer *renderer, uint64_t bytes) {
    if (renderer)
        renderer->memory_limit = bytes;
}

bt_result bt_renderer_get_cache(bt_renderer *renderer, void *data, size_t *size, bt_error *error) {
    if (!renderer || !size)
        return bt_fail(error, BT_ERROR_ARGUMENT, "getting the cache needs a renderer and a size");
    VK_TRY(
        renderer->device->vk.vkGetPipelineCacheData(renderer->device->handle, renderer->pipelines.cache, size, data));
    return BT_OK;
}

static bt_result create_descriptors(bt_renderer *renderer, bt_flight *flight, bt_error *error) {
    bt_device *device = renderer->device;
    VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1},
                                    {VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR, 1}};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                       .poolSizeCount = bt_device_has_rt(device) ? 2 : 1, .pPoolSizes = sizes};
    VK_CREATE(flight->descriptors,
              device->vk.vkCreateDescriptorPool(device->handle, &pool, NULL, &flight->descriptors));
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = flight->descriptors, .descriptorSetCount = 1,
                                       .pSetLayouts = &renderer->pipelines.set_layout};
    VK_TRY(device->vk.vkAllocateDescriptorSets(device->handle, &set, &flight->set));
    return BT_OK;
}

bt_result bt_flight_begin(bt_renderer *renderer, VkCommandBuffer commands, bt_flight **out, bt_error *error) {
    bt_flight **link = &renderer->flights;
    for (int count = 1; *link && (*link)->busy; link = &(*link)->next)
        if (++count > MAX_FLIGHTS)
            return bt_fail(error, BT_ERROR_LIMIT, "%d frames are in flight; `completed` must advance", MAX_FLIGHTS);
    if (!*link) {
        *link = calloc(1, sizeof **link);
        if (!*link)
            return bt_out_of_memory(error);
        BT_TRY(create_descriptors(renderer, *link, error));
    }
    bt_flight *flight = *out = *link;
    flight->busy = true;
    flight->submission = UINT64_MAX;
    flight->scene = renderer->scene;
    return bt_batch_begin(&flight->batch, renderer->device, commands, error);
}

static void read_timings(bt_renderer_stats *stats, const bt_flight *flight) {
    stats->pass_count = bt_batch_read_passes(&flight->batch, stats->passes);
    stats->frame_ms = stats->trace_ms = stats->update_ms = 0;
    for (uint32_t i = 0; i < stats->pass_count; i++) {
        bool updates = strcmp(stats->passes[i].name, "update") == 0 || strcmp(stats->passes[i].name, "tlas") == 0;
        stats->frame_ms += stats->passes[i].ms;
        stats->trace_ms += strcmp(stats->passes[i].name, "trace") == 0 ? stats->passes[i].ms : 0;
        stats->update_ms += updates ? stats->passes[i].ms : 0;
    }
    stats->rays = flight->state_copy ? flight->state_copy->rays : 0;
}

void bt_flight_land(bt_renderer *renderer, bt_flight *flight, bool timed) {
    if (!renderer->failure.code) {
        if (timed)
            read_timings(&renderer->stats, flight);
        bt_scene_read_sizes(flight->scene, &flight->queries);
    }
    bt_batch_recycle(&flight->batch);
    flight->queries.built.count = 0;
    flight->state_copy = NULL;
    flight->busy = false;
}

void bt_renderer_collect(bt_renderer *renderer, uint64_t completed) {
    if (!renderer)
        return;
    renderer->completed = BT_MAX(renderer->completed, BT_MIN(completed, renderer->last_submission));
    for (;;) {
        bt_flight *oldest = NULL;
        for (bt_flight *flight = renderer->flights; flight; flight = flight->next)
            if (flight->busy && flight->submission <= renderer->completed &&
                (!oldest || flight->submission < oldest->submission))
                oldest = flight;
        if (!oldest)
            break;
        bt_flight_land(renderer, oldest, true);
    }
    // A flight's garbage lies in its scene's pools, so a scene outlasts its flights.
    for (bt_scene **link = &renderer->retired_scenes; *link;) {
        bt_scene *scene = *link;
        bool used = false;
        for (const bt_flight *flight = renderer->flights; flight; flight = flight->next)
            used |= flight->busy && flight->scene == scene;
        if (used) {
            link = &scene->next_retired;
        } else {
            *link = scene->next_retired;
            bt_scene_destroy(&scene);
        }
    }
}

static void report_dropped(const bt_renderer *renderer) {
    bt_budget *budget = &renderer->scene->budget;
    if (!budget->dropped || budget->reported)
        return;
    budget->reported = true;
    bt_warn(&renderer->listener,
            "the world does not fit in the %.1f MiB of device memory that is left for it, so the farthest sections "
            "are left out, for now from %.0f blocks on. Load fewer chunks, or close other programs",
            (double)budget->allowed / (1 << 20), bt_budget_distance(budget));
}

bt_result bt_flight_update(bt_renderer *renderer, bt_flight *flight, bt_update *update, bt_error *error) {
    double start = bt_now_ms();
    update->memory_limit = renderer->memory_limit;
    update->queries = &flight->queries;
    update->builds = &renderer->builds;
    update->mesh_builds = &renderer->mesh_builds;
    update->idle_builds = &renderer->idle_builds;
    BT_TRY(bt_scene_update(renderer->scene, update, &flight->batch, error));
    report_dropped(renderer);
    renderer->stats.sections_updated += update->sections_updated;
    renderer->stats.bytes_uploaded += flight->batch.uploaded_bytes;
    renderer->stats.update_cpu_ms = bt_now_ms() - start;
    return BT_OK;
}

bt_result bt_renderer_conclude(bt_renderer *renderer, bt_result result, const bt_error *cause, bt_error *error) {
    if (result == BT_OK)
        return BT_OK;
    if (result != BT_ERROR_CANCELLED)
        renderer->failure = *cause;
    return bt_fail(error, result, "%s", cause->message);
}

bt_result bt_job_start(bt_job *job, bt_renderer *renderer, const bt_frame *frame, uint32_t width, uint32_t height,
                       uint32_t samples, bt_error *error) {
    *job = (bt_job){.renderer = renderer, .samples = samples};
    if (!renderer || !frame || !width || !height)
        return bt_fail(error, BT_ERROR_ARGUMENT, "a picture needs a renderer, a frame, a width and a height");
    if (renderer->failure.code)
        return bt_fail(error, renderer->failure.code, "%s", renderer->failure.message);
    if (width > BT_MAX_IMAGE_SIDE || height > BT_MAX_IMAGE_SIDE || width * height > BT_MAX_IMAGE_PIXELS ||
        samples > MAX_SAMPLES)
        return bt_fail(error, BT_ERROR_ARGUMENT,
                       "%u x %u pixels of %u samples is past the limits of %d a side, %d pixels and %d samples", width,
                       height, samples, BT_MAX_IMAGE_SIDE, BT_MAX_IMAGE_PIXELS, MAX_SAMPLES);
    BT_TRY(bt_frame_check(frame, error));
    if ((frame->instance_count || frame->light_count) && !renderer->pipelines.meshes)
        return bt_fail(error, BT_ERROR_ARGUMENT, "instances and lights need a renderer that was created with `meshes`");
    BT_TRY(bt_instances_check(renderer->scene, frame, error));
    job->frame = *frame;
    BT_TRY(bt_camera_resolve(&frame->camera, width, height, &job->view, error));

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

bt_result bt_job_record_frame(bt_job *job, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    bt_update update = {.camera = job->view.eye,
                        .frame = &job->frame,
                        .budget = job->frame.section_budget ? job->frame.section_budget : DEFAULT_BUDGET,
                        .prepare_arrivals = !renderer->host_prepares};
    BT_TRY(bt_flight_update(renderer, job->flight, &update, error));
    job->edits = update.edits;
    BT_TRY(bt_passes_begin(job, error));
    BT_TRY(bt_passes_trace(job, renderer->history.frame_number, 0, job->constants.size.y, error));
    return bt_passes_finish(job, error);
}

static bt_result record(bt_job *job, const bt_target *target, bt_error *error) {
    bt_renderer *renderer = job->renderer;
    renderer->last_submission = target->submission;
    bt_renderer_collect(renderer, target->completed);
    BT_TRY(bt_flight_begin(renderer, target->commands, &job->flight, error));
    job->flight->submission = target->submission;
    job->for_host = true;
    BT_TRY(bt_job_record_frame(job, error));
    return bt_passes_display(job, target, error);
}

bt_result bt_renderer_record(bt_renderer *renderer, const bt_frame *frame, const bt_target *target, bt_error *error) {
    if (!target)
        return bt_fail(error, BT_ERROR_ARGUMENT, "the target is NULL");
    bt_job job;
    BT_TRY(bt_job_start(&job, renderer, frame, target->width, target->height, 0, error));
    if (!renderer->pipelines.color_format)
        return bt_fail(error, BT_ERROR_ARGUMENT, "this renderer was created without a colour format");
    if (!target->commands || !target->color || !target->depth != !renderer->pipelines.depth_format)
        return bt_fail(error, BT_ERROR_ARGUMENT,
                       "a target needs a command buffer, and a view for each of the renderer's formats");
    if (target->submission <= BT_MAX(target->completed, renderer->completed) ||
        target->submission < renderer->last_submission)
        return bt_fail(error, BT_ERROR_ARGUMENT, "a target's submission must be above `completed`, and never decrease");
    bt_error cause = {0};
    bt_result result = record(&job, target, &cause);
    if (result != BT_OK && job.flight)
        bt_batch_barrier(&job.flight->batch);
    return bt_renderer_conclude(renderer, result, &cause, error);
}

void bt_renderer_get_stats(const bt_renderer *renderer, bt_renderer_stats *out) {
    *out = renderer ? renderer->stats : (bt_renderer_stats){0};
    if (!renderer)
        return;
    const bt_scene *scene = renderer->scene;
    out->sections = (uint32_t)scene->residents.count;
    out->bricks = scene->bricks;
    out->lights = scene->lights;
    out->fallback_sections = scene->fallback_sections;
    out->voxel_bytes = scene->data_bytes + scene->sections.bytes.count + scene->grid.cells.bytes.count;
    out->acceleration_bytes =
        scene->blas_bytes + scene->fallback.memory.size + scene->tlas.memory.size + scene->instances.bytes.count;
    out->reserved_bytes = bt_device_reserved_bytes(renderer->device);
    out->blas_builds = renderer->builds.bottom;
    out->mesh_builds = renderer->mesh_builds.bottom;
    out->idle_builds = renderer->idle_builds.bottom;
    out->tlas_builds = renderer->builds.top;
    out->dropped_sections = scene->budget.dropped;
    out->kept_distance = bt_budget_distance(&scene->budget);
}
