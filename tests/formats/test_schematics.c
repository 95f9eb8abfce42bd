// Sponge schematics, litematics and structures.
#include <stdio.h>
#include <stdlib.h>

#include "formats/checks.h"

static const char *const air_and_stone[] = {"minecraft:air", "minecraft:stone"};

static const char *write_file(const char *name, test_bytes nbt) {
    const char *path = test_path("%s", name);
    test_save_bytes(path, test_compress(nbt, TEST_GZIP));
    return path;
}

static test_volume noise(int32_t x, int32_t y, int32_t z, uint32_t state_count) {
    static uint16_t blocks[40000];
    return (test_volume){.size = {x, y, z},
                         .states = many_states(state_count),
                         .state_count = state_count,
                         .blocks = random_indices(blocks, BT_COUNT(blocks), state_count, 5)};
}

static void assert_volume(const loaded *schematic, const test_volume *v, int32_t x0, int32_t y0, int32_t z0) {
    const uint16_t *block = v->blocks;
    for (int32_t y = 0; y < abs(v->size[1]); y++)
        for (int32_t z = 0; z < abs(v->size[2]); z++)
            for (int32_t x = 0; x < abs(v->size[0]); x++)
                assert_string_equal(block_at(schematic, x0 + x, y0 + y, z0 + z), v->states[*block++]);
    assert_string_equal(block_at(schematic, x0 + abs(v->size[0]), y0, z0), "minecraft:air");
}

TEST(sponge_of_every_version) {
    test_volume v = noise(19, 18, 35, 300);
    v.position[0] = 100; // The offset is ignored.
    for (int version = 1; version <= 3; version++) {
        const loaded *schematic = load(write_file("a.SCHEM", test_sponge(&v, version, TEST_1_16)), NULL);
        assert_volume(schematic, &v, 0, 0, 0);
        assert_string_equal(schematic->info.format, "sponge");
        assert_null(schematic->info.dimension);
        assert_int_equal(schematic->info.data_version, version == 1 ? TEST_1_13 : TEST_1_16);
        assert_true(schematic->info.chunks == 6 && schematic->report.full_chunks == 6);
        assert_true(schematic->info.focus[0] == 9 && schematic->info.focus[1] == 17);
        assert_string_equal(biome_at(schematic, 0, 0, 0), "");
    }
    v = noise(40000, 1, 1, 3); // Sizes are unsigned shorts. Old WorldEdit gave this format MCEdit's extension.
    assert_volume(load(write_file("a.schematic", test_sponge(&v, 2, TEST_1_16)), NULL), &v, 0, 0, 0);
}

TEST(sponge_states_are_sorted_but_not_filled_in) {
    static const char *const states[] = {"minecraft:oak_slab[waterlogged=true,type=top]", "minecraft:oak_log", "a:b[]"};
    const test_volume v = {{3, 1, 1}, {0}, states, 3, (uint16_t[]){0, 1, 2}};
    const loaded *schematic = load(write_file("a.schem", test_sponge(&v, 3, TEST_26_1)), NULL);
    assert_string_equal(block_at(schematic, 0, 0, 0), "minecraft:oak_slab[type=top,waterlogged=true]");
    assert_string_equal(block_at(schematic, 1, 0, 0), "minecraft:oak_log");
    assert_string_equal(block_at(schematic, 2, 0, 0), "a:b");
}

