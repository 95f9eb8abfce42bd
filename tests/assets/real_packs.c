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

int main(void) {
    test_shared_data();
    const struct CMUnitTest tests[] = {
        ASSET_TEST(a_pack_with_models_works_without_the_game),
        ASSET_TEST(texture_packs_work_without_the_game),
        ASSET_TEST(packs_work_over_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
