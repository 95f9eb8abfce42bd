// What a save brings along, and the colours of biomes from data packs and mods.
#include "assets/fixture.h"

#include "assets/swamp.h"
#include "formats/saves.h"

#include <stdio.h>

#define MOOR "data/mod/worldgen/biome/moor.json"

static void open_save(const char *save, const char *prefix, const char *pack) {
    bt_assets_params params = {"none", &pack, pack != NULL, .save = save, .save_prefix = prefix};
    assert_ok(try_open(params, &error));
}

static uint32_t grass_of(const char *biome) {
    return bt_assets_biome(current.assets, biome).grass & 0xffffff;
}

static const char *moor_pack(uint32_t grass) {
    const char *pack = new_pack();
    char json[128];
    snprintf(json, sizeof json, "{'effects':{'grass_color':%u}}", grass);
    put_json(MOOR, json);
    return pack;
}

static const char *stone_pack(uint32_t color) {
    const char *pack = new_pack();
    put_cube("stone", color);
    return pack;
}

static void a_save_brings_its_packs_as_a_folder_or_a_zip(void **unused) {
    (void)unused;
    static const char *const places[] = {"old/resources.zip", "new/resourcepacks/resources.zip"};
    const char *saves[] = {test_path("old"), test_path("new")}, *below = stone_pack(BLUE);
    require(rename(moor_pack(GREEN), test_path("old/datapacks/moors")) == 0);
    const char *data = moor_pack(GREEN);
    put_cube("dirt", RED); // A data pack's assets are not read.
    zip_folder(data, "", "new/datapacks/moors.zip");
    for (size_t i = 0; i < BT_COUNT(saves); i++) {
        zip_folder(stone_pack(RED), "", places[i]);
        const char *forms[][2] = {{saves[i], NULL},
                                  {zip_folder(saves[i], "", "flat.zip"), ""},
                                  {zip_folder(saves[i], "maps/My Wörld/", "deep.zip"), "maps/My Wörld/"}};
        for (size_t k = 0; k < BT_COUNT(forms); k++) {
            open_save(forms[k][0], forms[k][1], below);
            assert_int_equal(color_of(bake("stone")->variants->quads), RED);
            assert_int_not_equal(color_of(bake("dirt")->variants->quads), RED);
            assert_int_equal(grass_of("mod:moor"), GREEN);
            assert_string_equal(current.warnings, "");
        }
    }
    test_write_file(test_path("%s", places[0]), "Cut short.", 10);
    open_save(saves[0], NULL, below);
    assert_one_warning("resources.zip");
    assert_true(color_of(bake("stone")->variants->quads) == BLUE && grass_of("mod:moor") == GREEN);
}

static void level_dat_orders_and_disables_data_packs(void **unused) {
    (void)unused;
    require(rename(moor_pack(RED), test_path("ordered/datapacks/a")) == 0);
    zip_folder(moor_pack(GREEN), "", "ordered/datapacks/b.zip");
    require(rename(moor_pack(BLUE), test_path("ordered/datapacks/c")) == 0);
    open_save(test_path("ordered"), NULL, NULL);
    assert_int_equal(grass_of("mod:moor"), BLUE);
    test_bytes level = {0};
    nbt_begin(&level, "");
    nbt_begin(&level, "Data");
    nbt_begin(&level, "DataPacks");
    nbt_list(&level, "Enabled", NBT_STRING, 3);
    nbt_string(&level, NULL, "vanilla");
    nbt_string(&level, NULL, "file/b.zip");
    nbt_string(&level, NULL, "file/a");
    nbt_list(&level, "Disabled", NBT_STRING, 1);
    nbt_string(&level, NULL, "file/c");
    for (int i = 0; i < 3; i++)
        nbt_end(&level);
    test_save_bytes(test_path("ordered/level.dat"), test_compress(level, TEST_GZIP));
    open_save(test_path("ordered"), NULL, NULL);
    assert_int_equal(grass_of("mod:moor"), RED);
}

static void a_data_pack_takes_the_overlays_of_a_game_that_it_supports(void **unused) {
    (void)unused;
    const char *pack = moor_pack(RED);
    put_json("pack.mcmeta", "{'pack':{'pack_format':48,'supported_formats':[48,61]},'overlays':{'entries':["
                            "{'directory':'new','formats':[57,61]},{'directory':'old','formats':48}]}}");
    put_json("new/" MOOR, "{'effects':{'grass_color':'#00ff00'}}");
    put_json("old/" MOOR, "{'effects':{'grass_color':'#0000ff'}}");
    open_assets("none", pack, NULL);
    assert_int_equal(grass_of("mod:moor"), GREEN);
}

