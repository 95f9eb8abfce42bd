// Known answers for water, clouds, weather, relief and wind, for the sky image and the endless ground.
#include <math.h>

#include "base/array.h"
#include "core/rig.h"

#define ALL_EFFECTS ((1u << BT_EFFECT_COUNT) - 1)
#define DEGREE (M_PI / 180)

static picture image, other;

static const bt_quality unfiltered = {.path_tracing = true};

// A clear noon with nothing in the air, and one effect.
static bt_environment noon_with(uint32_t effects) {
    return (bt_environment){.no_clouds = true, .ticks = 100, .more_haze = -1, .effects_off = ALL_EFFECTS & ~effects};
}

static double deviation(const picture *from) {
    double mean = picture_mean(from, 1), sum = 0;
    for (uint32_t i = 0; i < from->width * from->height; i++)
        sum += pow(from->at[i][1] - mean, 2);
    return sqrt(sum / (from->width * from->height));
}

static double mean_difference(const picture *a, const picture *b) {
    double sum = 0;
    for (uint32_t i = 0; i < a->width * a->height; i++)
        sum += fabsf(a->at[i][1] - b->at[i][1]);
    return sum / (a->width * a->height);
}

static bt_material water(rig *r) {
    bt_material material;
    assert_ok(bt_world_add_material(r->world, &(bt_material_desc){.fluid = rig_water(r, 0)}, &material, &error));
    return material;
}

static bt_material textured(rig *r, bt_texture_desc desc, bt_surface surface) {
    bt_texture texture;
    assert_ok(bt_world_add_texture(r->world, &desc, &texture, &error));
    return rig_block(r, (bt_quad){.texture = texture}, (bt_material_desc){.surface = surface});
}

static void pool(rig *r, bt_color floor, int depth) {
    rig_fill(r, 0, 0, 0, 47, 0, 47, rig_cube(r, floor));
    rig_fill(r, 0, 1, 0, 47, depth, 47, water(r));
    rig_load(r);
}

static void caustics_move_and_keep_the_floors_mean(void **state) {
    rig *r = *state;
    pool(r, 0xffffff, 3);
    for (int preset = 0; preset < 3; preset++) {
        bt_frame frame = {
            rig_camera(r, 24, 16, 24, 0, 90), noon_with(0), {.path_tracing = preset > 0, .denoise = preset > 1}};
        uint32_t samples = preset > 1 ? 0 : 4;
        frame.reset_history = true;
        rig_render(r, &frame, 96, 96, samples, &other);
        double flat = picture_mean(&other, 1);
        frame.environment = noon_with(BT_EFFECT_CAUSTICS);
        rig_render(r, &frame, 96, 96, samples, &image);
        assert_near(picture_mean(&image, 1) / flat, 1, 0.03);
        assert_true(mean_difference(&image, &other) > 0.08 * flat);
        frame.environment.ticks += 15;
        rig_render(r, &frame, 96, 96, samples, &other);
        assert_true(mean_difference(&image, &other) > 0.08 * flat);
    }
}

static void foam_lines_the_shore_and_no_more(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 15, 1, 15, rig_cube(r, 0xff000000));
    rig_fill(r, 8, 1, 0, 15, 1, 15, water(r));
    rig_load(r);
    for (int i = 0; i < 2; i++) {
        bt_frame frame = {rig_camera(r, i ? 8.6 : 8.03, 12, 8, 0, 90), noon_with(BT_EFFECT_FOAM), unfiltered};
        frame.camera.fov = 0.2;
        frame.environment.sun_angle = -0.6f;
        rig_render(r, &frame, 4, 4, 8, &image);
        assert_true(i ? picture_mean(&image, 0) < 0.02 : picture_mean(&image, 0) > 0.05);
    }
}

// From a point on the ground the sun is hidden if and only if that point is in shade.
static void a_clouds_shadow_lies_along_the_sun(void **state) {
    rig *r = *state;
    bt_material white = rig_cube(r, 0xffffff);
    rig_load(r);
    for (bt_cloud_style style = BT_CLOUDS_VOLUME; style <= BT_CLOUDS_BLOCKY; style++) {
        bt_environment sky = noon_with(BT_EFFECT_CLOUD_SHADOWS);
        sky.no_clouds = false;
        sky.cloud_style = style;
        sky.places_sun = true;
        sky.sun_azimuth = 120;
        sky.sun_elevation = 40;
        sky.ground = white;
        sky.ground_y = -1;
        int agree = 0, shaded = 0, count = 60;
        for (int i = 0; i < count; i++) {
            bt_frame frame = {rig_camera(r, i * 331, 1, i * i * 17, 0, 90), sky};
            rig_render(r, &frame, 1, 1, 1, &image);
            frame.camera = (bt_camera){{i * 331, 0.01, i * i * 17}, 120 + 180, -40, 0.1};
            rig_render(r, &frame, 1, 1, 1, &other);
            bool in_shade = image.at[0][0] < 0.45;
            shaded += in_shade;
            agree += in_shade == (other.at[0][0] < 20);
        }
        assert_in_range(shaded, 4, count / 2);
        assert_in_range(agree, count * 9 / 10, count);

        for (int i = 0; i < 8; i++) {
            bt_frame frame = {rig_camera(r, i * 777, 1, 0, 0, 90), sky};
            bt_environment_clear_sun(&frame.environment, frame.camera.position);
            rig_render(r, &frame, 1, 1, 1, &image);
            assert_true(image.at[0][0] > 0.6);
        }
    }
}

