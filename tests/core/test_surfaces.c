// Textures, LabPBR maps, tints and fluids, as the debug views show them.
#include <math.h>

#include "core/rig.h"

static picture image;

static double linear(int srgb) {
    return pow((srgb / 255.0 + 0.055) / 1.055, 2.4);
}

// One ray, straight down onto a point.
static const float *probe(rig *r, double x, double z, bt_view view, double ticks) {
    bt_frame frame = {rig_camera(r, x, 12, z, 0, 90), {.ticks = ticks}, .view = view};
    frame.camera.fov = 0.01;
    rig_render(r, &frame, 1, 1, 1, &image);
    return image.at[0];
}

static bt_material textured(rig *r, bt_texture_desc desc) {
    bt_texture texture;
    assert_ok(bt_world_add_texture(r->world, &desc, &texture, &error));
    return rig_block(r, (bt_quad){.texture = texture}, (bt_material_desc){.cull_group = 1});
}

static void texels_are_crisp_nearby_and_averaged_far_away(void **state) {
    rig *r = *state;
    static uint8_t checks[6 * 10][4];
    for (int i = 0; i < 6 * 10 * 4; i++)
        checks[i / 4][i % 4] = i % 4 == 3 || (i / 4 % 6 + i / 24) % 2 ? 255 : 0;
    rig_fill(r, 0, 0, 0, 47, 0, 47, textured(r, (bt_texture_desc){{checks[0], 6, 10}}));
    rig_load(r);
    assert_near(probe(r, 3.16, 3.05, BT_VIEW_ALBEDO, 0)[0], 0, 1e-6);
    assert_near(probe(r, 3.17, 3.05, BT_VIEW_ALBEDO, 0)[0], 1, 1e-6);
    bt_frame far = {rig_camera(r, 24, 400, 24, 0, 90), .view = BT_VIEW_ALBEDO};
    far.camera.fov = 6;
    rig_render(r, &far, 32, 32, 1, &image);
    for (int i = 0; i < 32 * 32; i++)
        assert_near(image.at[i][1], 0.5, 0.02);
}

static void leaves_keep_their_cover_and_colour_with_distance(void **state) {
    rig *r = *state;
    static uint8_t leaves[8 * 8][4];
    for (int i = 0; i < 8 * 8; i++)
        leaves[i][1] = leaves[i][3] = i % 8 % 3 == i / 8 % 3 ? 255 : 0; // 22 of 64.
    rig_fill(r, 0, 0, 0, 47, 0, 47, textured(r, (bt_texture_desc){{leaves[0], 8, 8}}));
    rig_load(r);
    for (int distance = 9; distance < 1000; distance *= 10) {
        bt_frame frame = {rig_camera(r, 24.03, 1 + distance, 24.05, 31, 90), .view = BT_VIEW_ALBEDO};
        frame.camera.fov = 1200.0 / (distance + 20);
        rig_render(r, &frame, 96, 96, 1, &image);
        assert_near(picture_mean(&image, 1), 22 / 64.0, 0.02);
    }
}

static void animations_follow_their_steps(void **state) {
    rig *r = *state;
    const uint8_t frames[] = {40, 0, 0, 255, 120, 0, 0, 255, 200, 0, 0, 255};
    const bt_animation_step steps[] = {{2, 4}, {0, 2}};
    r->blocks[0][0][0] = textured(r, (bt_texture_desc){{frames, 1, 1, 3}});
    r->blocks[1][0][0] = textured(r, (bt_texture_desc){{frames, 1, 1, 3, steps, 2, true}});
    rig_load(r);
    assert_near(probe(r, 0.5, 0.5, BT_VIEW_ALBEDO, 4.7)[0], linear(120), 1e-3);
    assert_near(probe(r, 0.5, 0.5, BT_VIEW_ALBEDO, -1)[0], linear(200), 1e-3);
    assert_near(probe(r, 1.5, 0.5, BT_VIEW_ALBEDO, 7)[0], linear(160), 1e-3);
    assert_near(probe(r, 1.5, 0.5, BT_VIEW_ALBEDO, 4)[0], linear(40), 1e-3);
}

static void labpbr_maps_are_decoded(void **state) {
    rig *r = *state;
    const uint8_t white[] = {255, 255, 255, 255}, normal[] = {191, 64, 255, 51};
    const uint8_t specular[] = {204, 10, 255, 255, 0, 231, 30, 254, 255, 255, 65, 127};
    r->blocks[0][0][0] = textured(r, (bt_texture_desc){{white, 1, 1}, {normal, 1, 1}, {specular, 3, 1}});
    rig_load(r);
    // Roughness, F0, metalness, height, subsurface: a waxy dielectric, gold, and a metal of the texture's colour.
    const double expected[3][5] = {{0.04, 10 / 255.0, 0, 0.2, 1}, {1, 0.783, 1, 0.2, 0}, {0, 1, 1, 0.2, 1 / 191.0}};
    double glow[3];
    for (int texel = 0; texel < 3; texel++) {
        for (int i = 0; i < 5; i++)
            assert_near(probe(r, (texel + 0.5) / 3, 0.5, i < 3 ? BT_VIEW_MATERIAL : BT_VIEW_LAYERS, 0)[i % 3],
                        expected[texel][i], 1e-3);
        glow[texel] = image.at[0][2];
    }
    assert_true(glow[0] == 0 && glow[1] > 0);
    assert_near(glow[2] / glow[1], 0.5, 1e-3);
    // On a top face u runs east and v south.
    const float *tilted = probe(r, 0.5, 0.5, BT_VIEW_NORMAL, 0);
    assert_near(tilted[0], 0.498, 2e-3);
    assert_near(tilted[2], -0.498, 2e-3);
}

