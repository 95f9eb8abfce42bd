// Small valid files that between them take every path through the readers of saves and schematics.
#include "fuzz/harness.h"

static const char *const states[] = {"minecraft:air", "minecraft:oak_log", "minecraft:stone",
                                     "minecraft:oak_slab[type=top,waterlogged=true]"};
static const char *const biomes[] = {"minecraft:plains", "minecraft:mountains", "pack:glade"};
static const uint16_t blocks[4096] = {1, 2, 0, 1, 2, 2, 1, 0, 1, 1, 2, 2, [17] = 1, [4095] = 2};
// A bed, a door, stairs, fences to the next chunk, a wire, a pot, a skull, a banner and a mod's block.
static const test_legacy_block legacy_blocks[] = {{0, 0, 0, 300, 1},
                                                  {1, 0, 0, 26, 8, "color=8"},
                                                  {2, 0, 0, 64, 1},
                                                  {2, 1, 0, 64, 9},
                                                  {3, 0, 0, 53, 2},
                                                  {3, 0, 1, 53, 0},
                                                  {15, 0, 0, 85},
                                                  {16, 0, 0, 85},
                                                  {4, 0, 0, 55},
                                                  {5, 0, 0, 140, 0, "Item=minecraft:sapling Data=2"},
                                                  {6, 0, 0, 144, 1, "SkullType=2 Rot=3"},
                                                  {7, 0, 0, 176, 0, "Base=7"}};

test_bytes fuzz_chunk_seed(int index) {
    static const int32_t versions[] = {TEST_1_13, TEST_1_15, TEST_1_16, TEST_1_18, TEST_26_3};
    static const int32_t biome_ids[256] = {1, 6, 134, 200};
    static const uint8_t cells[64] = {0, 1, 2};
    if (index == (int)BT_COUNT(versions))
        return test_legacy_chunk(0, 0, legacy_blocks, BT_COUNT(legacy_blocks), NULL);
    if (index > (int)BT_COUNT(versions))
        return (test_bytes){0};
    const char *wide[17]; // Five bits an index.
    for (size_t i = 0; i < BT_COUNT(wide); i++)
        wide[i] = states[i % 4];
    const bt_source_section sections[] = {{2, wide, index % 2 ? 17 : 4, blocks, biomes, 3, cells},
                                          {-1, states + 1, 1, NULL, biomes, 1}};
    const test_chunk_options options = {.biome_ids = versions[index] < TEST_1_18 ? biome_ids : NULL,
                                        .biome_id_count = index ? 64 : 256};
    return test_chunk(&(bt_source_column){-31, 64, versions[index], sections, 2}, &options);
}

test_bytes fuzz_region_seed(int index) {
    test_bytes region = {0};
    if (index < TEST_LZ4) {
        test_region_add(&region, 0, 0, TEST_UNCOMPRESSED, fuzz_chunk_seed(4));
        test_region_add(&region, 1, 0, index + 1, test_compress(fuzz_chunk_seed(index), index + 1));
    }
    for (int32_t x = 0; index == TEST_LZ4 && x < 2; x++)
        test_region_add(&region, x, 0, TEST_UNCOMPRESSED,
                        test_legacy_chunk(x, 0, legacy_blocks, BT_COUNT(legacy_blocks), NULL));
    return region;
}

test_bytes fuzz_zip_seed(int index) {
    static const char *const names[] = {"World/region/r.-1.2.mca",
                                        "World/dimensions/minecraft/overworld/region/r.0.0.mca"};
    if (index >= (int)BT_COUNT(names))
        return (test_bytes){0};
    const char *path = test_path("seed.zip");
    test_zip_add(path, names[index], fuzz_region_seed(index));
    test_zip_add(path, "World/level.dat", test_level(index ? TEST_26_3 : TEST_1_18, 3, 5));
    test_zip_add(path, "World/DIM1/region/r.0.0.mca", (test_bytes){0});
    if (index)
        test_zip_add(path, "server.properties", fuzz_text((const char *[]){"level-name=World"}, 1, 0));
    return fuzz_take_file(path);
}

test_bytes fuzz_schematic_seed(int index) {
    const test_volume volumes[] = {{{3, 2, 2}, {15, -1, 0}, states, 4, blocks, biomes, 3, blocks},
                                   {{-2, 3, -3}, {0, 15, 1}, states, 3, blocks}};
    if (index < 3)
        return test_sponge(volumes, index + 1, TEST_1_16);
    if (index < 5)
        return test_litematic(volumes, 2, index == 3 ? TEST_1_16 : TEST_26_3);
    if (index < 7)
        return test_structure(volumes, index == 5, index == 5 ? TEST_1_16 : TEST_26_3);
    if (index < 9)
        return test_mcedit((int32_t[]){17, 2, 2}, legacy_blocks, BT_COUNT(legacy_blocks),
                           index == 7 ? "mod:ore" : NULL);
    static const char *const old_states[] = {"minecraft:log[axis=x,variant=birch]", "minecraft:fence",
                                             "mod:ore[kind=tin]"};
    const test_volume old = {{3, 2, 2}, {0}, old_states, 3, blocks};
    if (index < 11)
        return index == 9 ? test_litematic(&old, 1, TEST_1_12) : test_structure(&old, false, TEST_1_12);
    return (test_bytes){0};
}

test_bytes fuzz_schematic_file_seed(int index) {
    if (index < TEST_LZ4)
        return test_compress(fuzz_schematic_seed(index * 2 + 1), index + 1);
    if (index > TEST_LZ4)
        return (test_bytes){0};
    const char *path = test_path("seed.zip");
    test_zip_add(path, "house", fuzz_schematic_seed(2));
    return fuzz_take_file(path);
}

test_bytes fuzz_level_seed(int index) {
    return index < 2 ? test_forge_level("mod:ore", 300, index) : (test_bytes){0};
}

test_bytes fuzz_server_properties_seed(int index) {
    static const char *const texts[] = {"#A server\r\nlevel-name=caf\\u00e9\\ \\ud83d\\ude00\r\npvp=true",
                                        " level-name : a/b"};
    return FUZZ_TEXT(texts, index);
}
