// Edits build no BLAS and equal a fresh load; every layout and both backends give one picture.
#include <math.h>
#include <string.h>

#include <bricktrace/still.h>
#include <bricktrace/vulkan.h>

#include "base/array.h"
#include "base/map.h"
#include "core/rig.h"

enum {
    KINDS = 11,
    WIDTH = 96,
    HEIGHT = 72
};

// Air, rock, then every kind of thing that a cell can hold.
static void add_kinds(rig *r, bt_material kinds[KINDS]) {
    static const uint8_t holes[] = {40, 160, 40, 255, 0, 0, 0, 0, 0, 0, 0, 0, 90, 200, 40, 255};
    bt_quad holed = {.tint = BT_TINT_FOLIAGE}, stained = {.texture = rig_texel(r, 255, 80, 80, 128)};
    assert_ok(bt_world_add_texture(r->world, &(bt_texture_desc){{holes, 2, 2}}, &holed.texture, &error));
    const float zero[3] = {0, 0, 0};
    kinds[0] = BT_MATERIAL_AIR;
    kinds[1] = rig_cube(r, 0x909090);
    kinds[2] = rig_block(r, holed, (bt_material_desc){.surface = BT_SURFACE_FOLIAGE});
    kinds[3] = rig_block(r, stained, (bt_material_desc){.surface = BT_SURFACE_GLASS, .cull_group = 1});
    kinds[4] = rig_box(r, zero, (float[]){1, 0.5f, 1}, (bt_quad){.color = 0xc08040},
                       (bt_material_desc){.fluid = rig_water(r, 0)});
    kinds[5] = rig_box(r, (float[]){0.1f, 0, 0.4f}, (float[]){0.9f, 0.9f, 0.6f}, holed,
                       (bt_material_desc){.offset_horizontal = 0.25f, .offset_vertical = 0.2f});
    kinds[6] = rig_box(r, (float[]){-0.7f, 0, 0.3f}, (float[]){0.6f, 1.8f, 1}, (bt_quad){.color = 0x4040c0},
                       (bt_material_desc){0});
    kinds[7] = rig_block(r, (bt_quad){.color = 0xffe0a0}, (bt_material_desc){.light_level = 12});
    bt_fluid fluids[] = {rig_water(r, 0), rig_water(r, 5), {BT_FLUID_LAVA, 2, .color = 0xff6000}};
    for (int i = 0; i < 3; i++)
        assert_ok(bt_world_add_material(r->world, &(bt_material_desc){.fluid = fluids[i]}, &kinds[8 + i], &error));
}

static void random_place(uint64_t *seed, int at[3]) {
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (axis == 1 ? 14 : 8) + (int)(bti_random(seed) % 28);
}

// Rock up to y = 19, so that the lowest sections' middles are buried and the highest are empty.
static void build_ground(rig *r, bt_material kinds[KINDS], int scattered) {
    add_kinds(r, kinds);
    rig_fill(r, 0, 0, 0, 47, 19, 47, kinds[1]);
    rig_fill(r, 10, 18, 10, 20, 19, 20, kinds[8]);
    uint64_t seed = 9;
    for (int i = 0, at[3]; i < scattered; i++) {
        random_place(&seed, at);
        r->blocks[at[0]][at[1] / 3 + 14][at[2]] = kinds[bti_random(&seed) % KINDS];
    }
}

static bt_frame overview(const rig *r, bt_view view) {
    return (bt_frame){
        rig_camera(r, 2.3, 36.6, 3.1, -45, 25), {.sun_angle = 0.6f}, bt_preset_quality(BT_PRESET_LOW), view};
}

static void reload(rig *r) {
    bt_material kinds[KINDS];
    rig_new_world(r);
    add_kinds(r, kinds);
    rig_load(r);
}

