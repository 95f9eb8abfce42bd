// Servers' folders, and region files that cannot be read.
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/checks.h"

static test_bytes text_of(const char *text) {
    test_bytes out = {0};
    test_append(&out, text, strlen(text));
    return out;
}

// Puts a file in a folder, and in its zip under a top folder.
static void add_file(const char *folder, const char *name, test_bytes bytes) {
    char inside[256];
    snprintf(inside, sizeof inside, "backup/%s", name);
    test_write_file(test_path("%s/%s", folder, name), bytes.items, bytes.count);
    test_zip_add(test_path("%s.zip", folder), inside, bytes);
}

// The number of chunks tells which folder was read.
static void assert_reads(const char *path, const char *typed, const char *dimension, uint64_t chunks) {
    const loaded *save = load(path, typed);
    assert_string_equal(save->info.dimension, dimension);
    assert_int_equal(save->report.full_chunks, chunks);
    assert_int_equal(save->warning_count, 0);
    if (save->info.save_prefix)
        assert_string_equal(save->info.save_prefix, "backup/main/");
    else
        assert_string_equal(save->info.save + strlen(save->info.save) - strlen("/main"), "/main");
}

TEST(every_way_into_a_bukkit_server) {
    static const char *const dimensions[] = {"minecraft:overworld", "minecraft:the_nether", "minecraft:the_end"};
    static const char *const paths[] = {"srv",      "srv.zip",         "srv/server.properties",
                                        "srv/main", "srv/main_nether", "srv/main_the_end/"};
    add_file("srv", "server.properties", text_of("#level-name=lobby\nlevel-name=main\n"));
    add_file("srv", "main/region/r.0.0.mca", stone_region(1));
    add_file("srv", "main_nether/DIM-1/region/r.0.0.mca", stone_region(2));
    add_file("srv", "main_the_end/DIM1/region/r.0.0.mca", stone_region(3));
    add_file("srv", "lobby/region/r.0.0.mca", stone_region(9));
    add_file("srv", "lobby_nether/DIM-1/region/r.0.0.mca", stone_region(9));
    for (size_t i = 0; i < BT_COUNT(paths); i++) {
        size_t implied = i < 4 ? 0 : i - 3;
        assert_reads(test_path("%s", paths[i]), NULL, dimensions[implied], implied + 1);
        for (size_t d = 0; d < BT_COUNT(dimensions); d++)
            assert_reads(test_path("%s", paths[i]), dimensions[d], dimensions[d], d + 1);
    }
    require(chdir(test_path("srv/main_nether")) == 0);
    assert_reads(".", NULL, dimensions[1], 2);
    assert_reads("DIM-1/region/r.0.0.mca", NULL, dimensions[1], 2);
    assert_reads(".", "end", dimensions[2], 3);
    require(chdir("/") == 0);
}

TEST(of_two_nethers_the_one_that_the_server_runs) {
    add_file("two", "world/region/r.0.0.mca", stone_region(1));
    add_file("two", "world/DIM-1/region/r.0.0.mca", stone_region(2));
    add_file("two", "world_nether/DIM-1/region/r.0.0.mca", stone_region(3));
    const loaded *save = load(test_path("two/world"), "nether");
    assert_int_equal(save->report.full_chunks, 2);
    assert_contains(save->warnings, "world_nether/DIM-1/region, which also has");
    assert_int_equal(load(test_path("two/world_nether"), NULL)->report.full_chunks, 3);
    add_file("two", "bukkit.yml", text_of("settings:"));
    assert_int_equal(load(test_path("two/world"), "nether")->report.full_chunks, 3);

    add_file("two", "world_nether/region/r.0.0.mca", stone_region(4)); // Now it is a save of its own.
    save = load(test_path("two/world"), "nether");
    assert_true(save->report.full_chunks == 2 && save->warning_count == 0);
}

TEST(level_names_as_java_and_editors_write_them) {
    static const char *const cases[][2] = {
        {"motd=hello", "world"},
        {"level-name=\nlevel-name-2=other", "world"},
        {"\xef\xbb\xbflevel-name=My World\r\n", "My World"},
        {"level-name=old\n  level-name : worlds/new\n", "worlds/new"},
        {"level-name=caf\\u00E9 \\u4e16\\ud83d\\ude00\\!", "café 世😀!"},
        {"level-name=./мир/", "мир"},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        test_save_bytes(test_path("%zu/server.properties", i), text_of(cases[i][0]));
        assert_fails(try_open(test_path("%zu", i), NULL, &error), BT_ERROR_IO, cases[i][1]);
        test_save_bytes(test_path("%zu/%s/region/r.0.0.mca", i, cases[i][1]), stone_region(2));
        assert_int_equal(load(test_path("%zu", i), NULL)->report.full_chunks, 2);
    }
}

TEST(the_linear_format_is_named) {
    static const char signature[] = "\xc3\xff\x13\x18\x3c\xca\x9d\x9a\x01";
    add_file("linear", "region/r.1.0.linear", text_of(signature));
    add_file("linear", "region/r.2.0.mca", text_of(signature));
    static const char *const paths[] = {"linear", "linear.zip", "linear/region/r.1.0.linear",
                                        "linear/region/r.2.0.mca"};
    for (size_t i = 0; i < BT_COUNT(paths); i++)
        assert_fails(try_open(test_path("%s", paths[i]), NULL, &error), BT_ERROR_UNSUPPORTED, "Linear format");

    add_file("linear", "region/r.0.0.linear", text_of(signature)); // Converted since.
    add_file("linear", "region/r.0.0.mca", stone_region(1));
    for (size_t i = 0; i < 2; i++) {
        const loaded *save = load(test_path("%s", paths[i]), NULL);
        assert_true(save->report.full_chunks == 1 && save->info.skipped_regions == 2 && save->warning_count == 1);
        assert_contains(save->warnings, "skipped 2 region files in the Linear format");
        assert_contains(save->warnings, "Convert");
    }
    const struct timespec long_ago[2] = {{1000}, {1000}};
    require(utimensat(AT_FDCWD, test_path("linear/region/r.0.0.mca"), long_ago, 0) == 0);
    assert_int_equal(load(test_path("linear"), NULL)->info.skipped_regions, 3);
}

TEST(unreadable_region_files_are_counted) {
    require(symlink("gone", test_path("broken/region/r.1.0.mca")) == 0);
    require(symlink("r.2.0.mca", test_path("broken/region/r.2.0.mca")) == 0);
    require(mkfifo(test_path("broken/region/r.3.0.mca"), 0600) == 0);
    test_write_file(test_path("broken/region/r.4.0.mca"), "\0", 2);
    assert_fails(try_open(test_path("broken"), NULL, &error), BT_ERROR_FORMAT, "4 of its region files cannot be read");

    test_save_bytes(test_path("elsewhere.mca"), stone_region(2));
    require(symlink(test_path("elsewhere.mca"), test_path("broken/region/r.0.0.mca")) == 0);
    const loaded *save = load(test_path("broken"), NULL);
    assert_true(save->report.full_chunks == 2 && save->report.skipped_chunks == 0);
    assert_true(save->info.skipped_regions == 4 && save->warning_count == 4);
    assert_contains(save->warnings, "r.1.0.mca: skipped: it is a link to a file that is not there");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_into_a_bukkit_server),
        cmocka_unit_test(of_two_nethers_the_one_that_the_server_runs),
        cmocka_unit_test(level_names_as_java_and_editors_write_them),
        cmocka_unit_test(the_linear_format_is_named),
        cmocka_unit_test(unreadable_region_files_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
