// What is inside a chunk, in every layout from 1.13 to 26.3.
#include <stdlib.h>

#include "formats/checks.h"

static const int32_t versions[] = {TEST_1_13, TEST_1_15, TEST_1_16, TEST_1_18, TEST_26_1, TEST_26_3};

// Reads a save of this chunk at (0, 0), and a good one beside it.
static const loaded *load_nbt(test_bytes chunk) {
    test_bytes region = stone_region(2);
    test_region_add(&region, 0, 0, TEST_UNCOMPRESSED, chunk);
    test_save_bytes(test_path("one/region/r.0.0.mca"), region);
    return load(test_path("one"), NULL);
}

static const loaded *load_section(bt_source_section section, int32_t version, const test_chunk_options *options) {
    return load_nbt(test_chunk(&(bt_source_column){0, 0, version, &section, 1}, options));
}

TEST(every_index_width_in_every_version) {
    static const uint32_t sizes[] = {1, 2, 16, 17, 32, 33, 65, 129, 256, 257, 513, 1025, 4096};
    static uint16_t blocks[BT_COUNT(sizes)][4096];
    bt_source_section sections[BT_COUNT(sizes)];
    for (uint32_t i = 0; i < BT_COUNT(sizes); i++)
        sections[i] = (bt_source_section){(int32_t)i, many_states(sizes[i]), sizes[i],
                                          i ? random_indices(blocks[i], 4096, sizes[i], i) : NULL};
    bt_source_column columns[BT_COUNT(versions)];
    for (int32_t i = 0; i < (int32_t)BT_COUNT(versions); i++)
        columns[i] = (bt_source_column){i - 3, -1, versions[i], sections, BT_COUNT(sections)};
    test_write_regions(test_path("mixed/region/"), columns, BT_COUNT(columns));

    const loaded *save = load(test_path("mixed"), NULL);
    assert_int_equal(save->report.full_chunks, BT_COUNT(columns));
    for (size_t i = 0; i < BT_COUNT(columns); i++)
        assert_column(save, &columns[i]);
}

TEST(a_chunk_is_finished_when_it_has_all_its_blocks) {
    static const struct {
        int32_t version;
        bool finished;
        const char *status, *retrogen_status;
    } chunks[] = {
        {TEST_1_13, true, "fullchunk"},
        {TEST_1_13, true, "finalized"},
        {TEST_1_13, true, "mobs_spawned"},
        {TEST_1_13, false, "decorated"},
        {TEST_1_16, false, "features"},
        {TEST_1_16, true, "heightmaps"},
        {TEST_1_18, true, "empty", "heightmaps"},
        {TEST_1_18, false, "empty", "noise"},
        {TEST_26_1, true, "minecraft:biomes", "minecraft:spawn"},
        {TEST_26_3, false, "minecraft:terrain"},
        {TEST_26_3, true, "minecraft:spawn"},
        {TEST_26_3, true, "minecraft:full"},
    };
    for (size_t i = 0; i < BT_COUNT(chunks); i++) {
        const test_chunk_options options = {chunks[i].status, .retrogen_status = chunks[i].retrogen_status};
        const loaded *save = load_section(*stone_column(0, 0).sections, chunks[i].version, &options);
        assert_string_equal(block_at(save, 0, 0, 0), chunks[i].finished ? "minecraft:stone" : "minecraft:air");
        assert_int_equal(save->report.unfinished_chunks, !chunks[i].finished);
        assert_int_equal(save->report.skipped_chunks, !chunks[i].finished);
        assert_int_equal(save->warning_count, 0);
    }
}

TEST(a_chunk_from_before_1_2_is_skipped_with_the_cure) {
    const loaded *save = load_nbt(test_mcregion_chunk());
    const bt_read_report expected = {.full_chunks = 1, .skipped_chunks = 1, .too_old_chunks = 1};
    assert_memory_equal(&save->report, &expected, sizeof expected);
    assert_int_equal(save->warning_count, 1);
    assert_contains(save->warnings, "skipped 1 chunk from before 1.2. Opening a copy");
}

TEST(stored_light_changes_nothing) {
    for (size_t i = 0; i < 2 * BT_COUNT(versions); i++) {
        bt_source_column column = stone_column(0, 0);
        column.data_version = versions[i / 2];
        const loaded *save = load_nbt(test_chunk(&column, &(test_chunk_options){.light = i % 2}));
        assert_column(save, &column);
        assert_int_equal(save->sections.count, 2);
    }
}

