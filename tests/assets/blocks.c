// What the game's code says about blocks and biomes: defaults, renames, light, fluids and tints.
#include "assets/fixture.h"

#include "base/array.h"

#include <pthread.h>
#include <stdio.h>

static bt_material material_at(const char *state, int32_t data_version) {
    bake_at(state, data_version);
    assert_true(current.material > BT_MATERIAL_PLACEHOLDER);
    return current.material;
}

static void assert_same_block(const char *old_state, int32_t data_version, const char *state) {
    assert_int_equal(material_at(old_state, data_version), material_at(state, 0));
}

static void defaults_are_known(void **unused) {
    (void)unused;
    assert_string_equal(bti_block_defaults("minecraft:oak_log"), "axis=y");
    assert_string_equal(bti_block_defaults("oak_slab"), "type=bottom,waterlogged=false");
    assert_string_equal(bti_block_defaults("minecraft:stone"), "");
    assert_null(bti_block_defaults("somemod:stone"));
    open_assets("none", NULL, NULL);
    assert_same_block("minecraft:oak_stairs[half=bottom, facing=north]", 0, "oak_stairs");
}

static void old_names_and_properties_are_upgraded(void **unused) {
    (void)unused;
    open_assets("none", NULL, NULL);
    assert_same_block("grass", 2865, "short_grass");
    assert_same_block("grass_path", 2566, "dirt_path");
    assert_same_block("sign[rotation=3]", 1631, "oak_sign[rotation=3]");
    assert_same_block("wall_sign", 1631, "oak_wall_sign");
    assert_same_block("chain", 3955, "iron_chain");
    assert_same_block("stone_slab", 1631, "smooth_stone_slab");
    assert_int_not_equal(material_at("stone_slab", 2230), material_at("smooth_stone_slab", 0));
    assert_same_block("cobblestone_wall[east=true,west=false]", 2230, "cobblestone_wall[east=low]");
    assert_same_block("cauldron[level=2]", 2230, "water_cauldron[level=2]");
    assert_same_block("cauldron[level=0]", 2230, "cauldron");
    assert_same_block("redstone_wire[north=side]", 2230, "redstone_wire[north=side,south=side]");
}

static void an_older_game_is_asked_for_the_older_name(void **unused) {
    (void)unused;
    const char *game = new_pack();
    put_cube("grass", RED);
    open_assets(game, NULL, NULL);
    assert_int_equal(color_of(bake("short_grass")->variants->quads), RED);
}

static void unknown_blocks_are_placeholders_and_listed_once(void **unused) {
    (void)unused;
    static const char *const states[] = {
        "somemod:gear[teeth=3]", "somemod:gear[teeth=4]", "minecraft:no_such_thing", "../../escape:x", "stone[", ""};
    open_assets("none", NULL, NULL);
    for (size_t i = 0; i < BT_COUNT(states); i++) {
        bake(states[i]);
        assert_int_equal(current.material, BT_MATERIAL_PLACEHOLDER);
    }
    bt_assets_report_unknown(current.assets);
    bake("somemod:gear[teeth=5]");
    bt_assets_report_unknown(current.assets);
    assert_one_warning("minecraft:no_such_thing, somemod:gear, stone[\n");

    for (int i = 0; i < 500; i++) {
        char name[32];
        snprintf(name, sizeof name, "somemod:thing%d", i);
        bake(name);
    }
    bt_assets_report_unknown(current.assets);
    assert_one_warning(" more");
}

static void light_follows_the_state(void **unused) {
    (void)unused;
    static const struct {
        const char *state;
        int level;
    } cases[] = {{"stone", 0},
                 {"torch", 14},
                 {"lava", 15},
                 {"furnace", 0},
                 {"furnace[lit=true]", 13},
                 {"redstone_lamp[lit=true]", 15},
                 {"redstone_torch[lit=false]", 0},
                 {"red_candle[candles=3,lit=true]", 9},
                 {"sea_pickle[pickles=4]", 15},
                 {"sea_pickle[waterlogged=false]", 0},
                 {"respawn_anchor[charges=2]", 7},
                 {"waxed_weathered_copper_bulb[lit=true]", 8},
                 {"cave_vines[berries=true]", 14},
                 {"light", 15},
                 {"light[level=7]", 7},
                 {"conduit", 15},
                 {"end_portal", 15},
                 {"soul_campfire", 10}};
    open_assets("none", NULL, NULL);
    for (size_t i = 0; i < BT_COUNT(cases); i++)
        assert_int_equal(bake(cases[i].state)->light_level, cases[i].level);
}

