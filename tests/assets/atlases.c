// The sources in `atlases/`, which name and make sprites.
#include "assets/fixture.h"

#include <stdio.h>

static const char *game;

static void start(const char *sprite) {
    game = new_pack();
    char json[1024];
    snprintf(json, sizeof json, "{'textures':{'all':'%s'}," CUBE_ELEMENTS "}", sprite);
    put_block("stone", json);
    put_texture("stone", 1, 1, RED, false);
    put_texture("custom/real", 1, 1, GREEN, false);
    put_texture("custom/real_n", 1, 1, BLUE, false);
    put_json("assets/minecraft/atlases/blocks.json",
             "{'sources':[{'type':'directory','source':'block','prefix':'block/'}]}");
}

static const char *sources_pack(const char *sources) {
    const char *pack = new_pack();
    char json[1024];
    snprintf(json, sizeof json, "{'sources':[%s]}", sources);
    put_json("assets/minecraft/atlases/blocks.json", json);
    return pack;
}

static const bt_texture_desc *sprite_with(const char *lower, const char *upper) {
    open_assets(game, sources_pack(lower), sources_pack(upper));
    return texture_of(bake("stone")->variants->quads->texture);
}

#define RENAME "{'type':'minecraft:single','resource':'custom/real','sprite':'minecraft:block/stone'}"
#define DIRECTORY "{'type':'directory','source':'block','prefix':'block/'}"
#define FILTER "{'type':'filter','pattern':{'namespace':'minecraft','path':'block/st.*'}}"

static void the_last_source_of_all_packs_wins(void **unused) {
    (void)unused;
    start("block/stone");
    const bt_texture_desc *renamed = sprite_with(RENAME, "");
    assert_true(texel(&renamed->color, 0) == GREEN && texel(&renamed->normal, 0) == BLUE);
    assert_int_equal(texel(&sprite_with(RENAME, DIRECTORY)->color, 0), RED);
    assert_int_equal(texel(&sprite_with(DIRECTORY "," RENAME, "")->color, 0), GREEN);
    assert_int_equal(texel(&sprite_with(FILTER, RENAME)->color, 0), GREEN);
    assert_int_equal(texel(&sprite_with("{'type':'single','resource':'absent','sprite':'block/stone'}", "")->color, 0),
                     RED);
    assert_string_equal(current.warnings, "");
    sprite_with(RENAME, FILTER);
    assert_one_warning("its texture block/stone is missing");
}

static void a_directory_gets_a_prefix(void **unused) {
    (void)unused;
    start("x/real");
    assert_int_equal(texel(&sprite_with("{'type':'directory','source':'custom','prefix':'x/'}", "")->color, 0), GREEN);
    start("real");
    assert_int_equal(texel(&sprite_with("{'type':'directory','source':'custom','prefix':''}", "")->color, 0), GREEN);
}

static void a_region_is_cut_from_a_sheet_and_its_maps(void **unused) {
    (void)unused;
    start("part");
    put_texture("custom/sheet", 8, 6, 0, true);
    put_texture("custom/sheet_s", 16, 12, 0, true);
    const bt_texture_desc *part =
        sprite_with("{'type':'unstitch','resource':'custom/sheet','divisor_x':4,'divisor_y':2,"
                    "'regions':[{'sprite':'part','x':1,'y':1,'width':2,'height':1}]}",
                    "");
    assert_true(part->color.width == 4 && part->color.height == 3 && part->specular.width == 8);
    assert_true(texel(&part->color, 0) == 3 * 256 + 2 && texel(&part->color, 11) == 5 * 256 + 5);
    sprite_with(
        "{'type':'unstitch','resource':'custom/real','regions':[{'sprite':'part','x':1,'y':0,'width':1,'height':1}]}",
        "");
    assert_contains(current.warnings, "lies outside it");
}

static void a_palette_swaps_the_colours_of_its_key(void **unused) {
    (void)unused;
    start("custom/base-gold");
    put_texture("custom/base", 3, 1, 0x101010, true);
    put_texture("custom/key", 2, 1, 0x101010, true);
    put_png("palettes/gold", 2, 1, 8, 6, (uint8_t[]){0, 1, 2, 3, 255, 4, 5, 6, 51}, 9, NULL, 0);
    const bt_bitmap *color = &sprite_with("{'type':'paletted_permutations','textures':['custom/base'],'separator':'-',"
                                          "'palette_key':'custom/key','permutations':{'gold':'gold'}}",
                                          "")
                                  ->color;
    assert_memory_equal(color->rgba, ((uint8_t[]){1, 2, 3, 255, 4, 5, 6, 51, 16, 16, 18, 255}), 12);
    assert_string_equal(current.warnings, "");
}

static void a_chest_has_an_atlas_of_its_own(void **unused) {
    (void)unused;
    start("block/stone");
    put_json("assets/minecraft/atlases/chests.json",
             "{'sources':[{'type':'single','resource':'custom/real','sprite':'entity/chest/normal'}]}");
    open_assets(game, NULL, NULL);
    assert_int_equal(color_of(bake("chest")->variants->quads), GREEN);
}

static void a_faulty_source_leaves_the_others(void **unused) {
    (void)unused;
    start("block/stone");
    assert_int_equal(texel(&sprite_with(RENAME ",{'type':'single'},{'type':'mod:magic'}", "")->color, 0), GREEN);
    assert_one_warning("source 2 is left out: it needs a text in \"resource\"");
    bt_assets_report_unknown(current.assets);
    assert_one_warning("mod:magic");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(the_last_source_of_all_packs_wins),         ASSET_TEST(a_directory_gets_a_prefix),
        ASSET_TEST(a_region_is_cut_from_a_sheet_and_its_maps), ASSET_TEST(a_palette_swaps_the_colours_of_its_key),
        ASSET_TEST(a_chest_has_an_atlas_of_its_own),           ASSET_TEST(a_faulty_source_leaves_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
