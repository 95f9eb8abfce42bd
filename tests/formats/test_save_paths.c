// The ways to name a save and a dimension, where to start in it, and what is refused.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "formats/checks.h"

// Both layouts. Each folder gets a different number of chunks, so that the count tells which was read.
static const struct {
    const char *save, *folder, *typed, *dimension;
} places[] = {
    {"old", "region", NULL, "minecraft:overworld"},
    {"old", "DIM-1/region", "the_nether", "minecraft:the_nether"},
    {"old", "DIM1/region", "minecraft:the_end", "minecraft:the_end"},
    {"old", "dimensions/pack/sky/high/region", "pack:sky/high", "pack:sky/high"},
    {"new", "dimensions/minecraft/overworld/region", "overworld", "minecraft:overworld"},
    {"new", "dimensions/minecraft/the_nether/region", "nether", "minecraft:the_nether"},
    {"new", "dimensions/minecraft/the_end/region", "the_end", "minecraft:the_end"},
    {"new", "dimensions/pack/moon/region", "pack:moon", "pack:moon"},
};

// Puts a file in a save's folder, in its zip, and in its zip with a top folder.
static void add_file(const char *save, const char *folder, const char *name, test_bytes bytes) {
    char inside[512];
    snprintf(inside, sizeof inside, "My World/%s%s%s", folder, *folder ? "/" : "", name);
    const char *relative = strchr(inside, '/') + 1;
    test_write_file(test_path("%s/%s", save, relative), bytes.items, bytes.count);
    test_bytes copy = {0};
    test_append(&copy, bytes.items, bytes.count);
    test_zip_add(test_path("%s.zip", save), relative, copy);
    test_zip_add(test_path("%s-top.zip", save), inside, bytes);
}

static int write_saves(void **state) {
    (void)state;
    for (size_t i = 0; i < BT_COUNT(places); i++)
        add_file(places[i].save, places[i].folder, "r.0.0.mca", stone_region((int32_t)i + 1));
    add_file("old", "", "level.dat", test_level(TEST_1_18, 3, 5));
    add_file("new", "", "level.dat", test_level(TEST_26_1, 3, 5));
    add_file("old", "entities", "r.0.0.mca", stone_region(20));
    add_file("new", "dimensions/minecraft/overworld/poi", "r.0.0.mca", stone_region(20));
    return 0;
}

static void assert_place(const char *path, const char *typed, size_t place) {
    const loaded *save = load(path, typed);
    assert_int_equal(save->report.full_chunks, place + 1);
    assert_int_equal(save->warning_count, 0);
    assert_string_equal(save->info.format, "anvil");
    assert_string_equal(save->info.dimension, places[place].dimension);
    const char *zip = strstr(path, ".zip");
    if (zip) {
        assert_string_equal(save->info.save, path);
        assert_string_equal(save->info.save_prefix, strstr(path, "-top.zip") ? "My World/" : "");
    } else {
        char level[2048];
        snprintf(level, sizeof level, "%s/level.dat", save->info.save);
        assert_int_equal(access(level, F_OK), 0);
        assert_null(save->info.save_prefix);
    }
    bool at_spawn = save->info.focus[0] == 3 && save->info.focus[1] == 5;
    assert_int_equal(at_spawn, strcmp(places[place].dimension, "minecraft:overworld") == 0);
}

TEST(every_way_to_name_a_save_gives_the_same_world) {
    static const char *const endings[] = {"", "/", "//", ".zip", "-top.zip", "/level.dat", "/."};
    for (size_t i = 0; i < BT_COUNT(places); i++) {
        for (size_t e = 0; e < BT_COUNT(endings); e++)
            assert_place(test_path("%s%s", places[i].save, endings[e]), places[i].typed, i);
        // A path inside a dimension needs no name for it.
        const char *save = places[i].save, *folder = places[i].folder;
        assert_place(test_path("%s/%s", save, folder), NULL, i);
        assert_place(test_path("%s/%s/", save, folder), places[i].typed, i);
        assert_place(test_path("%s/%s/r.0.0.mca", save, folder), NULL, i);
        assert_place(test_path("%s/%.*s", save, (int)(strlen(folder) - strlen("region")), folder), NULL, i);
    }
}

TEST(relative_paths) {
    static const char *const paths[] = {".", "./", "level.dat", "region", "./region/r.0.0.mca", "../old"};
    require(chdir(test_path("old")) == 0);
    for (size_t i = 0; i < BT_COUNT(paths); i++)
        assert_place(paths[i], NULL, 0);
    require(chdir("DIM-1/region") == 0);
    assert_place(".", NULL, 1);
    assert_place("r.0.0.mca", NULL, 1);
    assert_place("..", NULL, 1);
    require(chdir("/") == 0);
}

