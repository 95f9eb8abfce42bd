// Packs and mods for games before 1.13, and blockstates that only a mod loader can read.
#include <stdio.h>

#include "assets/fixture.h"
#include "assets/old_packs.h"

#define OLD_FORMAT "{'pack':{'pack_format':3}}"

static uint32_t first_color(const char *state) {
    const bt_material_desc *desc = bake(state);
    require(desc->variant_count && desc->variants[0].quad_count);
    return color_of(&desc->variants[0].quads[0]);
}

static void names_are_mapped_both_ways(void **unused) {
    (void)unused;
    static const char *const pairs[][2] = {
        {"stone", "stone"},
        {"birch_planks", "planks_birch"},
        {"dark_oak_log_top", "log_big_oak_top"},
        {"dark_oak_door_top", "door_dark_oak_upper"},
        {"light_gray_terracotta", "hardened_clay_stained_silver"},
        {"light_gray_glazed_terracotta", "glazed_terracotta_silver"},
        {"glass_pane_top", "glass_pane_top"},
        {"red_stained_glass_pane_top", "glass_pane_top_red"},
        {"cut_sandstone", "sandstone_smooth"},
        {"red_sandstone", "red_sandstone_normal"},
        {"grass_block_side_overlay", "grass_side_overlay"},
        {"wheat_stage7", "wheat_stage_7"},
    };
    for (size_t i = 0; i < BT_COUNT(pairs); i++) {
        char path[BT_NAME_SIZE], expected[BT_NAME_SIZE], found[BT_PATH_SIZE];
        snprintf(path, sizeof path, "assets/minecraft/textures/block/%s_n.png.mcmeta", pairs[i][0]);
        snprintf(expected, sizeof expected, "assets/minecraft/textures/blocks/%s_n.png.mcmeta", pairs[i][1]);
        assert_string_equal(bti_old_pack_path(path, found), expected);
        snprintf(path, sizeof path, "minecraft:blocks/%s", pairs[i][1]);
        require(bti_old_texture_id(path, found));
        assert_string_equal(bti_skip_prefix(found, "block/"), pairs[i][0]);
    }
    assert_false(bti_old_texture_id("mod:blocks/planks_oak", (char[BT_NAME_SIZE]){0}));
}

static void an_old_pack_gives_its_textures_and_not_its_models(void **unused) {
    (void)unused;
    const char *game = new_pack();
    put_cube("oak_planks", BLUE);
    put_cube("stone", BLUE);
    const char *old = new_pack();
    put_json("pack.mcmeta", OLD_FORMAT);
    put_texture("blocks/planks_oak", 2, 2, RED, false);
    open_assets(game, old, NULL);
    assert_int_equal(first_color("oak_planks"), RED);
    assert_int_equal(current.warning_count, 0);

    put_blockstate("stone", "{'variants':{'normal':{'model':'gone'}}}");
    open_assets(game, zip_folder(old, "", "old.zip"), NULL);
    assert_int_equal(first_color("oak_planks"), RED);
    assert_int_equal(first_color("stone"), BLUE);
    assert_one_warning("before 1.13, so its block models");
}

static void a_later_pack_with_an_old_number_is_read_whole(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_json("pack.mcmeta", OLD_FORMAT);
    put_cube("stone", GREEN);
    put_texture("blocks/stone", 2, 2, RED, false);
    open_assets("none", pack, NULL);
    assert_int_equal(first_color("stone"), GREEN);
    assert_int_equal(current.warning_count, 0);
}

static void mcpatcher_features_are_named(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_json("assets/minecraft/mcpatcher/ctm/glass.properties", "method=ctm");
    open_assets("none", pack, NULL);
    assert_one_warning("connected textures");
}

static void an_old_mod_finds_its_models_and_the_games_textures(void **unused) {
    (void)unused;
    const char *game = new_pack();
    put_cube("oak_planks", BLUE);
    const char *mod = new_pack();
    put_json("pack.mcmeta", OLD_FORMAT);
    put_json("assets/mod/blockstates/crate.json", "{'variants':{'normal':{'model':'mod:crate'}}}");
    put_json("assets/mod/models/block/crate.json", "{'textures':{'all':'blocks/planks_oak'}," CUBE_ELEMENTS "}");
    open_assets(game, mod, NULL);
    assert_int_equal(first_color("mod:crate"), BLUE);
    assert_int_equal(current.warning_count, 0);
}

static void a_loaders_own_blockstates_get_a_stand_in(void **unused) {
    (void)unused;
    const char *mod = new_pack();
    put_texture("ore", 2, 2, RED, false);
    put_json("assets/mod/blockstates/a.json",
             "{'forge_marker':1,'defaults':{'textures':{'all':'block/ore'}},'variants':{'normal':[{}]}}");
    put_json("assets/mod/blockstates/b.json", "{'variants':{'':{'type':'mod:dynamic'}}}");
    put_json("assets/mod/blockstates/c.json", "{'variants':{'':{'fabric:type':'mod:dynamic'}}}");
    put_json("assets/mod/blockstates/d.json", "{'neoforge:definition_type':'mod:pipes'}");
    open_assets("none", mod, NULL);
    assert_int_equal(first_color("mod:a"), RED);
    for (char name[] = "mod:b"; name[4] <= 'd'; name[4]++) {
        const bt_material_desc *desc = bake(name);
        require(desc->variant_count);
        assert_false(looks_missing(&desc->variants[0].quads[0]));
    }
    bt_assets_report_unknown(current.assets);
    assert_one_warning("stand-in shape (a pack can give them a model): mod:a, mod:b, mod:c, mod:d");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(names_are_mapped_both_ways),
        ASSET_TEST(an_old_pack_gives_its_textures_and_not_its_models),
        ASSET_TEST(a_later_pack_with_an_old_number_is_read_whole),
        ASSET_TEST(mcpatcher_features_are_named),
        ASSET_TEST(an_old_mod_finds_its_models_and_the_games_textures),
        ASSET_TEST(a_loaders_own_blockstates_get_a_stand_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
