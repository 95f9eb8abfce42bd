#include "render/gpu_world/gpu_world.h"

#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <bricktrace/far.h>

enum {
    // Sections that the camera may stray from the origin. Moving it rewrites every instance.
    ORIGIN_SLACK = 8,
};

bt_result bti_gpu_world_create(bt_device *device, bt_world *world, bt_layout layout, bti_gpu_world **out,
                               bt_error *error) {
    bti_gpu_world *gpu_world = *out = calloc(1, sizeof *gpu_world);
    if (!gpu_world)
        return bti_out_of_memory(error);
    *gpu_world = (bti_gpu_world){.device = device,
                                 .world = world,
                                 .layout = layout,
                                 .budget.reach = BT_NO_REACH_LIMIT,
                                 .tlas.world.stale = true};
    bti_extras extras = layout == BT_LAYOUT_TRIANGLES  ? BT_EXTRAS_FACES
                        : layout == BT_LAYOUT_NONEMPTY ? BT_EXTRAS_NONEMPTY_MASK
                                                       : BT_EXTRAS_NONE;
    bool wants_boxes = layout == BT_LAYOUT_BRICKS && bti_device_has_accels(device);
    bt_result result = world ? bti_world_attach(world, extras, wants_boxes, error) : BT_OK;
    if (result != BT_OK)
        bti_gpu_world_destroy(out);
    return result;
}

void bti_gpu_world_destroy(bti_gpu_world **handle) {
    bti_gpu_world *gpu_world = *handle;
    if (!gpu_world)
        return;
    bt_device *device = gpu_world->device;
    size_t cursor = 0;
    for (bti_resident *resident; (resident = bti_map_next(&gpu_world->residents, &cursor)) != NULL;) {
        bti_span_free(device, &resident->data);
        bti_accel_destroy(&resident->blas, device);
    }
    bti_map_free(&gpu_world->residents);
    bti_accel_destroy(&gpu_world->fallback, device);
    bti_tlas_free(&gpu_world->tlas, device);
    bti_meshes_free(&gpu_world->meshes, device);
    bti_tables_free(&gpu_world->tables, device);
    bti_mirror_free(&gpu_world->sections, device);
    bti_mirror_free(&gpu_world->grid.cells, device);
    for (size_t i = 0; i < FAR_LEVELS; i++)
        bti_mirror_free(&gpu_world->far_grids[i].cells, device);
    free(gpu_world->free_slots.items);
    free(gpu_world->builds.items);
    free(gpu_world->compactions.items);
    free(gpu_world);
    *handle = NULL;
}

bool bti_gpu_world_in_range(const bti_gpu_world *gpu_world, const int32_t position[4]) {
    long long size = 1 << position[3];
    long long range = (position[3] ? BT_MAX_FAR_DISTANCE : BT_MAX_DISTANCE) / 16 + ORIGIN_SLACK + size;
    for (int axis = 0; axis < 3; axis++)
        if (llabs(position[axis] * size - gpu_world->origin[axis]) > range)
            return false;
    return true;
}

// Moves the origin to a focus that is more than `slack` from it, and returns whether it did.
static bool follow_focus(bti_gpu_world *gpu_world, int slack) {
    const int32_t *section = gpu_world->focus;
    bool strayed = !gpu_world->has_origin;
    for (int axis = 0; axis < 3; axis++)
        strayed |= abs(section[axis] - gpu_world->origin[axis]) > slack;
    if (!strayed)
        return false;
    bti_grid_move_origin(gpu_world, section);
    memcpy(gpu_world->origin, section, sizeof gpu_world->origin);
    gpu_world->light_changes++;
    gpu_world->has_origin = true;
    if (!bti_device_has_accels(gpu_world->device))
        return true;
    size_t cursor = 0;
    for (const bti_resident *resident; (resident = bti_map_next(&gpu_world->residents, &cursor)) != NULL;)
        bti_resident_write_instance(gpu_world, resident, false);
    return true;
}

// One box around a whole section.
static bt_result build_fallback(bti_gpu_world *gpu_world, bti_batch *batch, bt_error *error) {
    bti_build build;
    BT_TRY(bti_build_from_boxes(&build, &(bti_boxes){1, {0xfff000}}, batch, error));
    build.info.flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR;
    BT_TRY(bti_build_place(&build, &gpu_world->fallback, &gpu_world->pools, batch, error));
    return BT_PUSH(gpu_world->builds, build) ? BT_OK : bti_out_of_memory(error);
}

static bti_resident *resident_to_compact(const bti_gpu_world *gpu_world, const bti_compaction *compaction) {
    bti_resident *resident = bti_map_find(&gpu_world->residents, compaction->position, sizeof compaction->position);
    return resident && resident->blas_number == compaction->blas_number ? resident : NULL;
}