TEST(heights_come_from_the_sections) {
    static const int32_t heights[] = {46, -4, 127, -127, 0, 300};
    bt_source_section sections[BT_COUNT(heights)];
    for (size_t i = 0; i < BT_COUNT(heights); i++)
        sections[i] = (bt_source_section){heights[i], many_states(6) + i, 1};
    const bt_source_column column = {0, 0, TEST_26_1, sections, BT_COUNT(sections)};
    assert_column(load_nbt(test_chunk(&column, NULL)), &column);

    sections[5].y = 46; // Twice: the later one counts.
    assert_string_equal(block_at(load_nbt(test_chunk(&column, NULL)), 0, 750, 0), sections[5].states[0]);
}

TEST(only_the_forms_of_26_3_take_defaults) {
    static const char *const stored[] = {"minecraft:oak_log", "minecraft:stone", "mod:thing", "water",
                                         "minecraft:oak_slab[type=top]"};
    static const char *const filled[] = {"minecraft:oak_log[axis=y]", "minecraft:stone", "mod:thing", "water[level=0]",
                                         "minecraft:oak_slab[type=top,waterlogged=false]"};
    static const uint16_t blocks[4096] = {0, 1, 2, 3}, with_slab[4096] = {0, 1, 2, 3, 4};
    // Four states make a bare list. With the fifth, that has the new form and the others are wrapped.
    for (uint32_t count = 4; count <= 5; count++) {
        const bt_source_section section = {0, stored, count, count == 4 ? blocks : with_slab};
        for (int32_t x = 0; x < (int32_t)count; x++) {
            assert_string_equal(block_at(load_section(section, TEST_26_3, NULL), x, 0, 0), filled[x]);
            assert_string_equal(block_at(load_section(section, TEST_26_1, NULL), x, 0, 0), stored[x]);
        }
    }
}

TEST(biome_palettes_of_every_width) {
    for (uint32_t count = 1; count <= 64; count += count / 2 + 1) {
        const char *names[64];
        uint8_t cells[64];
        for (uint32_t i = 0; i < 64; i++) {
            names[i] = many_states(192)[3 * i];
            cells[i] = (i * 7 + 3) % count;
        }
        const bt_source_section section = {-2, many_states(1), 1, NULL, names, count, count > 1 ? cells : NULL};
        const bt_source_column column = {0, 0, TEST_1_18, &section, 1};
        assert_column(load_nbt(test_chunk(&column, NULL)), &column);
    }
}

TEST(numbered_biomes_get_their_modern_names) {
    int32_t ids[1536] = {0};
    for (int column = 0; column < 256; column++)
        ids[column] = column % 16 >= 12 ? 134 : column / 16 >= 8 ? 3 : 9999;
    const bt_source_section section = {3, many_states(1), 1};
    test_chunk_options options = {.biome_ids = ids, .biome_id_count = 256};
    const loaded *save = load_section(section, TEST_1_13, &options);
    assert_string_equal(biome_at(save, 13, 50, 1), "minecraft:swamp");
    assert_string_equal(biome_at(save, 1, 63, 13), "minecraft:windswept_hills");
    assert_string_equal(biome_at(save, 1, 50, 1), "minecraft:plains");

    memset(ids, 0, sizeof ids);
    ids[13 * 16 + 2 * 4 + 1] = 171; // The cell from (4, 52, 8).
    options.biome_id_count = 1024;
    save = load_section(section, TEST_1_16, &options);
    assert_string_equal(biome_at(save, 4, 52, 8), "minecraft:crimson_forest");
    assert_string_equal(biome_at(save, 8, 52, 4), "minecraft:ocean");
    assert_string_equal(biome_at(save, 4, 51, 8), "minecraft:ocean");

    options.biome_id_count = 1536; // A data pack's world from -64 up.
    const bt_source_section deep[] = {{-4, many_states(1), 1}, {-1, many_states(1), 1}};
    save = load_nbt(test_chunk(&(bt_source_column){0, 0, TEST_1_16, deep, 2}, &options));
    assert_string_equal(biome_at(save, 4, 52 - 64, 8), "minecraft:crimson_forest");
}

