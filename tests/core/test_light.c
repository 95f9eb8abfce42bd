// Light transport against answers known on paper.
#include <math.h>

#include "base/array.h"
#include "base/map.h"
#include "core/rig.h"

static picture image, other;

static bt_frame lab(bt_camera camera, double fov, float sky, uint32_t bounces) {
    camera.fov = fov;
    return (bt_frame){
        camera, {BT_SKY_UNIFORM, {sky, sky, sky}}, {.path_tracing = true, .bounces = bounces, .light_candidates = 8}};
}

static double mean(rig *r, bt_frame frame, int channel) {
    rig_render(r, &frame, 24, 24, 32, &image);
    return picture_mean(&image, channel);
}

static bt_material glass(rig *r, bt_texture texture, bt_surface surface) {
    return rig_block(r, (bt_quad){.texture = texture}, (bt_material_desc){.surface = surface, .cull_group = 1});
}

static bt_material lamp(rig *r) {
    return rig_block(r, (bt_quad){0}, (bt_material_desc){.light_level = 15});
}

static bt_material still_water(rig *r) {
    bt_material water;
    assert_ok(bt_world_add_material(r->world, &(bt_material_desc){.fluid = rig_water(r, 0)}, &water, &error));
    return water;
}

static double fresnel(double degrees, double index) {
    double in = degrees * M_PI / 180, out = asin(sin(in) / index);
    return (pow(sin(in - out) / sin(in + out), 2) + pow(tan(in - out) / tan(in + out), 2)) / 2;
}

static void a_white_furnace_returns_one(void **state) {
    rig *r = *state;
    for (int kind = 0; kind < 8; kind++) {
        rig_new_world(r);
        bt_texture rough_metal;
        bt_texture_desc maps = {{(uint8_t[]){255, 255, 255, 255}, 1, 1},
                                .specular = {(uint8_t[]){30, 255, 0, 255}, 1, 1}};
        assert_ok(bt_world_add_texture(r->world, &maps, &rough_metal, &error));
        bt_surface surface = kind < 7 ? (bt_surface)kind : BT_SURFACE_MATTE;
        bt_texture texture = kind == 7                     ? rough_metal
                             : surface >= BT_SURFACE_GLASS ? rig_texel(r, 255, 255, 255, 60)
                                                           : 0;
        // A leaf lets light into itself, so it has to be open behind.
        bt_material material = glass(r, texture, surface);
        if (surface == BT_SURFACE_FOLIAGE)
            material = rig_box(r, (float[]){0, 0.5f, 0}, (float[]){1, 0.5f, 1}, (bt_quad){0},
                               (bt_material_desc){.surface = surface});
        uint64_t seed = 5;
        for (int i = 0; i < 6 * 6 * 3; i++)
            r->blocks[13 + i % 6][14 + i / 36][13 + i / 6 % 6] = i < 36 || bti_random(&seed) % 3 == 0 ? material : 0;
        rig_load(r);
        for (int denoise = 0; denoise < 2; denoise++) {
            bt_frame frame = lab(rig_camera(r, 10, 22, 11, -50, 42), 25, 1, 48);
            frame.quality.denoise = denoise;
            assert_near(mean(r, frame, 1), 1, 0.025);
        }
    }
}

static void a_floor_under_a_uniform_sky_returns_its_albedo(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 15, 0, 15, rig_cube(r, 0xbc8950)); // 0.503, 0.250 and 0.080 in linear light.
    rig_load(r);
    const double albedo[] = {0.5029, 0.2502, 0.0802};
    bt_frame frame = lab(rig_camera(r, 8, 5, 4, 0, 60), 30, 2, 3);
    for (int variant = 0; variant < 3; variant++) {
        frame.quality.denoise = variant == 1;
        frame.quality.path_tracing = variant < 2;
        rig_render(r, &frame, 16, 16, 4, &image);
        for (int channel = 0; channel < 3; channel++)
            assert_near(picture_mean(&image, channel), 2 * albedo[channel], 0.004);
    }
}

