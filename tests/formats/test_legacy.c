// Saves and schematics from before 1.13, with numeric block ids.
#include <stdio.h>
#include <stdlib.h>

#include "formats/checks.h"

enum {
    MAX_SCENE_BLOCKS = 6
};

// Blocks around (0, 0, 0), and what the one there must become: its name, then some of its properties.
typedef struct scene {
    const char *expected;
    test_legacy_block blocks[MAX_SCENE_BLOCKS];
} scene;

static const scene scenes[] = {
    {"polished_granite", {{0, 0, 0, 1, 2}}},
    {"spruce_log axis=x", {{0, 0, 0, 17, 5}}},
    {"torch", {{0, 0, 0, 50, 0}}},
    {"lever face=floor facing=north", {{0, 0, 0, 69, 5}}},
    {"oak_trapdoor open=true powered=false", {{0, 0, 0, 96, 4}}},
    {"oak_fence east=true west=true north=false south=false",
     {{0, 0, 0, 85}, {1, 0, 0, 188}, {-1, 0, 0, 1}, {0, 0, -1, 113}, {0, 0, 1, 18}}},
    {"oak_fence north=true south=false east=true west=false",
     {{0, 0, 0, 85}, {0, 0, -1, 107, 1}, {0, 0, 1, 107, 0}, {1, 0, 0, 53, 1}, {-1, 0, 0, 53, 1}}},
    {"nether_brick_fence south=true north=false", {{0, 0, 0, 113}, {0, 0, 1, 113}, {0, 0, -1, 85}}},
    {"glass_pane north=true south=true west=true east=false",
     {{0, 0, 0, 102}, {0, 0, -1, 20}, {0, 0, 1, 101}, {-1, 0, 0, 5}, {1, 0, 0, 85}}},
    {"cobblestone_wall east=true west=true up=false", {{0, 0, 0, 139}, {1, 0, 0, 139, 1}, {-1, 0, 0, 4}}},
    {"cobblestone_wall up=true", {{0, 0, 0, 139}, {1, 0, 0, 139}, {-1, 0, 0, 139}, {0, 1, 0, 50, 5}}},
    {"mossy_cobblestone_wall up=true north=false", {{0, 0, 0, 139, 1}}},
    {"oak_fence_gate in_wall=true", {{0, 0, 0, 107, 0}, {-1, 0, 0, 139}}},
    {"oak_stairs facing=east shape=straight", {{0, 0, 0, 53, 0}, {1, 0, 0, 53, 7}}},
    {"oak_stairs shape=outer_left", {{0, 0, 0, 53, 0}, {1, 0, 0, 67, 3}}},
    {"oak_stairs shape=outer_right", {{0, 0, 0, 53, 0}, {1, 0, 0, 53, 2}}},
    {"oak_stairs shape=inner_left half=top", {{0, 0, 0, 53, 4}, {-1, 0, 0, 53, 7}}},
    {"oak_stairs shape=inner_right", {{0, 0, 0, 53, 0}, {-1, 0, 0, 53, 2}}},
    {"oak_stairs shape=straight", {{0, 0, 0, 53, 0}, {1, 0, 0, 53, 3}, {0, 0, 1, 53, 0}}},
    {"oak_door half=lower facing=west open=true hinge=left powered=true", {{0, 0, 0, 64, 6}, {0, 1, 0, 64, 10}}},
    {"iron_door half=upper facing=north open=false hinge=right", {{0, 0, 0, 71, 9}, {0, -1, 0, 71, 3}}},
    {"rose_bush half=upper", {{0, 0, 0, 175, 10}, {0, -1, 0, 175, 4}}},
    {"grass_block snowy=true", {{0, 0, 0, 2}, {0, 1, 0, 78}}},
    {"podzol snowy=true", {{0, 0, 0, 3, 2}, {0, 1, 0, 80}}},
    {"mycelium snowy=false", {{0, 0, 0, 110}, {1, 1, 0, 78}}},
    {"redstone_wire power=7 east=up west=side north=none",
     {{0, 0, 0, 55, 7}, {1, 0, 0, 1}, {1, 1, 0, 55}, {-1, -1, 0, 55}}},
    {"redstone_wire east=none", {{0, 0, 0, 55}, {1, 0, 0, 1}, {1, 1, 0, 55}, {0, 1, 0, 1}}},
    {"redstone_wire north=side east=none south=side",
     {{0, 0, 0, 55}, {0, 0, -1, 93, 0}, {1, 0, 0, 93, 0}, {0, 0, 1, 76, 5}}},
    {"repeater locked=true", {{0, 0, 0, 93, 0}, {1, 0, 0, 94, 3}}},
    {"repeater locked=false", {{0, 0, 0, 93, 0}, {1, 0, 0, 94, 1}, {-1, 0, 0, 93, 1}}},
    {"tripwire east=true west=true north=false",
     {{0, 0, 0, 132}, {1, 0, 0, 131, 1}, {-1, 0, 0, 132}, {0, 0, -1, 131, 1}}},
    {"chest facing=north type=left", {{0, 0, 0, 54, 2}, {1, 0, 0, 54, 2}}},
    {"trapped_chest type=right", {{0, 0, 0, 146, 2}, {-1, 0, 0, 146, 2}, {1, 0, 0, 54, 2}}},
    {"attached_melon_stem facing=north", {{0, 0, 0, 105, 7}, {0, 0, -1, 103}}},
    {"pumpkin", {{0, 0, 0, 86, 1}, {0, -1, 0, 2}}},
    {"carved_pumpkin facing=west", {{0, 0, 0, 86, 1}, {0, -1, 0, 5}}},
    {"vine up=true south=true", {{0, 0, 0, 106, 1}, {0, 1, 0, 1}}},
    {"chorus_plant down=true east=true up=false", {{0, 0, 0, 199}, {0, -1, 0, 121}, {1, 0, 0, 200}}},
    {"fire west=true east=false", {{0, 0, 0, 51}, {-1, 0, 0, 5}, {1, 0, 0, 1}}},
    {"nether_portal axis=z", {{0, 0, 0, 90}, {0, 0, -1, 90}}},
    {"red_bed part=head", {{0, 0, 0, 26, 8}}},
    {"light_gray_bed facing=west part=foot", {{0, 0, 0, 26, 1, "color=8"}}},
    {"black_banner rotation=3", {{0, 0, 0, 176, 3, "Base=0"}}},
    {"light_blue_wall_banner facing=east", {{0, 0, 0, 177, 5, "Base=12"}}},
    {"creeper_head rotation=11", {{0, 0, 0, 144, 1, "SkullType=4 Rot=11"}}},
    {"wither_skeleton_wall_skull facing=west", {{0, 0, 0, 144, 4, "SkullType=1"}}},
    {"potted_cactus", {{0, 0, 0, 140, 9}}},
    {"potted_birch_sapling", {{0, 0, 0, 140, 0, "Item=minecraft:sapling Data=2"}}},
    {"potted_azure_bluet", {{0, 0, 0, 140, 1, "Item=38 Data=3"}}},
    {"flower_pot", {{0, 0, 0, 140, 0, "Item=minecraft:air Data=0"}}},
    {"note_block note=12", {{0, 0, 0, 25, 0, "note=12"}}},
};

