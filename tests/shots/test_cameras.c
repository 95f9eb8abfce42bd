// Known answers for orthographic and panoramic cameras, transparent backgrounds, tiles, and stills that are resumed.
#include <math.h>
#include <string.h>

#include <bricktrace/still.h>

#include "base/array.h"
#include "core/rig.h"

#define RADIANS (M_PI / 180)

static picture image, other;
static float alpha[RIG_MAX_PIXELS];
static uint8_t shown[RIG_MAX_PIXELS][4], shown_too[RIG_MAX_PIXELS][4];

static bt_camera parallel(const rig *r, double x, double y, double z, double yaw, double pitch, double extent) {
    bt_camera camera = rig_camera(r, x, y, z, yaw, pitch);
    camera.projection = BT_PROJECTION_ORTHOGRAPHIC;
    camera.extent = extent;
    return camera;
}

static void a_map_has_a_pixel_for_each_block(void **state) {
    rig *r = *state;
    bt_material stone = rig_cube(r, 0x808080);
    for (int i = 0; i < 24 * 16; i++)
        rig_fill(r, i % 24, 0, i / 24, i % 24, i * 7 % 11, i / 24, stone);
    rig_load(r);
    bt_frame frame = {parallel(r, 12, 40, 8, 180, 90, 16), .view = BT_VIEW_DEPTH};
    rig_render(r, &frame, 24, 16, 1, &image);
    for (int i = 0; i < 24 * 16; i++)
        assert_near(image.at[i][0], 40 - (i * 7 % 11 + 1), 1e-4);
}

// Seen along its diagonal, a unit cube is a hexagon of area sqrt(3), a third for each face, however far it is.
static void an_isometric_cube_has_three_equal_faces(void **state) {
    rig *r = *state;
    rig_fill(r, 8, 8, 8, 8, 8, 8, rig_cube(r, 0x808080));
    rig_load(r);
    for (int away = 2; away < 1000; away *= 20) {
        bt_frame frame = {parallel(r, 9 + away, 9 + away, 9 + away, 135, atan(sqrt(0.5)) / RADIANS, 2),
                          .view = BT_VIEW_NORMAL};
        rig_render(r, &frame, 96, 96, 1, &image);
        for (int axis = 0; axis < 3; axis++)
            assert_near(picture_mean(&image, axis) * 4, sqrt(3) / 3, 0.015);
    }
}

static void a_panorama_sees_all_of_a_room(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 11, 11, 11, rig_cube(r, 0x808080));
    rig_fill(r, 1, 1, 1, 10, 10, 10, BT_MATERIAL_AIR);
    rig_load(r);
    const double eye[3] = {3.5, 4.25, 8};
    bt_frame frame = {rig_camera(r, eye[0], eye[1], eye[2], 30, 45), .view = BT_VIEW_DEPTH};
    frame.camera.projection = BT_PROJECTION_PANORAMA;
    rig_render(r, &frame, 64, 32, 1, &image);
    for (int i = 0; i < 64 * 32; i++) {
        int row = i / 64;
        double yaw = (30 + (i % 64 + 0.5) * 360 / 64 - 180) * RADIANS, up = (90 - (row + 0.5) * 180 / 32) * RADIANS;
        double direction[3] = {-sin(yaw) * cos(up), sin(up), cos(yaw) * cos(up)}, nearest = INFINITY;
        for (int axis = 0; axis < 3; axis++)
            nearest = fmin(nearest, ((direction[axis] > 0 ? 11 : 1) - eye[axis]) / direction[axis]);
        assert_near(image.at[i][0], nearest, 0.005);
    }
}

static void render_with_alpha(rig *r, const bt_frame *frame, uint32_t width, uint32_t height, uint32_t samples) {
    image = (picture){width, height};
    bt_image out = {width, height, samples, shown[0], image.at[0], .alpha = alpha};
    assert_ok(bt_renderer_render(r->renderer, frame, &out, &error));
}

// The pixels are: sky, half a cube, a cube, half a cube, sky, half glass, glass, half glass.
static void alpha_is_coverage_and_colour_stays_straight(void **state) {
    rig *r = *state;
    rig_fill(r, 1, 0, 0, 2, 0, 3, rig_cube(r, 0xbcbcbc));
    bt_quad clear = {.texture = rig_texel(r, 255, 255, 255, 0)};
    rig_fill(r, 5, 0, 0, 6, 0, 3, rig_block(r, clear, (bt_material_desc){.surface = BT_SURFACE_GLASS}));
    rig_load(r);
    for (int preset = BT_PRESET_LOW; preset <= BT_PRESET_HIGH; preset += 2) {
        bt_frame frame = {parallel(r, 3.5, 9, 2, 180, 90, 1),
                          {BT_SKY_UNIFORM, {1, 1, 1}},
                          bt_preset_quality(preset),
                          .exposure = 1,
                          .background = BT_BACKGROUND_TRANSPARENT};
        render_with_alpha(r, &frame, 8, 1, 128);
        const double coverage[] = {0, 0.5, 1, 0.5, 0};
        for (size_t i = 0; i < BT_COUNT(coverage); i++) {
            assert_near(alpha[i], coverage[i], coverage[i] == 0.5 ? 0.02 : 0);
            assert_near(image.at[i][1], 0.5 * coverage[i], 0.02);
            assert_near(shown[i][3], 255 * alpha[i], 1);
            assert_near(shown[i][1], coverage[i] > 0 ? shown[2][1] : 0, 3);
        }
        // Glass reflects 4% at each surface. Without paths, only the first does.
        assert_near(alpha[6], preset == BT_PRESET_LOW ? 0.04 : 0.078, 0.01);
    }
}

