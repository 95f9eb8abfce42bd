// The layouts that benchmarks compare bricks with. They have no fallback, so they build whenever their BLAS no longer
// holds the section.
#include "render/gpu_world/gpu_world.h"

uint64_t bti_baseline_bricks(const bti_gpu_world *gpu_world, const bti_encoded *encoded) {
    if (gpu_world->layout == BT_LAYOUT_TRIANGLES && !encoded->faces[0].count && !encoded->faces[1].count)
        return 0;
    return encoded->brick_mask | encoded->nonempty_mask;
}

static void box_every_brick(uint64_t mask, bti_boxes *out) {
    for (out->count = 0; mask; mask &= mask - 1) {
        int brick = __builtin_ctzll(mask);
        uint32_t low = (uint32_t)((brick & 3) * 4 | (brick >> 4) * 4 << 4 | (brick >> 2 & 3) * 4 << 8);
        out->bounds[out->count++] = low | (low + 0x333) << 12;
    }
}

// A brick is stored for every box.
static bt_result store_nonempty(bti_gpu_world *gpu_world, bti_resident *resident, const bti_encoded *encoded,
                                bti_size_queries *queries, bti_batch *batch, bt_error *error) {
    uint64_t needed = bti_baseline_bricks(gpu_world, encoded);
    if (needed & ~resident->box_mask) {
        bti_build build;
        resident->box_mask = needed;
        box_every_brick(needed, &resident->boxes);
        BT_TRY(bti_build_from_boxes(&build, &resident->boxes, batch, error));
        BT_TRY(bti_resident_build(gpu_world, resident, &build, queries, batch, error));
    }
    void *records;
    BT_TRY(bti_resident_upload(gpu_world, resident, encoded, resident->box_mask,
                               resident->boxes.count * sizeof(gpu_brick), 0, batch, &records, error));
    gpu_brick *brick = records;
    for (uint64_t mask = resident->box_mask; mask; mask &= mask - 1)
        *brick++ = encoded->bricks ? encoded->bricks[__builtin_ctzll(mask)] : (gpu_brick){0};
    return BT_OK;
}

// Triangles need no cells, which are all the words that come before the lights.
static bt_result store_triangles(bti_gpu_world *gpu_world, bti_resident *resident, const bti_encoded *encoded,
                                 bti_size_queries *queries, bti_batch *batch, bt_error *error) {
    const bti_exposed_faces *faces = encoded->faces;
    bti_build build;
    BT_TRY(bti_build_from_faces(&build, faces, batch, error));
    BT_TRY(bti_resident_build(gpu_world, resident, &build, queries, batch, error));
    void *records;
    BT_TRY(bti_resident_upload(gpu_world, resident, encoded, faces[0].count,
                               (faces[0].count + faces[1].count) * sizeof(gpu_hit), encoded->header.lights, batch,
                               &records, error));
    gpu_hit *hit = records;
    for (int list = 0; list < 2; list++)
        for (size_t i = 0; i < faces[list].count; i++)
            *hit++ = faces[list].items[i].hit;
    return BT_OK;
}

bt_result bti_baseline_store(bti_gpu_world *gpu_world, bti_resident *resident, const bti_encoded *encoded,
                             bti_size_queries *queries, bti_batch *batch, bt_error *error) {
    if (gpu_world->layout == BT_LAYOUT_TRIANGLES)
        return store_triangles(gpu_world, resident, encoded, queries, batch, error);
    return store_nonempty(gpu_world, resident, encoded, queries, batch, error);
}