TEST(damaged_biomes_leave_the_blocks) {
    const bt_source_section section = {0, many_states(1), 1, NULL, many_states(2), 2}; // Two biomes and no cells.
    const loaded *save = load_section(section, TEST_1_18, NULL);
    assert_string_equal(block_at(save, 0, 0, 0), section.states[0]);
    assert_string_equal(biome_at(save, 0, 0, 0), "");
}

static void assert_damaged(bt_source_section section, const char *reason) {
    const loaded *save = load_section(section, TEST_1_18, NULL);
    assert_int_equal(save->report.damaged_chunks, 1);
    assert_int_equal(save->sections.count, 1);
    assert_contains(save->warnings, reason);
}

TEST(a_chunk_that_contradicts_itself_is_skipped) {
    static const uint16_t last_is_3[4096] = {[4095] = 3};
    assert_damaged((bt_source_section){0, many_states(3), 3, last_is_3}, "not in its palette");
    assert_damaged((bt_source_section){0, many_states(3), 3}, "does not fit its palette");
    assert_damaged((bt_source_section){0, many_states(4097), 4097, last_is_3}, "limit of 4096 states");
    assert_damaged((bt_source_section){512, many_states(1), 1}, "no Y between");
    assert_damaged((bt_source_section){0, (const char *[]){"caf\xe9"}, 1}, "not a block state");
}

static bt_source_summary *summarize(const char *path, const bt_summary_params *params) {
    bt_source *source;
    bt_source_summary *summary;
    assert_ok(bt_source_open(&(bt_source_params){path}, &source, &error));
    assert_ok(bt_source_summarize(source, params, &summary, &error));
    bt_source_close(&source);
    return summary;
}

TEST(the_summary_counts_bounds_and_probes) {
    static const char *const states[] = {"minecraft:cave_air", "minecraft:oak_log[axis=x]",
                                         "minecraft:void_air", "minecraft:oak_log[axis=y]",
                                         "minecraft:dirt",     "minecraft:unused"};
    static const uint16_t blocks[4096] = {[0] = 2, [0x235] = 1, [0x9a7] = 3, [0x446] = 4};
    const bt_source_section sections[] = {{-3, states, 6, blocks}, {7, states, 1}};
    // At the world's border, where block coordinates near 30,000,000.
    const bt_source_column columns[] = {{1874999, -1875000, TEST_26_1, sections, 2}, {-2, 1, TEST_1_15, sections, 1}};
    test_write_regions(test_path("far/region/"), columns, 2);

    const int32_t probes[][3] = {{29999991, -39, -29999990}, {-32, -48, 16}, {-32, 900, 16}, {INT32_MIN, 0, 0}};
    bt_source_summary *summary = summarize(test_path("far"), &(bt_summary_params){probes, BT_COUNT(probes)});
    assert_int_equal(summary->non_air_blocks, 6);
    assert_memory_equal(summary->block_min, ((int32_t[]){-27, -46, -29999997}), sizeof summary->block_min);
    assert_memory_equal(summary->block_max, ((int32_t[]){29999991, -39, 26}), sizeof summary->block_max);
    assert_memory_equal(summary->full_chunk_min, ((int32_t[]){-2, -1875000}), sizeof summary->full_chunk_min);
    assert_int_equal(summary->name_count, 2);
    assert_string_equal(summary->names[0].name, "minecraft:oak_log");
    assert_int_equal(summary->names[0].count, 4);
    const char *const found[] = {states[3], states[2], "minecraft:air", "minecraft:air"};
    for (size_t i = 0; i < BT_COUNT(found); i++)
        assert_string_equal(summary->probes[i], found[i]);
    bt_source_summary_free(&summary);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_index_width_in_every_version),
        cmocka_unit_test(a_chunk_is_finished_when_it_has_all_its_blocks),
        cmocka_unit_test(a_chunk_from_before_1_2_is_skipped_with_the_cure),
        cmocka_unit_test(stored_light_changes_nothing),
        cmocka_unit_test(heights_come_from_the_sections),
        cmocka_unit_test(only_the_forms_of_26_3_take_defaults),
        cmocka_unit_test(biome_palettes_of_every_width),
        cmocka_unit_test(numbered_biomes_get_their_modern_names),
        cmocka_unit_test(damaged_biomes_leave_the_blocks),
        cmocka_unit_test(a_chunk_that_contradicts_itself_is_skipped),
        cmocka_unit_test(the_summary_counts_bounds_and_probes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
