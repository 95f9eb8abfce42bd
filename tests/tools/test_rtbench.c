// bricktrace-rtbench on a real device: that its report is whole and consistent. No time is judged.
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "released/keys.h"
#include "tools/program.h"
#include "tools/samples.h"

#define SMALL "--width", "32", "--height", "18", "--frames", "3", "--minecraft", "none"
// Every ray meets the ground.
#define MEADOW                                                                                                         \
    "--world", sample_save(), "--radius", "1", "--cam", "8", "20", "8", "--yaw", "0", "--pitch", "-1.57", "--fov", "60"

static void test_report(void **state) {
    (void)state;
    char folder[1100];
    snprintf(folder, sizeof folder, "%s/run", test_path("new"));
    json_t *report = parse_report(
        succeeds(rtbench(SMALL, MEADOW, "--untextured", "--heat-map", "--out", folder, "--json", "--validate")));
    assert_released_keys(report, "rtbench");
    assert_released_keys(report, "heat-map");
    static const char *const positive[] = {"bricks",      "load_ms",     "trace_ms.min",  "frame_ms.min",
                                           "mrays_per_s", "voxel_bytes", "reserved_bytes"};
    for (size_t i = 0; i < BT_COUNT(positive); i++)
        assert_true(number(report, positive[i]) > 0);
    assert_true(text(report, "device")[0] && strcmp(text(report, "backend"), "auto") != 0);
    assert_string_equal(text(report, "mode"), "direct");
    assert_near(number(report, "sections"), 9, 0);
    assert_near(number(report, "pitch"), -1.57, 1e-6);
    assert_near(number(report, "rays"), 2 * 32 * 18, 8); // But for the log's shaded sides.
    assert_near(number(report, "mrays_per_s") * number(report, "trace_ms.median") * 1e3, number(report, "rays"), 2);
    assert_true(number(report, "trace_ms.min") <= number(report, "trace_ms.median"));
    assert_true(number(report, "trace_ms.median") <= number(report, "trace_ms.p95"));
    assert_true(number(report, "trace_ms.median") <= number(report, "frame_ms.median"));
    assert_true(number(report, "reserved_bytes") >=
                number(report, "voxel_bytes") + number(report, "acceleration_bytes"));
    assert_true(json_object_size(member(report, "passes")) > 0);
    assert_null(json_object_get(report, "edits"));

    assert_true(number(report, "cost.tests") >= 1 && number(report, "cost.boxes") >= 1);

    picture frame;
    read_picture(test_path("new/run/cost-1.png"), &frame);
    assert_true(frame.width == 32 && pixel(&frame, 2, 2)[2] > pixel(&frame, 2, 2)[1]); // Cool.
    read_picture(test_path("new/run/bricktrace_frame.png"), &frame);
    assert_true(frame.width == 32 && frame.height == 18);
    assert_true(pixel(&frame, 2, 2)[1] > pixel(&frame, 2, 2)[2]); // Grass, not sky.
}

static void test_edits(void **state) {
    (void)state;
    json_t *report =
        parse_report(succeeds(rtbench(SMALL, MEADOW, "--layout", "bricks", "--edits", "100", "--json", "--validate")));
    assert_released_keys(report, "edits");
    assert_near(number(report, "edits.count"), 100, 0);
    assert_near(number(report, "edits.frames"), 3, 0);
    assert_near(number(report, "edits.dug"), 50, 0);
    assert_true(number(report, "edits.placed_in_empty_bricks") > 0 && number(report, "edits.pixels_changed") > 20);
    assert_true(number(report, "edits.cpu_us") > 0 && number(report, "edits.gpu_us") > 0);
    assert_true(number(report, "edits.bytes_uploaded") > 0 && number(report, "edits.deferred_us") > 0);
    assert_near(number(report, "edits.blas_builds"), 0, 0);
    assert_near(number(report, "edits.pixels_differing_from_fresh_load"), 0, 0);
}

static void test_compare_layouts(void **state) {
    (void)state;
    test_is_slow();
    if (!device_has_rt())
        skip();
    json_t *report = parse_report(succeeds(
        rtbench(SMALL, MEADOW, "--compare", "bricks,fallback,nonempty,triangles,compute+untextured", "--json")));
    assert_int_equal(json_array_size(member(report, "compare")), 5);
    assert_near(number(report, "trace_ms.median"), number(report, "compare.0.trace_ms.median"), 0);
    assert_near(number(report, "compare.0.trace_ratio"), 1, 0);
    assert_near(number(report, "compare.0.fallback_sections"), 0, 0);
    assert_near(number(report, "compare.1.fallback_sections"), 9, 0);
    assert_string_equal(text(report, "compare.2.layout"), "nonempty");
    assert_true(number(report, "compare.3.frame_ratio") > 0);
    assert_true(number(report, "compare.3.acceleration_bytes") > number(report, "acceleration_bytes"));
    assert_string_equal(text(report, "compare.4.backend"), "compute");
    assert_true(json_is_true(member(report, "compare.4.untextured")) && json_is_false(member(report, "untextured")));
}

