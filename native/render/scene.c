#include "render/scene.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Sections that the camera may stray from the origin. Moving it rewrites every instance.
    ORIGIN_SLACK = 8,
};

bt_result bt_scene_create(bt_device *device, bt_world *world, bt_layout layout, bt_scene **out, bt_error *error) {
    bt_scene *scene = *out = calloc(1, sizeof *scene);
    if (!scene)
        return bt_out_of_memory(error);
    *scene = (bt_scene){
        .device = device, .world = world, .layout = layout, .budget.reach = BT_NO_REACH_LIMIT, .tlas_stale = true};
    bt_extras extras = layout == BT_LAYOUT_TRIANGLES  ? BT_EXTRAS_FACES
                       : layout == BT_LAYOUT_NONEMPTY ? BT_EXTRAS_NONEMPTY_MASK
                                                      : BT_EXTRAS_NONE;
    bool wants_boxes = layout == BT_LAYOUT_BRICKS && bt_device_has_rt(device);
    bt_result result = world ? bt_world_attach(world, extras, wants_boxes, error) : BT_OK;
    if (result != BT_OK)
        bt_scene_destroy(out);
    return result;
}

void bt_scene_destroy(bt_scene **handle) {
    bt_scene *scene = *handle;
    if (!scene)
        return;
    bt_device *device = scene->device;
    size_t cursor = 0;
    for (bt_resident *resident; (resident = bt_map_next(&scene->residents, &cursor)) != NULL;) {
        bt_span_free(device, &resident->data);
        bt_structure_destroy(&resident->blas, device);
    }
    bt_map_free(&scene->residents);
    bt_structure_destroy(&scene->fallback, device);
    bt_structure_destroy(&scene->tlas, device);
    bt_meshes_free(&scene->meshes, device);
    bt_tables_free(&scene->tables, device);
    bt_mirror_free(&scene->sections, device);
    bt_mirror_free(&scene->instances, device);
    bt_mirror_free(&scene->grid.cells, device);
    free(scene->free_slots.items);
    free(scene->instance_places.items);
    free(scene->builds.items);
    free(scene->compactions.items);
    free(scene);
    *handle = NULL;
}

bool bt_scene_in_range(const bt_scene *scene, const int32_t position[3]) {
    for (int axis = 0; axis < 3; axis++)
        if (llabs((long long)position[axis] - scene->origin[axis]) > BT_MAX_DISTANCE / 16 + ORIGIN_SLACK + 1)
            return false;
    return true;
}

static void follow_camera(bt_scene *scene, const int32_t section[3]) {
    bool strayed = !scene->has_origin;
    for (int axis = 0; axis < 3; axis++)
        strayed |= abs(section[axis] - scene->origin[axis]) > ORIGIN_SLACK;
    if (!strayed)
        return;
    memcpy(scene->origin, section, sizeof scene->origin);
    scene->has_origin = scene->grid.stale = true;
    size_t cursor = 0;
    for (const bt_resident *resident; (resident = bt_map_next(&scene->residents, &cursor)) != NULL;)
        bt_resident_write_instance(scene, resident);
}

// One box around a whole section.
static bt_result build_fallback(bt_scene *scene, bt_batch *batch, bt_error *error) {
    bt_build build;
    BT_TRY(bt_build_from_boxes(&build, &(bt_boxes){1, {0xfff000}}, batch, error));
    build.info.flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR;
    BT_TRY(bt_build_place(&build, &scene->fallback, &scene->pools, batch, error));
    return BT_PUSH(scene->builds, build) ? BT_OK : bt_out_of_memory(error);
}

static bt_resident *resident_to_compact(const bt_scene *scene, const bt_compaction *compaction) {
    bt_resident *resident = bt_map_find(&scene->residents, compaction->position, sizeof compaction->position);
    return resident && resident->blas_number == compaction->blas_number ? resident : NULL;
}

static bt_result compact(bt_scene *scene, bt_batch *batch, bt_error *error) {
    while (scene->compactions.count) {
        const bt_compaction *next = &scene->compactions.items[--scene->compactions.count];
        bt_resident *resident = resident_to_compact(scene, next);
        if (!resident)
            continue;
        bt_resident_count(scene, resident, -1);
        BT_TRY(bt_structure_compact(&resident->blas, next->size, &scene->pools, batch, error));
        bt_resident_count(scene, resident, 1);
        bt_resident_write_instance(scene, resident);
    }
    return BT_OK;
}

static bt_result take_sections(bt_scene *scene, bt_update *update, bt_batch *batch, bt_error *error) {
    uint32_t budget = BT_MIN(update->budget, BT_MAX_BUILDS), edited;
    BT_TRY(bt_world_prepare_edits(scene->world, budget, &edited, &update->edits, error));
    if (update->prepare_arrivals)
        BT_TRY(bt_world_prepare(scene->world, budget - edited, NULL, error));
    bt_result result = BT_OK;
    for (bt_encoded *next, *encoded = bt_world_take(scene->world, budget); encoded; encoded = next) {
        if (result == BT_OK)
            result = bt_resident_apply(scene, encoded, update->queries, batch, error);
        update->sections_updated++;
        next = encoded->next;
        bt_encoded_destroy(&encoded);
    }
    bool idle = result == BT_OK && update->frame->idle_rebuilds && !update->sections_updated;
    return idle ? bt_idle_rebuild(scene, update, batch, error) : result;
}