// The colour at a point of the floor, seen from the west at `angle` from straight above.
static const float *look_at_floor(rig *r, double x, double angle, bt_frame frame) {
    frame.camera = rig_camera(r, x - 4 * tan(angle * DEGREE), 5, 8.5, -90, 90 - angle);
    frame.camera.fov = 0.001;
    rig_render(r, &frame, 1, 1, 4, &image);
    return image.at[0];
}

static void parallax_shifts_a_texel_by_its_depth_and_the_angle(void **state) {
    rig *r = *state;
    static uint8_t color[256][4], normal[256][4];
    for (int i = 0; i < 256; i++) {
        color[i][0] = (uint8_t)i;
        color[i][1] = color[i][3] = normal[i][2] = 255;
        normal[i][0] = normal[i][1] = 128;
        normal[i][3] = i >= 224 ? 255 : 51; // A ridge in the east; the rest is 0.2 blocks deep.
    }
    rig_fill(r, 0, 0, 0, 15, 0, 15,
             textured(r, (bt_texture_desc){{color[0], 256, 1}, {normal[0], 256, 1}}, BT_SURFACE_MATTE));
    rig_load(r);
    for (int i = 0; i < 8; i++) {
        double angle = i % 4 * 20, on = i < 4;
        bt_frame frame = {.environment = noon_with(on ? BT_EFFECT_PARALLAX : 0), .view = BT_VIEW_ALBEDO};
        double red = 1.055 * pow(look_at_floor(r, 8.3, angle, frame)[0], 1 / 2.4) - 0.055;
        assert_near(red, 0.3 + on * 0.2 * tan(angle * DEGREE), 0.008);
    }

    // With the sun 45 degrees up in the east, the ridge's shadow is 0.2 blocks long.
    bt_frame frame = {.environment = noon_with(BT_EFFECT_PARALLAX), .quality = unfiltered};
    frame.environment.sun_angle = (float)(-45 * DEGREE);
    double lit = look_at_floor(r, 8.6, 0, frame)[1];
    assert_true(look_at_floor(r, 8.75, 0, frame)[1] < lit / 2);
}

static void wind_moves_leaves_without_a_build_or_a_trail(void **state) {
    rig *r = *state;
    static uint8_t leaves[8 * 8][4];
    for (int i = 0; i < 8 * 8; i++)
        leaves[i][1] = leaves[i][3] = i % 8 % 3 == i / 8 % 3 ? 0 : 255;
    rig_fill(r, 0, 0, 0, 15, 0, 15, textured(r, (bt_texture_desc){{leaves[0], 8, 8}}, BT_SURFACE_FOLIAGE));
    rig_load(r);
    bt_frame frame = {rig_camera(r, 8, 1.5, 8, 0, 90), noon_with(BT_EFFECT_WIND), bt_preset_quality(BT_PRESET_HIGH)};
    frame.quality.bounces = 0;
    double errors[2];
    for (int windy = 0; windy < 2; windy++) {
        uint64_t builds = rig_stats(r).blas_builds;
        for (int i = 0; i < 18; i++) {
            frame.reset_history = i == 0;
            frame.environment.ticks = 100 + windy * i / 3.0; // 60 frames a second.
            rig_render(r, &frame, 48, 48, 0, &image);
        }
        assert_true(!windy || rig_stats(r).blas_builds == builds);
        rig_render(r, &frame, 48, 48, 16, &other);
        errors[windy] = mean_difference(&image, &other);
    }
    frame.environment.ticks = 100;
    rig_render(r, &frame, 48, 48, 16, &image);
    double moved = mean_difference(&image, &other);
    assert_true(moved > 2 * errors[0]);
    assert_true(errors[1] - errors[0] < moved / 4);
}

