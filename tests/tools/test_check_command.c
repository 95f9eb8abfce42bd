// `bricktrace check` on a real device, and how `--backend auto` follows it. No time is judged.
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "tools/program.h"

static const char *results_path(void) {
    return test_path("home/.cache/bricktrace/check.json");
}

// What auto means now. Standard error is copied to `notes`.
static const char *automatic_backend(char notes[static 1024]) {
    const outcome *run = succeeds(bricktrace("devices", "--device", "0", "--json"));
    snprintf(notes, 1024, "%.1023s", run->err);
    return text(parse_report(run), "devices.0.backend");
}

// Stores a result for device 0, with one of its keys replaced.
static void store_result(const char *backend, const char *key, const char *value) {
    remove(results_path());
    json_t *devices = parse_report(succeeds(bricktrace("devices", "--json")));
    json_t *result = json_pack("{sOsOssss}", "name", member(devices, "devices.0.name"), "driver",
                               member(devices, "devices.0.driver"), "bricktrace", bt_version(), "backend", backend);
    if (key)
        json_object_set_new(result, key, json_sprintf("%s%s", text(result, key), value));
    json_t *document = json_pack("{sis[o]}", "version", 1, "devices", result);
    require(json_dump_file(document, results_path(), 0) == 0);
    json_decref(document);
}

static void every_backend_passes_and_the_fastest_is_kept(void **state) {
    (void)state;
    store_result("compute", "name", " of another machine");
    json_t *report = parse_report(succeeds(bricktrace("check", "--device", "0", "--json"))), *backend;
    assert_true(json_is_true(member(report, "passed")));
    assert_string_equal(text(report, "stored"), results_path());
    char best[16] = "", notes[1024];
    double best_ms = 1e30;
    size_t index;
    json_array_foreach(member(report, "backends"), index, backend) {
        if (json_is_false(member(backend, "supported")))
            continue;
        assert_true(json_is_true(member(backend, "passed")) && json_array_size(member(backend, "scenes")) >= 11);
        assert_true(number(backend, "frame_ms") > 0 && number(backend, "compile_ms") > 0);
        if (number(backend, "frame_ms") < best_ms) {
            best_ms = number(backend, "frame_ms");
            snprintf(best, sizeof best, "%s", text(backend, "backend"));
        }
    }
    assert_string_equal(text(report, "best"), best);
    assert_string_equal(automatic_backend(notes), best);
    assert_null(strstr(notes, "Ignoring"));
    char stored[4096];
    read_file(results_path(), stored, sizeof stored);
    assert_contains(stored, " of another machine");
}

static void auto_follows_the_result_unless_a_backend_is_named(void **state) {
    (void)state;
    if (bricktrace("devices", "--device", "0", "--backend", "rt")->status != 0)
        skip();
    char notes[1024];
    store_result("rt", NULL, NULL);
    assert_string_equal(automatic_backend(notes), "rt");
    json_t *report = parse_report(succeeds(bricktrace("devices", "--device", "0", "--backend", "compute", "--json")));
    assert_string_equal(text(report, "devices.0.backend"), "compute");
    store_result("compute", NULL, NULL);
    assert_string_equal(automatic_backend(notes), "compute");
}

static void a_stale_or_damaged_result_is_ignored_with_a_note(void **state) {
    (void)state;
    char usual[16], notes[1024];
    remove(results_path());
    snprintf(usual, sizeof usual, "%s", automatic_backend(notes));
    assert_string_equal(notes, "");
    static const char *const stale[][3] = {{"driver", ".1", "the driver has changed"},
                                           {"bricktrace", "1", "another version"},
                                           {"backend", "x", "no backend"},
                                           {"name", " Ti", ""}};
    for (size_t i = 0; i < BT_COUNT(stale); i++) {
        store_result(strcmp(usual, "rt") == 0 ? "compute" : "rt", stale[i][0], stale[i][1]);
        assert_string_equal(automatic_backend(notes), usual);
        assert_int_equal(count_occurrences(notes, "Ignoring"), stale[i][2][0] != 0);
        assert_contains(notes, stale[i][2]);
    }
    static char huge[100000];
    memset(huge, ' ', sizeof huge - 1);
    const char *const damaged[][2] = {{"", "Ignoring"},
                                      {"{\"version\": 1, \"devi", "Ignoring"},
                                      {"[1]", "no list"},
                                      {"{\"version\": 2}", "a later version"},
                                      {huge, "larger than"}};
    for (size_t i = 0; i < BT_COUNT(damaged); i++) {
        test_write_file(results_path(), damaged[i][0], strlen(damaged[i][0]));
        assert_string_equal(automatic_backend(notes), usual);
        assert_contains(notes, damaged[i][1]);
    }
}

static void a_failure_is_reported_and_changes_nothing(void **state) {
    (void)state;
    remove(results_path());
    const outcome *run = bricktrace("check", "--backend", "compute", "--shaders", test_path("no-shaders"));
    assert_refused(run, 1, "failed the check");
    assert_contains(run->out, "compute  FAILED: ");
    assert_contains(run->out, bt_version());

    run = bricktrace("check", "--shaders", test_path("no-shaders"), "--json");
    json_t *report = parse_report(expect_status(run, 1, __FILE__, __LINE__));
    assert_true(json_is_false(member(report, "passed")) && json_is_null(member(report, "best")));

    run = run_with(((launch){"bricktrace", .no_vulkan = true}), "check", "--json");
    assert_refused(run, 1, "no Vulkan driver");
    assert_true(json_is_false(member(parse_report(run), "passed")));
    assert_int_equal(count_files(test_path("home/.cache/bricktrace/")), 0);
}

int main(void) {
    require_device();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_backend_passes_and_the_fastest_is_kept),
        cmocka_unit_test(auto_follows_the_result_unless_a_backend_is_named),
        cmocka_unit_test(a_stale_or_damaged_result_is_ignored_with_a_note),
        cmocka_unit_test(a_failure_is_reported_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
