// What a long run of frames does to the denoiser's history.
#include <math.h>

#include <bricktrace/mesh.h>

#include "base/array.h"
#include "core/rig.h"

enum {
    SIDE = 24
};

static picture image, before;

// The floor is lit by a sky that a low roof hides in part, so its light is noisy.
static bt_frame build_porch(rig *r) {
    bt_material grey = rig_cube(r, 0xa0a0a0);
    rig_fill(r, 0, 0, 0, 47, 0, 47, grey);
    rig_fill(r, 20, 4, 20, 27, 4, 27, grey);
    rig_load(r);
    return (bt_frame){rig_camera(r, 24, 3, 24, 0, 90), {BT_SKY_UNIFORM, {1, 1, 1}}, bt_preset_quality(BT_PRESET_HIGH)};
}

static void use_renderer(rig *r, bt_renderer_params params) {
    bt_renderer_destroy(&r->renderer);
    assert_ok(bt_renderer_create(r->device, &params, &r->renderer, &error));
    assert_ok(bt_renderer_set_world(r->renderer, r->world, &error));
}

// SHADERS has the passes that feed their own results back, with a packHalf2x16 that truncates as RADV's and NVK's do.
static void light_does_not_fade_where_half_floats_truncate(void **state) {
    rig *r = *state;
    use_renderer(r, (bt_renderer_params){.shader_directory = SHADERS});
    bt_frame frame = build_porch(r);
    frame.refine = true;
    frame.quality.bounces = 0;
    frame.quality.bloom = 0;
    for (int i = 0; i < 400; i++)
        rig_render(r, &frame, SIDE, SIDE, 0, &image);
    frame.quality.denoise = false;
    rig_render(r, &frame, SIDE, SIDE, 256, &before);
    assert_near(picture_mean(&image, 1) / picture_mean(&before, 1), 1, 0.01);
}

static double flicker(rig *r, bt_frame frame, bt_instance_desc *walker) {
    frame.instances = walker;
    frame.instance_count = walker != NULL;
    frame.quality.antialias = false;
    for (int i = 0; i < 48; i++) {
        before = image;
        frame.reset_history = i == 0;
        if (walker) {
            walker->previous = walker->pose;
            walker->pose.position[0] += 0.01;
        }
        rig_render(r, &frame, SIDE, SIDE, 0, &image);
    }
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += fabsf(image.at[i][1] - before.at[i][1]);
    return sum;
}

static void a_mesh_that_moves_elsewhere_costs_no_history_and_no_world_tlas(void **state) {
    rig *r = *state;
    use_renderer(r, (bt_renderer_params){.meshes = true});
    bt_frame frame = build_porch(r);
    double alone = flicker(r, frame, NULL);
    bt_renderer_stats start = rig_stats(r);
    bt_instance_desc walker = {.pose.position = {24, -3, 24}, .moved = true};
    assert_ok(bt_renderer_set_mesh(r->renderer, &(bt_mesh_desc){.spheres = &(bt_sphere){{0}, 1}, .sphere_count = 1},
                                   &walker.mesh, &error));
    assert_true(alone > 0);
    assert_near(flicker(r, frame, &walker) / alone, 1, 0.1);
    assert_int_equal(rig_stats(r).tlas_builds, start.tlas_builds);
    assert_int_equal(rig_stats(r).small_tlas_builds - start.small_tlas_builds, 48);
}

// The ball is behind the camera, and moves out of the way of the noon sun.
static void a_moving_shadow_leaves_no_trail(void **state) {
    test_is_slow();
    rig *r = *state;
    use_renderer(r, (bt_renderer_params){.meshes = true});
    rig_fill(r, 0, 0, 0, 47, 0, 47, rig_cube(r, 0xa0a0a0));
    rig_load(r);
    bt_instance_desc ball = {.pose.position = {24, 8, 24}};
    assert_ok(bt_renderer_set_mesh(r->renderer, &(bt_mesh_desc){.spheres = &(bt_sphere){{0}, 1}, .sphere_count = 1},
                                   &ball.mesh, &error));
    bt_frame frame = {rig_camera(r, 24, 3, 24, 0, 90), .quality = bt_preset_quality(BT_PRESET_HIGH), .instances = &ball,
                      .instance_count = 1};
    for (int i = 0; i < 60; i++) {
        ball.pose.position[0] = i < 40 ? 24 + i * 0.001 : 40 + i;
        before = i == 40 ? image : before;
        rig_render(r, &frame, SIDE, SIDE, 0, &image);
    }
    float shaded = picture_centre(&before)[0], after = picture_centre(&image)[0], lit = image.at[0][0];
    assert_true(shaded < lit / 2);
    assert_near(after / lit, 1, 0.04);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(light_does_not_fade_where_half_floats_truncate),
        RIG_TEST(a_mesh_that_moves_elsewhere_costs_no_history_and_no_world_tlas),
        RIG_TEST(a_moving_shadow_leaves_no_trail),
    };
    return rig_run(1, (char *[]){""}, tests, BT_COUNT(tests));
}