TEST(sponge_biomes_by_column_and_by_block) {
    static const char *const biomes[] = {"minecraft:desert", "minecraft:snowy_tundra", "pack:glade"};
    uint16_t indices[18 * 9 * 6];
    for (size_t i = 0; i < BT_COUNT(indices); i++)
        indices[i] = i / (18 * 6) >= 4 ? 2 : i % 18 >= 16 && i / 18 % 6 >= 4;
    test_volume v = noise(18, 9, 6, 2);
    v.biomes = biomes;
    v.biome_count = 3;
    v.biome_indices = indices;
    for (int version = 2; version <= 3; version++) {
        const loaded *schematic = load(write_file("a.schem", test_sponge(&v, version, TEST_1_16)), NULL);
        assert_string_equal(biome_at(schematic, 17, 0, 3), "minecraft:desert");
        assert_string_equal(biome_at(schematic, 15, 0, 5), "minecraft:desert");
        assert_string_equal(biome_at(schematic, 17, 0, 5), "minecraft:snowy_plains");
        assert_string_equal(biome_at(schematic, 31, 15, 15), version == 3 ? "pack:glade" : "minecraft:snowy_plains");
    }
    v.biome_count = 1; // Now damaged, which leaves the blocks.
    const loaded *schematic = load(write_file("a.schem", test_sponge(&v, 3, TEST_1_16)), NULL);
    assert_volume(schematic, &v, 0, 0, 0);
    assert_string_equal(biome_at(schematic, 0, 0, 0), "");
}

TEST(litematics_of_every_width_with_negative_sizes) {
    for (uint32_t count = 1; count <= 8192; count = count * 2 + 1) {
        test_volume regions[] = {noise(-7, 18, -9, count), noise(1100, -3, 2, count)};
        memcpy(regions[0].position, (int32_t[]){2, -20, -1}, sizeof regions[0].position);
        memcpy(regions[1].position, (int32_t[]){-30, 40, 15}, sizeof regions[1].position);
        const loaded *schematic = load(write_file("a.litematic", test_litematic(regions, 2, TEST_1_18)), NULL);
        assert_string_equal(schematic->info.format, "litematic");
        assert_volume(schematic, &regions[0], -4, -20, -9);
        assert_volume(schematic, &regions[1], -30, 38, 15);
        assert_memory_equal(schematic->info.box_min, ((int32_t[]){-30, -20, -9}), sizeof schematic->info.box_min);
        assert_memory_equal(schematic->info.box_max, ((int32_t[]){1069, 40, 16}), sizeof schematic->info.box_max);
    }
}

TEST(overlapping_regions_do_not_erase_each_other) {
    const test_volume regions[] = {{{2, 1, 1}, {0}, air_and_stone, 2, (uint16_t[]){1, 0}},
                                   {{2, 1, 1}, {0}, air_and_stone, 2, (uint16_t[]){0, 1}}};
    const loaded *schematic = load(write_file("a.litematic", test_litematic(regions, 2, TEST_1_18)), NULL);
    assert_string_equal(block_at(schematic, 0, 0, 0), "minecraft:stone");
    assert_string_equal(block_at(schematic, 1, 0, 0), "minecraft:stone");
}

TEST(structures) {
    const test_volume v = noise(5, 17, 20, 40);
    for (int several = 0; several < 2; several++) {
        const loaded *schematic = load(write_file("a.nbt", test_structure(&v, several, TEST_1_18)), NULL);
        assert_string_equal(schematic->info.format, "structure");
        assert_volume(schematic, &v, 0, 0, 0);
    }
    const test_volume log = {{1, 1, 1}, {0}, (const char *[]){"minecraft:oak_log"}, 1, (uint16_t[]){0}};
    assert_string_equal(block_at(load(write_file("a.nbt", test_structure(&log, false, TEST_26_3)), NULL), 0, 0, 0),
                        "minecraft:oak_log[axis=y]");
}

static void assert_refused(test_bytes nbt, bt_result code, const char *words) {
    assert_fails(try_open(write_file("bad.schematic", nbt), NULL, &error), code, words);
}

static void assert_all_refuse(const test_volume *v, bt_result code, const char *words) {
    assert_refused(test_sponge(v, 2, TEST_1_18), code, words);
    assert_refused(test_litematic(v, 1, TEST_1_18), code, words);
    assert_refused(test_structure(v, false, TEST_1_18), code, words);
}