static void assert_state(const char *state, const char *expected) {
    char words[256], name[128];
    snprintf(words, sizeof words, "%s", expected);
    snprintf(name, sizeof name, "%.*s", (int)strcspn(state, "["), state);
    char *rest;
    if (strcmp(name + strlen("minecraft:"), strtok_r(words, " ", &rest)) != 0)
        fail_msg("%s is not %s", state, expected);
    for (const char *property; (property = strtok_r(NULL, " ", &rest));)
        assert_contains(state, property);
}

static size_t move_scene(const scene *s, const int32_t to[3], test_legacy_block out[MAX_SCENE_BLOCKS]) {
    size_t count = 0;
    for (; count < MAX_SCENE_BLOCKS && s->blocks[count].id; count++) {
        out[count] = s->blocks[count];
        out[count].x += to[0];
        out[count].y += to[1];
        out[count].z += to[2];
    }
    return count;
}

static test_bytes region_of(int32_t x, int32_t z, test_bytes chunk) {
    test_bytes region = {0};
    test_region_add(&region, x, z, TEST_ZLIB, test_compress(chunk, TEST_ZLIB));
    return region;
}

// Each scene stands on the top or the bottom of a section, in the corner where four chunks or four regions meet.
TEST(states_follow_from_neighbours_across_every_border) {
    enum {
        STACKED = 15
    };
    static const int32_t corners[][3] = {{0, 16, 0}, {-1, 15, -1}, {16, 16, 15}, {15, 15, 16}};
    for (size_t c = 0; c < BT_COUNT(corners); c++) {
        for (size_t first = 0; first < BT_COUNT(scenes); first += STACKED) {
            const int32_t x = corners[c][0], y = corners[c][1], z = corners[c][2], low = c < 2 ? -1 : 0;
            test_legacy_block blocks[STACKED * MAX_SCENE_BLOCKS];
            size_t count = 0, end = BT_MIN(first + STACKED, BT_COUNT(scenes));
            for (size_t i = first; i < end; i++)
                count += move_scene(&scenes[i], (int32_t[]){x, y + 16 * (int32_t)(i - first), z}, blocks + count);
            const char *zip = test_path("%zu-%zu.zip", c, first);
            test_bytes region = {0};
            for (int32_t i = 0; i < 4; i++) {
                int32_t chunk_x = low + i % 2, chunk_z = low + i / 2;
                test_region_add(&region, chunk_x, chunk_z, TEST_UNCOMPRESSED,
                                test_legacy_chunk(chunk_x, chunk_z, blocks, count, NULL));
                if (low == 0 && i < 3)
                    continue;
                char name[64];
                snprintf(name, sizeof name, "region/r.%d.%d.mca", chunk_x >> 5, chunk_z >> 5);
                test_write_file(test_path("%zu/%s", c, name), region.items, region.count);
                test_zip_add(zip, name, region);
                region = (test_bytes){0};
            }
            for (int zipped = 0; zipped < 2; zipped++) {
                const loaded *save = load(zipped ? zip : test_path("%zu", c), NULL);
                for (size_t i = first; i < end; i++)
                    assert_state(block_at(save, x, y + 16 * (int32_t)(i - first), z), scenes[i].expected);
            }
        }
    }
}

