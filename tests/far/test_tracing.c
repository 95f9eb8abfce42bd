// Far terrain as rays find it. Tests with _seen_ in their name need no light, and so only one small pipeline.
#include <math.h>
#include <stdlib.h>

#include "core/rig.h"
#include "far/land.h"

static land here;
static picture image, other;

// Near the world's border, and at no round place in any level.
enum {
    FIRST_X = 1874000 + 13,
    FIRST_Z = -37,
};

static void show(rig *r, const bt_far_view *view) {
    static bool has_far_terrain;
    if (!has_far_terrain) {
        bt_renderer_destroy(&r->renderer);
        assert_ok(bt_renderer_create(r->device, &(bt_renderer_params){.far_terrain = true}, &r->renderer, &error));
    }
    has_far_terrain = true;
    assert_ok(bt_renderer_set_world(r->renderer, here.world, &error));
    if (!here.terrain)
        land_start(&here, (bt_far_params){land_source(&here)});
    assert_ok(bt_far_settle(here.terrain, view, &error));
    bt_world_finish_loading(here.world);
}

static int end(void **state) {
    rig *r = *state;
    assert_ok(bt_renderer_set_world(r->renderer, NULL, &error));
    bt_renderer_set_memory_limit(r->renderer, 0);
    land_destroy(&here);
    return rig_tear_down(state);
}

static bt_camera camera_at(double x, double y, double z, double yaw, double pitch, double fov) {
    return (bt_camera){{FIRST_X * 16.0 + x, y, FIRST_Z * 16.0 + z}, yaw, pitch, fov};
}

static bt_far_view view_from(const bt_camera *camera, uint32_t radius, double detail) {
    return (bt_far_view){{camera->position[0], camera->position[1], camera->position[2]}, radius, detail};
}

static bool in_strip(int32_t x, int32_t z) {
    return x >= FIRST_X - 4 && x < FIRST_X + 70 && abs(z - FIRST_Z) <= 3;
}

static bt_material flat(const land *self, int32_t x, int32_t y, int32_t z) {
    (void)x;
    (void)z;
    return y == 20 ? self->grass : y < 20 ? self->stone : 0;
}

static void test_ground_is_seen_without_cracks_at_every_level(void **state) {
    rig *r = *state;
    land_create(&here, flat);
    here.has_chunk = in_strip;
    here.grass_tint = 0xff4080c0;
    land_load(&here, FIRST_X - 1, FIRST_Z - 1, FIRST_X + 1, FIRST_Z + 1);
    // From the near end and from the far one, where rays start in the coarsest level.
    for (int backwards = 0; backwards < 2; backwards++) {
        bt_frame frame = {camera_at(backwards ? 1100.3 : -30.3, 41, 8, backwards ? 90 : -90, 15, 32)};
        const bt_camera centre = camera_at(8, 0, 8, 0, 0, 0);
        const bt_far_view view = view_from(&centre, 128, 2);
        show(r, &view);
        frame.view = BT_VIEW_DEPTH;
        rig_render(r, &frame, 24, 512, 1, &image);
        frame.view = BT_VIEW_ALBEDO;
        rig_render(r, &frame, 24, 512, 1, &other);
        uint32_t checked = 0;
        for (uint32_t i = 0; i < 24 * 512; i++) {
            double direction[3];
            pixel_direction(&frame.camera, &image, i, direction);
            double t = -20 / direction[1];
            if (t < 0) {
                assert_near(image.at[i][0], 0, 0);
            } else if (t < 1100) {
                assert_near(image.at[i][0], t, 1e-4 * t);
                assert_near(other.at[i][2], 0.527, 0.005);
                checked++;
            }
        }
        assert_true(checked > 10000);
    }
    assert_true(rig_stats(r).far_sections > 0);
    assert_int_equal(rig_stats(r).fallback_sections, 0);
}

static bool has_wall(int32_t x, int32_t z) {
    return (x == FIRST_X + 1000 || x == FIRST_X + 1001 || x == FIRST_X) && abs(z - FIRST_Z) <= 8;
}

static bt_material wall(const land *self, int32_t x, int32_t y, int32_t z) {
    (void)z;
    return x >= (FIRST_X + 1000) * 16 || y < 1 ? self->red : 0;
}