static void biome_colours_blend_across_a_section_border(void **state) {
    rig *r = *state;
    bt_material blocks[BT_SECTION_BLOCKS] = {0},
                grass = rig_block(r, (bt_quad){.tint = BT_TINT_GRASS}, (bt_material_desc){0});
    for (int i = 0; i < 256; i++)
        blocks[i] = grass;
    bt_biome_colors cells[BT_SECTION_BIOME_CELLS];
    for (int i = 0; i < BT_SECTION_BIOME_CELLS; i++)
        cells[i] = (bt_biome_colors){.grass = i / 4 % 4 < 2 ? 0xc80000 : 0x500000};
    assert_ok(bt_world_set_section(
        r->world, &(bt_section_desc){0, 0, 0, blocks, &(bt_biome_colors){.grass = 0x280000}, 1}, &error));
    assert_ok(
        bt_world_set_section(r->world, &(bt_section_desc){1, 0, 0, blocks, cells, BT_SECTION_BIOME_CELLS}, &error));
    const int expected[] = {40, 60, 100, 140, 180, 200};
    for (int i = 0; i < 6; i++)
        assert_near(probe(r, 13.5 + i, 1.5, BT_VIEW_ALBEDO, 0)[0], linear(expected[i]), 1e-3);
    assert_near(probe(r, 25.5, 14.5, BT_VIEW_ALBEDO, 0)[0], linear(80), 1e-3);
}

static void water_has_a_level_a_slope_and_no_surface_inside(void **state) {
    rig *r = *state;
    bt_material water, low, rock = rig_cube(r, 0x808080);
    assert_ok(bt_world_add_material(r->world, &(bt_material_desc){.fluid = rig_water(r, 0)}, &water, &error));
    assert_ok(bt_world_add_material(r->world, &(bt_material_desc){.fluid = rig_water(r, 6)}, &low, &error));
    rig_fill(r, 10, 0, 0, 22, 3, 4, rock);
    rig_fill(r, 11, 1, 1, 20, 3, 3, water);
    rig_fill(r, 21, 3, 1, 21, 3, 3, low);
    r->blocks[16][2][2] = r->blocks[16][3][2] = rig_box(r, (float[]){0.4f, 0, 0.4f}, (float[]){0.6f, 0.25f, 0.6f},
                                                        (bt_quad){0}, (bt_material_desc){.fluid = rig_water(r, 0)});
    rig_load(r);
    assert_near(probe(r, 13.5, 2.5, BT_VIEW_DEPTH, 0)[0], 9 - 8 / 9.0, 1e-4);
    assert_near(probe(r, 16.5, 2.5, BT_VIEW_DEPTH, 0)[0], 9 - 8 / 9.0, 1e-4);
    assert_near(probe(r, 21.5, 2.5, BT_VIEW_DEPTH, 0)[0], 9 - (82 / 11.0 + 2) / 2 / 9, 0.01);
    assert_true(probe(r, 21.5, 2.5, BT_VIEW_NORMAL, 0)[0] > 0.4);
    // Along the pool, through the waterlogged block and a section border, to the far wall; then up to the surface.
    rig_render(r, &(bt_frame){rig_camera(r, 11.5, 2.6, 2.5, -90, 0), .view = BT_VIEW_DEPTH}, 1, 1, 1, &image);
    assert_near(image.at[0][0], 9.5, 1e-4);
    rig_render(r, &(bt_frame){rig_camera(r, 13.5, 2, 2.5, 0, -90), .view = BT_VIEW_DEPTH}, 1, 1, 1, &image);
    assert_near(image.at[0][0], 1 + 8 / 9.0, 1e-3);
}

static void cut_outs_cast_their_pattern_and_glass_its_colour(void **state) {
    rig *r = *state;
    const uint8_t half[] = {255, 255, 255, 255, 0, 0, 0, 0};
    rig_fill(r, 0, 0, 0, 8, 0, 2, rig_cube(r, 0xffffff));
    r->blocks[1][14][1] = textured(r, (bt_texture_desc){{half, 2, 1}});
    r->blocks[4][14][1] = rig_block(r, (bt_quad){.texture = rig_texel(r, 255, 0, 0, 128)},
                                    (bt_material_desc){.surface = BT_SURFACE_GLASS});
    rig_load(r);
    float shade = probe(r, 1.25, 1.5, BT_VIEW_COLOR, 0)[1], sun = probe(r, 7.5, 1.5, BT_VIEW_COLOR, 0)[1];
    assert_true(sun > 3 * shade && shade > 0);
    assert_near(probe(r, 1.75, 1.5, BT_VIEW_COLOR, 0)[1], sun, 1e-3);
    const float *tinted = probe(r, 4.5, 1.5, BT_VIEW_COLOR, 0);
    assert_near(tinted[1], shade, 0.02);
    assert_true(tinted[0] > 0.7 * sun);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(texels_are_crisp_nearby_and_averaged_far_away),
        RIG_TEST(leaves_keep_their_cover_and_colour_with_distance),
        RIG_TEST(animations_follow_their_steps),
        RIG_TEST(labpbr_maps_are_decoded),
        RIG_TEST(biome_colours_blend_across_a_section_border),
        RIG_TEST(water_has_a_level_a_slope_and_no_surface_inside),
        RIG_TEST(cut_outs_cast_their_pattern_and_glass_its_colour),
    };
    return rig_run(argc, argv, tests, sizeof tests / sizeof *tests);
}
