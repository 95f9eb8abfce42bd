// The default view of a real save, and the cameras of the measured scenes.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "load/camera.h"
#include "load/scene.h"
#include "load/survey.h"
#include "rtbench/scenes.h"
#include "support/support.h"
#include "tools/views.h"

static void test_coast_and_village(void **state) {
    (void)state;
    char path[1024];
    snprintf(path, sizeof path, "%s/worlds/1.18.1-large", test_shared_data());
    viewpoint view = choose_view(path, NULL, view_request_default());
    assert_true(off_center(&view.camera, -215, 68, 270) < 0.9);

    input blocks;
    survey map;
    assert_ok(input_open(&(bt_source_params){path}, &blocks, &error));
    assert_ok(survey_create(&blocks, &view.area, &map, &error));
    camera_axes axes = camera_get_axes(&view.camera, 16.0 / 9);
    int percent[SIGHT_COUNT] = {0};
    for (int row = 0; row < 40; row++) {
        for (int column = 0; column < 40; column++) {
            double direction[3], distance;
            camera_ray(&axes, column / 19.5 - 1, row / 19.5 - 1, direction);
            percent[survey_cast(&map, view.camera.position, direction, &distance)]++;
        }
    }
    for (int i = 0; i < SIGHT_COUNT; i++)
        percent[i] /= 16;
    assert_in_range(percent[SIGHT_WATER], 4, 50);
    assert_in_range(percent[SIGHT_BUILT], 8, 50);
    assert_in_range(percent[SIGHT_VOID] + percent[SIGHT_CUT], 0, 4);
    survey_destroy(&map);
    input_close(&blocks);
}

static void test_measured_cameras_are_in_the_open(void **state) {
    (void)state;
    for (const measured_scene *one = measured_scenes; one->name; one++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%s", test_shared_data(), one->source ? one->source : "");
        input blocks;
        scene loaded;
        assert_ok(input_open(&(bt_source_params){one->source ? path : NULL, one->dimension}, &blocks, &error));
        assert_ok(scene_create(&(bt_assets_params){.minecraft = "none"}, &loaded, &error));
        assert_ok(scene_load(&loaded, &blocks, &(chunk_area){{one->position[0], one->position[2]}}, NULL, 0, &error));
        bt_material expected;
        assert_ok(
            bt_assets_material(loaded.assets, strcmp(one->name, "underwater") ? "air" : "water", 0, &expected, &error));
        const double *eye = one->position;
        if (bt_world_get_block(loaded.world, (int)floor(eye[0]), (int)floor(eye[1]), (int)floor(eye[2])) != expected)
            fail_msg("the camera of %s is inside a block", one->name);
        scene_destroy(&loaded);
        input_close(&blocks);
    }
}

int main(void) {
    test_shared_data();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_coast_and_village),
        cmocka_unit_test(test_measured_cameras_are_in_the_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
