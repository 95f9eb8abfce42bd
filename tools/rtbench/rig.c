#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "rtbench/bench.h"
#include "rtbench/edit_picker.h"

bool bench_has_rt(const bench *run) {
    bt_device_params params = device_options_params(&run->options->device, run->user);
    bt_device_info chosen;
    return device_choose(&params, &chosen, NULL) == BT_OK && chosen.supports_rt;
}

bt_result rig_create(const bench *run, const rig_choice *choice, rig *out, bt_error *error) {
    *out = (rig){.choice = choice};
    scene_options looks = run->options->scene;
    looks.untextured = choice->untextured;
    BT_TRY(scene_options_create(&looks, &run->blocks, &run->user->reporter, &out->world, error));
    device_options device = run->options->device;
    device.backend = choice->backend;
    if (choice->prefers_rt && device.backend == BT_BACKEND_AUTO && bench_has_rt(run))
        device.backend = BT_BACKEND_RT;
    return device_options_open(&device, run->user, &out->device, error);
}

static bt_result create_renderer(const bench *run, rig *self, bt_error *error) {
    const bench_options *options = run->options;
    const rig_choice *choice = self->choice;
    const detail_request request = {options->scene.source,
                                    choice->detail ? choice->detail : options->scene.detail,
                                    choice->radius ? choice->radius : options->scene.radius,
                                    rig_area(run, self),
                                    run->view.camera,
                                    (uint32_t)options->width,
                                    (uint32_t)options->height,
                                    strcmp(bt_device_get_info(self->device)->type, "discrete") != 0};
    BT_TRY(scene_choose_detail(&self->world, &run->blocks, &request, &run->user->reporter, error));
    if (self->world.horizon && choice->layout > BT_LAYOUT_FALLBACK)
        return bti_fail(error, BT_ERROR_ARGUMENT, "this layout cannot show far terrain; add --detail all");
    bt_renderer_params params = {
        .layout = choice->layout,
        .shader_directory = choice->shaders[0] ? choice->shaders : options->shaders,
        .listener = console_listener(run->user),
        .meshes = choice->meshes,
        .far_terrain = self->world.horizon != NULL,
    };
    return bt_renderer_create(self->device, &params, &self->renderer, error);
}

static edit_picker picker_in_view(const bench *run, const rig *self) {
    return (edit_picker){.world = self->world.world,
                         .camera = run->view.camera,
                         .aspect = run->options->camera.aspect,
                         .random = (uint64_t)run->options->seed};
}

// Before the renderer has the world, so that every section still gets a BLAS of its own.
static bt_result add_torches(const bench *run, rig *self, bt_error *error) {
    edit_picker picker = picker_in_view(run, self);
    BT_TRY(bt_assets_material(self->world.assets, "minecraft:torch", 0, &picker.avoided, error));
    for (uint32_t i = 0; i < self->choice->torches; i++) {
        int32_t at[3];
        if (!edit_picker_spot(&picker, at))
            return bti_fail(error, BT_ERROR_LIMIT, "this view has room for only %u torches, not %u", i,
                            self->choice->torches);
        BT_TRY(bt_world_set_block(picker.world, at[0], at[1], at[2], picker.avoided, error));
    }
    return BT_OK;
}

static json_t *describe_layout(int layout) {
    const char *name = LAYOUT_CHOICES;
    for (; layout > 0; layout--)
        name += strcspn(name, "|") + 1;
    return json_stringn(name, strcspn(name, "|"));
}

static json_t *describe_rig(const rig *self) {
    const bt_device_info *device = bt_device_get_info(self->device);
    bt_assets_info assets;
    bt_assets_get_info(self->world.assets, &assets);
    json_t *report = json_object();
    if (self->choice->name[0])
        json_put(&report, "name", json_string(self->choice->name));
    json_put(&report, "device", json_text(device->name));
    json_put(&report, "driver", json_text(device->driver));
    json_put(&report, "backend", json_string(bt_backend_name(device->backend)));
    json_put(&report, "layout", describe_layout(self->choice->layout));
    json_put(&report, "untextured", json_boolean(self->choice->untextured));
    json_put(&report, "entities", json_count(self->choice->entities));
    json_put(&report, "assets", assets.game ? json_text(assets.game) : json_string("none"));
    json_put(&report, "chunks", json_count(self->world.report.full_chunks));
    json_put(&report, "load_ms", json_measure(self->world.load_ms + self->upload_ms));
    json_put(&report, "read_ms", json_measure(self->world.load_ms));
    json_put(&report, "bake_ms", json_measure(assets.bake_ms));
    json_put(&report, "upload_ms", json_measure(self->upload_ms));
    bt_world_stats world;
    bt_world_get_stats(self->world.world, &world);
    json_put(&report, "host_bytes", json_count(world.section_bytes));
    if (!self->world.horizon)
        return report;
    bt_far_stats far_terrain;
    bt_far_get_stats(horizon_terrain(self->world.horizon), &far_terrain);
    json_put(&report, "detail", json_measure(self->world.plan.view.detail));
    json_put(&report, "far_chunks", json_count(far_terrain.chunks));
    json_put(&report, "far_regions_read", json_count(far_terrain.regions_read));
    return report;
}

chunk_area rig_area(const bench *run, const rig *self) {
    chunk_area area = run->view.area;
    area.radius = self->choice->radius ? self->choice->radius : area.radius;
    return area;
}

bt_result rig_load(const bench *run, rig *self, const block_edit *edits, size_t edit_count, bt_error *error) {
    chunk_area area = rig_area(run, self);
    BT_TRY(create_renderer(run, self, error));
    BT_TRY(scene_load(&self->world, &run->blocks, &area, edits, edit_count, error));
    if (self->choice->torches)
        BT_TRY(add_torches(run, self, error));
    edit_picker picker = picker_in_view(run, self);
    if (self->choice->entities)
        BT_TRY(crowd_create(&picker, self->choice->entities, &self->entities, error));
    double start = bti_now_ms();
    BT_TRY(bt_renderer_set_world(self->renderer, self->world.world, error));
    BT_TRY(bt_renderer_flush(self->renderer, &run->view.camera, error));
    self->upload_ms = bti_now_ms() - start;
    self->report = describe_rig(self);
    return BT_OK;
}

void rig_destroy(rig *self) {
    json_decref(self->report);
    free(self->edits.items);
    crowd_destroy(&self->entities);
    bt_renderer_destroy(&self->renderer);
    scene_destroy(&self->world);
    bt_device_destroy(&self->device);
    *self = (rig){0};
}

bt_result rig_render(const bench *run, rig *self, const bt_frame *frame, bt_renderer_stats *stats, bt_error *error) {
    bt_image image = {.width = (uint32_t)run->options->width, .height = (uint32_t)run->options->height};
    BT_TRY(bt_renderer_render(self->renderer, frame, &image, error));
    bt_renderer_get_stats(self->renderer, stats);
    return BT_OK;
}

bt_quality bench_direct_quality(void) {
    bt_quality quality = bt_preset_quality(BT_PRESET_LOW);
    quality.antialias = false;
    quality.light_candidates = 0;
    quality.render_scale = 1;
    return quality;
}

void bench_progress(const bench *run, const char *stage, uint64_t done, uint64_t total) {
    bt_listener listener = console_listener(run->user);
    bti_progress(&listener, stage, done, total);
}