static void the_ground_catches_only_shadows(void **state) {
    rig *r = *state;
    rig_fill(r, 20, 12, 20, 23, 12, 23, rig_cube(r, 0xbcbcbc));
    rig_load(r);
    // The sun is 45 degrees up in the east, so the shadow lies as far west as the slab is high.
    bt_frame frame = {parallel(r, 16, 30, 22, 180, 90, 1),
                      {.sun_angle = -M_PI / 4, .no_clouds = true},
                      bt_preset_quality(BT_PRESET_HIGH),
                      .background = BT_BACKGROUND_SHADOW,
                      .shadow_level = r->corner[1]};
    render_with_alpha(r, &frame, 32, 1, 8);
    for (int x = 0; x < 32; x++) {
        if (x >= 8 && x <= 10)
            assert_true(alpha[x] > 0.3 && alpha[x] < 0.8 && image.at[x][1] == 0);
        else if (x < 6 || x > 12)
            assert_near(alpha[x], x >= 20 && x <= 23, 0);
    }
}

static bt_frame build_yard(rig *r) {
    rig_fill(r, 0, 0, 0, 47, 0, 47, rig_cube(r, 0x70a050));
    for (int i = 0; i < 12; i++)
        rig_fill(r, 4 * i, 1, 10 + i * 7 % 9, 4 * i + 1, 2 + i % 4, 11 + i * 7 % 9, rig_cube(r, 0xc09060));
    rig_load(r);
    return (bt_frame){rig_camera(r, 24, 6, 2, 0, 20), {.sun_angle = 1}, bt_preset_quality(BT_PRESET_HIGH)};
}

static void a_tile_equals_its_part_of_the_picture(void **state) {
    rig *r = *state;
    bt_frame frame = build_yard(r);
    rig_render(r, &frame, 64, 8, 2, &other);
    static float small[64 * 8][3];
    memcpy(small, other.at, sizeof small);
    const bt_image overview = {64, 8, .linear = small[0]};
    bt_image whole = {256, 32, 2, shown[0], image.at[0], .overview = &overview};
    bt_image tile = {160, 32, 2, shown_too[0], other.at[0], .tile = {256, 32, 96, 0}, .overview = &overview};
    assert_ok(bt_renderer_render(r->renderer, &frame, &whole, &error));
    assert_ok(bt_renderer_render(r->renderer, &frame, &tile, &error));
    for (int y = 0; y < 32; y++) {
        int here = y * 160 + BT_DENOISER_REACH, there = y * 256 + 96 + BT_DENOISER_REACH;
        assert_memory_equal(other.at[here], image.at[there], (160 - BT_DENOISER_REACH) * sizeof *image.at);
        assert_memory_equal(shown_too[here], shown[there], (160 - BT_DENOISER_REACH) * sizeof *shown);
    }
    tile.tile.left = 97;
    assert_fails(bt_renderer_render(r->renderer, &frame, &tile, &error), BT_ERROR_ARGUMENT, "must lie within");
}

typedef struct storage {
    uint8_t bytes[2 << 20];
    size_t at;
    bool writing;
} storage;

static bt_result transfer(void *user, void *bytes, size_t size, bt_error *error) {
    (void)error;
    storage *self = user;
    require(self->at + size <= sizeof self->bytes);
    memcpy(self->writing ? self->bytes + self->at : bytes, self->writing ? bytes : self->bytes + self->at, size);
    self->at += size;
    return BT_OK;
}

static void a_restored_still_equals_one_that_never_stopped(void **state) {
    rig *r = *state;
    bt_frame frame = build_yard(r);
    frame.background = BT_BACKGROUND_TRANSPARENT;
    rig_render(r, &frame, 120, 96, 3, &other);
    bt_image out = {120, 96, 3, .linear = image.at[0]};
    bt_still_progress progress = {0};
    assert_ok(bt_still_begin(r->renderer, &frame, &out, &error));
    while (progress.stage == BT_STILL_BUILDING)
        assert_ok(bt_still_step(r->renderer, 1e-3, &progress, &error));
    assert_int_not_equal(progress.done % 96, 0);
    static storage kept = {.writing = true};
    assert_ok(bt_still_save(r->renderer, transfer, &kept, &error));

    kept.writing = false;
    kept.at = 0;
    assert_ok(bt_still_begin(r->renderer, &frame, &(bt_image){96, 120, 3}, &error));
    assert_fails(bt_still_restore(r->renderer, transfer, &kept, &error), BT_ERROR_FORMAT, "another size");
    kept.at = 0;
    assert_ok(bt_still_begin(r->renderer, &frame, &out, &error));
    assert_ok(bt_still_restore(r->renderer, transfer, &kept, &error));
    while (progress.stage != BT_STILL_TRACED)
        assert_ok(bt_still_step(r->renderer, 0, &progress, &error));
    assert_ok(bt_still_finish(r->renderer, &out, &error));
    assert_memory_equal(image.at, other.at, sizeof *image.at * 120 * 96);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_map_has_a_pixel_for_each_block),
        RIG_TEST(an_isometric_cube_has_three_equal_faces),
        RIG_TEST(a_panorama_sees_all_of_a_room),
        RIG_TEST(alpha_is_coverage_and_colour_stays_straight),
        RIG_TEST(the_ground_catches_only_shadows),
        RIG_TEST(a_tile_equals_its_part_of_the_picture),
        RIG_TEST(a_restored_still_equals_one_that_never_stopped),
    };
    return rig_run(argc, argv, tests, BT_COUNT(tests));
}