static void thousands_of_edits_equal_a_fresh_load(void **state) {
    rig *r = *state;
    static picture before, edited[2], fresh;
    bt_material kinds[KINDS];
    build_ground(r, kinds, 0);
    rig_load(r);
    const bt_frame frames[] = {overview(r, BT_VIEW_COLOR), overview(r, BT_VIEW_DEPTH)};
    rig_render(r, &frames[0], WIDTH, HEIGHT, 1, &before);
    uint64_t builds = rig_stats(r).blas_builds, seed = 3;
    for (int i = 1, at[3]; i <= 6000; i++) {
        random_place(&seed, at);
        rig_edit(r, at[0], at[1], at[2], kinds[i % 3 ? 0 : bti_random(&seed) % KINDS]);
        if (i % 100 == 0)
            rig_render(r, &frames[0], 8, 8, 0, &fresh);
    }
    for (int i = 0; i < 2; i++)
        rig_render(r, &frames[i], WIDTH, HEIGHT, 1, &edited[i]);
    assert_int_equal(rig_stats(r).blas_builds, builds);
    assert_true(pixels_differing(&before, &edited[0], 0.01) > WIDTH * HEIGHT / 5);

    reload(r);
    for (int i = 0; i < 2; i++) {
        rig_render(r, &frames[i], WIDTH, HEIGHT, 1, &fresh);
        assert_int_equal(pixels_differing(&fresh, &edited[i], 1e-5), 0);
    }
    assert_int_equal(rig_stats(r).fallback_sections, 0);
}

static void outgrown_sections_are_rebuilt_only_when_idle(void **state) {
    rig *r = *state;
    static picture before, after;
    bt_material kinds[KINDS];
    build_ground(r, kinds, 0);
    rig_load(r);
    bt_frame frame = overview(r, BT_VIEW_DEPTH);
    rig_render(r, &frame, 1, 1, 1, &before);
    uint32_t rt = bt_device_get_info(r->device)->backend != BT_BACKEND_COMPUTE;
    uint64_t builds = rig_stats(r).blas_builds;
    rig_edit(r, 25, 28, 25, kinds[1]);
    rig_edit(r, 40, 40, 40, kinds[1]);
    rig_render(r, &frame, WIDTH, HEIGHT, 1, &before);
    assert_int_equal(rig_stats(r).fallback_sections, 2 * rt);

    frame.idle_rebuilds = true;
    for (int i = 0; i < 200; i++) { // Long enough, but no frame is idle.
        rig_edit(r, 5, 19, 40, kinds[i % 2]);
        rig_render(r, &frame, 1, 1, 0, &after);
    }
    assert_int_equal(rig_stats(r).idle_builds, 0);
    rig_render(r, &frame, 1, 1, 0, &after);
    assert_int_equal(rig_stats(r).idle_builds, 2 * rt);

    rig_edit(r, 8, 28, 8, kinds[1]);
    for (int i = 0; i < 100; i++) // Idle, but too soon.
        rig_render(r, &frame, 1, 1, 0, &after);
    assert_int_equal(rig_stats(r).idle_builds, 2 * rt);
    rig_edit(r, 8, 28, 8, kinds[0]);
    rig_render(r, &frame, WIDTH, HEIGHT, 1, &after);
    assert_int_equal(rig_stats(r).fallback_sections, 0);
    assert_int_equal(rig_stats(r).blas_builds, builds);
    assert_int_equal(pixels_differing(&before, &after, 0), 0);
}

static float depth_below(rig *r, double x, double y, double z) {
    static picture image;
    rig_render(r, &(bt_frame){rig_camera(r, x, y, z, 0, 90), .view = BT_VIEW_DEPTH}, 1, 1, 0, &image);
    return image.at[0][0];
}

static void the_cost_view_counts_boxes_steps_and_tests(void **state) {
    rig *r = *state;
    static picture image;
    // A shaft through one section's rock, with a floor 10 cells down.
    rig_fill(r, 16, 16, 16, 31, 31, 31, rig_cube(r, 0x909090));
    rig_fill(r, 20, 22, 20, 20, 31, 20, BT_MATERIAL_AIR);
    rig_load(r);
    bt_frame frame = {rig_camera(r, 20.5, 31.5, 20.5, 0, 90), {BT_SKY_NETHER}, .view = BT_VIEW_COST};
    for (int again = 0; again < 2; again++) {
        rig_render(r, &frame, 1, 1, 1, &image);
        assert_in_range(image.at[0][0], 1, 4);
        assert_in_range(image.at[0][1], 10, 16);
        assert_near(image.at[0][2], 1, 0);
    }
    frame.camera = rig_camera(r, 20.5, 40, 20.5, 0, -90);
    rig_render(r, &frame, 1, 1, 1, &image);
    assert_near(image.at[0][0] + image.at[0][2], 0, 0);
}