// From a point to a parallel rectangle with one corner straight above it.
static double form_factor(double a, double b, double height) {
    double x = hypot(a, height), y = hypot(b, height);
    return (a / x * atan(b / x) + b / y * atan(a / y)) / (2 * M_PI);
}

static void one_emitter_matches_the_form_factor(void **state) {
    rig *r = *state;
    rig_fill(r, 8, 12, 8, 24, 12, 24, rig_cube(r, 0xffffff));
    rig_fill(r, 15, 16, 15, 17, 16, 17, rig_cube(r, 0xff000000)); // So that only the lamp's underside shows.
    r->blocks[16][16][16] = lamp(r);
    rig_load(r);
    double radiance = mean(r, lab(rig_camera(r, 16.5, 14, 16.5, 0, -90), 1, 0, 0), 0);
    assert_true(radiance > 0);
    for (int offset = 0; offset <= 3; offset += 3) {
        double expected = radiance * 2 * (form_factor(offset + 0.5, 0.5, 3) - form_factor(offset - 0.5, 0.5, 3));
        bt_frame frame = lab(rig_camera(r, 16.5 - offset, 14, 16.5, 0, 90), 1, 0, 0);
        assert_near(mean(r, frame, 0) / expected, 1, 0.01);
        frame.quality.light_candidates = 0;
        assert_near(mean(r, frame, 0) / expected, 1, 0.1);
    }
}

static void a_light_without_a_body_is_unseen_and_shines_like_a_cube(void **state) {
    rig *r = *state;
    bt_material light;
    assert_ok(bt_world_add_material(r->world, &(bt_material_desc){.light_level = 15}, &light, &error));
    rig_fill(r, 8, 12, 8, 24, 12, 24, rig_cube(r, 0xffffff));
    rig_fill(r, 8, 13, 19, 24, 20, 19, rig_cube(r, 0xff000000));
    r->blocks[16][16][16] = light;
    rig_load(r);
    // A cube of this level has a radiance of 0.8, and shows one and a half faces on average.
    const double green = 0.92, intensity = 0.8 * green * 1.5, height = 3.5;
    double below = mean(r, lab(rig_camera(r, 16.5, 14, 16.5, 0, 90), 1, 0, 0), 0);
    assert_near(picture_mean(&image, 1) / (intensity / (height * height + 0.25) / M_PI), 1, 0.03);
    assert_near(mean(r, lab(rig_camera(r, 16.5, 14, 16.5, 0, -90), 1, 0, 0), 0), 0, 0);
    assert_near(mean(r, lab(rig_camera(r, 16.5, 14, 21.5, 0, 90), 1, 0, 0), 0), 0, 0);
    assert_true(below > 0);
}

static void reflection_follows_fresnel(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 47, 0, 8, rig_cube(r, 0xff000000));
    rig_fill(r, 0, 1, 0, 47, 1, 3, glass(r, rig_texel(r, 0, 0, 0, 0), BT_SURFACE_GLASS));
    rig_fill(r, 0, 1, 4, 47, 1, 8, still_water(r));
    rig_load(r);
    const double angles[] = {1, 30, 56.3, 75, 85};
    for (size_t i = 0; i < BT_COUNT(angles); i++) {
        assert_near(mean(r, lab(rig_camera(r, 2, 3, 2, -90, 90 - angles[i]), 0.01, 1, 0), 0), fresnel(angles[i], 1.5),
                    1e-3);
        assert_near(mean(r, lab(rig_camera(r, 2, 3, 6, -90, 90 - angles[i]), 0.01, 1, 0), 0), fresnel(angles[i], 1.333),
                    1e-3);
    }
}

