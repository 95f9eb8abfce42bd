// The start of a run: its input, camera and rigs.
#include "rtbench/bench.h"

#include <math.h>
#include <string.h>

#include "load/camera.h"
#include "load/tiling.h"

static bt_result tile_input(bench *run, bt_error *error) {
    const double *eye = run->options->camera.position;
    const int32_t *focus = run->blocks.info.focus;
    bool placed = !isnan(eye[0]);
    return input_tile(&run->blocks, (double[]){placed ? eye[0] : focus[0], placed ? eye[2] : focus[1]}, error);
}

bt_result bench_set_up(bench *run, const rig_choice *choices, size_t count, bt_error *error) {
    const bench_options *options = run->options;
    BT_TRY(scene_options_open_input(&options->scene, &run->user->reporter, &run->blocks, error));
    for (size_t i = 0; i < count; i++)
        BT_TRY(rig_create(run, &choices[i], &run->rigs[i], error));
    if (options->tile)
        BT_TRY(tile_input(run, error));
    BT_TRY(scene_options_view(&options->scene, &run->blocks, options->camera, &run->view, error));
    look_apply(&options->scene.look, &run->view.environment);
    look_clear_sun(&options->scene.look, &run->view.camera, &run->view.environment);
    if (options->flight || options->targets) // What is loaded follows the camera.
        memcpy(run->view.area.center, (double[]){run->view.camera.position[0], run->view.camera.position[2]},
               sizeof run->view.area.center);
    for (size_t i = 0; i < count; i++)
        BT_TRY(rig_load(run, &run->rigs[i], NULL, 0, error));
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

json_t *bench_describe(const bench *run) {
    const bench_options *options = run->options;
    const bt_camera *camera = &run->view.camera;
    json_t *report = json_object();
    json_put(&report, "version", json_string(bt_version()));
    if (options->scene_name)
        json_put(&report, "scene", json_string(options->scene_name));
    json_put(&report, "world", options->scene.source ? json_text(options->scene.source) : json_string("demo"));
    if (run->blocks.tiles)
        json_put(&report, "tile",
                 json_pack("[ii]", tiling_size(run->blocks.tiles)[0], tiling_size(run->blocks.tiles)[1]));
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
    return report;
}