TEST(whatever_forks_put_into_a_palette) {
    static const char *const stored[] = {"minecraft:__reserved__",
                                         "minecraft:furnace[lit=false,facing=north]{Items:[],id:'minecraft:furnace'}",
                                         "minecraft:beacon{Levels:1}",
                                         "stone",
                                         "minecraft:oak_log[axis=X]",
                                         " minecraft:oak_slab[type = top, odd, empty=] ",
                                         "caf\xc3\xa9"};
    static const char *const read[] = {"minecraft:air",
                                       "minecraft:furnace[facing=north,lit=false]",
                                       "minecraft:beacon",
                                       "minecraft:stone",
                                       "minecraft:oak_log[axis=x]",
                                       "minecraft:oak_slab[type=top]",
                                       "unknown:unreadable_name"};
    test_volume v = {{7, 1, 1}, {0}, stored, 7, (uint16_t[]){0, 1, 2, 3, 4, 5, 6}};
    for (int version = 1; version <= 3; version++) {
        v.states = stored;
        const loaded *schematic = load(write_file("a.schem", test_sponge(&v, version, TEST_26_1)), NULL);
        v.states = read;
        assert_volume(schematic, &v, 0, 0, 0);
    }
}

static test_bytes in_two_gzip_members(test_bytes plain) {
    test_bytes tail = {0};
    test_append(&tail, plain.items + plain.count / 2, plain.count - plain.count / 2);
    plain.count /= 2;
    test_bytes out = test_compress(plain, TEST_GZIP);
    tail = test_compress(tail, TEST_GZIP);
    test_append(&out, tail.items, tail.count);
    free(tail.items);
    return out;
}

static test_bytes wrapped(const test_volume *v, int way) {
    test_bytes nbt = way % 2 ? test_sponge(v, 2, TEST_1_18) : test_litematic(v, 1, TEST_1_18);
    if (way <= TEST_LZ4)
        return way ? test_compress(nbt, way) : in_two_gzip_members(nbt);
    return test_compress(test_compress(nbt, TEST_GZIP), TEST_GZIP);
}

TEST(the_content_tells_whatever_the_name_and_the_wrapping) {
    static const char *const names[] = {"a.schem", "no extension", "a.schem.gz", "a.bin", "not.zip"};
    const test_volume v = noise(3, 4, 5, 6);
    for (int way = 0; way <= TEST_LZ4 + 1; way++) {
        for (size_t i = 0; i < BT_COUNT(names); i++) {
            test_save_bytes(test_path("%s", names[i]), wrapped(&v, way));
            assert_volume(load(test_path("%s", names[i]), NULL), &v, 0, 0, 0);

            char inside[64];
            snprintf(inside, sizeof inside, "My house/%s", names[i]);
            const char *zip = test_path("zips/%d-%zu%s", way, i, (const char *[]){".zip", "", ".schem"}[i % 3]);
            test_zip_add(zip, inside, wrapped(&v, way));
            test_zip_add(zip, "__MACOSX/._a.schem", stone_region(1));
            test_zip_add(zip, "A picture.png", stone_region(1));
            const loaded *schematic = load(zip, NULL);
            assert_volume(schematic, &v, 0, 0, 0);
            assert_int_equal(schematic->warning_count, 0);
            assert_null(schematic->info.save);
        }
    }
}

TEST(a_zip_of_several_gives_the_first_unless_it_is_a_save) {
    const test_volume v = noise(3, 4, 5, 6);
    const char *zip = test_path("several.zip");
    test_zip_add(zip, "b.schem", test_sponge(&v, 2, TEST_1_18));
    test_zip_add(zip, "a.nbt", test_structure(&v, false, TEST_1_18));
    const loaded *source = load(zip, NULL);
    assert_string_equal(source->info.format, "structure");
    assert_contains(source->warnings, "reading a.nbt, the first of 2 schematics; unpack");
    test_zip_add(zip, "region/r.0.0.mca", stone_region(1));
    assert_string_equal(load(zip, NULL)->info.format, "anvil");
}

