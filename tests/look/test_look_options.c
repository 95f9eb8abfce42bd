// Art direction on the command line and in scene files, and the files of sky images.
#include <stdio.h>

#include "base/array.h"
#include "scene_file/sky_image.h"
#include "tools/shots.h"

// Of 8 x 4 grey pixels, with run-length rows. Only the first `length` bytes are written, unless that is 0.
static const char *write_hdr(const char *name, const char *size, size_t length) {
    char bytes[256];
    size_t used = (size_t)snprintf(bytes, sizeof bytes, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n%s\n", size);
    const uint8_t row[] = {2, 2, 0, 8, 136, 128, 136, 128, 136, 128, 136, 128};
    for (size_t i = 0; i < 4 * sizeof row; i++)
        bytes[used++] = (char)row[i % sizeof row];
    const char *path = test_path("%s", name);
    test_write_file(path, bytes, length ? length : used);
    return path;
}

static bt_environment environment_of(shot *opened) {
    scene loaded;
    viewpoint view;
    assert_ok(shot_create_scene(opened, &(input){0}, &loaded, &error));
    assert_ok(shot_view(opened, &(input){0}, view_request_default(), 0, &view, &error));
    assert_ok(shot_apply_look(opened, &loaded, NULL, &view.camera, &view.environment, &error));
    scene_destroy(&loaded);
    return view.environment;
}

static void a_scene_files_look_is_applied_and_saved(void **state) {
    (void)state;
    write_hdr("sky.hdr", "-Y 4 +X 8", 0);
    const char *path =
        write_json("look.json", "{'version':1,'environment':{'haze':0,'clouds':2,'glow':0.5,'snow':1,'sun':[250,8],"
                                "'cloud_style':'blocky','without':['wind','cloud-shadows'],'ground':'sea','ground_y':-"
                                "3,'sky_image':'sky.hdr','sky_turn':90,'sky_stops':-1}}");
    for (int round = 0; round < 2; round++) {
        shot *opened = open_shot(path);
        bt_environment found = environment_of(opened);
        assert_true(found.more_haze == -1 && found.more_clouds == 1 && found.more_glow == -0.5f && found.snow == 1);
        assert_true(found.places_sun && found.sun_azimuth == 250 && found.sun_elevation == 8);
        assert_int_equal(found.cloud_style, BT_CLOUDS_BLOCKY);
        assert_int_equal(found.effects_off, BT_EFFECT_WIND | BT_EFFECT_CLOUD_SHADOWS);
        assert_true(found.ground != BT_MATERIAL_AIR && found.ground_y == -3 && !found.ground_surrounds);
        assert_true(found.sky == BT_SKY_IMAGE && found.sky_image && found.sky_image_turn == 90 &&
                    found.sky_image_stops == -1);
        path = test_path("saved.json");
        assert_ok(shot_save(opened, path, &(bt_camera){0}, 6000, &error));
    }
}

static void every_effect_has_its_name_in_the_help_and_the_schema(void **state) {
    (void)state;
    const outcome *help = succeeds(bricktrace("render", "--help"));
    for (uint32_t i = 0; i < BT_EFFECT_COUNT; i++) {
        char json[200];
        snprintf(json, sizeof json, "{'version':1,'environment':{'without':['%s']}}", bt_effect_name(i));
        assert_int_equal(open_shot(write_json("effect.json", json))->scene.look.effects_off.value, 1 << i);
        assert_contains(help->out, bt_effect_name(i));
    }
    assert_null(bt_effect_name(BT_EFFECT_COUNT));
}

static void bad_values_are_refused_by_name(void **state) {
    (void)state;
    assert_refused(bricktrace("render", "-o", "x.png", "--haze", "-1"), 2, "from 0 to 100");
    assert_refused(bricktrace("render", "-o", "x.png", "--sun", "0", "91"), 2, "elevation from -90 to 90");
    assert_refused(bricktrace("render", "-o", "x.png", "--without", "wind,fog"), 2, "caustics, glitter");
}

static void a_bad_sky_image_names_its_fault(void **state) {
    (void)state;
    const struct {
        const char *size;
        size_t length;
        const char *words;
    } cases[] = {{"-Y 4 +X 8", 60, "ends before"},
                 {"-Y 4 +X 8", 4, "not a Radiance"},
                 {"-Y 9000 +X 18000", 0, "past the limit"}};
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        bt_sky_image *image = NULL;
        bt_error cause = {0};
        assert_int_not_equal(sky_image_read(write_hdr("bad.hdr", cases[i].size, cases[i].length), &image, &cause),
                             BT_OK);
        assert_contains(cause.message, cases[i].words);
        assert_null(image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_files_look_is_applied_and_saved),
        cmocka_unit_test(every_effect_has_its_name_in_the_help_and_the_schema),
        cmocka_unit_test(bad_values_are_refused_by_name),
        cmocka_unit_test(a_bad_sky_image_names_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, close_shot);
}
