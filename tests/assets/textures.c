// Images, animation and LabPBR maps.
#include "assets/fixture.h"

#include "base/array.h"

#include <stdio.h>

static const char *game;

static void start_stone(void) {
    game = new_pack();
    put_cube("stone", RED);
}

static void put_metadata(const char *json) {
    put_json("assets/minecraft/textures/block/stone.png.mcmeta", json);
}

static const bt_texture_desc *load_stone(void) {
    open_assets(game, NULL, NULL);
    return texture_of(bake("stone")->variants->quads->texture);
}

static void every_kind_of_png_loads(void **unused) {
    (void)unused;
    static const struct {
        int depth, color_type;
        uint8_t row[9];
        uint32_t size, color, alpha;
    } cases[] = {
        {8, 0, {0, 0x40}, 2, 0x404040, 255},        {1, 0, {0, 0x80}, 2, 0xffffff, 255},
        {8, 4, {0, 0x40, 0x80}, 3, 0x404040, 0x80}, {4, 3, {0, 0x10}, 2, 0x040506, 255},
        {8, 2, {0, 1, 2, 3}, 4, 0x010203, 255},     {16, 6, {0, 1, 0, 2, 0, 3, 0, 4, 0}, 9, 0x010203, 4},
    };
    static const uint8_t palette[] = {1, 2, 3, 4, 5, 6};
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        start_stone();
        put_png("stone", 1, 1, cases[i].depth, cases[i].color_type, cases[i].row, cases[i].size,
                cases[i].color_type == 3 ? palette : NULL, sizeof palette);
        const bt_bitmap *color = &load_stone()->color;
        assert_int_equal(texel(color, 0), cases[i].color);
        assert_int_equal(color->rgba[3], cases[i].alpha);
    }
}

static void sizes_may_differ(void **unused) {
    (void)unused;
    start_stone();
    put_cube("dirt", GREEN);
    put_texture("stone", 512, 512, RED, false);
    put_texture("stone_n", 16, 16, GREEN, false);
    put_texture("stone_s", 24, 12, BLUE, false);
    const bt_texture_desc *stone = load_stone();
    assert_true(stone->color.width == 512 && stone->normal.width == 16 && stone->specular.height == 12);
    assert_true(texel(&stone->normal, 0) == GREEN && texel(&stone->specular, 0) == BLUE);
    assert_int_equal(texture_of(bake("dirt")->variants->quads->texture)->color.width, 16);
}

static void strips_animate(void **unused) {
    (void)unused;
    start_stone();
    put_texture("stone", 4, 12, 0, true);
    put_texture("stone_n", 2, 6, 0, true);
    put_texture("stone_s", 2, 2, 0, true);
    put_metadata("{'animation':{'frametime':5,'interpolate':true,'frames':[2,{'index':0,'time':9},7]}}");
    const bt_texture_desc *stone = load_stone();
    assert_true(stone->color.height == 4 && stone->color.frame_count == 3 && stone->color.interpolate);
    assert_int_equal(stone->color.step_count, 2);
    assert_memory_equal(stone->color.steps, ((bt_animation_step[]){{2, 5}, {0, 9}}), 2 * sizeof(bt_animation_step));
    assert_true(stone->normal.frame_count == 3 && stone->normal.step_count == 2 && stone->specular.frame_count == 1);
}

static void frames_may_lie_in_a_grid(void **unused) {
    (void)unused;
    start_stone();
    put_texture("stone", 4, 6, 0, true);
    put_metadata("{'animation':{'width':2,'height':3}}");
    const bt_bitmap *color = &load_stone()->color;
    assert_true(color->frame_count == 4 && color->step_count == 4 && color->steps[3].ticks == 1);
    assert_int_equal(texel(color, 6), 2);
    assert_int_equal(texel(color, 23), 5 * 256 + 3);
}

static void a_tall_image_without_an_animation_is_still(void **unused) {
    (void)unused;
    start_stone();
    put_texture("stone", 4, 8, 0, true);
    put_metadata("{'texture':{'mipmap_strategy':'mean','alpha_cutoff_bias':0.1}}");
    assert_int_equal(load_stone()->color.height, 8);
    assert_string_equal(current.warnings, "");
}

static void assert_stone_refused(const char *cause) {
    assert_int_equal(load_stone()->color.width, 2);
    assert_contains(current.warnings, cause);
    assert_one_warning("textures/block/stone.png");
}

static void bad_images_look_missing_and_say_why(void **unused) {
    (void)unused;
    start_stone();
    put_file("assets/minecraft/textures/block/stone.png", "GIF89a, but not a PNG file at all", 33);
    assert_stone_refused("not a PNG");
    put_png("stone", 16, 16, 8, 6, "", 1, NULL, 0);
    assert_stone_refused("cannot be decoded");
    put_png("stone", 100000, 100000, 8, 6, "", 1, NULL, 0);
    assert_stone_refused("limit of 67108864 texels");
    put_texture("stone", 9000, 1, RED, false);
    assert_stone_refused("limit of 8192");
    put_texture("stone", 1, 5000, RED, false);
    put_metadata("{'animation':{}}");
    assert_stone_refused("limit of 4096 steps");
}