static const loaded *load_schematic(test_bytes nbt) {
    test_save_bytes(test_path("a.schematic"), test_compress(nbt, TEST_GZIP));
    return load(test_path("a.schematic"), NULL);
}

TEST(the_same_states_in_an_mcedit_schematic) {
    test_legacy_block blocks[BT_COUNT(scenes) * MAX_SCENE_BLOCKS];
    size_t count = 0;
    for (int32_t i = 0; i < (int32_t)BT_COUNT(scenes); i++)
        count += move_scene(&scenes[i], (int32_t[]){16, 1, 4 + 4 * i}, blocks + count);
    const loaded *schematic =
        load_schematic(test_mcedit((int32_t[]){19, 3, 4 * BT_COUNT(scenes) + 2}, blocks, count, NULL));
    for (int32_t i = 0; i < (int32_t)BT_COUNT(scenes); i++)
        assert_state(block_at(schematic, 16, 1, 4 + 4 * i), scenes[i].expected);
    assert_string_equal(schematic->info.format, "mcedit");
    assert_int_equal(schematic->info.data_version, TEST_1_13);
    assert_string_equal(biome_at(schematic, 16, 1, 4), "minecraft:swamp");
}

TEST(every_id_and_data_value_gives_a_state) {
    static test_legacy_block blocks[4096];
    for (int i = 0; i < 4096; i++)
        blocks[i] =
            (test_legacy_block){i % 16, i / 256, i / 16 % 16, i / 16, i % 16, "color=8 Base=7 Item=6 SkullType=9"};
    test_save_bytes(test_path("all/r.0.0.mca"), region_of(0, 0, test_legacy_chunk(0, 0, blocks, 4096, NULL)));
    const loaded *save = load(test_path("all"), NULL);
    for (const test_legacy_block *b = blocks; b < blocks + 4096; b++)
        assert_contains(block_at(save, b->x, b->y, b->z), b->id == 253 || b->id == 254 ? "legacy:id_25" : "minecraft:");
}

