#include "load/scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/map.h"
#include "base/system.h"
#include "load/memory_estimate.h"

// The edits of one section, in order. Only the thread that reads the section touches it.
typedef struct section_patch {
    BT_ARRAY(const block_edit *) edits;
    bool applied;
} section_patch;

typedef struct loader {
    scene *target;
    bti_map patches; // By section coordinates.
} loader;

bt_result scene_create(const bt_assets_params *params, scene *out, bt_error *error) {
    *out = (scene){0};
    double start = bti_now_ms();
    bt_result result = bt_world_create(&(bt_world_params){.listener = params->listener}, &out->world, error);
    if (result == BT_OK)
        result = bt_assets_open(params, out->world, &out->assets, error);
    out->load_ms = bti_now_ms() - start;
    if (result != BT_OK)
        scene_destroy(out);
    return result;
}

void scene_destroy(scene *self) {
    horizon_destroy(&self->horizon);
    bt_entities_destroy(&self->entities);
    bt_assets_close(&self->assets);
    bt_world_destroy(&self->world);
    *self = (scene){0};
}

static bt_result sort_edits(loader *self, const block_edit *edits, size_t count, bt_error *error) {
    for (size_t i = 0; i < count; i++) {
        int32_t key[3] = {edits[i].position[0] >> 4, edits[i].position[1] >> 4, edits[i].position[2] >> 4};
        section_patch *patch = bti_map_find(&self->patches, key, sizeof key);
        if (!patch)
            patch = bti_map_add(&self->patches, key, sizeof key, sizeof *patch);
        if (!patch || !BT_RESERVE(patch->edits, patch->edits.count + 1))
            return bti_out_of_memory(error);
        patch->edits.items[patch->edits.count++] = &edits[i];
    }
    return BT_OK;
}

static bt_result apply_patch(bt_assets *assets, section_patch *patch, bt_material *blocks, bt_error *error) {
    patch->applied = true;
    for (size_t i = 0; i < patch->edits.count; i++) {
        const block_edit *edit = patch->edits.items[i];
        int index = (edit->position[1] & 15) << 8 | (edit->position[2] & 15) << 4 | (edit->position[0] & 15);
        BT_TRY(bt_assets_material(assets, edit->state, 0, &blocks[index], error));
    }
    return BT_OK;
}

static bt_result patch_section(void *user, int32_t x, int32_t y, int32_t z, bt_material *blocks, bt_error *error) {
    loader *self = user;
    int32_t key[3] = {x, y, z};
    section_patch *patch = bti_map_find(&self->patches, key, sizeof key);
    return patch ? apply_patch(self->target->assets, patch, blocks, error) : BT_OK;
}

static bt_result load_column(void *user, const bt_source_column *column, bt_error *error) {
    const scene *target = ((loader *)user)->target;
    BT_TRY(bt_assets_load_column(target->assets, column, &(bt_section_filter){patch_section, user}, error));
    BT_TRY(bt_entities_add_column(target->entities, column, error));
    return bt_world_finish_column(target->world, column->x, column->z, error);
}

bt_result scene_load_column(scene *self, const bt_source_column *column, bt_error *error) {
    return load_column(&(loader){self}, column, error);
}

void scene_remove_column(scene *self, int32_t x, int32_t z) {
    bt_world_remove_column(self->world, x, z);
    bt_entities_remove_column(self->entities, x, z);
}

static void remove_column(void *user, int32_t x, int32_t z) {
    scene_remove_column(((loader *)user)->target, x, z);
}

bt_result scene_choose_detail(scene *self, const input *from, const detail_request *request, const reporter *user,
                              bt_error *error) {
    double start = bti_now_ms();
    horizon_destroy(&self->horizon);
    detail_limits limits = detail_limits_of(request->detail, request->radius, &request->area);
    self->plan = detail_plan_for(&limits, &request->camera, request->width, request->height);
    BT_TRY(memory_check_load(from, &request->area, &limits, &self->plan, request->shared_memory, user, error));
    const horizon_params params = {from,   request->path,  self->world,   self->assets,
                                   limits, user->listener, self->entities};
    if (detail_needs_far_terrain(&limits))
        BT_TRY(horizon_create(&params, &self->horizon, error));
    self->load_ms += bti_now_ms() - start;
    return BT_OK;
}

static bt_result load_planned(loader *work, bt_error *error) {
    scene *self = work->target;
    const column_sink sink = {load_column, remove_column, work};
    BT_TRY(horizon_load_full(self->horizon, &self->plan, &sink, &self->report, error));
    BT_TRY(bt_far_settle(horizon_terrain(self->horizon), &self->plan.view, error));
    self->report.full_chunks = horizon_chunks(self->horizon);
    return BT_OK;
}

bt_result scene_look_from(scene *self, const bt_camera *camera, uint32_t width, uint32_t height, bt_error *error) {
    double start = bti_now_ms();
    self->plan = detail_plan_for(horizon_limits(self->horizon), camera, width, height);
    BT_TRY(load_planned(&(loader){self}, error));
    bt_world_finish_loading(self->world);
    self->load_ms += bti_now_ms() - start;
    return BT_OK;
}

bt_result scene_add_column(scene *self, const input *from, int32_t x, int32_t z, bt_error *error) {
    bt_read_report report;
    return input_read(from, &(chunk_area){{x * 16.0, z * 16.0}, 0}, load_column, &(loader){self}, &report, error);
}

// Edits may lie in sections that the input does not store.
static bt_result add_new_sections(loader *self, bt_error *error) {
    size_t cursor = 0;
    for (section_patch *patch; (patch = bti_map_next(&self->patches, &cursor));) {
        if (patch->applied)
            continue;
        bt_material blocks[BT_SECTION_BLOCKS] = {0};
        BT_TRY(apply_patch(self->target->assets, patch, blocks, error));
        int32_t key[3];
        memcpy(key, bti_map_key(patch), sizeof key);
        bt_section_desc desc = {.x = key[0], .y = key[1], .z = key[2], .blocks = blocks};
        BT_TRY(bt_world_set_section(self->target->world, &desc, error));
    }
    return BT_OK;
}

bt_result scene_load(scene *self, const input *from, const chunk_area *area, const block_edit *edits, size_t edit_count,
                     bt_error *error) {
    double start = bti_now_ms();
    loader work = {.target = self};
    chunk_area read = *area;
    read.entities = self->entities;
    bt_result result = sort_edits(&work, edits, edit_count, error);
    if (result == BT_OK && self->horizon)
        result = load_planned(&work, error);
    // Where that has found nothing, this says where the chunks are.
    if (result == BT_OK && !(self->horizon && self->report.full_chunks))
        result = input_read(from, &read, load_column, &work, &self->report, error);
    if (result == BT_OK)
        result = add_new_sections(&work, error);
    if (result == BT_OK) {
        bt_world_finish_loading(self->world);
        bt_assets_report_unknown(self->assets);
    }
    size_t cursor = 0;
    for (section_patch *patch; (patch = bti_map_next(&work.patches, &cursor));)
        free(patch->edits.items);
    bti_map_free(&work.patches);
    self->load_ms += bti_now_ms() - start;
    return result;
}