static void each_kind_of_edit_shows_in_the_next_frame(void **state) {
    rig *r = *state;
    bt_material kinds[KINDS];
    build_ground(r, kinds, 0);
    rig_load(r);
    bt_camera camera = rig_camera(r, 24, 47, 24, 0, 90);
    assert_ok(bt_renderer_flush(r->renderer, &camera, &error));
    uint32_t rt = bt_device_get_info(r->device)->backend != BT_BACKEND_COMPUTE;
    uint64_t builds = rig_stats(r).blas_builds, tlas_builds = rig_stats(r).tlas_builds;
    uint64_t small_builds = rig_stats(r).small_tlas_builds;
    assert_near(depth_below(r, 25.5, 47, 25.5), 27, 1e-4);

    rig_edit(r, 25, 29, 25, kinds[1]); // An empty brick.
    assert_near(depth_below(r, 25.5, 47, 25.5), 17, 1e-4);
    assert_int_equal(rig_stats(r).fallback_sections, rt);
    rig_edit(r, 25, 29, 25, kinds[0]); // Back inside its own boxes.
    assert_near(depth_below(r, 25.5, 47, 25.5), 27, 1e-4);
    assert_int_equal(rig_stats(r).fallback_sections, 0);
    rig_edit(r, 25, 40, 25, kinds[1]); // An empty section.
    assert_near(depth_below(r, 25.5, 47, 25.5), 6, 1e-4);
    assert_int_equal(rig_stats(r).tlas_builds, tlas_builds);
    assert_int_equal(rig_stats(r).small_tlas_builds - small_builds, 2 * rt);
    for (int frame = 0; frame < 130; frame++) // Until it has moved to the world's TLAS.
        assert_near(depth_below(r, 25.5, 47, 25.5), 6, 1e-4);
    assert_int_equal(rig_stats(r).tlas_builds, tlas_builds + rt);
    for (int y = 19; y >= 12; y--) { // Into buried rock, across a border and along another.
        rig_edit(r, 31, y, 25, kinds[0]);
        assert_near(depth_below(r, 31.5, 47, 25.5), 47 - y, 1e-4);
    }
    assert_int_equal(rig_stats(r).blas_builds, builds);
}

static void unloaded_sections_vanish_and_free_their_memory(void **state) {
    rig *r = *state;
    bt_material kinds[KINDS];
    build_ground(r, kinds, 300);
    bt_camera camera = rig_camera(r, 24, 47, 24, 0, 90);
    uint64_t reserved = 0;
    for (int round = 0; round < 4; round++) {
        rig_load(r);
        assert_ok(bt_renderer_flush(r->renderer, &camera, &error));
        assert_near(depth_below(r, 40.5, 47, 40.5), 27, 1e-4);
        for (int i = 0; i < 9; i++) {
            bt_world_remove_column(r->world, 2 - i % 3, 2 - i / 3);
            assert_true(depth_below(r, 40.5, 47, 40.5) == 0);
        }
        bt_renderer_stats stats = rig_stats(r);
        assert_int_equal(stats.sections + stats.bricks + stats.lights + stats.fallback_sections, 0);
        assert_true(round < 2 || stats.reserved_bytes <= reserved);
        reserved = stats.reserved_bytes;
    }
}

static void record_ahead(rig *r, uint32_t section_budget) {
    assert_ok(bt_renderer_record_ahead(r->renderer, section_budget, &error));
}

static void a_frame_that_was_recorded_ahead_takes_only_edits(void **state) {
    rig *r = *state;
    bt_material kinds[KINDS];
    build_ground(r, kinds, 0);
    rig_load(r);
    record_ahead(r, 0); // No frame has said where the camera is.
    assert_int_equal(rig_stats(r).sections, 0);
    assert_near(depth_below(r, 40.5, 47, 40.5), 27, 1e-4);

    record_ahead(r, 0);
    bt_world_remove_column(r->world, 2, 2);
    record_ahead(r, 0); // Once is all.
    assert_near(depth_below(r, 40.5, 47, 40.5), 27, 1e-4);
    uint32_t sections = rig_stats(r).sections;
    record_ahead(r, 0);
    assert_true(rig_stats(r).sections < sections);
    assert_true(depth_below(r, 40.5, 47, 40.5) == 0);

    // An edit to a section whose BLAS the same submission builds.
    rig_load(r);
    record_ahead(r, 0);
    rig_edit(r, 40, 29, 40, kinds[1]);
    assert_near(depth_below(r, 40.5, 47, 40.5), 17, 1e-4);
    for (int x = 40; x < 200; x += 8) { // Far enough for the origin to move.
        record_ahead(r, 0);
        assert_true(depth_below(r, x + 0.5, 47, 100.5) == 0);
    }
    record_ahead(r, 0);
    assert_near(depth_below(r, 40.5, 47, 40.5), 17, 1e-4);
}