TEST(a_partly_upgraded_save_joins_up) {
    static const char *const fence[] = {
        "minecraft:oak_fence[east=true,north=true,south=true,waterlogged=false,west=true]"};
    const test_legacy_block blocks[] = {{15, 3, 0, 85}, {40, 0, 0, 1}};
    const test_legacy_options swamp = {.data_version = TEST_1_12, .biome = 6};
    test_bytes region = region_of(0, 0, test_legacy_chunk(0, 0, blocks, 2, &swamp));
    test_region_add_column(&region, &(bt_source_column){1, 0, TEST_26_1, &(bt_source_section){0, fence, 1}, 1},
                           TEST_ZLIB);
    test_region_add(&region, 2, 0, TEST_UNCOMPRESSED,
                    test_legacy_chunk(2, 0, blocks, 2, &(test_legacy_options){.unpopulated = true}));
    test_save_bytes(test_path("partly/r.0.0.mca"), region);
    const loaded *save = load(test_path("partly"), NULL);
    assert_state(block_at(save, 15, 3, 0), "oak_fence east=true west=false north=false");
    assert_string_equal(biome_at(save, 15, 3, 0), "minecraft:swamp");
    assert_true(save->report.full_chunks == 2 && save->report.unfinished_chunks == 1 && save->warning_count == 0);
}

TEST(blocks_of_mods_keep_their_names_or_numbers) {
    // The first two differ in the half of a byte that holds their high bits. A mod of 1.7 had 188, now a fence.
    const test_legacy_block blocks[] = {{0, 0, 0, 0x234, 5}, {1, 0, 0, 0xf01}, {2, 0, 0, 188}, {3, 0, 0, 1}};
    test_save_bytes(test_path("forge/region/r.0.0.mca"), region_of(0, 0, test_legacy_chunk(0, 0, blocks, 4, NULL)));
    for (int as_in_1_7 = 0; as_in_1_7 < 2; as_in_1_7++) {
        test_save_bytes(test_path("forge/level.dat"),
                        test_compress(test_forge_level("mod:ore", as_in_1_7 ? 188 : 0x234, as_in_1_7), TEST_GZIP));
        const loaded *save = load(test_path("forge"), NULL);
        assert_string_equal(block_at(save, as_in_1_7 ? 2 : 0, 0, 0), "mod:ore");
        assert_string_equal(block_at(save, 1, 0, 0), "legacy:id_3841");
        assert_string_equal(block_at(save, 3, 0, 0), "minecraft:stone");
    }
    for (int named = 0; named < 2; named++) {
        const loaded *schematic =
            load_schematic(test_mcedit((int32_t[]){4, 1, 1}, blocks, 4, named ? "mod:ore" : NULL));
        assert_string_equal(block_at(schematic, 0, 0, 0), named ? "mod:ore" : "legacy:id_564");
        assert_string_equal(block_at(schematic, 1, 0, 0), "legacy:id_3841");
        assert_string_equal(block_at(schematic, 3, 0, 0), "minecraft:stone");
    }
}