// The sections' builds are the last of the batch's.
static bt_result query_sizes(bt_scene *scene, bt_size_queries *queries, bt_batch *batch, bt_error *error) {
    bt_device *device = scene->device;
    uint32_t count = (uint32_t)queries->built.count;
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_ACCELERATION_STRUCTURE_COMPACTED_SIZE_KHR,
                                  .queryCount = BT_MAX_BUILDS};
    if (!queries->pool)
        VK_CREATE(queries->pool, device->vk.vkCreateQueryPool(device->handle, &info, NULL, &queries->pool));
    VkAccelerationStructureKHR handles[BT_MAX_BUILDS];
    for (uint32_t i = 0; i < count; i++)
        handles[i] = scene->builds.items[scene->builds.count - count + i].info.dstAccelerationStructure;
    device->vk.vkCmdResetQueryPool(batch->commands, queries->pool, 0, count);
    device->vk.vkCmdWriteAccelerationStructuresPropertiesKHR(batch->commands, count, handles, info.queryType,
                                                             queries->pool, 0);
    return BT_OK;
}

void bt_scene_read_sizes(bt_scene *scene, bt_size_queries *queries) {
    bt_device *device = scene->device;
    uint32_t count = (uint32_t)queries->built.count;
    VkDeviceSize sizes[BT_MAX_BUILDS];
    if (!count || !BT_RESERVE(scene->compactions, scene->compactions.count + count) ||
        device->vk.vkGetQueryPoolResults(device->handle, queries->pool, 0, count, count * sizeof *sizes, sizes,
                                         sizeof *sizes, VK_QUERY_RESULT_64_BIT) != VK_SUCCESS)
        return;
    for (uint32_t i = 0; i < count; i++) {
        queries->built.items[i].size = sizes[i];
        scene->compactions.items[scene->compactions.count++] = queries->built.items[i];
    }
}

static bt_result build_blases(bt_scene *scene, const bt_update *update, bt_batch *batch, bt_error *error) {
    bool idle = update->queries->built.count && !update->sections_updated;
    if (scene->builds.count)
        bt_builds_record(scene->builds.items, (uint32_t)scene->builds.count, batch,
                         idle ? update->idle_builds : update->builds);
    if (update->queries->built.count)
        BT_TRY(query_sizes(scene, update->queries, batch, error));
    scene->builds.count = 0;
    for (size_t first = 0; first < scene->meshes.builds.count; first += BT_MAX_BUILDS)
        bt_builds_record(scene->meshes.builds.items + first,
                         (uint32_t)BT_MIN(scene->meshes.builds.count - first, BT_MAX_BUILDS), batch,
                         update->mesh_builds);
    scene->meshes.builds.count = 0;
    return BT_OK;
}

static bt_result build_tlas(bt_scene *scene, const bt_update *update, bt_batch *batch, bt_error *error) {
    bt_build build;
    bt_build_from_instances(&build, scene->instances.buffer.address,
                            scene->instance_count + scene->meshes.instance_count);
    BT_TRY(bt_build_place(&build, &scene->tlas, &scene->pools, batch, error));
    bt_builds_record(&build, 1, batch, update->builds);
    bt_batch_end_pass(batch, "tlas");
    scene->tlas_stale = false;
    return BT_OK;
}

bt_result bt_scene_update(bt_scene *scene, bt_update *update, bt_batch *batch, bt_error *error) {
    bool rt = bt_device_has_rt(scene->device);
    int32_t focus[3];
    for (int axis = 0; axis < 3; axis++)
        focus[axis] = (int32_t)floor(update->camera[axis] / 16);
    scene->updates++;
    follow_camera(scene, focus);
    if (rt && !scene->instances.bytes.count) {
        BT_TRY(bt_mirror_grow(&scene->instances, sizeof(VkAccelerationStructureInstanceKHR), error));
        if (scene->world && scene->layout <= BT_LAYOUT_FALLBACK)
            BT_TRY(build_fallback(scene, batch, error));
    }
    BT_TRY(compact(scene, batch, error));
    if (scene->world) {
        BT_TRY(bt_budget_keep(scene, focus, update->memory_limit, batch, error));
        BT_TRY(take_sections(scene, update, batch, error));
        // After the sections, so that it has every shape that they name.
        BT_TRY(
            bt_tables_update(&scene->tables, &scene->world->catalog, update->frame->environment.ticks, batch, error));
    }
    BT_TRY(bt_meshes_upload(scene, batch, error));
    BT_TRY(bt_instances_upload(scene, update->frame, batch, error));
    BT_TRY(bt_grid_upload(scene, batch, error));
    BT_TRY(bt_mirror_upload(&scene->sections, batch, error));
    BT_TRY(bt_mirror_upload(&scene->instances, batch, error));
    bt_batch_barrier(batch);
    if (rt)
        BT_TRY(build_blases(scene, update, batch, error));
    bt_batch_end_pass(batch, "update");
    return rt && scene->tlas_stale && !update->skip_tlas ? build_tlas(scene, update, batch, error) : BT_OK;
}
