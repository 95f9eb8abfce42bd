// The game's own assets, from the jar that BRICKTRACE_TEST_JAR names.
#include "assets/fixture.h"

#include <stdio.h>
#include <stdlib.h>

static const char *jar;

static void every_state_bakes(void **unused) {
    (void)unused;
    open_assets(jar, NULL, NULL);
    size_t states = bake_all_blocks(1, "");
    assert_true(states > 29000);
    bt_assets_info info;
    bt_assets_get_info(current.assets, &info);
    assert_string_equal(info.game, jar);
    printf("%zu states in %.0f ms\n", states, info.bake_ms);
}

static void biomes_have_the_colours_that_the_game_shows(void **unused) {
    (void)unused;
    open_assets(jar, NULL, NULL);
    assert_int_equal(bt_assets_biome(current.assets, "plains").grass, 0xff91bd59);
    assert_int_equal(bt_assets_biome(current.assets, "forest").foliage, 0xff59ae30);
    assert_int_equal(bt_assets_biome(current.assets, "dark_forest").grass, 0xff507a32);
    assert_int_equal(bt_assets_biome(current.assets, "snowy_tundra").grass, 0xff80b497);
}

int main(void) {
    jar = getenv("BRICKTRACE_TEST_JAR");
    if (!jar || !*jar) {
        puts("Skipped: set BRICKTRACE_TEST_JAR to the client jar of Minecraft 26.1 or later.");
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {ASSET_TEST(every_state_bakes),
                                       ASSET_TEST(biomes_have_the_colours_that_the_game_shows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
