#include "render/gpu_world/tlas.h"

#include <stdlib.h>

#include "render/pipelines.h"

enum {
    // Recent sections cost the rays that pass them a second traversal, so they do not stay when the editing has ended.
    QUIET_UPDATES = 120,
};

typedef VkAccelerationStructureInstanceKHR vk_instance;

bt_result bti_tlas_reserve(bti_tlas *tlas, size_t slots, bt_error *error) {
    if (slots > INSTANCE_ON_FALLBACK)
        return bti_fail(error, BT_ERROR_LIMIT, "more sections are loaded than a TLAS can hold");
    BT_TRY(bti_mirror_grow(&tlas->world.instances, slots * sizeof(vk_instance), error));
    while (tlas->places.count < slots)
        if (!BT_PUSH(tlas->places, 0))
            return bti_out_of_memory(error);
    return BT_OK;
}

static void free_top_level(bti_top_level *top, bt_device *device) {
    bti_accel_destroy(&top->accel, device);
    bti_span_free(device, &top->scratch);
    bti_mirror_free(&top->instances, device);
}

void bti_tlas_free(bti_tlas *tlas, bt_device *device) {
    free_top_level(&tlas->world, device);
    free_top_level(&tlas->small, device);
    free(tlas->places.items);
}

uint64_t bti_tlas_bytes(const bti_tlas *tlas) {
    return tlas->world.accel.memory.size + tlas->world.instances.bytes.count + tlas->small.accel.memory.size +
           tlas->small.instances.bytes.count;
}

static const vk_instance *world_instance(const bti_tlas *tlas, uint32_t index) {
    return (const vk_instance *)tlas->world.instances.bytes.items + index;
}

// Whether the small TLAS can make up for a change to this section.
static bool keep_recent(bti_tlas *tlas, const bti_section_instance *section) {
    uint32_t at = 0;
    while (at < tlas->recent_count && tlas->recent[at] != section->slot)
        at++;
    bool known = at < tlas->recent_count;
    if (!section->edited || known == section->on_fallback || at == BT_MAX_RECENT_SECTIONS)
        return false;
    // One that is back inside its boxes is as the world's TLAS still has it.
    if (known)
        tlas->recent[at] = tlas->recent[--tlas->recent_count];
    else
        tlas->recent[tlas->recent_count++] = section->slot;
    tlas->quiet_updates = 0;
    return true;
}

void bti_tlas_set_section(bti_tlas *tlas, const bti_section_instance *section) {
    vk_instance instance = {.instanceCustomIndex = section->slot | (section->on_fallback ? INSTANCE_ON_FALLBACK : 0),
                            .mask = SEEN_BY_EYE | SEEN_BY_LIGHT,
                            .instanceShaderBindingTableRecordOffset = HIT_GROUP_BLOCKS,
                            .accelerationStructureReference = section->blas};
    for (int axis = 0; axis < 3; axis++) {
        instance.transform.matrix[axis][axis] = (float)section->scale;
        instance.transform.matrix[axis][3] = (float)section->offset[axis] * 16;
    }
    uint32_t *place = &tlas->places.items[section->slot];
    bool added = !*place;
    if (added)
        *place = ++tlas->world.count;
    if (bti_mirror_set(&tlas->world.instances, *place - 1, &instance, sizeof instance) || added)
        tlas->world.stale |= !keep_recent(tlas, section);
}

void bti_tlas_remove_section(bti_tlas *tlas, uint32_t slot) {
    uint32_t *places = tlas->places.items, place = places[slot];
    if (!place)
        return;
    const vk_instance *last = world_instance(tlas, --tlas->world.count);
    bti_mirror_set(&tlas->world.instances, place - 1, last, sizeof *last);
    places[last->instanceCustomIndex & ~INSTANCE_ON_FALLBACK] = place;
    places[slot] = 0;
    tlas->world.stale = true;
}

void bti_tlas_add_mesh(bti_tlas *tlas, const vk_instance *instance, bti_aabb bounds) {
    tlas->small.stale |= bti_mirror_set(&tlas->small.instances, tlas->small.count++, instance, sizeof *instance);
    bti_aabb_add(&tlas->small_bounds, bounds.low);
    bti_aabb_add(&tlas->small_bounds, bounds.high);
}

bt_result bti_tlas_start_small(bti_tlas *tlas, size_t mesh_count, bool settles, bt_error *error) {
    if (tlas->recent_count && (settles || ++tlas->quiet_updates > QUIET_UPDATES))
        tlas->world.stale = true;
    if (tlas->world.stale)
        tlas->recent_count = 0;
    size_t count = tlas->recent_count + mesh_count;
    BT_TRY(bti_mirror_grow(&tlas->small.instances, count * sizeof(vk_instance), error));
    tlas->small.stale |= count != tlas->small.count;
    tlas->small.count = 0;
    tlas->small_bounds = BT_EMPTY_AABB;
    for (uint32_t i = 0; i < tlas->recent_count; i++) {
        const vk_instance *instance = world_instance(tlas, tlas->places.items[tlas->recent[i]] - 1);
        bti_aabb bounds;
        for (int axis = 0; axis < 3; axis++) {
            bounds.low.at[axis] = instance->transform.matrix[axis][3];
            bounds.high.at[axis] = bounds.low.at[axis] + 16;
        }
        bti_tlas_add_mesh(tlas, instance, bounds);
    }
    return BT_OK;
}

bt_result bti_tlas_upload(bti_tlas *tlas, bti_batch *batch, bt_error *error) {
    BT_TRY(bti_mirror_upload(&tlas->world.instances, batch, error));
    return bti_mirror_upload(&tlas->small.instances, batch, error);
}

static bt_result build(bti_top_level *top, bti_accel_pools *pools, bti_batch *batch, bti_build_counts *counts,
                       bt_error *error) {
    bti_build build;
    bti_build_from_instances(&build, top->instances.buffer.address, top->count);
    BT_TRY(bti_build_place_top(&build, &top->accel, &top->scratch, pools, batch, error));
    bti_builds_record(&build, 1, batch, counts);
    bti_batch_end_pass(batch, "tlas");
    top->stale = false;
    return BT_OK;
}

bt_result bti_tlas_build_world(bti_tlas *tlas, bti_accel_pools *pools, bti_batch *batch, bti_build_counts *builds,
                               bt_error *error) {
    if (!tlas->world.stale)
        return BT_OK;
    tlas->recent_count = 0;
    return build(&tlas->world, pools, batch, builds, error);
}

bt_result bti_tlas_build(bti_tlas *tlas, bti_accel_pools *pools, bti_batch *batch, bti_build_counts *world_builds,
                         bti_build_counts *small_builds, bt_error *error) {
    BT_TRY(bti_tlas_build_world(tlas, pools, batch, world_builds, error));
    return tlas->small.stale && tlas->small.count ? build(&tlas->small, pools, batch, small_builds, error) : BT_OK;
}
