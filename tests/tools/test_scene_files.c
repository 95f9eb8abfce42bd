// Scene files: what they mean, what is said about mistakes, and saving them.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "load/camera.h"
#include "tools/samples.h"
#include "tools/shots.h"

#define SCENE(keys) "{'version': 1, " keys "}"
#define OBJECT(keys) SCENE("'objects': [{" keys "}]")

static shot *load(const char *content) {
    return open_shot(write_json("scenes/a.json", content));
}

static viewpoint view_at(shot *subject, view_request request, double seconds) {
    viewpoint view;
    assert_ok(shot_view(subject, NULL, request, seconds, &view, &error));
    return view;
}

static void test_examples_open_cleanly(void **state) {
    (void)state;
    static const char *const names[] = {"spheres", "chess", "table", "bounce", "dusk"};
    static char path[BT_COUNT(names)][1024];
    for (size_t i = 0; i < BT_COUNT(names); i++) {
        snprintf(path[i], sizeof path[i], DOCS "/scenes/%s.json", names[i]);
        assert_true(open_shot(path[i])->object_count >= 4);
        assert_int_equal(shot_message_count(), 0);
    }
}

static void check_documented(json_t *rule, const char *manual) {
    json_t *properties = json_object_get(rule, "properties");
    char quoted[80];
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const char *kind = json_string_value(json_object_get(json_object_iter_value(at), "const"));
        snprintf(quoted, sizeof quoted, "`%s`", kind ? kind : json_object_iter_key(at));
        assert_contains(manual, quoted);
    }
    for (void *at = json_object_iter(rule); at; at = json_object_iter_next(rule, at))
        check_documented(json_object_iter_value(at), manual);
    for (size_t i = 0; i < json_array_size(rule); i++)
        check_documented(json_array_get(rule, i), manual);
}

static void test_schema_agrees_with_manual_and_library(void **state) {
    (void)state;
    static char manual[65536];
    read_file(DOCS "/reference/scene-files.md", manual, sizeof manual);
    json_t *schema = json_load_file(DOCS "/scenes/scene.schema.json", JSON_REJECT_DUPLICATES, NULL);
    check_documented(schema, manual);
    assert_near(number(schema, "properties.objects.maxItems"), BT_MAX_INSTANCES, 0);
    assert_near(number(schema, "properties.lights.maxItems"), BT_MAX_LIGHTS, 0);
    assert_near(number(schema, "properties.picture.properties.bounces.maximum"), BT_MAX_BOUNCES, 0);
    assert_near(number(schema, "properties.picture.properties.size.items.maximum"), BT_MAX_TILED_SIDE, 0);
    assert_near(number(schema, "$defs.object.oneOf.5.properties.points.maxItems"), MAX_POLYGON_CORNERS, 0);
    assert_near(number(schema, "$defs.object.oneOf.8.properties.profile.maxItems"), MAX_POLYGON_CORNERS, 0);
    json_decref(schema);
}

