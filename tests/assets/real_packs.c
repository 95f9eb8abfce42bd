// Real packs, over our own looks, and over the game if BRICKTRACE_TEST_JAR names it.
#include "assets/fixture.h"

#include <stdio.h>
#include <stdlib.h>

static void open_real(const char *minecraft, const char *lower, const char *upper) {
    char paths[2][1024];
    snprintf(paths[0], sizeof paths[0], "%s/packs/%s.zip", test_shared_data(), lower);
    snprintf(paths[1], sizeof paths[1], "%s/packs/%s.zip", test_shared_data(), upper ? upper : "");
    open_assets(minecraft, paths[0], upper ? paths[1] : NULL);
}

static void a_pack_with_models_works_without_the_game(void **unused) {
    (void)unused;
    open_real("none", "pixel-perfection-ce", NULL);
    assert_true(bake_all_blocks(17, "") > 5000);
}

static void texture_packs_work_without_the_game(void **unused) {
    (void)unused;
    open_real("none", "replete-32x", "simple-labpbr");
    const bt_texture_desc *stone = texture_of(bake("stone")->variants->quads->texture);
    assert_int_equal(stone->color.width, 32);
    assert_int_equal(stone->normal.width, 16);
    assert_int_equal(stone->specular.width, 16);
    assert_true(bake_all_blocks(17, "") > 5000);
}

static void packs_work_over_the_game(void **unused) {
    (void)unused;
    const char *jar = getenv("BRICKTRACE_TEST_JAR");
    if (!jar || !*jar)
        skip();
    open_real(jar, "replete-32x", "simple-labpbr");
    assert_true(bake_all_blocks(17, "") > 5000);
    // Its fence models need texture variables that it sets only for the woods of 1.16.
    open_real(jar, "pixel-perfection-ce", NULL);
    assert_true(bake_all_blocks(17, "cherry_fence|mangrove_fence|pale_oak_fence|poplar_fence") > 5000);
}

static void real_mods_load_from_their_folder(void **unused) {
    (void)unused;
    char mods[1024];
    snprintf(mods, sizeof mods, "%s/mods", test_shared_data());
    open_assets("none", mods, NULL);
    assert_int_equal(bake("create:blaze_burner")->variants->quad_count, 38);
    assert_int_equal(bake("create:crushing_wheel[axis=y]")->variants->quad_count, 268);
    assert_true(bake("create:nixie_tube")->variants->quad_count > 12);
    assert_int_equal(bake("traverse:red_autumnal_leaves")->variants->quads->tint, BT_TINT_NONE);
    assert_int_equal(bt_assets_biome(current.assets, "twilightforest:fire_swamp").grass & 0xffffff, 5713443);
    assert_int_equal(bake("farmersdelight:canvas_sign")->variants->quad_count, 12);
    bt_assets_report_unknown(current.assets);
    assert_one_warning("stand-in shape (a pack can give them a model): farmersdelight:canvas_sign\n");
}

int main(void) {
    test_shared_data();
    const struct CMUnitTest tests[] = {
        ASSET_TEST(a_pack_with_models_works_without_the_game),
        ASSET_TEST(texture_packs_work_without_the_game),
        ASSET_TEST(packs_work_over_the_game),
        ASSET_TEST(real_mods_load_from_their_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
