// The cameras that are chosen for builders: maps, isometric views, crops, orbits, the player, and the player's base.
#include <math.h>
#include <string.h>

#include "formats/saves.h"
#include "load/camera.h"
#include "load/time_words.h"
#include "tools/samples.h"
#include "tools/shots.h"
#include "tools/views.h"

static void a_preview_has_the_prints_direction(void **state) {
    (void)state;
    const char *sources[] = {sample_save(), sample_schematic()};
    for (size_t i = 0; i < BT_COUNT(sources); i++) {
        view_request request = view_request_default();
        viewpoint wide = choose_view(sources[i], NULL, request);
        request.aspect = 210.0 / 297;
        viewpoint tall = choose_view(sources[i], NULL, request);
        assert_true(wide.camera.yaw == tall.camera.yaw && wide.camera.pitch == tall.camera.pitch);
        assert_near(wide.environment.ticks, tall.environment.ticks, 0);
    }
}

static void the_side_that_is_seen_is_lit(void **state) {
    (void)state;
    view_request request = view_request_default();
    for (int evening = 0; evening < 2; evening++) {
        request.time = evening ? 11000 : 1000;
        viewpoint view = choose_view(sample_schematic(), NULL, request);
        assert_true(-sinf(view.environment.sun_angle) * camera_get_axes(&view.camera, 1).forward[0] < -0.3);
    }
    request.time = NAN;
    request.may_place_sun = true;
    viewpoint view = choose_view(sample_schematic(), NULL, request);
    camera_axes axes = camera_get_axes(&view.camera, 1);
    assert_true(sin(view.sun[0] * DEGREE) * axes.forward[0] < 0 && -cos(view.sun[0] * DEGREE) * axes.forward[2] < 0);
}

static void a_map_fits_exactly_with_north_up(void **state) {
    (void)state;
    view_request request = view_request_default();
    request.framing = FRAMING_MAP;
    request.aspect = 1;
    bt_camera camera = choose_view(sample_schematic(), NULL, request).camera;
    double corner[2];
    require(camera_project(&camera, 1, (double[]){8, 1, 0}, corner));
    assert_near(corner[0], 1, 1e-9);
    assert_near(corner[1], 1, 1e-9);
    assert_near(camera.extent, 8, 1e-9);
}

static void an_isometric_view_has_equal_axes(void **state) {
    (void)state;
    view_request request = view_request_default();
    request.framing = FRAMING_ISOMETRIC;
    bt_camera camera = choose_view(sample_schematic(), NULL, request).camera;
    assert_int_equal(camera.projection, BT_PROJECTION_ORTHOGRAPHIC);
    for (int axis = 0; axis < 3; axis++)
        assert_near(fabs(camera_get_axes(&camera, 1).forward[axis]), sqrt(1.0 / 3), 1e-9);
    double farthest = 0;
    for (int corner = 0; corner < 8; corner++)
        farthest = fmax(farthest, off_center(&camera, corner & 1 ? 8 : 0, corner & 2 ? 1 : 0, corner & 4 ? 8 : 0));
    assert_near(farthest, 0.88, 1e-6);
}

static void a_crop_opens_the_nether_to_daylight(void **state) {
    (void)state;
    input blocks;
    assert_ok(input_open(&(bt_source_params){sample_save(), "the_nether"}, &blocks, &error));
    blocks.crop = crop_between((double[]){20, 15, 9}, (double[]){-30, 3, -5});
    view_request request = view_request_default();
    request.framing = FRAMING_MAP;
    viewpoint view;
    assert_ok(viewpoint_choose(&blocks, &request, &view, &error));
    assert_int_equal(view.environment.sky, BT_SKY_OVERWORLD);
    assert_near(view.camera.extent, 51 / request.aspect, 1e-9);
    scene loaded;
    assert_ok(scene_create(&(bt_assets_params){.minecraft = "none"}, &loaded, &error));
    assert_ok(scene_load(&loaded, &blocks, &view.area, NULL, 0, &error));
    int count = 0;
    for (int i = 0; i < 80 * 80 * 48; i++)
        count += bt_world_get_block(loaded.world, i % 80 - 32, i / 6400, i / 80 % 80 - 32) != BT_MATERIAL_AIR;
    assert_int_equal(count, 15 * (51 * 9 + 6 * 4)); // The floor, and the cavity's west wall.
    scene_destroy(&loaded);
    input_close(&blocks);
}

static void cameras_go_round_their_subject(void **state) {
    (void)state;
    static const char *const ways[] = {
        "'animation': {'turntable': 2}",
        "'camera': {'keyframes': [{'at': 0, 'facing': [0, 30]}, {'at': 2, 'facing': [360, 30]}]}",
    };
    for (size_t i = 0; i < BT_COUNT(ways); i++) {
        char json[1024];
        snprintf(json, sizeof json, "{'version': 1, 'world': {'source': '%s'}, %s}", sample_schematic(), ways[i]);
        shot *subject = open_shot(write_json("orbit.json", json));
        input blocks;
        viewpoint view;
        view_request request = view_request_default();
        assert_ok(shot_open_input(subject, &request, &(bt_listener){0}, &blocks, &error));
        assert_ok(shot_view(subject, &blocks, request, 0, &view, &error));
        input_close(&blocks);
        assert_int_equal(shot_count_frames(subject), 48);
        for (int step = 0; step <= 16; step++) {
            bt_frame frame = {view.camera};
            shot_animate_view(subject, step / 8.0, &frame);
            assert_near(frame.camera.yaw - view.camera.yaw, step * 22.5, 1e-9);
            assert_near(off_center(&frame.camera, 4, 1, 4), 0, 1e-9);
            for (int corner = 0; corner < 4; corner++)
                assert_true(off_center(&frame.camera, corner & 1 ? 8 : 0, 0, corner & 2 ? 8 : 0) < 0.95);
        }
    }
}

