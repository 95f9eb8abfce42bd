// `bricktrace info`, and the bad inputs that both programs refuse before they need a device.
#include <stdio.h>
#include <string.h>

#include "tools/program.h"
#include "tools/samples.h"

static void test_info_as_json(void **state) {
    (void)state;
    const outcome *result = succeeds(bricktrace("info", "--block", "2", "4", "3", sample_save(), "--block", "-17", "3",
                                                "-48", "--block", "0", "900", "0", "--json"));
    assert_string_equal(result->err, "");
    json_t *report = parse_report(result);
    assert_near(number(report, "full_chunks"), 50, 0);
    assert_near(number(report, "skipped_chunks"), 1, 0);
    assert_near(number(report, "skipped_reasons.unfinished"), 1, 0);
    assert_near(number(report, "non_air_blocks"), 50 * 256 * 4 + 1 + 12 * 4 * 12, 0);
    json_t *bounds = json_pack("{s[iii]s[iii]}", "min", -48, 0, -48, "max", 1615, 7, 63);
    assert_true(json_equal(member(report, "block_bounds"), bounds));
    json_decref(bounds);
    assert_string_equal(text(report, "top_blocks.0.name"), "minecraft:stone");
    assert_string_equal(text(report, "blocks.0"), "minecraft:oak_log[axis=y]");
    assert_string_equal(text(report, "blocks.1"), "minecraft:water[level=0]");
    assert_string_equal(text(report, "blocks.2"), "minecraft:air");
}

static void test_info_as_text(void **state) {
    (void)state;
    const char *out = succeeds(bricktrace("info", sample_save(), "--block", "2", "4", "3"))->out;
    assert_contains(out, "1 (1 unfinished)");
    assert_contains(out, "-48 0 -48 to 1615 7 63");
    assert_contains(out, "Block at 2 4 3: minecraft:oak_log[axis=y]");
}

static void test_info_of_dimensions_and_schematics(void **state) {
    (void)state;
    json_t *report = parse_report(succeeds(bricktrace("info", sample_save(), "--dimension=the_end", "--json")));
    assert_string_equal(text(report, "dimension"), "minecraft:the_end");
    assert_near(number(report, "non_air_blocks"), 20 * 8 * 20, 0);
    assert_int_equal(json_array_size(member(report, "blocks")), 0);

    launch bare = {"bricktrace", .no_vulkan = true};
    report = parse_report(succeeds(run_with(bare, "info", "--json", "--", sample_schematic())));
    assert_true(json_is_null(member(report, "dimension")));
    assert_near(number(report, "non_air_blocks"), 65, 0);
}

static void test_warnings_stay_off_standard_output(void **state) {
    (void)state;
    static char region[1 << 20];
    char path[1100];
    snprintf(path, sizeof path, "%s/region/r.0.0.mca", sample_save());
    size_t size = read_file(path, region, sizeof region);
    test_write_file(test_path("cut/region/r.0.0.mca"), region, size - 4096);
    const outcome *result = succeeds(bricktrace("info", test_path("cut"), "--json"));
    assert_int_equal(count_occurrences(result->err, "warning: "), 1);
    assert_contains(result->err, "r.0.0.mca");
    assert_near(number(parse_report(result), "full_chunks"), 15, 0);
}

static void test_progress_only_on_a_terminal(void **state) {
    (void)state;
    const outcome *result =
        succeeds(run_with(((launch){"bricktrace", .terminal = true}), "info", sample_save(), "--json"));
    assert_contains(result->err, "-] ");
    assert_int_equal(result->err[strlen(result->err) - 1], '\r'); // The line is erased at the end.
    assert_near(number(parse_report(result), "full_chunks"), 50, 0);
}

static void test_bad_sources(void **state) {
    (void)state;
    const char *missing = test_path("nowhere"), *output = test_path("out/a.png");
    assert_refused(bricktrace("info", missing, "--json"), 1, missing);
    assert_refused(bricktrace("info", sample_save(), "--dimension", "mod:moon"), 1, "moon");
    assert_refused(bricktrace("render", missing, "-o", output), 1, missing);
    assert_refused(bricktrace("render", "-o", output, "--dimension", "the_end"), 1, "only the overworld");
    assert_refused(bricktrace("render", sample_schematic(), "-o", output, "--pack", missing), 1, missing);
    assert_refused(bricktrace("render", sample_schematic(), "-o", output, "--minecraft", missing), 1, missing);
    assert_refused(rtbench("--world", missing), 1, missing);
    assert_refused(rtbench("--scene", "forest-air", "--data", missing), 1, "nowhere/worlds/1.18.1-forest");
    assert_int_equal(count_files(test_path("out")), 0);
}

// The source is missing too, so each message shows that the output was checked first.
static void test_bad_outputs(void **state) {
    (void)state;
    char lost[1100];
    snprintf(lost, sizeof lost, "%s/a.png", test_path("lost"));
    assert_refused(bricktrace("render", "nowhere", "-o", lost), 1, "its folder does not exist");
    test_path("folder.png/");
    assert_refused(bricktrace("render", "nowhere", "-o", test_path("folder.png")), 1, "it is a folder");
    test_write_file(test_path("file"), "", 0);
    assert_refused(rtbench("--world", "nowhere", "--out", test_path("file")), 1, "cannot create the folder");
}

static void test_no_vulkan_driver(void **state) {
    (void)state;
    launch bare = {"bricktrace", .no_vulkan = true};
    assert_refused(run_with(bare, "devices"), 1, "Vulkan");
    const char *path = test_path("kept.png");
    test_write_file(path, "old", 3);
    assert_refused(run_with(bare, "render", sample_schematic(), "-o", path), 1, "Vulkan");
    char bytes[8];
    read_file(path, bytes, sizeof bytes);
    assert_string_equal(bytes, "old");
    bare.program = "bricktrace-rtbench";
    assert_refused(run_with(bare, "--world", sample_schematic()), 1, "Vulkan");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_info_as_json),
        cmocka_unit_test(test_info_as_text),
        cmocka_unit_test(test_info_of_dimensions_and_schematics),
        cmocka_unit_test(test_warnings_stay_off_standard_output),
        cmocka_unit_test(test_progress_only_on_a_terminal),
        cmocka_unit_test(test_bad_sources),
        cmocka_unit_test(test_bad_outputs),
        cmocka_unit_test(test_no_vulkan_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