TEST(spaces_other_scripts_and_upper_case) {
    const char *folder = "Mon château 世界 мир";
    test_save_bytes(test_path("%s/region/R.0.0.MCA", folder), stone_region(2));
    test_save_bytes(test_path("%s/LEVEL.DAT", folder), test_level(TEST_1_18, 0, 0));
    test_zip_add(test_path("%s.ZIP", folder), "世界\\region\\r.0.0.MCA", stone_region(2));
    test_zip_add(test_path("%s.ZIP", folder), "__MACOSX/世界/region/._r.0.0.MCA", stone_region(1));
    static const char *const endings[] = {"", "/LEVEL.DAT", "/region/R.0.0.MCA", ".ZIP"};
    for (size_t i = 0; i < BT_COUNT(endings); i++)
        assert_int_equal(load(test_path("%s%s", folder, endings[i]), NULL)->report.full_chunks, 2);
}

TEST(names_in_a_zip_never_mean_files_on_disk) {
    const char *disk = test_path("outside");
    test_save_bytes(test_path("outside/level.dat"), test_level(TEST_1_18, 3, 5));
    test_save_bytes(test_path("outside/region/r.1.0.mca"), stone_region(5));
    const char *const tops[] = {disk, "../outside", "..\\outside", "C:\\outside"};
    for (size_t i = 0; i < BT_COUNT(tops); i++) {
        char name[1100];
        snprintf(name, sizeof name, "%s/region/r.0.0.mca", tops[i]);
        test_zip_add(test_path("zips/%zu.zip", i), name, stone_region(1));
        const loaded *save = load(test_path("zips/%zu.zip", i), NULL);
        assert_int_equal(save->report.full_chunks, 1);
        assert_int_equal(save->info.focus[0], 8); // Not the spawn point.
    }
}

TEST(loose_and_renamed_region_files) {
    const bt_source_column column = stone_column(-70, 40);
    test_write_regions(test_path("downloads/"), &column, 1);
    const loaded *save = load(test_path("downloads"), "the_end");
    assert_string_equal(save->info.dimension, "minecraft:the_end");
    assert_null(save->info.save);
    assert_column(save, &column);
    require(rename(test_path("downloads/r.-3.1.mca"), test_path("downloads/my base.mca")) == 0);
    assert_column(load(test_path("downloads/my base.mca"), NULL), &column);
    // Under another region's name it moves there, as in the game.
    require(rename(test_path("downloads/my base.mca"), test_path("downloads/r.0.0.mca")) == 0);
    const bt_source_column moved = stone_column(-70 & 31, 40 & 31);
    assert_column(load(test_path("downloads"), NULL), &moved);
}

TEST(the_new_layout_wins_over_leftovers) {
    test_save_bytes(test_path("upgraded/region/r.0.0.mca"), stone_region(1));
    test_write_file(test_path("upgraded/dimensions/minecraft/overworld/region/r.0.0.mca"), "", 0);
    assert_int_equal(load(test_path("upgraded"), NULL)->report.full_chunks, 1);
    test_save_bytes(test_path("upgraded/dimensions/minecraft/overworld/region/r.0.0.mca"), stone_region(2));
    const loaded *save = load(test_path("upgraded"), NULL);
    assert_int_equal(save->report.full_chunks, 2);
    assert_contains(save->warnings, "upgraded/region, which also has region files");
}

TEST(no_chunks_says_where_it_looked) {
    test_write_file(test_path("empty/region/r.0.0.mca"), "", 0);
    assert_fails(try_open(test_path("empty"), NULL, &error), BT_ERROR_FORMAT,
                 "empty: no chunks of minecraft:overworld: looked for region files in "
                 "dimensions/minecraft/overworld/region, in region and at the top");
    assert_fails(try_open(test_path("empty/region/r.0.0.mca"), NULL, &error), BT_ERROR_FORMAT, "no chunks");
    assert_fails(try_open(test_path("new.zip"), "pack:mars", &error), BT_ERROR_FORMAT,
                 "minecraft:the_nether, pack:moon");
    assert_fails(try_open(test_path("new"), "pack:../minecraft/overworld", &error), BT_ERROR_FORMAT, "no chunks");
    assert_fails(try_open(test_path("old/DIM1/region/r.0.0.mca"), "overworld", &error), BT_ERROR_FORMAT,
                 "is of minecraft:the_end");
    assert_fails(try_open(test_path("old"), "the end", &error), BT_ERROR_ARGUMENT, "not a dimension");
    assert_fails(try_open(test_path("missing"), NULL, &error), BT_ERROR_IO, "missing: no such file");
    assert_fails(try_open("", NULL, &error), BT_ERROR_ARGUMENT, "path");
    test_write_file(test_path("text.zip"), "text", 4);
    assert_fails(try_open(test_path("text.zip"), NULL, &error), BT_ERROR_FORMAT, "as a zip");
}