static void a_biome_has_colours_a_climate_and_a_modifier(void **unused) {
    (void)unused;
    const char *maps = new_pack();
    put_texture("colormap/grass", 256, 256, 0, true);
    const char *data = new_pack();
    put_json(MOOR, "{'temperature':0.5,'downfall':0.5,'effects':{'foliage_color':0,'water_color':'#A0b0C0',"
                   "'dry_foliage_color':[1,0,0.2]}}");
    put_json("data/minecraft/worldgen/biome/swamp.json", "{'effects':{'grass_color':-65536}}");
    put_json("data/mod/worldgen/biome/deep/wood.json",
             "{'effects':{'grass_color':'#808080','grass_color_modifier':'dark_forest'}}");
    open_assets("none", maps, zip_folder(data, "", "mod.jar"));
    bt_biome_colors moor = bt_assets_biome(current.assets, "mod:moor");
    assert_memory_equal(&moor, (&(bt_biome_colors){0xff000000 | 191 << 8 | 127, 0xff000000, 0xffff0033, 0xffa0b0c0}),
                        sizeof moor);
    assert_int_equal(grass_of("minecraft:swamp"), RED);
    assert_int_equal(grass_of("mod:deep/wood"), 0x545a45);
    assert_int_equal(grass_of("dark_forest"), (((112 << 8 | 76) & 0xfefefe) + 0x28340a) >> 1);
    bt_assets_report_unknown(current.assets);
    assert_string_equal(current.warnings, "");
}

static void unknown_and_faulty_biomes_are_said_once(void **unused) {
    (void)unused;
    const char *lower = moor_pack(RED), *upper = new_pack();
    put_json(MOOR, "{'effects':{'grass_color':'#red'}}");
    put_json("data/mod/worldgen/biome/odd.json", "{'effects':{'grass_color':255,'grass_color_modifier':'mod:waves'}}");
    open_assets("none", lower, upper);
    for (int i = 0; i < 2; i++)
        assert_int_equal(grass_of("mod:moor"), RED);
    assert_one_warning("\"#rrggbb\" in \"grass_color\"");
    for (int i = 0; i < 2; i++) {
        assert_true(grass_of("mod:moon") == grass_of("plains") && grass_of("mod:mars") == grass_of("plains"));
        bt_assets_report_unknown(current.assets);
    }
    assert_one_warning("given as a pack): mod:mars, mod:moon\n");
    assert_int_equal(grass_of("mod:odd"), BLUE);
    bt_assets_report_unknown(current.assets);
    assert_one_warning("mod:odd");
}

static void swamp_grass_follows_the_noise_of_the_game(void **unused) {
    (void)unused;
    bti_swamp_noise noise;
    bti_swamp_noise_init(&noise);
    // The game's own values.
    assert_near(bti_swamp_noise_at(&noise, 0.2, 0), 0.6210549241139091, 1e-12);
    assert_near(bti_swamp_noise_at(&noise, -0.2, -0.2), -0.3789716250634575, 1e-12);
    assert_near(bti_swamp_noise_at(&noise, 1.5375, 5.7), 0.43256906665489797, 1e-12);

    open_assets("none", NULL, NULL);
    bt_biome_colors cells[BT_SECTION_BIOME_CELLS];
    const char *const names[] = {"minecraft:mangrove_swamp", "minecraft:desert"};
    assert_int_equal(bt_assets_section_biomes(current.assets, names + 1, NULL, 0, 0, cells), 1);
    assert_int_equal(bt_assets_section_biomes(current.assets, names, NULL, 0, 0, cells), 64);
    assert_int_equal(cells[2].grass, 0xff6a7039); // Near x 9, z 0.
    assert_int_equal(bt_assets_section_biomes(current.assets, names, (uint8_t[64]){[63] = 1}, -1, -1, cells), 64);
    assert_int_equal(cells[16 + 4 + 1].grass, 0xff4c763c); // Near x -9, z -9.
    assert_int_equal(cells[63].grass & 0xffffff, grass_of("desert"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(a_save_brings_its_packs_as_a_folder_or_a_zip),
        ASSET_TEST(level_dat_orders_and_disables_data_packs),
        ASSET_TEST(a_data_pack_takes_the_overlays_of_a_game_that_it_supports),
        ASSET_TEST(a_biome_has_colours_a_climate_and_a_modifier),
        ASSET_TEST(unknown_and_faulty_biomes_are_said_once),
        ASSET_TEST(swamp_grass_follows_the_noise_of_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
