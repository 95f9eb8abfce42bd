// Packs as people type them, and as Windows programs save and zip them.
#include "assets/fixture.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>
#include <zip.h>

// Puts `top`, in no stated encoding, before every name of a zip, with `separator` between folders.
static void respell_zip(const char *path, const char *top, char separator) {
    zip_t *zip = zip_open(path, 0, NULL);
    require(zip);
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        char name[512];
        snprintf(name, sizeof name, "%s%s", top, zip_get_name(zip, i, 0));
        for (char *at = strchr(name, '/'); at; at = strchr(at + 1, '/'))
            *at = separator;
        require(zip_file_rename(zip, i, name, ZIP_FL_ENC_CP437) == 0);
    }
    require(zip_close(zip) == 0);
}

static void zips_from_windows(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_cube("stone", GREEN);
    put_json("pack.mcmeta", "{}");
    static const struct {
        const char *top;
        char separator;
    } forms[] = {{"", '\\'}, {"My Pack/", '\\'}, {"P\x84\x63k/", '/'}, {"./", '/'}};
    for (size_t i = 0; i < BT_COUNT(forms); i++) {
        close_assets(NULL);
        const char *zip = zip_folder(pack, "", "windows.zip");
        respell_zip(zip, forms[i].top, forms[i].separator);
        open_assets("none", zip, NULL);
        assert_int_equal(color_of(bake("stone")->variants->quads), GREEN);
        assert_string_equal(current.warnings, "");
    }
}

static void extensions_in_capitals(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_cube("stone", GREEN);
    char from[1024], to[1024];
    snprintf(from, sizeof from, "%s/assets/minecraft/textures/block/stone.png", pack);
    snprintf(to, sizeof to, "%s/assets/minecraft/textures/block/stone.PNG", pack);
    require(rename(from, to) == 0);
    for (int zipped = 0; zipped < 2; zipped++) {
        open_assets("none", zipped ? zip_folder(pack, "", "capitals.zip") : pack, NULL);
        assert_int_equal(color_of(bake("stone")->variants->quads), GREEN);
    }
}

#define SLAB(keys) "{'textures':{'all':'block/stone'},'elements':[{" keys ",'faces':{'up':{'texture':'#all'}}}]}"

static void numbers_and_flags_in_quotes(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_blockstate("stone", "{'variants':{'':{'model':'block/stone','y':'90'}}}");
    put_model("stone", SLAB("'from':['0',0,0],'to':[16,'7.5',4],'rotation':{'axis':'Y','angle':'180'}"));
    put_texture("stone", 1, 2, RED, false);
    put_json("assets/minecraft/textures/block/stone.png.mcmeta",
             "{'animation':{'frametime':'7','interpolate':'True'}}");
    open_assets("none", pack, NULL);
    const bt_material_desc *stone = bake("stone");
    assert_bounds(stone, 0, 7.5f, 0, 4, 7.5f, 16);
    const bt_bitmap *color = &texture_of(stone->variants->quads->texture)->color;
    assert_true(color->interpolate && color->steps[0].ticks == 7);
    assert_string_equal(current.warnings, "");
}

static void slips_are_named(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {SLAB("'from':[0,0,0],'to':[16,7,5,16]"), "\"to\", and it has more; decimals take a point"},
        {SLAB("'from':[0,0,0],'to':[16,8,16],'rotation':{'axis':'y','angle':'22,5'}"), "a number in \"angle\""},
        {SLAB("'from':[0,0,0],'to':[16,8,16],'rotation':{'axis':'up','angle':45}"), "x, y or z in \"axis\""},
        {SLAB("'from':[0,0,0],'to':[16,8,16],'light_emission':'yes'"), "a number in \"light_emission\""},
        {"{'elements':[{'from':[0,0,0],'to':[16,8,16],'faces':{'top':{}}}]}", "west or east, not \"top\""},
        {"{'elements':[],\r\n}", "line 2, column 1: not valid JSON: remove the comma"},
        {"{'elements':[{'from':[0,0,0],'to':[16,8,16],'faces':{'up':{}}}]}", "such as #all in \"texture\""},
        {"", "the file is empty"},
        {"{// mine\n}", "JSON has no comments"},
        {"{'credit':'Ren\xe9'}", "save it as UTF-8"},
    };
    const char *pack = new_pack();
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        put_block("stone", cases[i][0]);
        open_assets("none", pack, NULL);
        assert_true(looks_missing(bake("stone")->variants->quads));
        assert_one_warning(cases[i][1]);
    }
    put_blockstate("dirt", "{'variants':{'':{'model':'block/stone','y':'90°'}}}");
    put_cube("sand", RED);
    put_json("assets/minecraft/textures/block/sand.png.mcmeta", "{'animation':{'frametime':'2s'}}");
    bake("dirt");
    assert_one_warning("a number in \"y\"");
    assert_int_equal(color_of(bake("sand")->variants->quads), RED);
    assert_one_warning("a number in \"frametime\"");
    put_file("pack.mcmeta", "\xff\xfe{\0}\0", 6);
    open_assets("none", pack, NULL);
    assert_one_warning("such as UTF-16");
}

int main(void) {
    const struct CMUnitTest tests[] = {ASSET_TEST(zips_from_windows), ASSET_TEST(extensions_in_capitals),
                                       ASSET_TEST(numbers_and_flags_in_quotes), ASSET_TEST(slips_are_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
