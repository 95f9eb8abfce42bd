// Real-time frames: the radiance cache, the denoiser, its history, and upscaling.
#include <math.h>
#include <string.h>

#include "core/rig.h"

enum {
    WIDTH = 64,
    HEIGHT = 48
};

static picture image, truth;

static bt_material torch(rig *r) {
    return rig_box(r, (float[]){0.44f, 0.5f, 0.44f}, (float[]){0.56f, 0.62f, 0.56f}, (bt_quad){.color = 0xffc060},
                   (bt_material_desc){.light_level = 14});
}

// A dark hall with pillars, and a finely checked floor.
static bt_frame build_hall(rig *r) {
    static const uint8_t checks[] = {230, 230, 230, 255, 90, 90, 90, 255, 90, 90, 90, 255, 230, 230, 230, 255};
    bt_quad floor = {0};
    assert_ok(bt_world_add_texture(r->world, &(bt_texture_desc){{checks, 2, 2}}, &floor.texture, &error));
    bt_material wall = rig_cube(r, 0xb0a898);
    rig_fill(r, 10, 12, 10, 24, 18, 24, wall);
    rig_fill(r, 11, 13, 11, 23, 17, 23, BT_MATERIAL_AIR);
    rig_fill(r, 11, 12, 11, 23, 12, 23, rig_block(r, floor, (bt_material_desc){0}));
    rig_fill(r, 16, 13, 18, 16, 17, 18, wall);
    rig_fill(r, 19, 13, 15, 19, 14, 15, wall);
    return (bt_frame){rig_camera(r, 12, 15.6, 12, -45, 20), .quality = bt_preset_quality(BT_PRESET_HIGH),
                      .reset_history = true};
}

static void run_frames(rig *r, bt_frame *frame, int count, double step) {
    for (int i = 0; i < count; i++) {
        frame->camera.position[0] += step;
        frame->camera.yaw += step * 10;
        rig_render(r, frame, WIDTH, HEIGHT, 0, &image);
        frame->reset_history = false;
    }
}

static void render_raw(rig *r, bt_frame frame, uint32_t samples, picture *out) {
    frame.quality.denoise = false;
    frame.seed = samples;
    rig_render(r, &frame, WIDTH, HEIGHT, samples, out);
}

static double error_of(const picture *a) {
    double sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        sum += pow(sqrt(fmin(a->at[i][0], 0.2)) - sqrt(fmin(truth.at[i][0], 0.2)), 2);
    return sqrt(sum / (WIDTH * HEIGHT));
}

static void denoised_frames_approach_the_true_picture(void **state) {
    rig *r = *state;
    bt_frame frame = build_hall(r);
    // Out of sight, so that the picture is all reflected light.
    r->blocks[11][16][22] = r->blocks[22][16][11] = r->blocks[17][13][19] = torch(r);
    rig_load(r);
    run_frames(r, &frame, 16, 0.03);
    picture moving = image;
    frame.reset_history = true;
    run_frames(r, &frame, 1, 0);
    picture first = image;
    frame.quality.render_scale = 0.5f;
    run_frames(r, &frame, 32, 0);
    picture upscaled = image;
    render_raw(r, frame, 256, &truth);
    render_raw(r, frame, 16, &image);
    double averaged = error_of(&image);
    render_raw(r, frame, 4, &image);
    double raw = error_of(&image);
    frame.seed = 4;
    rig_render(r, &frame, WIDTH, HEIGHT, 4, &image);
    // Averaging alone could not pass: the raw pictures have as many samples, or more.
    assert_true(error_of(&moving) < 0.7 * averaged);
    assert_true(error_of(&first) < 0.7 * raw);
    assert_true(error_of(&image) < 0.7 * raw);
    assert_true(error_of(&upscaled) < averaged);
    assert_near(picture_mean(&moving, 0) / picture_mean(&truth, 0), 1, 0.05);
    assert_near(picture_mean(&upscaled, 0) / picture_mean(&truth, 0), 1, 0.05);
}

// The floor's checks are a few pixels wide, and evenly lit.
static void textures_stay_sharp_while_the_camera_moves(void **state) {
    rig *r = *state;
    uint8_t checks[16][4];
    for (int i = 0; i < 16; i++)
        memcpy(checks[i], (i + i / 4) % 2 ? "\x70\x70\x70\xff" : "\x30\x30\x30\xff", 4);
    bt_quad floor = {0};
    assert_ok(bt_world_add_texture(r->world, &(bt_texture_desc){{checks[0], 4, 4}}, &floor.texture, &error));
    rig_fill(r, 0, 0, 0, 47, 0, 47, rig_block(r, floor, (bt_material_desc){0}));
    rig_load(r);
    bt_frame frame = {rig_camera(r, 24, 5, 24, 20, 90), {BT_SKY_UNIFORM, {1, 1, 1}}, bt_preset_quality(BT_PRESET_HIGH)};
    run_frames(r, &frame, 16, 0.05);
    picture moving = image;
    render_raw(r, frame, 64, &truth);
    render_raw(r, frame, 4, &image);
    assert_true(error_of(&moving) < error_of(&image));
}