static void water_bends_rays_and_traps_them_past_the_critical_angle(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 30, 5, 8, rig_cube(r, 0xff000000));
    rig_fill(r, 1, 1, 1, 29, 5, 7, still_water(r));
    r->blocks[8][0][4] = lamp(r);
    rig_load(r);
    double surface = 5 + 8 / 9.0, critical = asin(1 / 1.333) * 180 / M_PI;
    assert_true(mean(r, lab(rig_camera(r, 14, surface - 0.05, 2, -90, critical - 90 - 0.3), 0.01, 1, 0), 2) > 0.3);
    assert_near(mean(r, lab(rig_camera(r, 14, surface - 0.05, 2, -90, critical - 90 + 0.3), 0.01, 1, 0), 2), 0, 1e-6);

    // Snell's law says where a ray at 60 degrees meets the floor. Aim it just inside and just outside the lamp's edge.
    double run = 2 * tan(M_PI / 3) + (surface - 1) * tan(asin(sin(M_PI / 3) / 1.333));
    assert_true(mean(r, lab(rig_camera(r, 8.98 - run, surface + 2, 4.5, -90, 30), 0.01, 0, 0), 2) > 0.1);
    assert_near(mean(r, lab(rig_camera(r, 9.02 - run, surface + 2, 4.5, -90, 30), 0.01, 0, 0), 2), 0, 1e-6);
}

static void absorption_follows_beer_and_lambert(void **state) {
    rig *r = *state;
    // A lamp of a dark colour is as bright as any, and gives back next to nothing of what the glass mirrors down.
    rig_fill(r, 0, 0, 0, 12, 0, 2, rig_block(r, (bt_quad){.color = 0x202020}, (bt_material_desc){.light_level = 15}));
    // Glass has its texture's colour at a thickness of one block, and a film of 8% of its alpha.
    bt_material tinted = glass(r, rig_texel(r, 188, 255, 255, 128), BT_SURFACE_GLASS);
    rig_load(r);
    double radiance = mean(r, lab(rig_camera(r, 0.5, 8, 1.5, 0, 90), 0.01, 0, 0), 0);
    for (int thickness = 1; thickness <= 3; thickness++) {
        rig_edit(r, 2, thickness, 1, tinted);
        double green = mean(r, lab(rig_camera(r, 2.5, 8, 1.5, 0, 90), 0.01, 0, 0), 1);
        assert_near(green / radiance, 0.96 * (1 - 0.08 * 128 / 255), 0.005);
        assert_near(picture_mean(&image, 0) / green, pow(0.5029, thickness), 0.005);
    }
    rig_fill(r, 10, 1, 0, 12, 9, 2, still_water(r));
    rig_load(r);
    double near = mean(r, lab(rig_camera(r, 11.5, 3, 1.5, 0, 90), 0.01, 0, 0), 0) / radiance;
    assert_true(near < 0.8);
    assert_near(mean(r, lab(rig_camera(r, 11.5, 7, 1.5, 0, 90), 0.01, 0, 0), 0) / radiance, pow(near, 3), 0.005);
}

static void light_sampling_on_and_off_agree(void **state) {
    rig *r = *state;
    rig_fill(r, 10, 12, 10, 21, 19, 21, rig_cube(r, 0xc0b0a0));
    rig_fill(r, 11, 14, 11, 20, 18, 20, BT_MATERIAL_AIR);
    bt_material lava;
    assert_ok(bt_world_add_material(r->world, &(bt_material_desc){.fluid = {BT_FLUID_LAVA, .color = 0xff8020}}, &lava,
                                    &error));
    rig_fill(r, 14, 13, 17, 18, 13, 19, lava);
    r->blocks[19][16][15] = r->blocks[12][14][19] = lamp(r);
    r->blocks[17][14][14] = rig_box(r, (float[]){0.2f, 0.3f, 0.3f}, (float[]){0.8f, 1.2f, 0.7f},
                                    (bt_quad){.color = 0x80c0ff}, (bt_material_desc){.light_level = 13});
    rig_fill(r, 18, 14, 13, 18, 17, 16, glass(r, rig_texel(r, 120, 255, 120, 128), BT_SURFACE_GLASS));
    rig_fill(r, 13, 13, 13, 16, 13, 15,
             rig_block(r, (bt_quad){.color = 0xffd060}, (bt_material_desc){.surface = BT_SURFACE_METAL}));
    rig_load(r);
    bt_frame frame = lab(rig_camera(r, 11.5, 17.5, 11.5, -45, 25), 70, 0, 2);
    rig_render(r, &frame, 32, 32, 96, &image);
    frame.quality.light_candidates = 0;
    rig_render(r, &frame, 32, 32, 1024, &other);
    for (int tile = 0; tile < 16 * 3; tile++) {
        double sums[2] = {0};
        for (int i = 0; i < 64; i++) {
            int pixel = (tile / 4 % 4 * 8 + i / 8) * 32 + tile % 4 * 8 + i % 8;
            sums[0] += image.at[pixel][tile / 16];
            sums[1] += other.at[pixel][tile / 16];
        }
        assert_near(sums[0] / 64, sums[1] / 64, 0.03 * sums[1] / 64 + 0.001); // The darkest tiles are the noisiest.
    }
    assert_near(picture_mean(&image, 0) / picture_mean(&other, 0), 1, 0.015);
}

