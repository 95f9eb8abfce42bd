// The `filter` of a pack.mcmeta.
#include "assets/filter.h"
#include "assets/fixture.h"

#include "base/array.h"
#include "base/map.h"

#include <regex.h>
#include <stdio.h>

static void a_filter_hides_only_what_lies_below(void **unused) {
    (void)unused;
    const char *game = new_pack();
    put_cube("stone", RED);
    put_cube("dirt", RED);
    put_cube("sand", RED);
    const char *middle = new_pack();
    put_texture("stone_n", 1, 1, BLUE, false);
    put_texture("dirt_n", 1, 1, BLUE, false);
    put_texture("sand_n", 1, 1, BLUE, false);
    const char *top = new_pack();
    put_texture("sand_n", 1, 1, GREEN, false);
    put_json("pack.mcmeta", "{'filter':{'block':[{'namespace':'minecraft','path':'block/s.*_n\\\\.png$'},"
                            "{'path':'(?!x)dirt_n'}]}}");
    assert_ok(try_open((bt_assets_params){game, (const char *[]){middle, top}, 2}, &error));
    assert_one_warning("filter 2 of");
    assert_null(texture_of(bake("stone")->variants->quads->texture)->normal.rgba);
    assert_int_equal(texel(&texture_of(bake("dirt")->variants->quads->texture)->normal, 0), BLUE);
    assert_int_equal(texel(&texture_of(bake("sand")->variants->quads->texture)->normal, 0), GREEN);

    put_json("pack.mcmeta", "{'filter':{'block':[{'namespace':'^somemod$'}]}}");
    assert_ok(try_open((bt_assets_params){game, (const char *[]){middle, top}, 2}, &error));
    assert_non_null(texture_of(bake("stone")->variants->quads->texture)->normal.rgba);
}

static void expressions_agree_with_posix(void **unused) {
    (void)unused;
    static const char *const pieces[] = {"a",  "b",   ".",   "\\.",  "a*",      "b+",     "a?",        ".*",
                                         "/+", "a|b", "\\w", "[ab]", "[^a-b]*", "(a|b/)", "(ab|\\.)?", "((a)|b*)"};
    uint64_t seed = 1;
    int found = 0, rounds = 2000;
    for (int round = 0; round < rounds; round++) {
        char pattern[128], path[32] = "assets/x/", *text = path + 9;
        int length = sprintf(pattern, "%s", round % 2 ? "^" : "");
        for (int i = 0; i <= round % 5; i++)
            length += sprintf(pattern + length, "%s", pieces[bti_random(&seed) % BT_COUNT(pieces)]);
        sprintf(pattern + length, "%s", round % 3 ? "" : "$");
        for (int i = 0; i < round % 7; i++)
            text[i] = "aab./"[bti_random(&seed) % 5];
        regex_t reference;
        require(regcomp(&reference, pattern, REG_EXTENDED | REG_NOSUB) == 0);
        bool expected = regexec(&reference, text, 0, NULL, 0) == 0;
        json_t *entries = json_pack("[{ss}]", "path", pattern);
        if (!bti_filter_is_understood(json_array_get(entries, 0)) || bti_filter_hides(entries, path) != expected)
            test_abort(pattern, text, __FILE__, __LINE__);
        found += expected;
        json_decref(entries);
        regfree(&reference);
    }
    assert_in_range(found, rounds / 10, rounds - rounds / 10);
}

static void other_syntax_is_not_guessed_at(void **unused) {
    (void)unused;
    static const char *const patterns[] = {"a{2}", "(ab)*", "(?i)a", "\\bA", "[a",    "(a",
                                           "a)",   "*",     "a\\",   "a*+",  "[a&&b]"};
    for (size_t i = 0; i < BT_COUNT(patterns); i++) {
        json_t *entry = json_pack("{ss}", "path", patterns[i]);
        assert_false(bti_filter_is_understood(entry));
        json_decref(entry);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ASSET_TEST(a_filter_hides_only_what_lies_below),
                                       ASSET_TEST(expressions_agree_with_posix),
                                       ASSET_TEST(other_syntax_is_not_guessed_at)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