static void the_sun_rises_and_sets_on_the_horizon(void **state) {
    (void)state;
    double rise = 0, set = 0, night = 0;
    require(time_from_word("sunrise", &rise) && time_from_word("sunset", &set) && time_from_word("night", &night));
    assert_near(cosf(bt_sun_angle(rise)), 0.015, 0.01);
    assert_near(cosf(bt_sun_angle(set)), 0.015, 0.01);
    assert_true(sinf(bt_sun_angle(rise)) < 0 && sinf(bt_sun_angle(set)) > 0 && cosf(bt_sun_angle(night)) < -0.4);
    assert_near(open_shot(write_json("noon.json", "{'version': 1, 'environment': {'time': 'noon'}}"))->scene.time, 6000,
                0);
}

// A chunk of grass with a square on it.
static void add_build(test_bytes *region, int x, int z, const char *block, int side, int64_t inhabited_ticks) {
    const char *states[] = {"minecraft:air", "minecraft:grass_block", block};
    static uint16_t blocks[BT_SECTION_BLOCKS];
    for (int i = 0; i < BT_SECTION_BLOCKS; i++)
        blocks[i] = i < 256 ? 1 : i < 512 && (i & 15) < side && (i >> 4 & 15) < side ? 2 : 0;
    bt_source_section section = {0, states, 3, blocks};
    test_bytes chunk = test_chunk(&(bt_source_column){x, z, TEST_1_18, &section, 1}, NULL);
    chunk.count--;
    nbt_number(&chunk, "InhabitedTime", NBT_LONG, inhabited_ticks);
    nbt_end(&chunk);
    test_region_add(region, x, z, TEST_ZLIB, test_compress(chunk, TEST_ZLIB));
}

static void write_numbers(test_bytes *out, const char *name, const double *values, uint32_t count) {
    nbt_list(out, name, NBT_DOUBLE, count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        test_append_number(out, bits, 8);
    }
}

static void a_base_comes_before_a_village(void **state) {
    (void)state;
    test_bytes near = {0}, far = {0};
    add_build(&near, 0, 0, "minecraft:oak_planks", 16, 0);
    add_build(&near, 12, 0, "minecraft:white_concrete", 8, 0);
    test_save_bytes(test_path("base/region/r.0.0.mca"), near);
    test_save_bytes(test_path("base/level.dat"), test_level(TEST_1_18, 0, 0));
    assert_near(choose_view(test_path("base"), NULL, view_request_default()).area.center[0], 196, 1);

    // A plain hut far away, in which someone has lived for ten hours.
    for (int x = 200; x < 217; x++)
        add_build(&far, x, 0, "minecraft:oak_planks", x == 208 ? 10 : 0, 720000);
    test_save_bytes(test_path("base/region/r.6.0.mca"), far);
    assert_near(choose_view(test_path("base"), NULL, view_request_default()).area.center[0], 208 * 16 + 5, 1);
}

static void the_players_camera_is_at_the_eye(void **state) {
    (void)state;
    test_bytes region = {0}, player = {0};
    add_build(&region, 0, 0, "minecraft:stone", 1, 0);
    test_save_bytes(test_path("played/region/r.0.0.mca"), region);
    test_save_bytes(test_path("played/level.dat"), test_level(TEST_1_18, 0, 0));
    input blocks;
    viewpoint view;
    view_request request = view_request_default();
    request.framing = FRAMING_PLAYER;
    assert_ok(viewpoint_open_input(&(bt_source_params){test_path("played")}, FRAMING_PLAYER, &blocks, &error));
    bt_error why = {0};
    assert_int_not_equal(viewpoint_choose(&blocks, &request, &view, &why), BT_OK);
    assert_contains(why.message, "player");
    input_close(&blocks);

    region = (test_bytes){0};
    add_build(&region, 0, 0, "minecraft:stone", 1, 0);
    test_save_bytes(test_path("played/DIM-1/region/r.0.0.mca"), region);
    nbt_begin(&player, "");
    write_numbers(&player, "Pos", (double[]){3.5, 1, 4.25}, 3);
    nbt_list(&player, "Rotation", NBT_FLOAT, 2);
    test_append_number(&player, 0x42f00000, 4); // 120
    test_append_number(&player, 0xc1200000, 4); // -10
    nbt_string(&player, "Dimension", "minecraft:the_nether");
    nbt_end(&player);
    test_save_bytes(test_path("played/playerdata/00000000-0000-4000-8000-000000000000.dat"),
                    test_compress(player, TEST_GZIP));
    assert_ok(viewpoint_open_input(&(bt_source_params){test_path("played")}, FRAMING_PLAYER, &blocks, &error));
    assert_ok(viewpoint_choose(&blocks, &request, &view, &error));
    input_close(&blocks);
    assert_int_equal(view.environment.sky, BT_SKY_NETHER);
    assert_near(view.camera.position[1], 2.62, 1e-6);
    assert_true(view.camera.position[2] == 4.25 && view.camera.yaw == 120 && view.camera.pitch == -10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preview_has_the_prints_direction),    cmocka_unit_test(the_side_that_is_seen_is_lit),
        cmocka_unit_test(a_map_fits_exactly_with_north_up),      cmocka_unit_test(an_isometric_view_has_equal_axes),
        cmocka_unit_test(a_crop_opens_the_nether_to_daylight),   cmocka_unit_test(cameras_go_round_their_subject),
        cmocka_unit_test(the_sun_rises_and_sets_on_the_horizon), cmocka_unit_test(a_base_comes_before_a_village),
        cmocka_unit_test(the_players_camera_is_at_the_eye),
    };
    return cmocka_run_group_tests(tests, NULL, close_shot);
}