static void the_cache_ends_paths_early_and_adds_bounces(void **state) {
    rig *r = *state;
    bt_frame frame = build_hall(r);
    r->blocks[11][16][22] = r->blocks[22][16][11] = torch(r);
    rig_load(r);
    frame.count_rays = true;
    run_frames(r, &frame, 1, 0);
    uint64_t rays = rig_stats(r).rays;
    run_frames(r, &frame, 39, 0);
    assert_true(rig_stats(r).rays < rays * 3 / 4);
    rig_render(r, &frame, WIDTH, HEIGHT, 16, &truth);
    assert_true(picture_mean(&image, 0) > 1.02 * picture_mean(&truth, 0));
    frame.quality.bounces = 16;
    rig_render(r, &frame, WIDTH, HEIGHT, 16, &truth);
    assert_true(picture_mean(&image, 0) < picture_mean(&truth, 0));
}

// The cache is filled in the lit half, and then asked in the dark one. The wall is a sheet in the middle of its cells.
static void no_light_passes_a_thin_wall(void **state) {
    rig *r = *state;
    bt_frame frame = build_hall(r);
    rig_fill(r, 21, 13, 11, 21, 17, 23,
             rig_box(r, (float[]){0.44f, 0, 0}, (float[]){0.56f, 1, 1}, (bt_quad){0}, (bt_material_desc){0}));
    r->blocks[20][13][17] = torch(r);
    rig_load(r);
    run_frames(r, &frame, 12, 0);
    assert_true(picture_mean(&image, 0) > 1e-3);
    frame.camera = rig_camera(r, 12, 15, 12, 135, 0); // So that no pixel of the next view has a past.
    run_frames(r, &frame, 1, 0);
    frame.camera = rig_camera(r, 23.5, 15, 12, 20, 20);
    for (int i = 0; i < 8; i++) {
        run_frames(r, &frame, 1, 0);
        assert_near(picture_mean(&image, 0), 0, 0);
    }
}

static void a_torch_shows_at_once_and_leaves_no_ghost(void **state) {
    rig *r = *state;
    bt_frame frame = build_hall(r);
    rig_load(r);
    run_frames(r, &frame, 8, 0);
    assert_near(picture_mean(&image, 0), 0, 0);
    rig_edit(r, 11, 16, 22, torch(r));
    run_frames(r, &frame, 1, 0);
    double first = picture_mean(&image, 0);
    run_frames(r, &frame, 15, 0);
    assert_near(first / picture_mean(&image, 0), 1, 0.15);
    rig_edit(r, 11, 16, 22, BT_MATERIAL_AIR);
    run_frames(r, &frame, 1, 0);
    assert_near(picture_mean(&image, 0), 0, 0);

    frame.environment.held_light = 14;
    run_frames(r, &frame, 1, 0);
    assert_true(picture_mean(&image, 0) > first / 2);
    frame.environment.held_light = 0;
    run_frames(r, &frame, 1, 0);
    assert_near(picture_mean(&image, 0), 0, 0);
}

static void a_new_block_casts_its_shadow_at_once(void **state) {
    rig *r = *state;
    bt_material white = rig_cube(r, 0xffffff);
    rig_fill(r, 8, 0, 8, 24, 0, 24, white);
    rig_load(r);
    bt_frame frame = {rig_camera(r, 16.5, 4, 16.5, 0, 90), .quality = bt_preset_quality(BT_PRESET_HIGH)};
    run_frames(r, &frame, 12, 0);
    float lit = picture_centre(&image)[0];
    rig_edit(r, 16, 12, 16, white);
    run_frames(r, &frame, 1, 0);
    assert_true(picture_centre(&image)[0] < lit / 2);
}

static void bad_frames_are_refused_and_do_no_harm(void **state) {
    rig *r = *state;
    bt_image target = {8, 8};
    assert_fails(bt_renderer_render(r->renderer, &(bt_frame){.camera.yaw = NAN}, &target, &error), BT_ERROR_ARGUMENT,
                 "camera");
    assert_fails(bt_renderer_render(r->renderer, &(bt_frame){.camera.view_projection = {1}}, &target, &error),
                 BT_ERROR_ARGUMENT, "perspective");
    assert_fails(bt_renderer_render(r->renderer, &(bt_frame){.quality.render_scale = 3}, &target, &error),
                 BT_ERROR_ARGUMENT, "render_scale");
    assert_fails(bt_renderer_render(r->renderer, &(bt_frame){0}, &(bt_image){16384, 16384}, &error), BT_ERROR_ARGUMENT,
                 "limits");
    for (bt_preset preset = 0; bt_preset_name(preset); preset++) {
        rig_render(r, &(bt_frame){.quality = bt_preset_quality(preset)}, 1 + preset * 7, 3, 0, &image);
        assert_true(picture_mean(&image, 2) > 0.05); // An empty world is all sky.
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(denoised_frames_approach_the_true_picture),   RIG_TEST(textures_stay_sharp_while_the_camera_moves),
        RIG_TEST(the_cache_ends_paths_early_and_adds_bounces), RIG_TEST(no_light_passes_a_thin_wall),
        RIG_TEST(a_torch_shows_at_once_and_leaves_no_ghost),   RIG_TEST(a_new_block_casts_its_shadow_at_once),
        RIG_TEST(bad_frames_are_refused_and_do_no_harm),
    };
    return rig_run(argc, argv, tests, sizeof tests / sizeof *tests);
}
