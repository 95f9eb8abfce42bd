// With no game: our own textures and shapes, and plain cubes.
#include "assets/fixture.h"

#include "base/array.h"

#include <stdio.h>

static void every_block_has_a_look(void **unused) {
    (void)unused;
    open_assets("none", NULL, NULL);
    assert_true(bake_all_blocks(7, "") > 10000);
    bt_assets_info info;
    bt_assets_get_info(current.assets, &info);
    assert_null(info.game);
}

static void blocks_newer_than_our_table_have_a_look(void **unused) {
    (void)unused;
    static const char *const names[] = {
        "poplar_log",       "poplar_door",        "poplar_wall_sign", "red_poplar_leaves",      "potted_poplar_sapling",
        "blue_wool_stairs", "lime_concrete_slab", "red_shrub",        "shelf_mushroom",         "straw_bed",
        "sulfur",           "potent_sulfur",      "sulfur_spike",     "polished_cinnabar_wall", "cinnabar_brick_stairs",
        "chiseled_sulfur"};
    open_assets("none", NULL, NULL);
    for (size_t i = 0; i < BT_COUNT(names); i++)
        if (!bake(names[i])->variant_count)
            fail_msg("%s has no look", names[i]);
}

static void shapes_follow_the_state(void **unused) {
    (void)unused;
    open_assets("none", NULL, NULL);
    assert_bounds(bake("oak_slab[type=top]"), 0, 8, 0, 16, 16, 16);
    assert_bounds(bake("snow[layers=3]"), 0, 0, 0, 16, 6, 16);
    assert_bounds(bake("oak_fence[east=true]"), 6, 0, 6, 16, 16, 10);
    assert_bounds(bake("glass_pane[north=true,south=true]"), 7, 0, 0, 9, 16, 16);
    assert_bounds(bake("oak_door[facing=east]"), 0, 0, 0, 3, 16, 16);
    assert_bounds(bake("oak_door[facing=east,open=true,hinge=left]"), 0, 0, 0, 16, 16, 3);
    assert_bounds(bake("oak_trapdoor[facing=north,open=true]"), 0, 0, 13, 16, 16, 16);
    assert_bounds(bake("stone_button[face=wall,facing=north]"), 5, 6, 14, 11, 10, 16);
    assert_bounds(bake("rail[shape=ascending_east]"), 0, 1, 0, 16, 17, 16);
}

static void a_texture_pack_dresses_our_shapes(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_texture("oak_planks", 32, 32, RED, false);
    put_texture("spruce_planks_n", 8, 8, BLUE, false);
    open_assets("none", pack, NULL);
    assert_int_equal(color_of(bake("oak_stairs")->variants->quads), RED);
    assert_int_equal(texel(&texture_of(bake("spruce_fence")->variants->quads->texture)->normal, 0), BLUE);
}

static void a_pack_may_build_on_models_of_the_absent_game(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_block("stone", "{'parent':'minecraft:block/cube_all','textures':{'all':'block/mine'}}");
    put_block("oak_slab", "{'parent':'minecraft:block/slab','textures':{'side':'block/mine'}}");
    put_block("dirt", "{'parent':'block/no_such_thing'}");
    put_texture("mine", 16, 16, GREEN, false);
    open_assets("none", pack, NULL);
    assert_int_equal(color_of(bake("stone")->variants->quads), GREEN);
    assert_bounds(bake("oak_slab"), 0, 0, 0, 16, 8, 16);
    assert_true(looks_missing(bake("dirt")->variants->quads));
    assert_one_warning("block/no_such_thing");
}

static void fluids_move_and_leaves_have_holes(void **unused) {
    (void)unused;
    open_assets("none", NULL, NULL);
    const bt_bitmap *lava = &texture_of(bake("lava")->fluid.still)->color;
    assert_true(lava->frame_count > 1);
    assert_memory_not_equal(lava->rgba, lava->rgba + 4 * 256, 4 * 256);
    const bt_quad *quad = bake("oak_leaves")->variants->quads;
    assert_int_equal(quad->tint, BT_TINT_FOLIAGE);
    int holes = 0;
    for (int i = 0; i < 256; i++)
        holes += texture_of(quad->texture)->color.rgba[4 * i + 3] == 0;
    assert_in_range(holes, 25, 128);
}

// 0 for red, 1 for green, 2 for blue.
static int strongest_channel(const char *state) {
    bake(state);
    int red = (int)(current.cube_color >> 16), green = (int)(current.cube_color >> 8 & 255),
        blue = (int)(current.cube_color & 255);
    return red >= green && red >= blue ? 0 : green >= blue ? 1 : 2;
}

static void untextured_blocks_are_cubes_of_a_fitting_colour(void **unused) {
    (void)unused;
    assert_ok(try_open((bt_assets_params){.untextured = true}, &error));
    assert_int_equal(strongest_channel("grass_block"), 1);
    assert_int_equal(strongest_channel("spruce_leaves"), 1);
    assert_int_equal(strongest_channel("water"), 2);
    assert_int_equal(strongest_channel("lava"), 0);
    assert_int_equal(strongest_channel("somemod:blue_tiles"), 2);
    size_t count;
    const bti_block *blocks = bti_block_list(&count);
    int invisible = 0;
    for (size_t i = 0; i < count; i++) {
        bake(blocks[i].name);
        if (current.material == BT_MATERIAL_PLACEHOLDER)
            fail_msg("%s has no colour", blocks[i].name);
        invisible += current.material == BT_MATERIAL_AIR;
    }
    assert_int_equal(invisible, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(every_block_has_a_look),
        ASSET_TEST(blocks_newer_than_our_table_have_a_look),
        ASSET_TEST(shapes_follow_the_state),
        ASSET_TEST(a_texture_pack_dresses_our_shapes),
        ASSET_TEST(a_pack_may_build_on_models_of_the_absent_game),
        ASSET_TEST(fluids_move_and_leaves_have_holes),
        ASSET_TEST(untextured_blocks_are_cubes_of_a_fitting_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