static void test_compare_torches(void **state) {
    (void)state;
    json_t *report = parse_report(succeeds(rtbench(SMALL, MEADOW, "--compare", "torches=2,torches=30", "--json")));
    assert_released_keys(report, "compare");
    assert_near(number(report, "compare.1.lights") - number(report, "compare.0.lights"), 28, 0);
    assert_near(number(report, "compare.1.fallback_sections"), 0, 0);
}

static void test_compare_entities(void **state) {
    (void)state;
    test_is_slow();
    json_t *report = parse_report(succeeds(
        rtbench(SMALL, MEADOW, "--compare", device_has_rt() ? "rt+entities=40,rt+entities=0" : "entities=40,entities=0",
                "--out", test_path("crowd"), "--json")));
    assert_near(number(report, "entities"), 40, 0);
    assert_near(number(report, "tlas_builds"), 0, 0);
    assert_near(number(report, "small_tlas_builds"), device_has_rt() ? 3 : 0, 0);
    assert_near(number(report, "compare.1.small_tlas_builds"), 0, 0);
    static const char *const positive[] = {"update_cpu_ms.min", "update_gpu_ms.min", "screen_bytes",
                                           "compare.1.update_ratio"};
    for (size_t i = 0; i < BT_COUNT(positive); i++)
        assert_true(number(report, positive[i]) > 0);
    picture frame;
    read_picture(test_path("crowd/bricktrace_frame.png"), &frame);
    int red = 0;
    for (int i = 0; i < 32 * 18; i++)
        red += pixel(&frame, i % 32, i / 32)[0] > 3 * pixel(&frame, i % 32, i / 32)[1] / 2;
    assert_true(red >= 10);
    assert_refused(rtbench("--compare", "entities=1,entities=32769"), 2, "entities from 0 to 32768");
    assert_refused(rtbench("--compare", "bricks,triangles+entities=1"), 2, "needs the bricks layout");
}

// Shows that a count of 0 builds means something.
static void test_triangles_rebuild_on_edits(void **state) {
    (void)state;
    test_is_slow();
    if (!device_has_rt())
        skip();
    json_t *report = parse_report(succeeds(rtbench(SMALL, MEADOW, "--layout", "triangles", "--edits", "8", "--json")));
    assert_true(number(report, "edits.blas_builds") > 0);
    assert_near(number(report, "edits.pixels_differing_from_fresh_load"), 0, 0);
}

static void test_convergence(void **state) {
    (void)state;
    json_t *report = parse_report(succeeds(rtbench(SMALL, MEADOW, "--convergence", "--reference-spp", "96", "--json")));
    assert_released_keys(report, "convergence");
    assert_string_equal(text(report, "mode"), "path");
    assert_string_equal(text(report, "preset"), "high");
    assert_true(number(report, "convergence.rmse") > 0 && number(report, "convergence.raw_rmse") > 0);
    assert_near(number(report, "convergence.raw_rmse"), 0, 0.05);
    assert_near(number(report, "convergence.raw_brightness_ratio"), 1, 0.01);
    static const char *const keys[][2] = {
        {"rmse_1", "brightness_ratio_1"}, {"rmse_4", "brightness_ratio_4"}, {"rmse", "brightness_ratio"}};
    json_t *figures = member(report, "convergence");
    for (size_t i = 0; i < BT_COUNT(keys); i++) {
        assert_near(number(figures, keys[i][0]), 0, 0.01);
        assert_near(number(figures, keys[i][1]), 1, 0.02);
        assert_true(number(figures, keys[i][0]) != number(figures, keys[(i + 1) % BT_COUNT(keys)][0]));
    }
    assert_true(number(report, "convergence.flicker") > 0);
    assert_true(number(report, "convergence.flicker") < number(report, "convergence.rmse"));
}

