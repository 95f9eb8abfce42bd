// Puts one prepared section on the GPU, and decides which BLAS it is traced through.
#include <string.h>

#include "render/gpu_world/gpu_world.h"
#include "render/pipelines.h"

void bti_resident_count(bti_gpu_world *gpu_world, const bti_resident *resident, int sign) {
    gpu_world->bricks += (uint32_t)sign * resident->brick_count;
    gpu_world->lights += (uint32_t)sign * resident->light_count;
    gpu_world->fallback_sections += (uint32_t)sign * resident->on_fallback;
    gpu_world->outgrown_sections += (uint32_t)sign * resident->outgrown;
    gpu_world->data_bytes += (uint64_t)sign * resident->data.size;
    gpu_world->blas_bytes += (uint64_t)sign * resident->blas.memory.size;
}

static void remove_instance(bti_gpu_world *gpu_world, uint32_t slot) {
    uint32_t *places = gpu_world->instance_places.items, place = places[slot];
    if (!place)
        return;
    const VkAccelerationStructureInstanceKHR *instances = (const void *)gpu_world->instances.bytes.items;
    const VkAccelerationStructureInstanceKHR *last = &instances[--gpu_world->instance_count];
    bti_mirror_set(&gpu_world->instances, place - 1, last, sizeof *last);
    places[last->instanceCustomIndex] = place;
    places[slot] = 0;
    gpu_world->tlas_stale = true;
}

void bti_resident_write_instance(bti_gpu_world *gpu_world, const bti_resident *resident) {
    if (!bti_device_has_rt(gpu_world->device) || !bti_gpu_world_in_range(gpu_world, resident->position)) {
        remove_instance(gpu_world, resident->slot);
        return;
    }
    VkAccelerationStructureInstanceKHR instance = {
        .instanceCustomIndex = resident->slot,
        .mask = 0xff,
        .instanceShaderBindingTableRecordOffset = HIT_GROUP_BLOCKS,
        .accelerationStructureReference = (resident->on_fallback ? gpu_world->fallback : resident->blas).address};
    for (int axis = 0; axis < 3; axis++) {
        instance.transform.matrix[axis][axis] = 1;
        instance.transform.matrix[axis][3] = (float)(resident->position[axis] - gpu_world->origin[axis]) * 16;
    }
    uint32_t *place = &gpu_world->instance_places.items[resident->slot];
    if (!*place) {
        *place = ++gpu_world->instance_count;
        gpu_world->tlas_stale = true;
    }
    gpu_world->tlas_stale |= bti_mirror_set(&gpu_world->instances, *place - 1, &instance, sizeof instance);
}

static bt_result admit(bti_gpu_world *gpu_world, const int32_t position[3], bti_resident **out, bt_error *error) {
    size_t slots = gpu_world->slot_count + 1;
    if (slots >= 1 << 24)
        return bti_fail(error, BT_ERROR_LIMIT, "more sections are loaded than a TLAS can hold");
    BT_TRY(bti_mirror_grow(&gpu_world->sections, slots * sizeof(gpu_section), error));
    if (bti_device_has_rt(gpu_world->device))
        BT_TRY(bti_mirror_grow(&gpu_world->instances, slots * sizeof(VkAccelerationStructureInstanceKHR), error));
    bti_resident *resident = NULL;
    if (BT_RESERVE(gpu_world->free_slots, slots) && BT_RESERVE(gpu_world->instance_places, slots))
        resident = bti_map_add(&gpu_world->residents, position, sizeof resident->position, sizeof *resident);
    if (!resident)
        return bti_out_of_memory(error);
    memcpy(resident->position, position, sizeof resident->position);
    resident->slot = gpu_world->free_slots.count ? gpu_world->free_slots.items[--gpu_world->free_slots.count]
                                                 : gpu_world->slot_count++;
    gpu_world->instance_places.items[resident->slot] = 0;
    *out = resident;
    return BT_OK;
}