static void rain_and_snow_fall_only_under_open_sky(void **state) {
    rig *r = *state;
    bt_material black = rig_cube(r, 0xff000000);
    rig_fill(r, 0, 0, 20, 47, 30, 20, black);
    rig_fill(r, 0, 30, 0, 23, 30, 20, black);
    rig_load(r);
    for (int i = 0; i < 4; i++) {
        bt_frame frame = {rig_camera(r, i & 1 ? 12 : 36, 15, 8, 0, 0), noon_with(BT_EFFECT_PRECIPITATION)};
        frame.environment.rain = 1;
        frame.environment.snow = (float)(i >> 1);
        rig_render(r, &frame, 64, 64, 1, &image);
        assert_true(i & 1 ? picture_mean(&image, 1) == 0 : picture_mean(&image, 1) > 5e-4);
    }
}

static void mist_lies_low_and_only_in_the_morning(void **state) {
    rig *r = *state;
    r->corner[1] = 48;
    rig_fill(r, 0, 0, 47, 47, 47, 47, rig_cube(r, 0xff000000));
    rig_load(r);
    double seen[3];
    for (int i = 0; i < 3; i++) {
        bt_frame frame = {rig_camera(r, 24, i == 1 ? 44 : 16, 0, 0, 0), noon_with(BT_EFFECT_MIST)};
        frame.camera.fov = 1;
        frame.environment.more_haze = 0;
        frame.environment.sun_angle = i == 2 ? 1.45f : -1.45f;
        rig_render(r, &frame, 1, 1, 1, &image);
        seen[i] = image.at[0][1];
    }
    assert_true(seen[0] > 1.5 * seen[1] && seen[0] > 1.5 * seen[2]);
}

static void glow_scales_the_light_of_blocks_and_they_light_the_nethers_haze(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 47, 0, 30, rig_block(r, (bt_quad){0}, (bt_material_desc){.light_level = 15}));
    rig_fill(r, 0, 0, 47, 47, 20, 47, rig_cube(r, 0xff000000));
    rig_fill(r, 0, 0, 40, 10, 20, 40, rig_cube(r, 0xffffff));
    rig_load(r);
    double wall[3], haze[3];
    for (int i = 0; i < 3; i++) {
        bt_frame frame = {
            rig_camera(r, 5, 8, 35, 0, 0), {BT_SKY_UNIFORM, .more_glow = (float)i - 1}, {true, .light_candidates = 8}};
        rig_render(r, &frame, 8, 8, 8, &image);
        wall[i] = picture_mean(&image, 0);
        frame.camera = (bt_camera){{30, 4, 1}, 0, 0, 2};
        frame.environment.sky = BT_SKY_NETHER;
        frame.quality.light_shafts = true;
        rig_render(r, &frame, 8, 8, 8, &image);
        haze[i] = picture_mean(&image, 0);
    }
    assert_true(wall[0] == 0 && wall[1] > 0);
    assert_near(wall[2] / wall[1], 2, 0.1);
    assert_true(haze[1] > 2 * haze[0] && haze[0] > 0);

    bt_frame frame = {rig_camera(r, 30, 8, 1, 0, -80), {BT_SKY_NETHER, .haze_color = 0x1b4745}};
    rig_render(r, &frame, 1, 1, 1, &image);
    assert_true(image.at[0][2] > 2 * image.at[0][0]);
}

// The camera looks at a black wall through the light that falls in by a red skylight.
static void a_shaft_has_the_colour_of_its_window(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 16, 8, 16, rig_cube(r, 0xff000000));
    rig_fill(r, 1, 1, 1, 15, 7, 15, BT_MATERIAL_AIR);
    rig_fill(r, 7, 8, 9, 9, 8, 12,
             rig_block(r, (bt_quad){.texture = rig_texel(r, 255, 40, 40, 128)},
                       (bt_material_desc){.surface = BT_SURFACE_GLASS, .cull_group = 1}));
    rig_load(r);
    double red[2];
    for (int dusty = 0; dusty < 2; dusty++) {
        bt_frame frame = {rig_camera(r, 8.5, 4, 2, 0, 0), noon_with(dusty ? BT_EFFECT_DUST : 0),
                          bt_preset_quality(BT_PRESET_HIGH)};
        frame.environment.more_haze = 0;
        frame.camera.fov = 5;
        rig_render(r, &frame, 16, 16, 8, &image);
        red[dusty] = picture_mean(&image, 0);
    }
    assert_true(red[1] > 4 * red[0] && red[1] > 5 * picture_mean(&image, 2));
}

