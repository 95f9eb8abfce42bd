// Mods' jars and folders, and the blocks in them that no model draws.
#include "assets/fixture.h"

#include "base/array.h"

#include <stdio.h>

static const char *make_jar(const char *name, const char *block, uint32_t color) {
    const char *folder = new_pack();
    put_cube(block, color);
    return zip_folder(folder, "", name);
}

// Moves `inner` into a new jar that has no assets.
static const char *wrap_jar(const char *inner, const char *place, const char *name) {
    const char *folder = test_path("wrapping/%s", name);
    require(rename(inner, test_path("wrapping/%s/%s/inner.jar", name, place)) == 0);
    return zip_folder(folder, "", name);
}

static uint32_t color_of_block(const char *state) {
    return color_of(bake(state)->variants->quads);
}

static void a_mods_folder_gives_all_its_jars(void **unused) {
    (void)unused;
    make_jar("game/mods/a.jar", "stone", RED);
    make_jar("game/mods/b.JAR", "stone", GREEN);
    make_jar("game/mods/c.jar.disabled", "stone", BLUE);
    make_jar("game/mods/old/d.jar", "stone", BLUE);
    make_jar("game/mods/e.zip", "dirt", BLUE);
    test_write_file(test_path("code/fabric.mod.json"), "{}", 2);
    const char *library = zip_folder(test_path("code"), "", "game/mods/library.jar");
    const char *const forms[] = {test_path("game/mods"), test_path("game/mods/"), test_path("game"),
                                 zip_folder(test_path("game/mods"), "", "flat.zip"),
                                 zip_folder(test_path("game"), "", "modpack.zip")};
    for (size_t i = 0; i < BT_COUNT(forms); i++) {
        open_assets("none", forms[i], library);
        assert_true(color_of_block("stone") == GREEN && color_of_block("dirt") == BLUE);
        assert_string_equal(current.warnings, "");
    }
    test_write_file(test_path("game/mods/broken.jar"), "An interrupted download.", 24);
    open_assets("none", forms[0], NULL);
    assert_one_warning("broken.jar");
    assert_int_equal(color_of_block("stone"), GREEN);
    open_assets("none", test_path("fresh/mods/"), NULL);
    assert_string_equal(current.warnings, "");
}

static void jars_inside_jars_lie_below_them(void **unused) {
    (void)unused;
    const char *middle = wrap_jar(make_jar("inner.jar", "stone", RED), "META-INF/jarjar", "middle.jar");
    const char *outer = new_pack();
    put_cube("dirt", GREEN);
    require(rename(middle, test_path("moved/META-INF/jars/middle.jar")) == 0);
    char path[1024];
    snprintf(path, sizeof path, "%s/META-INF", outer);
    require(rename(test_path("moved/META-INF"), path) == 0);
    open_assets("none", zip_folder(outer, "", "outer.jar"), NULL);
    assert_true(color_of_block("stone") == RED && color_of_block("dirt") == GREEN);
    put_texture("stone", 1, 1, BLUE, false);
    open_assets("none", zip_folder(outer, "", "outer.jar"), NULL);
    assert_int_equal(color_of_block("stone"), BLUE);
    assert_string_equal(current.warnings, "");
}

static void nesting_has_a_limit(void **unused) {
    (void)unused;
    const char *jar = make_jar("deep.jar", "stone", RED);
    for (int depth = 2; depth <= 9; depth++) {
        jar = wrap_jar(jar, "META-INF/jars", "deep.jar");
        open_assets("none", jar, NULL);
        assert_int_equal(color_of_block("stone") == RED, depth <= 8);
    }
    assert_one_warning("limit of 8 jars");
}

static void put_mod_block(const char *name, const char *model) {
    char path[256], json[256];
    snprintf(path, sizeof path, "assets/mod/blockstates/%s.json", name);
    snprintf(json, sizeof json, "{'variants':{'':{'model':'block/%s'}}}", name);
    put_json(path, json);
    put_model(name, model);
}

