#include "tools/samples.h"

#include <stdlib.h>
#include <string.h>

#include "cli/image_file.h"
#include "formats/saves.h"

enum {
    AIR,
    STONE,
    GRASS,
    WATER,
    LOG,
    PLANKS,
    NETHERRACK,
    END_STONE,
    WHITE,
    RED,
};

static const char *const states[] = {
    "minecraft:air",
    "minecraft:stone",
    "minecraft:grass_block[snowy=false]",
    "minecraft:water[level=0]",
    "minecraft:oak_log[axis=y]",
    "minecraft:oak_planks",
    "minecraft:netherrack",
    "minecraft:end_stone",
    "minecraft:white_concrete",
    "minecraft:red_concrete",
};

static bool within(int value, int low, int high) {
    return value >= low && value <= high;
}

static uint16_t overworld(int x, int y, int z) {
    if (y <= 3)
        return y < 3 ? STONE : x < -16 ? WATER : GRASS;
    if (x == 2 && y == 4 && z == 3)
        return LOG;
    return y <= 7 && within(x, 26, 37) && within(z, 26, 37) ? PLANKS : AIR;
}

static uint16_t nether(int x, int y, int z) {
    return within(x, -24, 23) && within(y, 12, 31) && within(z, -24, 23) ? AIR : NETHERRACK;
}

static uint16_t end(int x, int y, int z) {
    return within(x, -10, 9) && y >= 8 && within(z, -10, 9) ? END_STONE : AIR;
}

typedef struct column_storage {
    bt_source_section sections[3];
    uint16_t blocks[3][BT_SECTION_BLOCKS];
} column_storage;

static bt_source_column make_column(uint16_t (*block_at)(int, int, int), int x, int z, int height,
                                    column_storage *storage) {
    static const char *const biomes[] = {"minecraft:plains"};
    for (int y = 0; y < height; y++) {
        for (int i = 0; i < BT_SECTION_BLOCKS; i++)
            storage->blocks[y][i] = block_at(x * 16 + (i & 15), y * 16 + (i >> 8), z * 16 + (i >> 4 & 15));
        storage->sections[y] = (bt_source_section){y, states, BT_COUNT(states), storage->blocks[y], biomes, 1};
    }
    return (bt_source_column){x, z, TEST_1_18, storage->sections, height};
}

static void write_dimension(const char *folder, uint16_t (*block_at)(int, int, int), int radius, int height) {
    static column_storage storage[49];
    bt_source_column columns[49];
    int side = 2 * radius + 1;
    for (int i = 0; i < side * side; i++)
        columns[i] = make_column(block_at, i % side - radius, i / side - radius, height, &storage[i]);
    test_write_regions(folder, columns, side * side);
}

const char *sample_save(void) {
    static const char *path;
    if (path)
        return path;
    write_dimension(test_path("Wörld 山/region/"), overworld, 3, 1);
    write_dimension(test_path("Wörld 山/DIM-1/region/"), nether, 2, 3);
    write_dimension(test_path("Wörld 山/DIM1/region/"), end, 2, 1);
    test_save_bytes(test_path("Wörld 山/level.dat"), test_level(TEST_1_18, 0, 0));

    static column_storage storage;
    bt_source_column far = make_column(overworld, 100, 0, 1, &storage);
    test_write_regions(test_path("Wörld 山/region/"), &far, 1);
    far.x = 40;
    test_bytes region = {0}, chunk = test_chunk(&far, &(test_chunk_options){.status = "minecraft:noise"});
    test_region_add(&region, 40, 0, TEST_ZLIB, test_compress(chunk, TEST_ZLIB));
    test_save_bytes(test_path("Wörld 山/region/r.1.0.mca"), region);
    return path = test_path("Wörld 山");
}

const char *sample_schematic(void) {
    uint16_t blocks[2][8][8] = {[1][4][4] = RED};
    for (int i = 0; i < 64; i++)
        blocks[0][i / 8][i % 8] = WHITE;
    test_volume volume = {
        .size = {8, 2, 8}, .states = states, .state_count = BT_COUNT(states), .blocks = &blocks[0][0][0]};
    const char *path = test_path("slab.SCHEM");
    test_save_bytes(path, test_compress(test_sponge(&volume, 2, TEST_1_18), TEST_GZIP));
    return path;
}

static void write_text(const char *path, const char *text) {
    test_write_file(path, text, strlen(text));
}

const char *sample_pack(void) {
    write_text(test_path("pack/pack.mcmeta"), "{\"pack\": {\"pack_format\": 46, \"description\": \"Blue\"}}");
    write_text(test_path("pack/assets/minecraft/blockstates/red_concrete.json"),
               "{\"variants\": {\"\": {\"model\": \"block/blue\"}}}");
    write_text(test_path("pack/assets/minecraft/models/block/blue.json"),
               "{\"textures\": {\"top\": \"block/blue\"}, \"elements\": [{\"from\": [0, 0, 0], \"to\": [16, 16, 16],"
               " \"faces\": {\"up\": {\"texture\": \"#top\"}}}]}");
    bt_image blue = {.width = 1, .height = 1, .rgba = (uint8_t[]){0, 0, 255, 255}};
    assert_ok(image_file_write(test_path("pack/assets/minecraft/textures/block/blue.png"), &blue, &error));
    return test_path("pack");
}