// Near the camera a table picks among the sections' lights, and far from it each point weighs them.
static void lights_in_many_sections_are_sampled_alike_near_and_far(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 20, 0, 47, 20, 47, rig_cube(r, 0xffffff));
    bt_material light = lamp(r);
    for (int i = 0; i < 60; i++)
        r->blocks[i * 7 % 48][21 + i * 5 % 23][i % 2 ? i % 19 : 47 - i % 17] = light;
    rig_load(r);
    double means[3];
    for (int i = 0; i < 3; i++) {
        double height = i == 1 ? 200 : 100;
        bt_frame frame = lab(rig_camera(r, 24, 21 + height, 24, 0, 90), 2 * atan(3 / height) * 180 / M_PI, 0, 0);
        frame.quality.light_candidates *= i < 2;
        rig_render(r, &frame, 32, 32, i < 2 ? 32 : 1024, &image);
        means[i] = picture_mean(&image, 0);
    }
    assert_near(means[0] / means[2], 1, 0.03);
    assert_near(means[1] / means[0], 1, 0.015);
}

// Two sections away, where four samples' paths would hardly ever find it.
static void a_small_light_in_the_ring_is_sampled_and_counted_once(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 47, 0, 47, rig_cube(r, 0xffffff));
    r->blocks[8][36][8] = rig_box(r, (float[]){0.25f, 0.25f, 0.25f}, (float[]){0.75f, 0.5f, 0.75f}, (bt_quad){0},
                                  (bt_material_desc){.light_level = 15});
    rig_load(r);
    bt_frame frame = lab(rig_camera(r, 8.5, 3, 8.5, 0, 90), 20, 0, 0);
    frame.exposure = 1000;
    rig_render(r, &frame, 16, 16, 4, &image);
    double sampled = picture_mean(&image, 0);
    // A box of this size has the area of one face of a block, and all of a lamp's power; a quarter of it looks down.
    assert_near(sampled / (6 * 0.8 / 4 / (M_PI * 35.25 * 35.25)), 1, 0.03);
    for (int i = 0; i < 16 * 16; i++)
        assert_near(image.at[i][1] / sampled, 1, 0.5);
}

// It is too large for one band of the path tracer's memory.
static void every_band_of_a_large_frame_is_lit_alike(void **state) {
    enum {
        WIDE = 1024,
        TALL = 260
    };
    static float linear[TALL][WIDE][3];
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 47, 0, 47, rig_cube(r, 0xffffff));
    rig_load(r);
    bt_frame frame = lab(rig_camera(r, 24, 3, 24, 0, 90), 40, 1, 1);
    assert_ok(bt_renderer_render(r->renderer, &frame, &(bt_image){WIDE, TALL, .linear = linear[0][0]}, &error));
    for (int y = 0; y < TALL; y++)
        for (int x = 0; x < WIDE; x += 31)
            assert_near(linear[y][x][1], 1, 0.01);
}