static void blocks_that_code_draws_get_a_stand_in(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_texture("red", 1, 1, RED, false);
    put_mod_block("engine", "{'textures':{'particle':'block/red'}}");
    put_mod_block("tank", "{'parent':'builtin/entity'}");
    put_mod_block("pipe", "{'loader':'mod:pipe','textures':{'particle':'#a','a':'block/red'}}");
    put_mod_block("wall_hanging_canvas_sign", "{'textures':{'particle':'block/red'}}");
    put_mod_block("iron_chest", "{'textures':{'particle':'block/red'}}");
    put_mod_block("thin_air", "{}");
    put_block("stone", "{'loader':'mod:stone'}");
    put_block("dirt", "{'elements':[]}");
    open_assets("none", pack, NULL);
    assert_bounds(bake("mod:engine[waterlogged=true]"), 0, 0, 0, 16, 16, 16);
    assert_true(color_of_block("mod:engine") == RED && color_of_block("mod:pipe") == RED);
    assert_false(looks_missing(bake("mod:tank")->variants->quads));
    assert_bounds(bake("mod:wall_hanging_canvas_sign[facing=north]"), 0, 0, 6, 16, 16, 10);
    assert_bounds(bake("mod:iron_chest[facing=north]"), 1, 0, 0, 15, 14, 15);
    assert_int_equal(bake("stone")->variants->quad_count, 6);
    assert_int_equal(bake("mod:thin_air")->variant_count + bake("dirt")->variant_count, 0);
    bt_assets_report_unknown(current.assets);
    bt_assets_report_unknown(current.assets);
    assert_one_warning("a model): minecraft:stone, mod:engine, mod:iron_chest, mod:pipe, mod:tank, "
                       "mod:wall_hanging_canvas_sign\n");
}

static void without_the_game_a_mod_keeps_its_texture(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_texture("red", 1, 1, RED, false);
    put_mod_block("fir_slab", "{'parent':'block/slab','textures':{'side':'block/red'}}");
    open_assets("none", pack, NULL);
    const bt_material_desc *slab = bake("mod:fir_slab");
    assert_bounds(slab, 0, 0, 0, 16, 8, 16);
    assert_int_equal(color_of(slab->variants->quads), RED);
    bt_assets_report_unknown(current.assets);
    assert_one_warning("the game's jar has those models): mod:fir_slab");
}

static void only_grey_leaves_of_a_mod_are_tinted(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_texture("autumn", 2, 2, 0xdc3c1e, false);
    put_texture("grey", 2, 2, 0x909490, false);
    put_mod_block("maple_leaves", "{'parent':'block/leaves','textures':{'all':'block/autumn'}}");
    put_mod_block("dune_grass", "{'parent':'block/tinted_cross','textures':{'cross':'block/autumn'}}");
    put_mod_block("elm_leaves", "{'parent':'block/leaves','textures':{'all':'block/grey'}}");
    put_block("oak_leaves", "{'parent':'block/leaves','textures':{'all':'block/autumn'}}");
    open_assets("none", pack, NULL);
    assert_int_equal(bake("mod:maple_leaves")->variants->quads->tint, BT_TINT_NONE);
    assert_int_equal(bake("mod:dune_grass")->variants->quads->tint, BT_TINT_NONE);
    assert_int_equal(bake("mod:elm_leaves")->variants->quads->tint, BT_TINT_FOLIAGE);
    assert_int_equal(bake("oak_leaves")->variants->quads->tint, BT_TINT_FOLIAGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(a_mods_folder_gives_all_its_jars),
        ASSET_TEST(jars_inside_jars_lie_below_them),
        ASSET_TEST(nesting_has_a_limit),
        ASSET_TEST(blocks_that_code_draws_get_a_stand_in),
        ASSET_TEST(without_the_game_a_mod_keeps_its_texture),
        ASSET_TEST(only_grey_leaves_of_a_mod_are_tinted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
