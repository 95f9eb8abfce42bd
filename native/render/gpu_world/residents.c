// Puts one prepared section on the GPU, and decides which BLAS it is traced through.
#include <string.h>

#include "render/gpu_world/gpu_world.h"

void bti_resident_count(bti_gpu_world *gpu_world, const bti_resident *resident, int sign) {
    gpu_world->bricks += (uint32_t)sign * resident->brick_count;
    gpu_world->lights += (uint32_t)sign * resident->light_count;
    gpu_world->light_changes += resident->light_count != 0;
    gpu_world->fallback_sections += (uint32_t)sign * resident->on_fallback;
    gpu_world->outgrown_sections += (uint32_t)sign * resident->outgrown;
    gpu_world->far_sections += (uint32_t)sign * (resident->position[3] && resident->data.size);
    gpu_world->data_bytes += (uint64_t)sign * resident->data.size;
    gpu_world->blas_bytes += (uint64_t)sign * resident->blas.memory.size;
}

void bti_resident_write_instance(bti_gpu_world *gpu_world, const bti_resident *resident, bool edited) {
    if (!bti_device_has_accels(gpu_world->device))
        return;
    if (!bti_gpu_world_in_range(gpu_world, resident->position)) {
        bti_tlas_remove_section(&gpu_world->tlas, resident->slot);
        return;
    }
    bti_section_instance instance = {resident->slot,
                                     .blas = (resident->on_fallback ? gpu_world->fallback : resident->blas).address,
                                     .on_fallback = resident->on_fallback, .edited = edited};
    instance.scale = 1 << resident->position[3];
    for (int axis = 0; axis < 3; axis++)
        instance.offset[axis] = resident->position[axis] * instance.scale - gpu_world->origin[axis];
    bti_tlas_set_section(&gpu_world->tlas, &instance);
}

static bt_result admit(bti_gpu_world *gpu_world, const int32_t position[4], bti_resident **out, bt_error *error) {
    size_t slots = gpu_world->slot_count + 1;
    BT_TRY(bti_mirror_grow(&gpu_world->sections, slots * sizeof(gpu_section), error));
    if (bti_device_has_accels(gpu_world->device))
        BT_TRY(bti_tlas_reserve(&gpu_world->tlas, slots, error));
    bti_resident *resident = NULL;
    if (BT_RESERVE(gpu_world->free_slots, slots))
        resident = bti_map_add(&gpu_world->residents, position, sizeof resident->position, sizeof *resident);
    if (!resident)
        return bti_out_of_memory(error);
    memcpy(resident->position, position, sizeof resident->position);
    resident->slot = gpu_world->free_slots.count ? gpu_world->free_slots.items[--gpu_world->free_slots.count]
                                                 : gpu_world->slot_count++;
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
    if (bti_device_has_accels(gpu_world->device))
        bti_tlas_remove_section(&gpu_world->tlas, resident->slot);
    gpu_world->free_slots.items[gpu_world->free_slots.count++] = resident->slot;
    bti_map_remove(&gpu_world->residents, resident);
    return BT_OK;
}

bt_result bti_resident_build(bti_gpu_world *gpu_world, bti_resident *resident, bti_build *build,
                             bti_size_queries *queries, bti_batch *batch, bt_error *error) {
    BT_TRY(bti_build_place(build, &resident->blas, &gpu_world->pools, batch, error));
    resident->blas_number = ++gpu_world->blas_count;
    gpu_world->tlas.world.stale = true;
    const int32_t *at = resident->position;
    if (!BT_PUSH(gpu_world->builds, *build) ||
        !BT_PUSH(queries->built, (bti_compaction){{at[0], at[1], at[2], at[3]}, resident->blas_number}))
        return bti_out_of_memory(error);
    return BT_OK;
}