static bt_result compact(bti_gpu_world *gpu_world, bti_batch *batch, bt_error *error) {
    while (gpu_world->compactions.count) {
        const bti_compaction *next = &gpu_world->compactions.items[--gpu_world->compactions.count];
        bti_resident *resident = resident_to_compact(gpu_world, next);
        if (!resident)
            continue;
        bti_resident_count(gpu_world, resident, -1);
        BT_TRY(bti_accel_compact(&resident->blas, next->size, &gpu_world->pools, batch, error));
        bti_resident_count(gpu_world, resident, 1);
        gpu_world->tlas.world.stale = true; // It still has a recent section's own BLAS.
        bti_resident_write_instance(gpu_world, resident, false);
    }
    return BT_OK;
}

// Destroys the list.
static bt_result apply_sections(bti_gpu_world *gpu_world, bti_encoded *taken, bti_update *update, bti_batch *batch,
                                bt_error *error) {
    bt_result result = BT_OK;
    for (bti_encoded *next, *encoded = taken; encoded; encoded = next) {
        if (result == BT_OK)
            result = bti_resident_apply(gpu_world, encoded, update->queries, batch, error);
        update->sections_updated++;
        next = encoded->next;
        bti_encoded_destroy(&encoded);
    }
    return result;
}

static bt_result take_sections(bti_gpu_world *gpu_world, bti_update *update, bti_batch *batch, bt_error *error) {
    bt_world *world = gpu_world->world;
    uint32_t budget = BT_MIN(update->budget, BT_MAX_BUILDS - (uint32_t)update->queries->built.count), edited;
    bool edits_only = update->follows_ahead && !update->flushes;
    BT_TRY(bti_world_prepare_edits(world, budget, &edited, &update->edits, error));
    if (update->prepare_arrivals && !edits_only)
        BT_TRY(bt_world_prepare(world, budget - edited, NULL, error));
    bti_encoded *taken =
        edits_only ? bti_world_take_edited(world, budget) : bti_world_take(world, budget, update->far_terrain);
    BT_TRY(apply_sections(gpu_world, taken, update, batch, error));
#ifdef __GLIBC__
    // All of far terrain may have waited on the heap, which would otherwise keep its size beside the device's copy.
    if (update->flushes && gpu_world->far_sections && update->sections_updated >= BT_MAX_BUILDS)
        malloc_trim(0);
#endif
    bool idle = update->frame->idle_rebuilds && !update->sections_updated;
    return idle ? bti_idle_rebuild(gpu_world, update, batch, error) : BT_OK;
}

// The sections' builds are the last of the batch's.
static bt_result query_sizes(bti_gpu_world *gpu_world, bti_size_queries *queries, bti_batch *batch, bt_error *error) {
    bt_device *device = gpu_world->device;
    uint32_t first = (uint32_t)queries->asked, count = (uint32_t)queries->built.count - first;
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_ACCELERATION_STRUCTURE_COMPACTED_SIZE_KHR,
                                  .queryCount = BT_MAX_BUILDS};
    if (!queries->pool)
        VK_CREATE(queries->pool, device->vk.vkCreateQueryPool(device->handle, &info, NULL, &queries->pool));
    VkAccelerationStructureKHR handles[BT_MAX_BUILDS];
    for (uint32_t i = 0; i < count; i++)
        handles[i] = gpu_world->builds.items[gpu_world->builds.count - count + i].info.dstAccelerationStructure;
    device->vk.vkCmdResetQueryPool(batch->commands, queries->pool, first, count);
    device->vk.vkCmdWriteAccelerationStructuresPropertiesKHR(batch->commands, count, handles, info.queryType,
                                                             queries->pool, first);
    queries->asked += count;
    return BT_OK;
}

void bti_gpu_world_read_sizes(bti_gpu_world *gpu_world, bti_size_queries *queries) {
    bt_device *device = gpu_world->device;
    uint32_t count = (uint32_t)queries->built.count;
    VkDeviceSize sizes[BT_MAX_BUILDS];
    if (!count || !BT_RESERVE(gpu_world->compactions, gpu_world->compactions.count + count) ||
        device->vk.vkGetQueryPoolResults(device->handle, queries->pool, 0, count, count * sizeof *sizes, sizes,
                                         sizeof *sizes, VK_QUERY_RESULT_64_BIT) != VK_SUCCESS)
        return;
    for (uint32_t i = 0; i < count; i++) {
        queries->built.items[i].size = sizes[i];
        gpu_world->compactions.items[gpu_world->compactions.count++] = queries->built.items[i];
    }
}