static void surfaces_need_no_material_maps(void **unused) {
    (void)unused;
    open_assets("none", NULL, NULL);
    assert_int_equal(bake("red_stained_glass_pane")->surface, BT_SURFACE_GLASS);
    assert_int_equal(bake("ice")->surface, BT_SURFACE_ICE);
    assert_int_equal(bake("gold_block")->surface, BT_SURFACE_METAL);
    assert_int_equal(bake("copper_ore")->surface, BT_SURFACE_MATTE);
    assert_int_equal(bake("polished_granite")->surface, BT_SURFACE_POLISHED);
    assert_int_equal(bake("oak_leaves")->surface, BT_SURFACE_FOLIAGE);
    uint32_t glass = bake("glass")->cull_group;
    assert_int_not_equal(glass, 0);
    assert_int_not_equal(bake("red_stained_glass")->cull_group, glass);
    assert_int_equal(bake("birch_leaves")->cull_group, 0);
}

static void blocks_hold_water(void **unused) {
    (void)unused;
    static const char *const wet[] = {"oak_stairs[waterlogged=true]", "seagrass", "tall_seagrass", "kelp",
                                      "kelp_plant"};
    open_assets("none", NULL, NULL);
    bt_fluid water = bake("water")->fluid;
    for (size_t i = 0; i < BT_COUNT(wet); i++) {
        const bt_material_desc *desc = bake(wet[i]);
        assert_int_equal(desc->variant_count, 1);
        assert_true(desc->fluid.kind == BT_FLUID_WATER && desc->fluid.level == 0 && desc->fluid.still == water.still);
    }
    assert_same_block("bubble_column", 0, "water");
    assert_same_block("light[level=0,waterlogged=true]", 0, "water");
    assert_int_equal(bake("water_cauldron[level=3]")->fluid.kind, BT_FLUID_NONE);
    assert_int_equal(bake("lava[level=6]")->fluid.level, 6);
}

static void plants_are_offset_and_tinted(void **unused) {
    (void)unused;
    open_assets("none", NULL, NULL);
    const bt_material_desc *grass = bake("short_grass");
    assert_true(grass->offset_horizontal == 0.25f && grass->offset_vertical == 0.2f && !grass->solid);
    assert_int_equal(grass->variants->quads->tint, BT_TINT_GRASS);
    assert_true(bake("poppy")->offset_horizontal == 0.25f);
    assert_true(bake("potted_dandelion")->offset_horizontal == 0);
    assert_true(bake("oak_fence")->solid);
    assert_int_equal(bake("spruce_leaves")->variants->quads->color, 0x619961);
    assert_int_equal(bake("cherry_leaves")->variants->quads->tint, BT_TINT_NONE);
    assert_int_equal(bake("redstone_wire[power=15]")->variants->quads->color >> 16, 255);
    assert_int_equal(bake("melon_stem[age=7]")->variants->quads->color, 0xe0c71c);
}

static void biomes_read_the_colour_maps(void **unused) {
    (void)unused;
    const char *pack = new_pack();
    put_texture("colormap/grass", 256, 256, 0, true);
    open_assets("none", pack, NULL);
    // Plains have a temperature of 0.8 and a downfall of 0.4.
    assert_int_equal(bt_assets_biome(current.assets, "minecraft:plains").grass, 0xff000000 | 173 << 8 | 50);
    assert_int_equal(bt_assets_biome(current.assets, "somemod:moon").grass, 0xff000000 | 173 << 8 | 50);
    assert_int_equal(bt_assets_biome(current.assets, "desert_hills").grass, 0xff00ff00);
    assert_int_equal(bt_assets_biome(current.assets, "swamp").grass, 0xff6a7039);
    assert_int_equal(bt_assets_biome(current.assets, "badlands").foliage, 0xff9e814d);
    assert_int_equal(bt_assets_biome(current.assets, "warm_ocean").water, 0xff43d5ee);
}

enum {
    RACED_BLOCKS = 200
};

static void *bake_first_blocks(void *materials) {
    size_t count;
    const bti_block *blocks = bti_block_list(&count);
    for (size_t i = 0; i < RACED_BLOCKS; i++)
        if (bt_assets_material(current.assets, blocks[i].name, 0, (bt_material *)materials + i, NULL) != BT_OK)
            return NULL;
    return materials;
}

static void threads_agree(void **unused) {
    (void)unused;
    open_assets("none", NULL, NULL);
    bt_material mine[RACED_BLOCKS], theirs[RACED_BLOCKS];
    pthread_t thread;
    require(pthread_create(&thread, NULL, bake_first_blocks, theirs) == 0);
    void *done = bake_first_blocks(mine), *they_did;
    pthread_join(thread, &they_did);
    assert_true(done && they_did);
    assert_memory_equal(mine, theirs, sizeof mine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSET_TEST(defaults_are_known),
        ASSET_TEST(old_names_and_properties_are_upgraded),
        ASSET_TEST(an_older_game_is_asked_for_the_older_name),
        ASSET_TEST(unknown_blocks_are_placeholders_and_listed_once),
        ASSET_TEST(light_follows_the_state),
        ASSET_TEST(surfaces_need_no_material_maps),
        ASSET_TEST(blocks_hold_water),
        ASSET_TEST(plants_are_offset_and_tinted),
        ASSET_TEST(biomes_read_the_colour_maps),
        ASSET_TEST(threads_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