static void what_was_recorded_ahead_equals_a_fresh_load(void **state) {
    rig *r = *state;
    static picture streamed, fresh;
    bt_material kinds[KINDS];
    build_ground(r, kinds, 300);
    bt_frame frame = overview(r, BT_VIEW_DEPTH);
    rig_render(r, &frame, 1, 1, 0, &streamed);
    rig_load(r);
    uint64_t seed = 5;
    for (int i = 0, at[3]; i < 12; i++) {
        record_ahead(r, 4);
        random_place(&seed, at);
        rig_edit(r, at[0], at[1], at[2], kinds[1]);
        rig_render(r, &frame, WIDTH, HEIGHT, 0, &streamed);
    }

    record_ahead(r, 0); // It goes with the world.
    reload(r);
    rig_render(r, &frame, WIDTH, HEIGHT, 0, &fresh);
    assert_int_equal(pixels_differing(&fresh, &streamed, 1e-5), 0);

    // A still starts with what was recorded, and nothing is recorded under it.
    record_ahead(r, 0);
    assert_ok(bt_still_begin(r->renderer, &frame, &(bt_image){1, 1, 1}, &error));
    for (bt_still_progress progress = {0}; progress.stage != BT_STILL_TRACED;)
        assert_ok(bt_still_step(r->renderer, 1000, &progress, &error));
    uint32_t sections = rig_stats(r).sections;
    bt_world_remove_column(r->world, 1, 1);
    record_ahead(r, 0);
    assert_int_equal(rig_stats(r).sections, sections);
    assert_fails(bt_renderer_record_ahead(NULL, 0, &error), BT_ERROR_ARGUMENT, "NULL");
}

static void draw_with(rig *r, bt_device *device, bt_layout layout, picture *out) {
    bt_renderer *own = r->renderer;
    assert_ok(bt_renderer_set_world(own, NULL, &error));
    assert_ok(bt_renderer_create(device, &(bt_renderer_params){layout}, &r->renderer, &error));
    assert_ok(bt_renderer_set_world(r->renderer, r->world, &error));
    bt_frame frame = overview(r, BT_VIEW_COLOR);
    frame.camera.fov = 40;
    frame.camera.pitch = 32;
    rig_render(r, &frame, WIDTH, HEIGHT, 1, out);
    bt_renderer_destroy(&r->renderer);
    r->renderer = own;
}

static void layouts_and_backends_give_one_picture(void **state) {
    rig *r = *state;
    static picture bricks, other;
    bt_material kinds[KINDS];
    build_ground(r, kinds, 900);
    rig_load(r);
    draw_with(r, r->device, BT_LAYOUT_BRICKS, &bricks);
    for (bt_layout layout = BT_LAYOUT_FALLBACK; layout <= BT_LAYOUT_TRIANGLES; layout++) {
        draw_with(r, r->device, layout, &other);
        // Triangles settle ties and edges in their own way.
        assert_in_range(pixels_differing(&bricks, &other, 2e-3), 0,
                        layout == BT_LAYOUT_TRIANGLES ? WIDTH * HEIGHT / 100 : 0);
    }
    bt_device *compute;
    assert_ok(bt_device_create(&(bt_device_params){BT_BACKEND_COMPUTE}, &compute, &error));
    draw_with(r, compute, BT_LAYOUT_BRICKS, &other);
    bt_device_destroy(&compute);
    assert_in_range(pixels_differing(&bricks, &other, 2e-3), 0, 2);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(thousands_of_edits_equal_a_fresh_load),
        RIG_TEST(outgrown_sections_are_rebuilt_only_when_idle),
        RIG_TEST(the_cost_view_counts_boxes_steps_and_tests),
        RIG_TEST(each_kind_of_edit_shows_in_the_next_frame),
        RIG_TEST(unloaded_sections_vanish_and_free_their_memory),
        RIG_TEST(a_frame_that_was_recorded_ahead_takes_only_edits),
        RIG_TEST(what_was_recorded_ahead_equals_a_fresh_load),
        RIG_TEST(layouts_and_backends_give_one_picture),
    };
    // The last compares the backends itself, and needs rt.
    return rig_run(argc, argv, tests, BT_COUNT(tests) - (rig_backend(argc, argv) != BT_BACKEND_RT));
}