static void test_mistakes(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{}", "bad.json: version: expected a whole number from 1 to 1, but it is missing"},
        {"[]", "bad.json: expected an object"},
        {"{'version': 2}", "needs a later BrickTrace"},
        {"{\n'version': 1,\n}", "bad.json: line 3"},
        {SCENE("'version': 1"), "duplicate"},
        {OBJECT("'type': 'sphere', 'radius': 'big'"),
         "bad.json: objects[0].radius: expected a number from 0.0001 to 100000, not \"big\""},
        {OBJECT("'type': 'ball'"), "objects[0].type: expected \"model\", \"sphere\""},
        {OBJECT("'type': 'box', 'position': [1, 2]"), "position: expected a list of 3 items"},
        {OBJECT("'type': 'box', 'scale': [1, 0, 1]"), "scale[1]: expected a number"},
        {OBJECT("'type': 'polygon'"), "objects[0].points: expected a list of 3 to 4096"},
        {OBJECT("'type': 'triangle', 'points': [[0,0,0], [1,1,1], [2,2,2]]"), "points: expected corners that enclose"},
        {OBJECT("'type': 'tube', 'inner_radius': 2"), "inner_radius: expected less than"},
        {OBJECT("'type': 'revolution', 'profile': [[1, 0], [-1, 1]]"), "profile[1][0]: expected a distance"},
        {OBJECT("'type': 'model', 'file': 'gone.obj'"), "bad.json: objects[0].file: cannot read"},
        {OBJECT("'type': 'box', 'material': {'type': 'metal', 'color': 'red'}"), "material.color: expected a colour"},
        {OBJECT("'type': 'box', 'material': {'type': 'metal', 'texture': 'bad.json'}"), "is not a PNG"},
        {OBJECT("'type': 'box', 'keyframes': [{'at': 2}, {'at': 1}]"), "keyframes[1].at: expected a time after 2"},
        {SCENE("'materials': {'gold': {'type': 'metal'}}, 'objects': [{'type': 'box', 'material': 'glod'}]"),
         "did you mean \"gold\"?"},
        {SCENE("'lights': [{'type': 'directional', 'direction': [0, 0, 0]}]"), "lights[0].direction: expected"},
        {SCENE("'camera': {'facing': [0, 91]}"), "camera.facing: expected a pitch"},
        {SCENE("'camera': {'position': [1, 1, 1], 'look_at': [1, 1, 1]}"), "camera.look_at: expected"},
        {SCENE("'picture': {'size': [16385, 16384]}"), "picture.size: expected at most"},
        {OBJECT("'type': 'plane', 'tile': 0.001"), "tile: expected a number from 0.01"},
        {SCENE("'environment': {'sky': {'type': 'uniform', 'radiance': [1, 1, 5000]}}"), "from 0 to 1000,"},
        {SCENE("'picture': {'samples': 1.5}"), "a whole number"},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        bt_error error = {0};
        assert_int_not_equal(try_open(write_json("bad.json", cases[i][0]), &error), BT_OK);
        assert_contains(error.message, cases[i][1]);
    }
}

static void test_unknown_keys_and_windows_text(void **state) {
    (void)state;
    shot *subject =
        load("\xef\xbb\xbf{'version': 1,\r\n'camra': {},\r\n'objects': [{'type': 'sphere', 'raduis': 2}]}\r\n");
    assert_true(shot_said("a.json: unknown key \"camra\"; did you mean \"camera\"?"));
    assert_true(shot_said("objects[0]: unknown key \"raduis\"; did you mean \"radius\"?"));
    assert_near(subject->objects[0].high[0], 1, 0);
}

static void test_shapes(void **state) {
    (void)state;
    shot *subject = load(SCENE("'objects': [{'type': 'box', 'size': [2, 4, 6]}, {'type': 'tube', 'height': 3},"
                               "{'type': 'revolution', 'profile': [[0, 2], [1, 2], [1.1, 1], [1, 0], [0, 0]]},"
                               "{'type': 'tube', 'height': 3, 'position': [1, 0, 0]}, {'type': 'plane'}]"));
    const actor *actors = subject->content->actors;
    const geometry *box = &actors[0].part->shape, *turned = &actors[2].part->shape;
    double volume = 0, normal[3];
    for (size_t i = 0; i < box->triangles.count; i++) {
        float corners[3][3];
        for (int k = 0; k < 3; k++)
            memcpy(corners[k], box->vertices.items[box->triangles.items[i].vertices[k]].position, sizeof *corners);
        polygon_normal(corners, 3, normal);
        volume += (normal[0] * corners[0][0] + normal[1] * corners[0][1] + normal[2] * corners[0][2]) / 6;
    }
    assert_near(volume, 48, 1e-4); // Only if every face is turned outwards.
    assert_int_equal(actors[1].part->shape.bands.count, 4);
    assert_ptr_equal(actors[1].part, actors[3].part);
    assert_near(turned->bands.items[0].to_normal[1], -1, 1e-6); // Reversed, and sharp at the foot.
    assert_near(turned->bands.items[1].to_normal[0], 1, 1e-6);  // Smooth at the belly.
    assert_string_equal(subject->objects[4].name, "plane 5");
    assert_true(subject->objects[4].endless && !subject->has_world);
}