// A row of chunks in two regions, of which those from `first` to `last` are finished.
static const char *write_row(int32_t version, int32_t first, int32_t last) {
    for (int32_t region_x = 0; region_x < 2; region_x++) {
        test_bytes region = {0};
        for (int32_t x = region_x * 32; x < region_x * 32 + 32; x++) {
            bt_source_column column = stone_column(x, 0);
            column.data_version = version;
            const test_chunk_options options = {x >= first && x <= last ? NULL : "carvers"};
            test_region_add(&region, x, 0, TEST_UNCOMPRESSED, test_chunk(&column, &options));
        }
        test_save_bytes(test_path("row/region/r.%d.0.mca", region_x), region);
    }
    return test_path("row");
}

TEST(the_focus_is_in_a_finished_chunk) {
    test_save_bytes(test_path("row/level.dat"), test_level(TEST_1_18, 810, 2));
    assert_int_equal(load(write_row(TEST_1_18, 50, 60), NULL)->info.focus[0], 810);
    assert_int_equal(load(write_row(TEST_1_18, 55, 60), NULL)->info.focus[0] >> 4, 55);
    test_write_file(test_path("row/level.dat"), "damaged", 7);
    const loaded *save = load(write_row(TEST_1_18, 0, 63), NULL);
    assert_int_equal(save->info.focus[0] >> 4, 31);
    assert_true(save->info.chunks == 64 && save->info.chunk_min[0] == 0 && save->info.chunk_max[0] == 63);
    assert_int_equal(save->info.data_version, TEST_1_18);
    assert_fails(try_open(write_row(TEST_1_18, 1, 0), NULL, &error), BT_ERROR_FORMAT, "64 unfinished");
}

static void assert_refused(const char *path, const char *what) {
    assert_fails(try_open(path, NULL, &error), BT_ERROR_UNSUPPORTED, what);
    assert_fails(try_open(path, NULL, &error), BT_ERROR_UNSUPPORTED, "Java Edition saves from 1.2 on");
}

TEST(other_editions_and_old_saves_are_refused_by_name) {
    test_bytes renamed = {0};
    test_region_add(&renamed, 0, 0, TEST_UNCOMPRESSED, test_mcregion_chunk());
    test_save_bytes(test_path("renamed/region/r.0.0.mca"), renamed);
    assert_refused(test_path("renamed"), "from before 1.2");
    add_file("bedrock", "db", "CURRENT", stone_region(1));
    add_file("bedrock", "", "level.dat", stone_region(1));
    add_file("beta", "region", "r.0.0.mcr", stone_region(1));
    test_write_file(test_path("a.mcworld"), "PK", 2);
    test_write_file(test_path("a.mcstructure"), "\n", 1);
    static const char *const bedrock[] = {"bedrock", "bedrock/level.dat", "bedrock-top.zip", "a.mcworld",
                                          "a.mcstructure"};
    for (size_t i = 0; i < BT_COUNT(bedrock); i++)
        assert_refused(test_path("%s", bedrock[i]), "Bedrock Edition");
    assert_refused(test_path("beta"), "McRegion");
    assert_refused(test_path("beta/region/r.0.0.mcr"), "McRegion");
    assert_fails(try_open(test_path("bedrock/db/CURRENT"), NULL, &error), BT_ERROR_UNSUPPORTED, "not a save");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_name_a_save_gives_the_same_world),
        cmocka_unit_test(relative_paths),
        cmocka_unit_test(spaces_other_scripts_and_upper_case),
        cmocka_unit_test(names_in_a_zip_never_mean_files_on_disk),
        cmocka_unit_test(loose_and_renamed_region_files),
        cmocka_unit_test(the_new_layout_wins_over_leftovers),
        cmocka_unit_test(no_chunks_says_where_it_looked),
        cmocka_unit_test(the_focus_is_in_a_finished_chunk),
        cmocka_unit_test(other_editions_and_old_saves_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, write_saves, NULL);
}