TEST(palettes_of_1_12) {
    static const char *const pairs[][2] = {
        {"minecraft:stone[variant=smooth_andesite]", "polished_andesite"},
        {"minecraft:fence[east=false,west=false]", "oak_fence west=true east=true"},
        {"minecraft:grass[snowy=false]", "grass_block"},
        {"minecraft:wool[color=silver]", "light_gray_wool"},
        {"minecraft:log2[axis=z,variant=dark_oak]", "dark_oak_log axis=z"},
        {"minecraft:stone_slab[half=top,variant=stone_brick]", "stone_brick_slab type=top"},
        {"minecraft:double_stone_slab[seamless=true,variant=sandstone]", "smooth_sandstone"},
        {"minecraft:stone_stairs[facing=north,half=top,shape=straight]", "cobblestone_stairs facing=north half=top"},
        {"minecraft:torch[facing=up]", "torch"},
        {"minecraft:torch[facing=south]", "wall_torch facing=south"},
        {"minecraft:lever[facing=up_x,powered=true]", "lever face=floor facing=west powered=true"},
        {"minecraft:anvil[damage=2,facing=east]", "damaged_anvil facing=east"},
        {"minecraft:wheat[age=5]", "wheat age=5"},
        {"minecraft:silver_glazed_terracotta[facing=west]", "light_gray_glazed_terracotta facing=west"},
        {"minecraft:double_plant[facing=north,half=lower,variant=paeonia]", "peony half=lower"},
        {"minecraft:air", "air"},
        {"minecraft:ore[kind=tin]", "ore kind=tin"},
    };
    const char *states[BT_COUNT(pairs)];
    uint16_t blocks[BT_COUNT(pairs)];
    for (size_t i = 0; i < BT_COUNT(pairs); i++) {
        states[i] = pairs[i][0];
        blocks[i] = (uint16_t)i;
    }
    const test_volume v = {{BT_COUNT(pairs), 1, 1}, {0}, states, BT_COUNT(pairs), blocks};
    const test_bytes files[] = {test_litematic(&v, 1, TEST_1_12), test_structure(&v, false, TEST_1_12),
                                test_sponge(&v, 1, 0), test_sponge(&v, 2, TEST_1_12)};
    for (size_t f = 0; f < BT_COUNT(files); f++) {
        const loaded *schematic = load_schematic(files[f]);
        assert_int_equal(schematic->info.data_version, TEST_1_13);
        for (int32_t x = 0; x < (int32_t)BT_COUNT(pairs); x++)
            assert_state(block_at(schematic, x, 0, 0), pairs[x][1]);
    }
}

// A chunk whose one section has an array of that name and size, which starts with these two bytes.
static const loaded *load_odd_section(const char *name, size_t size, uint16_t start, const int32_t *palette) {
    test_bytes chunk = {0}, array = {calloc(size, 1), size}, region = stone_region(2);
    require(array.items);
    array.items[0] = start >> 8;
    array.items[1] = start & 255;
    nbt_begin(&chunk, "");
    nbt_begin(&chunk, "Level");
    nbt_number(&chunk, "TerrainPopulated", NBT_BYTE, 1);
    nbt_list(&chunk, "Sections", NBT_COMPOUND, 1);
    nbt_number(&chunk, "Y", NBT_BYTE, 0);
    nbt_bytes(&chunk, name, array);
    if (palette)
        nbt_ints(&chunk, "Palette", palette, 17);
    for (int open = 3; open; open--)
        nbt_end(&chunk);
    test_region_add(&region, 0, 0, TEST_UNCOMPRESSED, chunk);
    test_save_bytes(test_path("odd/r.0.0.mca"), region);
    return load(test_path("odd"), NULL);
}

TEST(sections_of_mods_that_lift_the_id_limit_and_damaged_ones) {
    assert_string_equal(block_at(load_odd_section("Blocks16", 8192, 300, NULL), 0, 0, 0), "legacy:id_300");
    const int32_t palette[17] = {[16] = 35 << 4 | 14};
    assert_string_equal(block_at(load_odd_section("Blocks", 4096, 1, palette), 1, 0, 0), "minecraft:red_wool");
    assert_int_equal(load_odd_section("Blocks", 4096, 2, palette)->report.damaged_chunks, 1);
    assert_contains(load_odd_section("Blocks", 4095, 1, NULL)->warnings, "not of 4096 blocks");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(states_follow_from_neighbours_across_every_border),
        cmocka_unit_test(the_same_states_in_an_mcedit_schematic),
        cmocka_unit_test(every_id_and_data_value_gives_a_state),
        cmocka_unit_test(a_partly_upgraded_save_joins_up),
        cmocka_unit_test(blocks_of_mods_keep_their_names_or_numbers),
        cmocka_unit_test(palettes_of_1_12),
        cmocka_unit_test(sections_of_mods_that_lift_the_id_limit_and_damaged_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