static void test_a_wall_is_seen_sixteen_kilometres_away(void **state) {
    rig *r = *state;
    land_create(&here, wall);
    here.has_chunk = has_wall;
    bt_frame frame = {camera_at(8, 20, 8, -90, 0, 0.1), .view = BT_VIEW_DEPTH};
    const bt_far_view view = view_from(&frame.camera, 1024, 32);
    show(r, &view);
    rig_render(r, &frame, 9, 9, 1, &image);
    assert_near(picture_centre(&image)[0], 16000 - 8, 16.5);

    // A second renderer gets it again.
    assert_ok(bt_renderer_set_world(r->renderer, NULL, &error));
    show(r, &view);
    rig_render(r, &frame, 9, 9, 1, &other);
    assert_int_equal(pixels_differing(&image, &other, 0), 0);
}

static void test_what_is_seen_stays_within_the_memory_limit(void **state) {
    rig *r = *state;
    land_create(&here, flat);
    here.has_chunk = in_strip;
    bt_frame frame = {camera_at(8, 41, 8, -90, 1.2, 0.1), .view = BT_VIEW_DEPTH};
    const bt_far_view view = view_from(&frame.camera, 128, 64);
    show(r, &view);
    rig_render(r, &frame, 1, 1, 1, &image);
    assert_near(image.at[0][0], 955, 1);
    const bt_renderer_stats whole = rig_stats(r);
    bt_renderer_destroy(&r->renderer);
    assert_ok(bt_renderer_create(r->device, &(bt_renderer_params){.far_terrain = true}, &r->renderer, &error));
    bt_renderer_set_memory_limit(r->renderer, whole.voxel_bytes / 3);
    show(r, &view);
    rig_render(r, &frame, 1, 1, 1, &image);
    assert_near(image.at[0][0], 0, 0);
    assert_true(rig_stats(r).dropped_sections > 0 && rig_stats(r).far_sections > 0);

    bt_renderer_set_memory_limit(r->renderer, 0);
    for (int i = 0; i < 16; i++) {
        land_work(&here);
        rig_render(r, &frame, 1, 1, 1, &image);
    }
    assert_near(image.at[0][0], 955, 1);
    assert_int_equal(rig_stats(r).far_sections, whole.far_sections);
}

static void test_an_edit_is_seen_at_the_rim_without_a_build(void **state) {
    rig *r = *state;
    land_create(&here, flat);
    here.has_chunk = in_strip;
    land_load(&here, FIRST_X, FIRST_Z, FIRST_X, FIRST_Z);
    bt_frame frame = {camera_at(15.5, 41, 8.5, 0, 90, 1), .view = BT_VIEW_DEPTH};
    const bt_far_view view = view_from(&frame.camera, 8, 2);
    show(r, &view);
    rig_render(r, &frame, 1, 1, 1, &image);
    const uint64_t builds = rig_stats(r).blas_builds;
    assert_ok(bt_world_set_block(here.world, FIRST_X * 16 + 15, 30, FIRST_Z * 16 + 8, here.red, &error));
    land_work(&here);
    rig_render(r, &frame, 1, 1, 1, &image);
    assert_near(image.at[0][0], 10, 1e-3);
    assert_int_equal(rig_stats(r).blas_builds, builds);
}

static bt_frame under_white_sky(bt_camera camera) {
    return (bt_frame){camera,
                      {.sky = BT_SKY_UNIFORM, .sky_radiance = {1, 1, 1}},
                      {.path_tracing = true, .bounces = 3, .light_candidates = 8},
                      .exposure = 1};
}

// A tunnel runs along the strip, under ground that rises and falls.
static bt_material tunnel(const land *self, int32_t x, int32_t y, int32_t z) {
    return (y >= 4 && y < 12 && abs(z - FIRST_Z * 16 - 8) < 4) || y >= 24 + ((x & 15) * 7 + (z & 15) * 3) % 16
               ? 0
               : self->stone;
}

static void test_a_cave_is_not_lit_through_the_rim(void **state) {
    rig *r = *state;
    land_create(&here, tunnel);
    here.has_chunk = in_strip;
    land_load(&here, FIRST_X, FIRST_Z, FIRST_X + 1, FIRST_Z);
    bt_frame frame = under_white_sky(camera_at(8, 8, 8, -90, 0, 70));
    const bt_far_view view = view_from(&frame.camera, 16, 1);
    show(r, &view);
    rig_render(r, &frame, 48, 48, 8, &image);
    assert_near(picture_mean(&image, 1), 0, 0);
}