// Far from the origin of the frame's coordinates, on a section corner, and with a pool and shaped blocks inside.
static void a_sealed_room_is_black_at_noon(void **state) {
    rig *r = *state;
    rig_fill(r, 12, 12, 12, 20, 19, 20, rig_cube(r, 0xffffff));
    rig_fill(r, 13, 13, 13, 19, 18, 19, BT_MATERIAL_AIR);
    rig_fill(r, 13, 13, 13, 16, 14, 19, still_water(r));
    rig_fill(r, 19, 13, 13, 19, 18, 16,
             rig_box(r, (float[]){0.5f, 0, 0}, (float[]){1, 0.5f, 1}, (bt_quad){0}, (bt_material_desc){0}));
    rig_load(r);
    bt_frame frame = {rig_camera(r, 140, 16, 140, 0, 0), {.rain = 0.2f}, bt_preset_quality(BT_PRESET_ULTRA)};
    rig_render(r, &frame, 8, 8, 1, &image);
    assert_true(picture_mean(&image, 2) > 0.05);
    for (int i = 0; i < 12; i++) {
        frame.camera = rig_camera(r, 16, i % 3 ? 16 : 14, 16, i * 45, i * 15 - 80);
        frame.quality.denoise = i != 0;
        rig_render(r, &frame, 48, 48, i < 2 ? 8 : 0, &image);
        for (int channel = 0; channel < 3; channel++)
            assert_near(picture_mean(&image, channel), 0, 0);
    }
}

static void every_sky_gives_finite_light_and_a_seed_repeats(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 15, 0, 15, rig_block(r, (bt_quad){0}, (bt_material_desc){.surface = BT_SURFACE_POLISHED}));
    rig_fill(r, 4, 1, 4, 12, 1, 12, still_water(r));
    r->blocks[8][3][8] = lamp(r);
    rig_load(r);
    double noon = 0;
    for (int i = 0; i < 12; i++) {
        bt_frame frame = {rig_camera(r, 1, 3, 8, -90, i % 2 * 10),
                          {i < 9 ? BT_SKY_OVERWORLD : (bt_sky)(i - 8), {1, 1, 1}},
                          bt_preset_quality(BT_PRESET_HIGH)};
        frame.environment.sun_angle = bt_sun_angle(6000 + i * 3000);
        frame.environment.rain = (float)(i == 8);
        rig_render(r, &frame, 32, 24, 2, &image);
        rig_render(r, &frame, 32, 24, 2, &other);
        assert_int_equal(pixels_differing(&image, &other, 0), 0);
        assert_true(image.at[0][2] > 0);
        noon = i ? noon : image.at[0][2];
        assert_true(i != 4 || image.at[0][2] < noon / 10);
        frame.seed = 1;
        rig_render(r, &frame, 32, 24, 2, &other);
        assert_true(pixels_differing(&image, &other, 0) > 0);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_white_furnace_returns_one),
        RIG_TEST(a_floor_under_a_uniform_sky_returns_its_albedo),
        RIG_TEST(one_emitter_matches_the_form_factor),
        RIG_TEST(a_light_without_a_body_is_unseen_and_shines_like_a_cube),
        RIG_TEST(reflection_follows_fresnel),
        RIG_TEST(water_bends_rays_and_traps_them_past_the_critical_angle),
        RIG_TEST(absorption_follows_beer_and_lambert),
        RIG_TEST(light_sampling_on_and_off_agree),
        RIG_TEST(lights_in_many_sections_are_sampled_alike_near_and_far),
        RIG_TEST(a_small_light_in_the_ring_is_sampled_and_counted_once),
        RIG_TEST(every_band_of_a_large_frame_is_lit_alike),
        RIG_TEST(a_sealed_room_is_black_at_noon),
        RIG_TEST(every_sky_gives_finite_light_and_a_seed_repeats),
    };
    return rig_run(argc, argv, tests, BT_COUNT(tests));
}