static void test_shader_stats(void **state) {
    (void)state;
    test_is_slow();
    const char *out = succeeds(rtbench("--shader-stats", "--backend", "compute"))->out;
    assert_contains(out, "\ncompute, without meshes\n");
    assert_contains(out, "\ncompute, with meshes\n");
    assert_int_equal(count_occurrences(out, "\nshadow "), 2);
    assert_int_equal(count_occurrences(out, "\nall "), 2);
    if (!device_has_rt())
        return;
    json_t *report = parse_report(succeeds(rtbench("--shader-stats", "--layout", "triangles", "--json"))), *pipeline;
    assert_int_equal(json_array_size(member(report, "variants")), 1);
    assert_string_equal(text(report, "variants.0.backend"), "rt");
    double sum = 0;
    size_t index;
    json_array_foreach(member(report, "variants.0.pipelines"), index, pipeline) {
        assert_true(text(pipeline, "name")[0] && json_is_array(member(pipeline, "shaders")));
        sum += number(pipeline, "compile_ms");
    }
    assert_true(sum > 0);
    assert_near(number(report, "variants.0.compile_ms"), sum, 0.01);
}

static void test_scene_as_text(void **state) {
    (void)state;
    const char *out = succeeds(rtbench(SMALL, "--scene", "cave", "--radius", "1", "--time", "123"))->out;
    assert_contains(out, " 153.00 17.00 126.00\n");
    assert_contains(out, " 123.00\n");
    assert_contains(out, "median ");
    assert_contains(out, " MiB\n");
}

static void test_flight_over_tiles(void **state) {
    (void)state;
    json_t *report = parse_report(
        succeeds(rtbench(SMALL, MEADOW, "--radius", "5", "--layout", "bricks", "--fly", "20", "--json", "--validate")));
    assert_released_keys(report, "fly");
    assert_true(number(report, "tile.0") * number(report, "tile.1") < 121);
    assert_near(number(report, "chunks"), 121, 0);
    assert_near(number(report, "sections"), 121, 0);
    assert_near(number(report, "flight.columns_loaded"), 11, 0); // From z = 8 to 18: one row.
    assert_true(number(report, "flight.sections_updated") >= 22 && number(report, "flight.p95_ratio") >= 1);
}

static void test_targets(void **state) {
    (void)state;
    const outcome *run = succeeds(rtbench(SMALL, MEADOW, "--targets", "--radius", "4", "--mode", "direct", "--fly", "2",
                                          "--edits", "30", "--out", test_path("targets")));
    assert_contains(run->out, "| Frame time after 30 edits, against a fresh load | at most 1.15x | air, direct |");
    assert_null(strstr(run->out, sample_save()));
    json_t *report = json_load_file(test_path("targets/targets.json"), 0, NULL), *row;
    assert_released_keys(report, "targets");
    if (device_has_rt())
        assert_released_keys(report, "targets-rt");
    assert_near(number(report, "chunks"), 81, 0);
    assert_int_equal(json_array_size(member(report, "layouts")), device_has_rt() ? 4 : 1);
    assert_int_equal(json_array_size(member(report, "targets")), device_has_rt() ? 20 : 10);
    size_t index;
    json_array_foreach(member(report, "targets"), index, row) {
        const char *column = device_has_rt() ? "rt" : "compute";
        double value = number(member(row, column), "value");
        assert_true(strcmp(text(row, "key"), "pixels") == 0 ? value == 0 : value > 0);
        bool met =
            json_object_get(row, "at_least") ? value >= number(row, "at_least") : value <= number(row, "at_most");
        assert_int_equal(json_is_true(member(member(row, column), "met")), met);
    }
    json_decref(report);
    char drawing[8192] = "";
    read_file(test_path("targets/targets.svg"), drawing, sizeof drawing - 1);
    assert_true(strstr(drawing, "</svg>") && strstr(drawing, "bricks, compute") && !strstr(drawing, "nan"));
    assert_refused(rtbench("--targets", "--layout", "triangles"), 2, "cannot be combined");
}

static void test_missing_shader_folder(void **state) {
    (void)state;
    const char *missing = test_path("no-shaders");
    assert_refused(rtbench(SMALL, MEADOW, "--shaders", missing), 1, missing);
}

int main(void) {
    require_device();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_report),           cmocka_unit_test(test_edits),
        cmocka_unit_test(test_compare_layouts),  cmocka_unit_test(test_compare_torches),
        cmocka_unit_test(test_compare_entities), cmocka_unit_test(test_triangles_rebuild_on_edits),
        cmocka_unit_test(test_convergence),      cmocka_unit_test(test_shader_stats),
        cmocka_unit_test(test_scene_as_text),    cmocka_unit_test(test_flight_over_tiles),
        cmocka_unit_test(test_targets),          cmocka_unit_test(test_missing_shader_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
