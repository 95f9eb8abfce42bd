// bricktrace-rtbench: loads a scene on one rig or several, runs the measurements and reports them.
#include <stdlib.h>
#include <string.h>

#include "cli/image_file.h"
#include "cli/output_file.h"
#include "rtbench/bench.h"
#include "scene/camera.h"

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
    json_put(&report, "assets", assets.game ? json_text(assets.game) : json_string("none"));
    json_put(&report, "chunks", json_count(self->world.report.full_chunks));
    json_put(&report, "load_ms", json_measure(self->world.load_ms + self->upload_ms));
    json_put(&report, "read_ms", json_measure(self->world.load_ms));
    json_put(&report, "bake_ms", json_measure(assets.bake_ms));
    json_put(&report, "upload_ms", json_measure(self->upload_ms));
    return report;
}

// The first rig's keys are always at the top, so that a script reads a comparison as it reads a single run.
static json_t *describe_run(const bench *run) {
    const bench_options *options = run->options;
    const bt_camera *camera = &run->view.camera;
    json_t *report = json_object(), *entries = json_array();
    json_put(&report, "version", json_string(bt_version()));
    if (options->scene_name)
        json_put(&report, "scene", json_string(options->scene_name));
    json_put(&report, "world", options->scene.source ? json_text(options->scene.source) : json_string("demo"));
    json_put(&report, "mode", json_string(options->mode == MODE_PATH ? "path" : "direct"));
    json_put(&report, "preset", json_string(bt_preset_name(options->preset)));
    json_put(&report, "width", json_integer(options->width));
    json_put(&report, "height", json_integer(options->height));
    json_put(&report, "frames", json_count(run->frames));
    json_put(&report, "cam",
             json_pack("[ooo]", json_measure(camera->position[0]), json_measure(camera->position[1]),
                       json_measure(camera->position[2])));
    json_put(&report, "yaw", json_measure(camera->yaw * DEGREE));
    json_put(&report, "pitch", json_measure(-camera->pitch * DEGREE));
    json_put(&report, "fov", json_measure(camera->fov));
    json_put(&report, "time", json_measure(run->view.environment.ticks));
    for (size_t i = 0; i < options->rig_count; i++)
        json_append(&entries, json_incref(run->rigs[i].report));
    if (!entries || json_object_update(report, run->rigs[0].report) != 0) {
        json_decref(report);
        report = NULL;
    }
    if (options->rig_count > 1)
        json_put(&report, "compare", json_incref(entries));
    json_decref(entries);
    return report;
}

static bt_result write_frame(bench *run, const char *path, bt_error *error) {
    bt_image image;
    BT_TRY(image_create((uint32_t)run->options->width, (uint32_t)run->options->height, IMAGE_DISPLAY, &image, error));
    bt_result result = bt_renderer_render(run->rigs[0].renderer, &run->frame, &image, error);
    if (result == BT_OK)
        result = image_file_write(path, &image, error);
    image_destroy(&image);
    return result;
}

static bt_result set_up(bench *run, bt_error *error) {
    const bench_options *options = run->options;
    BT_TRY(scene_options_open_input(&options->scene, run->user, &run->blocks, error));
    for (size_t i = 0; i < options->rig_count; i++)
        BT_TRY(rig_create(run, &options->rigs[i], &run->rigs[i], error));
    BT_TRY(scene_options_view(&options->scene, &run->blocks, options->camera, &run->view, error));
    for (size_t i = 0; i < options->rig_count; i++) {
        BT_TRY(rig_load(run, &run->rigs[i], NULL, 0, error));
        run->rigs[i].report = describe_rig(&run->rigs[i]);
    }
    note_loaded(run->user, &run->rigs[0].world);
    run->frame = (bt_frame){
        .camera = run->view.camera,
        .environment = run->view.environment,
        .quality = options->mode == MODE_PATH ? bt_preset_quality(options->preset) : bench_direct_quality(),
        .seed = (uint32_t)options->seed,
    };
    uint32_t usual = device_is_cpu(run->rigs[0].device) ? 10 : 200;
    run->frames = options->frames == OPTION_UNSET ? usual : (uint32_t)options->frames;
    return BT_OK;
}

static bt_result measure(bench *run, bt_error *error) {
    const bench_options *options = run->options;
    char picture[4200] = "";
    if (options->out) {
        snprintf(picture, sizeof picture, "%s/bricktrace_frame.png", options->out);
        BT_TRY(output_folder_create(options->out, error));
        BT_TRY(output_file_check(picture, error));
    }
    BT_TRY(set_up(run, error));
    BT_TRY(measure_frames(run, error));
    for (size_t i = 0; i < options->rig_count; i++) {
        if (options->convergence)
            BT_TRY(measure_convergence(run, &run->rigs[i], error));
        if (options->edits)
            BT_TRY(measure_edits(run, &run->rigs[i], error));
    }
    if (options->out)
        BT_TRY(write_frame(run, picture, error));

    console_end_progress(run->user);
    json_t *report = describe_run(run);
    if (options->json || !report)
        return json_print(report, error);
    print_report(report);
    json_decref(report);
    return BT_OK;
}

int main(int argc, char **argv) {
    bench_options options;
    int status = bench_parse_options(argv + (argc > 0), &options);
    if (status == OPTIONS_PROCEED) {
        console user;
        console_init(&user, PROGRAM);
        bench run = {.options = &options, .user = &user};
        bt_error error = {0};
        bt_result result = measure(&run, &error);
        for (size_t i = 0; i < options.rig_count; i++)
            rig_destroy(&run.rigs[i]);
        input_close(&run.blocks);
        status = console_finish(&user, result, &error);
    }
    free(options.scene.packs.items);
    return status;
}