TEST(unknown_kinds_are_refused_by_name) {
    static const char *const files[][2] = {{"Rar!\x1a\x07", "RAR archive; unpack"},
                                           {"\x28\xb5\x2f\xfd", "Zstandard"},
                                           {"\x0a\xe5\xbb\x36", "Axiom blueprint"},
                                           {"<!DOCTYPE html>", "web page"}};
    for (size_t i = 0; i < BT_COUNT(files); i++) {
        test_write_file(test_path("other.schem"), files[i][0], strlen(files[i][0]));
        assert_fails(try_open(test_path("other.schem"), NULL, &error), BT_ERROR_UNSUPPORTED, files[i][1]);
    }
    test_write_file(test_path("a.snbt"), "{}", 2);
    assert_fails(try_open(test_path("a.snbt"), NULL, &error), BT_ERROR_UNSUPPORTED, "written out as text");
    test_bytes other = {0};
    const test_volume v = noise(2, 2, 2, 2);
    assert_refused(test_sponge(&v, 4, TEST_26_3), BT_ERROR_UNSUPPORTED, "version 4");
    nbt_begin(&other, "");
    nbt_end(&other);
    assert_refused(other, BT_ERROR_FORMAT, "not a Sponge schematic");
}

TEST(damage_is_named) {
    test_volume v = {{2, 1, 1}, {0}, air_and_stone, 2, (uint16_t[]){1, 2}};
    assert_all_refuse(&v, BT_ERROR_FORMAT, "not in the palette");
    v.blocks = NULL;
    assert_refused(test_sponge(&v, 3, TEST_1_18), BT_ERROR_FORMAT, "shorter than its size");
    assert_refused(test_litematic(&v, 1, TEST_1_18), BT_ERROR_FORMAT, "shorter than its size");
    v.size[1] = 0;
    assert_all_refuse(&v, BT_ERROR_FORMAT, "size");
    test_write_file(test_path("empty.schem"), "", 0);
    assert_fails(try_open(test_path("empty.schem"), NULL, &error), BT_ERROR_FORMAT, "empty.schem: the data is empty");
}

TEST(air_alone_gives_no_columns) {
    const test_volume v = {{2, 1, 1}, {0}, air_and_stone, 2, (uint16_t[]){0, 0}};
    const loaded *schematic = load(write_file("a.schem", test_sponge(&v, 2, TEST_1_18)), NULL);
    assert_true(schematic->info.chunks == 0 && schematic->report.full_chunks == 0);
    assert_int_equal(schematic->info.box_max[0], 1);
}

TEST(sizes_past_the_limits_are_refused_before_any_block) {
    test_volume v = {{65535, 8000, 65535}, {0}, air_and_stone, 2};
    assert_all_refuse(&v, BT_ERROR_LIMIT, "volume is past the limit");
    v = (test_volume){{1, 9000, 1}, {0}, air_and_stone, 2};
    assert_all_refuse(&v, BT_ERROR_LIMIT, "along Y");
    v = (test_volume){{INT32_MIN, INT32_MAX, INT32_MAX}, {INT32_MIN}, air_and_stone, 2};
    assert_refused(test_litematic(&v, 1, TEST_1_18), BT_ERROR_LIMIT, "along X");
    const test_volume half = {{1024, 257, 1024}, {0}, air_and_stone, 2};
    assert_refused(test_litematic((test_volume[]){half, half}, 2, TEST_1_18), BT_ERROR_LIMIT, "volume");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sponge_of_every_version),
        cmocka_unit_test(sponge_states_are_sorted_but_not_filled_in),
        cmocka_unit_test(sponge_biomes_by_column_and_by_block),
        cmocka_unit_test(litematics_of_every_width_with_negative_sizes),
        cmocka_unit_test(overlapping_regions_do_not_erase_each_other),
        cmocka_unit_test(structures),
        cmocka_unit_test(whatever_forks_put_into_a_palette),
        cmocka_unit_test(the_content_tells_whatever_the_name_and_the_wrapping),
        cmocka_unit_test(a_zip_of_several_gives_the_first_unless_it_is_a_save),
        cmocka_unit_test(unknown_kinds_are_refused_by_name),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(air_alone_gives_no_columns),
        cmocka_unit_test(sizes_past_the_limits_are_refused_before_any_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