// Leaves room in the batch for its BLAS too.
static bt_result retire_data(bti_gpu_world *gpu_world, bti_resident *resident, bti_batch *batch, bt_error *error) {
    BT_TRY(bti_batch_reserve_garbage(batch, 2, error));
    bti_resident_count(gpu_world, resident, -1);
    bti_batch_retire(batch, (bti_garbage){.span = resident->data});
    resident->data = (bti_span){0};
    return BT_OK;
}

bt_result bti_resident_evict(bti_gpu_world *gpu_world, bti_resident *resident, bti_batch *batch, bt_error *error) {
    BT_TRY(retire_data(gpu_world, resident, batch, error));
    bti_accel_retire(&resident->blas, batch);
    bti_grid_set(gpu_world, resident, false);
    remove_instance(gpu_world, resident->slot);
    gpu_world->free_slots.items[gpu_world->free_slots.count++] = resident->slot;
    bti_map_remove(&gpu_world->residents, resident);
    return BT_OK;
}

static void box_every_brick(uint64_t mask, bti_boxes *out) {
    for (out->count = 0; mask; mask &= mask - 1) {
        int brick = __builtin_ctzll(mask);
        uint32_t low = (uint32_t)((brick & 3) * 4 | (brick >> 4) * 4 << 4 | (brick >> 2 & 3) * 4 << 8);
        out->bounds[out->count++] = low | (low + 0x333) << 12;
    }
}

static bool fits_own_blas(const bti_gpu_world *gpu_world, const bti_resident *resident, const bti_encoded *encoded,
                          uint64_t mask) {
    if (!resident->blas.handle || gpu_world->layout == BT_LAYOUT_TRIANGLES)
        return false;
    return gpu_world->layout == BT_LAYOUT_NONEMPTY ? !(mask & ~resident->box_mask)
                                                   : bti_boxes_hold(&resident->boxes, mask, encoded->bricks);
}

static bt_result build_blas(bti_gpu_world *gpu_world, bti_resident *resident, const bti_encoded *encoded, uint64_t mask,
                            bti_size_queries *queries, bti_batch *batch, bt_error *error) {
    bti_build build;
    resident->box_mask = mask;
    if (gpu_world->layout == BT_LAYOUT_NONEMPTY)
        box_every_brick(mask, &resident->boxes);
    else if (encoded->boxes.count)
        resident->boxes = encoded->boxes;
    else if (gpu_world->layout == BT_LAYOUT_BRICKS)
        bti_boxes_choose(mask, encoded->bricks, &resident->boxes);
    if (gpu_world->layout == BT_LAYOUT_TRIANGLES)
        BT_TRY(bti_build_from_faces(&build, encoded->faces, batch, error));
    else
        BT_TRY(bti_build_from_boxes(&build, &resident->boxes, batch, error));
    BT_TRY(bti_build_place(&build, &resident->blas, &gpu_world->pools, batch, error));
    resident->blas_number = ++gpu_world->blas_count;
    const int32_t *at = resident->position;
    if (!BT_PUSH(gpu_world->builds, build) ||
        !BT_PUSH(queries->built, (bti_compaction){{at[0], at[1], at[2]}, resident->blas_number}))
        return bti_out_of_memory(error);
    return BT_OK;
}