// One texel of 64 x 32 is a sun, which paths alone would hardly find.
static void a_sky_image_is_sampled_by_importance(void **state) {
    rig *r = *state;
    static float rgb[32][64][3];
    for (int i = 0; i < 32 * 64 * 3; i++)
        rgb[i / 192][i / 3 % 64][i % 3] = 0.125f;
    rgb[8][48][0] = rgb[8][48][1] = rgb[8][48][2] = 512.125f; // In the east, 42 degrees up.
    bt_sky_image *sky;
    assert_ok(bt_sky_image_create(rgb[0][0], 64, 32, &sky, &error));
    rig_fill(r, 0, 0, 0, 47, 0, 47, rig_cube(r, 0xffffff));
    rig_fill(r, 30, 1, 0, 30, 4, 47, rig_cube(r, 0xff000000));
    rig_load(r);
    bt_frame frame = {
        rig_camera(r, 4, 3, 24, 0, 90), {BT_SKY_IMAGE, .sky_image = sky, .sky_image_stops = 1}, unfiltered};
    double expected = 2 * (0.125 + 512 * (pow(cos(M_PI * 8 / 32), 2) - pow(cos(M_PI * 9 / 32), 2)) / 64);
    rig_render(r, &frame, 32, 32, 8, &image);
    assert_near(picture_mean(&image, 1) / expected, 1, 0.02);
    assert_true(deviation(&image) < 0.35 * expected);

    frame.camera = (bt_camera){{28.5, 3, 24}, 0, 90, 10};
    rig_render(r, &frame, 8, 8, 8, &image);
    assert_true(picture_mean(&image, 1) < 0.3);
    frame.environment.sky_image_turn = 180;
    rig_render(r, &frame, 8, 8, 8, &image);
    assert_true(picture_mean(&image, 1) > 0.8 * expected);
    frame.camera = (bt_camera){{4, 3, 24}, 90 + 360.0 / 128, -(90 - 180 * 8.5 / 32), 0.1};
    rig_render(r, &frame, 1, 1, 1, &image);
    assert_near(image.at[0][1], 1024, 20);

    bt_sky_image_destroy(&sky);
    frame.environment.sky_image = NULL;
    assert_int_equal(bt_renderer_render(r->renderer, &frame, &(bt_image){1, 1}, &(bt_error){0}), BT_ERROR_ARGUMENT);
    rgb[0][0][0] = NAN;
    assert_int_equal(bt_sky_image_create(rgb[0][0], 64, 32, &sky, &(bt_error){0}), BT_ERROR_ARGUMENT);
}

static double distance_down(rig *r, bt_environment environment, double x) {
    bt_frame frame = {rig_camera(r, x, 20, 8, 0, 90), environment, .view = BT_VIEW_DEPTH};
    rig_render(r, &frame, 1, 1, 1, &image);
    return image.at[0][0];
}

static void the_ground_is_endless_and_can_leave_the_world_alone(void **state) {
    rig *r = *state;
    bt_material grey = rig_cube(r, 0xbcbcbc), sea = water(r);
    rig_fill(r, 0, 0, 0, 15, 0, 15, grey);
    rig_load(r);
    bt_environment environment = {BT_SKY_UNIFORM, {1, 1, 1}, .ground_y = 4};
    assert_int_equal(bt_environment_set_ground(&environment, r->world, BT_MATERIAL_AIR, &(bt_error){0}),
                     BT_ERROR_ARGUMENT);
    assert_ok(bt_environment_set_ground(&environment, r->world, grey, &error));
    assert_near(distance_down(r, environment, 8), 15, 1e-3);
    environment.ground_surrounds = true;
    assert_near(distance_down(r, environment, 8), 19, 1e-3);
    assert_near(distance_down(r, environment, -90000), 15, 1e-3);
    bt_frame frame = {rig_camera(r, 300, 20, 8, 0, 60), environment, unfiltered};
    rig_render(r, &frame, 8, 8, 4, &image);
    assert_near(picture_mean(&image, 1), 0.5029, 0.005);
    environment.ground = sea;
    assert_near(distance_down(r, environment, 40), 16 - 8.0 / 9, 1e-3);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(caustics_move_and_keep_the_floors_mean),
        RIG_TEST(foam_lines_the_shore_and_no_more),
        RIG_TEST(a_clouds_shadow_lies_along_the_sun),
        RIG_TEST(parallax_shifts_a_texel_by_its_depth_and_the_angle),
        RIG_TEST(wind_moves_leaves_without_a_build_or_a_trail),
        RIG_TEST(rain_and_snow_fall_only_under_open_sky),
        RIG_TEST(mist_lies_low_and_only_in_the_morning),
        RIG_TEST(glow_scales_the_light_of_blocks_and_they_light_the_nethers_haze),
        RIG_TEST(a_shaft_has_the_colour_of_its_window),
        RIG_TEST(a_sky_image_is_sampled_by_importance),
        RIG_TEST(the_ground_is_endless_and_can_leave_the_world_alone),
    };
    return rig_run(argc, argv, tests, BT_COUNT(tests));
}