static bt_result build_blases(bti_gpu_world *gpu_world, const bti_update *update, bti_batch *batch, bt_error *error) {
    bool idle = update->queries->built.count && !update->sections_updated;
    if (gpu_world->builds.count)
        bti_builds_record(gpu_world->builds.items, (uint32_t)gpu_world->builds.count, batch,
                          idle ? update->idle_builds : update->builds);
    if (update->queries->built.count > update->queries->asked)
        BT_TRY(query_sizes(gpu_world, update->queries, batch, error));
    gpu_world->builds.count = 0;
    return BT_OK;
}

static void build_meshes(bti_gpu_world *gpu_world, const bti_update *update, bti_batch *batch) {
    for (size_t first = 0; first < gpu_world->meshes.builds.count; first += BT_MAX_BUILDS)
        bti_builds_record(gpu_world->meshes.builds.items + first,
                          (uint32_t)BT_MIN(gpu_world->meshes.builds.count - first, BT_MAX_BUILDS), batch,
                          update->mesh_builds);
    gpu_world->meshes.builds.count = 0;
}

// Uploads the tables that find the sections, and after a barrier builds their BLASes.
static bt_result finish_sections(bti_gpu_world *gpu_world, const bti_update *update, bti_batch *batch,
                                 bt_error *error) {
    BT_TRY(bti_grid_upload(gpu_world, batch, error));
    BT_TRY(bti_mirror_upload(&gpu_world->sections, batch, error));
    BT_TRY(bti_tlas_upload(&gpu_world->tlas, batch, error));
    bti_batch_barrier(batch);
    return build_blases(gpu_world, update, batch, error);
}

bt_result bti_gpu_world_update_ahead(bti_gpu_world *gpu_world, bti_update *update, bti_batch *batch, bt_error *error) {
    bt_world *world = gpu_world->world;
    // Half of the batch's builds are left for edits.
    uint32_t budget = BT_MIN(update->budget, BT_MAX_BUILDS / 2);
    // One section sooner than a frame would, so that in steady flight no frame has to.
    follow_focus(gpu_world, ORIGIN_SLACK - 1);
    BT_TRY(compact(gpu_world, batch, error));
    BT_TRY(bti_budget_keep(gpu_world, gpu_world->focus, update, batch, error));
    if (update->prepare_arrivals)
        BT_TRY(bt_world_prepare(world, budget, NULL, error));
    BT_TRY(apply_sections(gpu_world, bti_world_take(world, budget, update->far_terrain), update, batch, error));
    BT_TRY(bti_tables_update(&gpu_world->tables, &world->catalog, gpu_world->tables.tick, batch, error));
    BT_TRY(finish_sections(gpu_world, update, batch, error));
    bti_batch_end_pass(batch, "update");
    if (!bti_device_has_accels(gpu_world->device))
        return BT_OK;
    return bti_tlas_build_world(&gpu_world->tlas, &gpu_world->pools, batch, update->builds, error);
}

bt_result bti_gpu_world_update(bti_gpu_world *gpu_world, bti_update *update, bti_batch *batch, bt_error *error) {
    bool rt = bti_device_has_accels(gpu_world->device);
    for (int axis = 0; axis < 3; axis++)
        gpu_world->focus[axis] = (int32_t)floor(update->camera[axis] / 16);
    gpu_world->updates++;
    bool jumped = follow_focus(gpu_world, ORIGIN_SLACK);
    if (rt && gpu_world->updates == 1) {
        BT_TRY(bti_tlas_reserve(&gpu_world->tlas, 1, error));
        if (gpu_world->world && gpu_world->layout <= BT_LAYOUT_FALLBACK)
            BT_TRY(build_fallback(gpu_world, batch, error));
    }
    BT_TRY(compact(gpu_world, batch, error));
    if (gpu_world->world) {
        if (!update->follows_ahead || update->flushes || update->screen_bytes || jumped)
            BT_TRY(bti_budget_keep(gpu_world, gpu_world->focus, update, batch, error));
        BT_TRY(take_sections(gpu_world, update, batch, error));
        // After the sections, so that it has every shape that they name.
        BT_TRY(bti_tables_update(&gpu_world->tables, &gpu_world->world->catalog, update->frame->environment.ticks,
                                 batch, error));
    }
    BT_TRY(bti_meshes_upload(gpu_world, batch, error));
    BT_TRY(bti_instances_upload(gpu_world, update->frame, update->flushes, batch, error));
    BT_TRY(finish_sections(gpu_world, update, batch, error));
    build_meshes(gpu_world, update, batch);
    bti_batch_end_pass(batch, "update");
    if (!rt || update->skip_tlas)
        return BT_OK;
    return bti_tlas_build(&gpu_world->tlas, &gpu_world->pools, batch, update->builds, update->mesh_builds, error);
}