bt_result bti_resident_upload(bti_gpu_world *gpu_world, bti_resident *resident, const bti_encoded *encoded,
                              uint64_t mask, size_t record_bytes, size_t first_word, bti_batch *batch, void **records,
                              bt_error *error) {
    size_t word_bytes = (encoded->words.count - first_word) * sizeof(uint32_t);
    BT_TRY(bti_pool_allocate(gpu_world->device, &gpu_world->data_pool, bti_align(record_bytes + word_bytes, 16), 16,
                             &resident->data, error));
    BT_TRY(bti_batch_upload(batch, resident->data.buffer, resident->data.offset, resident->data.size, records, error));
    if (word_bytes)
        memcpy((char *)*records + record_bytes, encoded->words.items + first_word, word_bytes);
    gpu_section header = encoded->header;
    header.bounds |= (uint32_t)encoded->position[3] << SECTION_LEVEL_SHIFT;
    header.bricks = resident->data.address;
    header.words = header.bricks + record_bytes - first_word * sizeof(uint32_t);
    header.brick_mask = (uvec2){(uint32_t)mask, (uint32_t)(mask >> 32)};
    bti_mirror_set(&gpu_world->sections, resident->slot, &header, sizeof header);
    return BT_OK;
}

// Its own BLAS while that holds it. Otherwise a new one if it has just arrived, or the fallback after an edit.
static bt_result choose_blas(bti_gpu_world *gpu_world, bti_resident *resident, const bti_encoded *encoded,
                             bti_size_queries *queries, bti_batch *batch, bt_error *error) {
    bool bricks = gpu_world->layout == BT_LAYOUT_BRICKS;
    bool fits = resident->blas.handle && bti_boxes_hold(&resident->boxes, encoded->brick_mask, encoded->bricks);
    bool builds = !fits && bricks && encoded->builds_blas;
    resident->on_fallback = !fits && !builds;
    resident->outgrown = resident->on_fallback && bricks && (resident->outgrown || encoded->edited);
    if (!builds)
        return BT_OK;
    if (encoded->boxes.count)
        resident->boxes = encoded->boxes;
    else
        bti_boxes_choose(encoded->brick_mask, encoded->bricks, &resident->boxes);
    bti_build build;
    BT_TRY(bti_build_from_boxes(&build, &resident->boxes, batch, error));
    return bti_resident_build(gpu_world, resident, &build, queries, batch, error);
}

// The bricks are followed by the boxes of the section's own BLAS, so that a primitive's index finds its box.
static bt_result store(bti_gpu_world *gpu_world, bti_resident *resident, const bti_encoded *encoded,
                       bti_size_queries *queries, bti_batch *batch, bt_error *error) {
    if (bti_device_has_accels(gpu_world->device))
        BT_TRY(choose_blas(gpu_world, resident, encoded, queries, batch, error));
    uint64_t mask = encoded->brick_mask;
    size_t bytes = (size_t)__builtin_popcountll(mask) * sizeof(gpu_brick) + resident->boxes.count * sizeof(uint32_t);
    void *records;
    BT_TRY(bti_resident_upload(gpu_world, resident, encoded, mask, bytes, 0, batch, &records, error));
    gpu_brick *brick = records;
    for (; mask; mask &= mask - 1)
        *brick++ = encoded->bricks[__builtin_ctzll(mask)];
    for (uint32_t box = 0; box < resident->boxes.count; box++)
        ((uint32_t *)brick)[box] = resident->on_fallback ? NO_BOX : resident->boxes.bounds[box];
    return BT_OK;
}

bt_result bti_resident_apply(bti_gpu_world *gpu_world, const bti_encoded *encoded, bti_size_queries *queries,
                             bti_batch *batch, bt_error *error) {
    bool baseline = gpu_world->layout > BT_LAYOUT_FALLBACK;
    uint64_t mask = baseline ? bti_baseline_bricks(gpu_world, encoded) : encoded->brick_mask;
    bti_resident *resident = bti_map_find(&gpu_world->residents, encoded->position, sizeof encoded->position);
    if (!mask)
        return resident ? bti_resident_evict(gpu_world, resident, batch, error) : BT_OK;
    BT_TRY(resident ? retire_data(gpu_world, resident, batch, error)
                    : admit(gpu_world, encoded->position, &resident, error));
    BT_TRY((baseline ? bti_baseline_store : store)(gpu_world, resident, encoded, queries, batch, error));
    resident->changed_at = gpu_world->updates;
    resident->brick_count = (uint32_t)__builtin_popcountll(mask);
    resident->top = encoded->position[1] * 16 + (int32_t)(encoded->header.bounds >> 16 & 15) + 1;
    resident->light_count = encoded->header.light_count;
    bti_resident_count(gpu_world, resident, 1);
    bti_grid_set(gpu_world, resident, true);
    bti_resident_write_instance(gpu_world, resident, encoded->edited);
    return BT_OK;
}