// The bricks are followed by the boxes of the BLAS in use, so that a primitive's index finds its box.
// The nonempty layout has a brick for every box instead.
static bt_result upload(bti_gpu_world *gpu_world, bti_resident *resident, const bti_encoded *encoded, uint64_t mask,
                        bti_batch *batch, bt_error *error) {
    bool triangles = gpu_world->layout == BT_LAYOUT_TRIANGLES;
    size_t records = triangles ? encoded->faces[0].count + encoded->faces[1].count : (size_t)__builtin_popcountll(mask);
    // Triangles need no cells, which are all that comes before the lights.
    size_t first_word = triangles ? encoded->header.lights : 0, word_bytes = (encoded->words.count - first_word) * 4;
    const uint32_t *boxes = resident->on_fallback ? &encoded->header.bounds : resident->boxes.bounds;
    size_t box_count = gpu_world->layout > BT_LAYOUT_FALLBACK ? 0 : resident->on_fallback ? 1 : resident->boxes.count;
    size_t record_bytes = records * sizeof(gpu_brick) + box_count * sizeof *boxes;
    _Static_assert(sizeof(gpu_brick) == sizeof(gpu_hit), "either can be a record");
    void *memory;
    BT_TRY(bti_pool_allocate(gpu_world->device, &gpu_world->data_pool, bti_align(record_bytes + word_bytes, 16), 16,
                             &resident->data, error));
    BT_TRY(bti_batch_upload(batch, resident->data.buffer, resident->data.offset, resident->data.size, &memory, error));
    memcpy((gpu_brick *)memory + records, boxes, box_count * sizeof *boxes);
    if (word_bytes)
        memcpy((char *)memory + record_bytes, encoded->words.items + first_word, word_bytes);

    gpu_section header = encoded->header;
    header.bricks = resident->data.address;
    header.words = header.bricks + record_bytes - first_word * 4;
    header.brick_mask = (uvec2){(uint32_t)(triangles ? encoded->faces[0].count : mask), (uint32_t)(mask >> 32)};
    bti_mirror_set(&gpu_world->sections, resident->slot, &header, sizeof header);
    gpu_hit *hit = memory;
    for (int list = 0; triangles && list < 2; list++)
        for (size_t i = 0; i < encoded->faces[list].count; i++)
            *hit++ = encoded->faces[list].items[i].hit;
    for (gpu_brick *brick = memory; !triangles && mask; mask &= mask - 1)
        *brick++ = encoded->bricks ? encoded->bricks[__builtin_ctzll(mask)] : (gpu_brick){0};
    return BT_OK;
}

static uint64_t needed_bricks(const bti_gpu_world *gpu_world, const bti_encoded *encoded) {
    if (gpu_world->layout == BT_LAYOUT_TRIANGLES && !encoded->faces[0].count && !encoded->faces[1].count)
        return 0;
    return encoded->brick_mask | encoded->nonempty_mask;
}

bt_result bti_resident_apply(bti_gpu_world *gpu_world, const bti_encoded *encoded, bti_size_queries *queries,
                             bti_batch *batch, bt_error *error) {
    uint64_t mask = needed_bricks(gpu_world, encoded);
    bti_resident *resident = bti_map_find(&gpu_world->residents, encoded->position, sizeof encoded->position);
    if (!mask)
        return resident ? bti_resident_evict(gpu_world, resident, batch, error) : BT_OK;
    BT_TRY(resident ? retire_data(gpu_world, resident, batch, error)
                    : admit(gpu_world, encoded->position, &resident, error));

    // The baselines have no fallback, so they build whenever their BLAS no longer holds the section.
    bool rt = bti_device_has_rt(gpu_world->device), own = fits_own_blas(gpu_world, resident, encoded, mask);
    bool may_build =
        gpu_world->layout == BT_LAYOUT_BRICKS ? encoded->builds_blas : gpu_world->layout != BT_LAYOUT_FALLBACK;
    if (rt && !own && may_build) {
        BT_TRY(build_blas(gpu_world, resident, encoded, mask, queries, batch, error));
        own = true;
    }
    resident->on_fallback = rt && !own;
    resident->outgrown =
        resident->on_fallback && gpu_world->layout == BT_LAYOUT_BRICKS && (resident->outgrown || encoded->edited);
    resident->changed_at = gpu_world->updates;
    uint64_t stored = gpu_world->layout == BT_LAYOUT_NONEMPTY ? resident->box_mask : mask;
    BT_TRY(upload(gpu_world, resident, encoded, stored, batch, error));
    resident->brick_count = (uint32_t)__builtin_popcountll(mask);
    resident->light_count = encoded->header.light_count;
    bti_resident_count(gpu_world, resident, 1);
    bti_grid_set(gpu_world, resident, true);
    bti_resident_write_instance(gpu_world, resident);
    return BT_OK;
}