static void test_materials_lights_and_sky(void **state) {
    (void)state;
    shot *subject = load(
        SCENE("'materials': {'a': {'type': 'glass', 'color': '#336699', 'index': 2, 'frost': 0.25},"
              "'b': {'type': 'metal', 'fuzz': 0.5}, 'c': {'type': 'emissive', 'color': [1, 0.5, 0], 'strength': 8}},"
              "'lights': [{'type': 'spot', 'position': [1, 2, 3], 'look_at': [1, 2, 9], 'intensity': 7, 'radius': 2,"
              "'cone': 20}], 'environment': {'rain': 0.5, 'sky': {'type': 'gradient', 'horizon': [3, 2, 1]}}"));
    const palette_entry *entries = subject->content->materials.entries.items;
    assert_true(entries[0].finish.kind == BT_FINISH_GLASS && entries[0].finish.color == 0xff336699);
    assert_true(entries[0].finish.index == 2 && entries[0].finish.roughness == 0.25);
    assert_true(entries[1].finish.kind == BT_FINISH_METAL && entries[1].finish.roughness == 0.5);
    assert_near(entries[2].finish.emission[1], 4, 0);
    bt_frame frame = {0};
    shot_evaluate(subject, 0, &frame);
    const bt_light *light = frame.lights;
    assert_true(frame.light_count == 1 && light->kind == BT_LIGHT_SPOT && light->direction[2] == 1);
    assert_true(light->intensity[0] == 7 && light->radius == 2 && light->cone == 20);
    bt_environment sky = view_at(subject, view_request_default(), 0).environment;
    assert_true(sky.sky == BT_SKY_GRADIENT && sky.horizon_radiance[0] == 3 && sky.rain == 0.5);
}

static const char moving[] = SCENE(
    "'environment': {'keyframes': [{'at': 0, 'time': 1000}, {'at': 4, 'time': 5000}]},"
    "'camera': {'look_at': [0, 0, 0], 'aperture': 0.5, 'keyframes': [{'at': 0, 'position': [0, 0, 8], 'ease': "
    "'smooth'},"
    "{'at': 2, 'position': [0, 0, 4]}]}, 'objects': [{'type': 'box', 'scale': 2, 'rotation': [0, 90, 0], 'keyframes': ["
    "{'at': 1, 'position': [0, 0, 0]}, {'at': 2, 'position': [4, 0, 0], 'ease': 'hold'}, {'at': 3, 'position': [9, 0, "
    "0]}]}]");

static void test_keyframes(void **state) {
    (void)state;
    shot *subject = load(moving);
    assert_near(subject->settings.duration, 4, 0);
    bt_frame frame = {0};
    static const double expected[][2] = {{0, 0}, {1.25, 1}, {2.9, 4}, {3, 9}, {99, 9}};
    for (size_t i = 0; i < BT_COUNT(expected); i++) {
        shot_evaluate(subject, expected[i][0], &frame);
        assert_near(frame.instances->pose.position[0], expected[i][1], 1e-9);
    }
    assert_near(frame.instances->pose.matrix[0][2], 2, 1e-6); // +Z turns to +X.
    viewpoint view = view_at(subject, view_request_default(), 0.5);
    assert_near(view.camera.position[2], 8 - 4 * 0.15625, 1e-9);
    assert_near(view.camera.focus_distance, view.camera.position[2], 1e-9);
    assert_near(view.environment.ticks, 1500, 1e-9);

    view_request request = view_request_default();
    memcpy(request.position, (double[]){5, 0, 0}, sizeof request.position);
    frame.camera = view_at(subject, request, 0).camera;
    shot_animate_view(subject, 2, &frame);
    assert_near(frame.camera.position[0], 5, 0);
    assert_near(frame.camera.yaw, 90, 1e-9);
    assert_near(frame.environment.ticks, 3000, 1e-9);
}