// The mean of a view of the same chunks in full, and as far terrain.
static void compare_with_full(rig *r, const bt_frame *frame, double tolerance) {
    here.has_chunk = in_strip;
    const bt_far_view view = view_from(&frame->camera, 16, 4);
    show(r, &view);
    rig_render(r, frame, 48, 48, 16, &image);
    land_load(&here, FIRST_X - 3, FIRST_Z - 3, FIRST_X + 3, FIRST_Z + 3);
    show(r, &view);
    rig_render(r, frame, 48, 48, 16, &other);
    for (int channel = 0; channel < 3; channel++) {
        require(picture_mean(&other, channel) > 1e-4);
        assert_near(picture_mean(&image, channel) / picture_mean(&other, channel), 1, tolerance);
    }
}

static bt_material lake(const land *self, int32_t x, int32_t y, int32_t z) {
    (void)x;
    (void)z;
    return y < 11 ? self->stone : y < 19 ? self->water : 0;
}

static void test_a_lake_is_lit_as_in_full(void **state) {
    land_create(&here, lake);
    bt_frame frame = under_white_sky(camera_at(-30, 30, 8, -90, 20, 10));
    compare_with_full(*state, &frame, 0.02);
}

static bt_material town(const land *self, int32_t x, int32_t y, int32_t z) {
    return y < 20 ? self->stone : y == 20 && (x & 7) == 3 && (z & 7) == 5 ? self->torch : 0;
}

static void test_a_town_is_lit_as_in_full(void **state) {
    land_create(&here, town);
    bt_frame frame = under_white_sky(camera_at(0, 20 + 16 / tan(10 * M_PI / 180), 0, 0, 90, 20));
    frame.environment = (bt_environment){.sky = BT_SKY_GRADIENT};
    compare_with_full(*state, &frame, 0.15);
}

static bool has_ridge(int32_t x, int32_t z) {
    return (x == FIRST_X || (x >= FIRST_X + 100 && x < FIRST_X + 104)) && abs(z - FIRST_Z) <= 8;
}

static bt_material ridge(const land *self, int32_t x, int32_t y, int32_t z) {
    (void)z;
    return x > (FIRST_X + 1) * 16 || y < 1 || (x == FIRST_X * 16 && y < 8) ? self->stone : 0;
}

static void test_a_wall_is_not_lit_behind_a_far_ridge(void **state) {
    rig *r = *state;
    land_create(&here, ridge);
    here.has_chunk = has_ridge;
    land_load(&here, FIRST_X, FIRST_Z, FIRST_X, FIRST_Z);
    // The ridge hides the sky up to 1.5 degrees.
    bt_frame frame = {camera_at(8, 4, 8, 90, 0, 10),
                      {.places_sun = true, .sun_azimuth = 90, .sun_elevation = 0.5f, .no_clouds = true},
                      .exposure = 1};
    double red[2];
    for (int i = 0; i < 2; i++) {
        const bt_far_view view = view_from(&frame.camera, i ? 128 : 64, 8);
        show(r, &view);
        rig_render(r, &frame, 8, 8, 4, &image);
        red[i] = picture_mean(&image, 0);
    }
    assert_true(red[1] < 0.7 * red[0]);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_ground_is_seen_without_cracks_at_every_level, rig_set_up, end),
        cmocka_unit_test_setup_teardown(test_a_wall_is_seen_sixteen_kilometres_away, rig_set_up, end),
        cmocka_unit_test_setup_teardown(test_an_edit_is_seen_at_the_rim_without_a_build, rig_set_up, end),
        cmocka_unit_test_setup_teardown(test_a_cave_is_not_lit_through_the_rim, rig_set_up, end),
        cmocka_unit_test_setup_teardown(test_a_lake_is_lit_as_in_full, rig_set_up, end),
        cmocka_unit_test_setup_teardown(test_a_town_is_lit_as_in_full, rig_set_up, end),
        cmocka_unit_test_setup_teardown(test_a_wall_is_not_lit_behind_a_far_ridge, rig_set_up, end),
        cmocka_unit_test_setup_teardown(test_what_is_seen_stays_within_the_memory_limit, rig_set_up, end),
    };
    return rig_run(argc, argv, tests, sizeof tests / sizeof *tests);
}