static void a_bad_map_leaves_the_colour(void **unused) {
    (void)unused;
    start_stone();
    put_file("assets/minecraft/textures/block/stone_n.png", "", 0);
    const bt_texture_desc *stone = load_stone();
    assert_true(texel(&stone->color, 0) == RED && !stone->normal.rgba);
    assert_one_warning("stone_n.png");
}

static void metadata_comes_from_the_pack_of_the_image_or_above(void **unused) {
    (void)unused;
    start_stone();
    put_texture("stone", 4, 8, RED, false);
    put_metadata("{'animation':{'frames':[1,0]}}");
    const char *image = new_pack();
    put_texture("stone", 4, 12, GREEN, false);
    const char *metadata = new_pack();
    put_metadata("{'animation':{'frametime':7}}");
    open_assets(game, image, NULL);
    assert_int_equal(texture_of(bake("stone")->variants->quads->texture)->color.frame_count, 1);
    open_assets(game, metadata, image);
    assert_int_equal(texture_of(bake("stone")->variants->quads->texture)->color.frame_count, 1);
    open_assets(game, image, metadata);
    const bt_bitmap *color = &texture_of(bake("stone")->variants->quads->texture)->color;
    assert_true(color->frame_count == 3 && color->steps[0].ticks == 7);
}

static void a_pack_and_its_overlays_are_one_pack(void **unused) {
    (void)unused;
    start_stone();
    put_cube("dirt", BLUE);
    const char *pack = new_pack();
    put_json("pack.mcmeta", "{'overlays':{'entries':[{'directory':'new','formats':[0,999]}]}}");
    put_metadata("{'animation':{}}");
    put_blockstate("stone", "{'variants':{'':{'model':'block/dirt'}}}");
    put_json("new/assets/minecraft/blockstates/stone.json", "{'variants':{}}");
    put_texture("../../../new/assets/minecraft/textures/block/stone", 2, 4, GREEN, false);
    open_assets(game, pack, NULL);
    const bt_quad *quad = bake("stone")->variants->quads;
    assert_int_equal(color_of(quad), GREEN);
    assert_int_equal(texture_of(quad->texture)->color.frame_count, 2);
}

static void emissive_overlays_glow_under_the_suffix_that_a_pack_sets(void **unused) {
    (void)unused;
    start_stone();
    put_texture("stone_e", 4, 4, GREEN, false);
    put_texture("stone_glow", 4, 4, BLUE, false);
    open_assets(game, NULL, NULL);
    assert_int_equal(bake("stone")->variants->quad_count, 6);
    const char *const texts[] = {"suffix.emissive=_e",
                                 "\xef\xbb\xbf# suffix.emissive=_e\r\n suffix.emissive : _glow \r\n"};
    for (size_t i = 0; i < BT_COUNT(texts); i++) {
        put_json("assets/minecraft/optifine/emissive.properties", texts[i]);
        open_assets("none", game, NULL);
        const bt_variant *cube = bake("stone")->variants;
        assert_int_equal(cube->quad_count, 12);
        assert_true(color_of(&cube->quads[0]) == RED && !cube->quads[0].light_level);
        assert_true(color_of(&cube->quads[1]) == (i ? BLUE : GREEN) && cube->quads[1].light_level == 15);
        assert_true(cube->quads[1].two_sided); // Or the cube would blend it into its face.
        assert_memory_equal(cube->quads[0].position, cube->quads[1].position, sizeof cube->quads->position);
        assert_string_equal(current.warnings, "");
    }
    put_texture("glass_glow", 4, 4, BLUE, false);
    open_assets("none", game, NULL);
    assert_int_equal(bake("glass")->surface, BT_SURFACE_POLISHED);
}

static void other_optifine_features_take_one_note(void **unused) {
    (void)unused;
    start_stone();
    put_json("assets/minecraft/optifine/ctm/a/a.properties", "");
    const char *other = new_pack();
    put_json("assets/somemod/optifine/ctm/b.properties", "");
    put_json("assets/minecraft/optifine/sky/world0/sky1.properties", "");
    put_json("assets/minecraft/optifine/cit/sword.properties", "");
    open_assets("none", game, zip_folder(other, "top/", "optifine.zip"));
    bt_assets_report_unknown(current.assets);
    assert_one_warning("without OptiFine: connected textures, custom skies\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(every_kind_of_png_loads),
        ASSET_TEST(sizes_may_differ),
        ASSET_TEST(strips_animate),
        ASSET_TEST(frames_may_lie_in_a_grid),
        ASSET_TEST(a_tall_image_without_an_animation_is_still),
        ASSET_TEST(bad_images_look_missing_and_say_why),
        ASSET_TEST(a_bad_map_leaves_the_colour),
        ASSET_TEST(metadata_comes_from_the_pack_of_the_image_or_above),
        ASSET_TEST(a_pack_and_its_overlays_are_one_pack),
        ASSET_TEST(emissive_overlays_glow_under_the_suffix_that_a_pack_sets),
        ASSET_TEST(other_optifine_features_take_one_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