static void test_keyframes_may_be_very_close(void **state) {
    (void)state;
    shot *subject = load(OBJECT("'type': 'box', 'keyframes': [{'at': 0, 'position': [0, 0, 0], 'ease': 'spline'},"
                                "{'at': 2e-305, 'position': [1e7, 0, 0]}]"));
    assert_near(actor_pose(subject->content->actors, 1e-305).position[0], 5e6, 1);
}

static void test_objects_are_framed(void **state) {
    (void)state;
    shot *subject = load(OBJECT("'type': 'box', 'size': [2, 6, 2], 'position': [100, 0, 0]"));
    view_request request = view_request_default();
    bt_camera camera = view_at(subject, request, 0).camera;
    double reach = 0, place[2];
    for (int corner = 0; corner < 8; corner++) {
        double point[] = {corner & 1 ? 101 : 99, corner & 2 ? 3 : -3, corner & 4 ? 1 : -1};
        require(camera_project(&camera, request.aspect, point, place));
        reach = fmax(reach, fmax(fabs(place[0]), fabs(place[1])));
    }
    assert_near(reach, 0.95, 0.04);
}

static void test_saving(void **state) {
    (void)state;
    const bt_camera camera = {{1.5, 70, -29999999.25}, 30, 10, 50, .aperture = 0.25, .focus_distance = 7};
    const char *saved = test_path("other/place/b.json");
    shot *subject = load(moving);
    shot_move_object(subject, 0, &(shot_pose){{0, 5, 0}, {0, 45, 0}, {1, 1, 1}});
    assert_ok(shot_save(subject, saved, &camera, 18000, &error));
    subject = open_shot(saved);
    shot_pose pose = actor_pose(subject->content->actors, 2);
    assert_true(pose.position[0] == 4 && pose.position[1] == 5 && pose.rotation[1] == 45 && pose.scale[2] == 1);
    viewpoint view = view_at(subject, view_request_default(), 1);
    assert_memory_equal(&view.camera, &camera, sizeof camera);
    assert_near(view.environment.ticks, 18000, 0);

    static char content[8192];
    assert_ok(
        shot_save(open_shot(write_text("m/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")), saved, &camera, 0, &error));
    read_file(saved, content, sizeof content);
    assert_contains(content, "\"../../m/a.obj\"");
    assert_ok(shot_save(open_shot(DOCS "/scenes/chess.json"), saved, &camera, 0, &error));
    assert_int_equal(open_shot(saved)->content->materials.images.count, 1);
    assert_int_equal(shot_message_count(), 0);
    assert_ok(shot_save(open_shot(sample_schematic()), saved, &camera, 0, &error));
    subject = open_shot(saved);
    input blocks;
    assert_ok(scene_options_open_input(&subject->scene, subject->content->user, &blocks, &error));
    assert_true(subject->has_world && input_is_schematic(&blocks));
    input_close(&blocks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_examples_open_cleanly),
        cmocka_unit_test(test_schema_agrees_with_manual_and_library),
        cmocka_unit_test(test_mistakes),
        cmocka_unit_test(test_unknown_keys_and_windows_text),
        cmocka_unit_test(test_shapes),
        cmocka_unit_test(test_materials_lights_and_sky),
        cmocka_unit_test(test_keyframes),
        cmocka_unit_test(test_keyframes_may_be_very_close),
        cmocka_unit_test(test_objects_are_framed),
        cmocka_unit_test(test_saving),
    };
    return cmocka_run_group_tests(tests, NULL, close_shot);
}
