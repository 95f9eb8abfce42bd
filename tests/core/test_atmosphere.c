// What lies between the eye and the world: haze and its shafts, a host's fog, night vision, and a sky that changes.
#include <math.h>

#include "base/array.h"
#include "core/rig.h"

static picture image, other;

static double row_mean(const picture *from, uint32_t row, uint32_t first, uint32_t end) {
    double sum = 0;
    for (uint32_t x = first; x < end; x++)
        sum += from->at[row * from->width + x][1];
    return sum / (end - first);
}

// The camera looks along the edge of a roof at a black wall, so all that it sees is haze: in the roof's shadow on one
// side of the picture, and in the sun on the other.
static void haze_is_lit_only_where_the_sky_reaches_it(void **state) {
    rig *r = *state;
    bt_material black = rig_cube(r, 0xff000000);
    rig_fill(r, 0, 0, 47, 47, 30, 47, black);
    rig_fill(r, 0, 30, 0, 23, 30, 47, black);
    rig_load(r);
    bt_frame frame = {rig_camera(r, 24, 15, 1, 0, 0), .quality = bt_preset_quality(BT_PRESET_HIGH)};
    frame.camera.fov = 20;
    rig_render(r, &frame, 48, 32, 32, &other);
    double lit = row_mean(&other, 16, 0, 12);
    assert_true(lit > 0.002);
    assert_true(row_mean(&other, 16, 36, 48) < lit / 20);
    for (int i = 0; i < 16; i++)
        rig_render(r, &frame, 48, 32, 0, &image);
    assert_near(row_mean(&image, 16, 0, 12) / lit, 1, 0.1);
    assert_true(row_mean(&image, 16, 36, 48) < lit / 10);

    frame.quality.light_shafts = false;
    rig_render(r, &frame, 48, 32, 2, &image);
    assert_near(picture_mean(&image, 1), 0, 0);
}

static void a_hosts_fog_covers_by_distance(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 20, 15, 15, 20, rig_cube(r, 0xff000000));
    rig_load(r);
    const struct {
        double distance, cover;
    } cases[] = {{2, 0}, {7, 0.25}, {13, 0.75}, {19, 1}};
    for (size_t i = 0; i < 2 * BT_COUNT(cases); i++) {
        bt_frame frame = {rig_camera(r, 8, 8, 20 - cases[i / 2].distance, 0, 0),
                          {BT_SKY_END, .fog_start = 4, .fog_end = 16, .fog_color = {1, 0.5f, 0}}};
        uint8_t rgba[9][4];
        assert_ok(bt_renderer_render(r->renderer, &frame, &(bt_image){3, 3, i % 2, rgba[0]}, &error));
        for (int channel = 0; channel < 3; channel++)
            assert_near(rgba[4][channel], 255 * cases[i / 2].cover * frame.environment.fog_color[channel], 1.5);
    }
}

static void night_vision_lights_a_sealed_room(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 6, 6, 6, rig_cube(r, 0xbcbcbc));
    rig_fill(r, 1, 1, 1, 5, 5, 5, BT_MATERIAL_AIR);
    rig_load(r);
    const double albedo = 0.5029, full_strength = 0.12;
    for (uint32_t bounces = 0; bounces < 2; bounces++) {
        bt_frame frame = {rig_camera(r, 3.5, 3.5, 3.5, 30, 10), {.night_vision = 0.5f}, {true, bounces}};
        rig_render(r, &frame, 16, 16, 8, &image);
        assert_near(picture_mean(&image, 1), 0.5 * full_strength * albedo * (1 + bounces * albedo), 5e-4);
    }
}

static int shown_green(rig *r, bt_environment environment) {
    uint8_t rgba[9][4];
    bt_frame frame = {rig_camera(r, 8, 8, 8, 0, -30), environment};
    frame.environment.no_clouds = true;
    assert_ok(bt_renderer_render(r->renderer, &frame, &(bt_image){3, 3, 0, rgba[0]}, &error));
    frame.reset_history = true;
    assert_ok(bt_renderer_render(r->renderer, &frame, &(bt_image){3, 3, 0, rgba[0]}, &error));
    return rgba[4][1];
}

static void brightness_lifts_only_the_dark_and_darkness_and_lightning_show(void **state) {
    rig *r = *state;
    int day = shown_green(r, (bt_environment){0}), night = shown_green(r, (bt_environment){.sun_angle = 3});
    assert_near(shown_green(r, (bt_environment){BT_SKY_UNIFORM, {0.3f, 0.3f, 0.3f}, .brightness = 1}),
                shown_green(r, (bt_environment){BT_SKY_UNIFORM, {0.3f, 0.3f, 0.3f}}), 1);
    assert_true(shown_green(r, (bt_environment){.sun_angle = 3, .brightness = 1}) > 1.15 * night);
    assert_true(shown_green(r, (bt_environment){.sun_angle = 3, .brightness = -1}) < night / 1.15);
    assert_true(shown_green(r, (bt_environment){.darkness = 0.9f}) < day / 2);
    assert_true(shown_green(r, (bt_environment){.sun_angle = 3, .lightning = 1}) > 2 * night);
}

static void any_change_of_the_skys_colour_shows_at_once(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 15, 0, 15, rig_cube(r, 0xffffff));
    rig_load(r);
    for (int change = 0; change < 6; change++) {
        bt_frame frame = {rig_camera(r, 8, 4, 8, 0, 90),
                          {BT_SKY_GRADIENT, {0.01f, 0.01f, 0.01f}, .horizon_radiance = {0.01f, 0.01f, 0.01f}},
                          bt_preset_quality(BT_PRESET_HIGH)};
        for (int i = 0; i < 6; i++)
            rig_render(r, &frame, 16, 16, 0, &image);
        (change < 3 ? frame.environment.sky_radiance : frame.environment.horizon_radiance)[change % 3] = 0.025f;
        rig_render(r, &frame, 16, 16, 0, &image);
        // The mean height of a cosine-weighted direction is 2/3.
        assert_near(picture_mean(&image, change % 3), change < 3 ? 0.02 : 0.015, 0.001);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(haze_is_lit_only_where_the_sky_reaches_it),
        RIG_TEST(a_hosts_fog_covers_by_distance),
        RIG_TEST(night_vision_lights_a_sealed_room),
        RIG_TEST(brightness_lifts_only_the_dark_and_darkness_and_lightning_show),
        RIG_TEST(any_change_of_the_skys_colour_shows_at_once),
    };
    return rig_run(argc, argv, tests, BT_COUNT(tests));
}
