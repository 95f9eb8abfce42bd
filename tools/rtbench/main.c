// bricktrace-rtbench: loads a scene on one rig or several, runs the measurements and reports them.
#include <stdlib.h>

#include "base/output_file.h"
#include "cli/image_file.h"
#include "rtbench/bench.h"
#include "rtbench/targets.h"

// The first rig's keys are always at the top, so that a script reads a comparison as it reads a single run.
static json_t *describe_run(const bench *run) {
    const bench_options *options = run->options;
    json_t *report = bench_describe(run), *entries = json_array();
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
    rig *first = &run->rigs[0];
    bt_frame frame = run->frame;
    bt_result result = crowd_step(&first->entities, first->renderer, &frame, error);
    if (result == BT_OK)
        result = bt_renderer_render(first->renderer, &frame, &image, error);
    if (result == BT_OK)
        result = image_file_write(path, &image, error);
    image_destroy(&image);
    return result;
}

static bt_result edit_and_compare(const bench *run, rig *self, bt_error *error) {
    rig fresh = {0};
    bt_result result = measure_edits(run, self, (size_t)run->options->edits, &fresh, error);
    rig_destroy(&fresh);
    return result;
}

static bt_result measure(bench *run, bt_error *error) {
    const bench_options *options = run->options;
    char picture[4200] = "";
    if (options->out) {
        snprintf(picture, sizeof picture, "%s/bricktrace_frame.png", options->out);
        BT_TRY(bti_create_folders(options->out, error));
        BT_TRY(bti_output_check(picture, error));
    }
    BT_TRY(bench_set_up(run, options->rigs, options->rig_count, error));
    BT_TRY(measure_frames(run, run->rigs, options->rig_count, error));
    for (size_t i = 0; i < options->rig_count; i++) {
        char heat_map[4200];
        snprintf(heat_map, sizeof heat_map, "%s/cost-%zu.png", options->out ? options->out : "", i + 1);
        if (options->heat_map)
            BT_TRY(measure_cost(run, &run->rigs[i], options->out ? heat_map : NULL, error));
        if (options->convergence)
            BT_TRY(measure_convergence(run, &run->rigs[i], error));
        if (options->edits)
            BT_TRY(edit_and_compare(run, &run->rigs[i], error));
    }
    if (options->difference)
        BT_TRY(measure_difference(run, run->rigs, options->rig_count, options->out, error));
    if (options->out)
        BT_TRY(write_frame(run, picture, error));
    for (size_t i = 0; i < options->rig_count && options->flight; i++) {
        bt_camera camera = run->frame.camera;
        BT_TRY(measure_flight(run, &run->rigs[i], (uint32_t)options->flight, false, &camera, error));
    }

    console_end_progress(run->user);
    json_t *report = describe_run(run);
    if (options->json || !report)
        return json_print(report, error);
    print_report(report);
    json_decref(report);
    return BT_OK;
}

int main(int argc, char **argv) {
    console_hold_closed_streams();
    bench_options options;
    int status = bench_parse_options(argv + (argc > 0), &options);
    if (status == OPTIONS_PROCEED) {
        console user;
        console_init(&user, PROGRAM);
        bench run = {.options = &options, .user = &user};
        bt_error error = {0};
        bt_result result = options.shader_stats ? run_shader_stats(&run, &error)
                           : options.targets    ? run_targets(&run, &error)
                                                : measure(&run, &error);
        for (size_t i = 0; i < MAX_RIGS; i++)
            rig_destroy(&run.rigs[i]);
        input_close(&run.blocks);
        status = console_finish(&user, result, &error);
    }
    free(options.scene.packs.items);
    return status;
}
