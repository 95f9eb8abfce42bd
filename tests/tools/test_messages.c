// What the programs say, and where it goes.
#include <stdio.h>
#include <string.h>

#include "tools/samples.h"
#include "tools/shots.h"

static void test_control_characters_are_shown(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a\nb\r\t\x1b[2J\x7f", "a\\nb\\r\\t\\x1b[2J\\x7f"},
        {"\xc2\x9b \xe2\x80\xa8 \xe2\x80\xae", "\\u009b \\u2028 \\u202e"},
        {"\x9b \xc0\x8a ch\xeane \xe2\x82", "\\x9b \\xc0\\x8a ch\\xeane \\xe2\\x82"},
        {"C:\\\xc3\xa9t\xc3\xa9 \xe4\xb8\x96 \xf0\x9f\x98\x80", "C:\\\xc3\xa9t\xc3\xa9 \xe4\xb8\x96 \xf0\x9f\x98\x80"},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++) {
        char written[64] = "";
        FILE *stream = fmemopen(written, sizeof written, "w");
        require(stream);
        console_write_text(stream, cases[i][0]);
        fclose(stream);
        assert_string_equal(written, cases[i][1]);
    }
}

static const char *refusal(const char *source, const char *name, const char *value) {
    launch how = {"bricktrace", .no_vulkan = true};
    const outcome *result = run_with(how, "render", source, "-o", test_path("a.png"), name, value);
    assert_int_not_equal(result->status, 0);
    return result->err;
}

static void test_no_input_forges_a_line(void **state) {
    (void)state;
    const char *file = write_json("a.json", "{'version': 1, 'x\\nWrote\\u001b': 1, 'objects': 'y\\nWrote'}");
    const char *err = refusal(file, NULL, NULL);
    assert_contains(err, "unknown key \"x\\nWrote\\x1b\"");
    assert_contains(err, "not \"y\\nWrote\"");
    assert_contains(refusal(write_text("a.obj", "\x1b[2Jv 1 2 3\n"), NULL, NULL), "\"\\x1b[2Jv\" is no OBJ");
    assert_contains(refusal(sample_schematic(), "--pack", "no\nWrote"), "no\\nWrote");
    assert_contains(refusal(file, "--spp", "1\nWrote"), "not '1\\nWrote'\nTry");
}

static void test_closed_output_is_a_failure(void **state) {
    (void)state;
    launch how = {"bricktrace", .closed_output = true};
    assert_refused(run_with(how, "--version"), 1, "cannot write to standard output");
    assert_refused(run_with(how, "render", "--help"), 1, "cannot write to standard output");
    assert_refused(run_with(how, "info", sample_save()), 1, "cannot write to standard output");
    assert_refused(run_with(how, "info", sample_save(), "--json"), 1, "cannot write to standard output");
    how.program = "bricktrace-rtbench";
    assert_refused(run_with(how, "--help"), 1, "cannot write to standard output");
}

static void test_limits_quote_the_value(void **state) {
    (void)state;
    assert_refused(bricktrace("render", "-o", "a.png", "--sky", "2000", "0", "0"), 2, "from 0 to 1000, not '2000'");
    assert_refused(bricktrace("render", "-o", "a.png", "--facing", "0", "90.0000001"), 2, "to 90, not '90.0000001'");
    assert_refused(bricktrace("render", "-o", "a.png", "--facing", "0", "2e6"), 2, "to 90, not '2e6'");
    assert_refused(rtbench("--compare", "rt,radius=3000"), 2, "from 1 to 1024, not 'radius=3000'");
    assert_contains(refusal(write_text("a.obj", "v 1000000.5 0 0\n"), NULL, NULL),
                    "1000000 of the origin, not 1000000.5");
    static const char *const scenes[][2] = {
        {"{'version': 1, 'camera': {'facing': [0, 90.0000001]}}", "-90 to 90, not 90.0000001"},
        {"{'version': 1, 'environment': {'rain': 1.0000000000001}}", "0 to 1, not 1.0000000000001"},
        {"{'version': 1, 'camera': {'keyframes': [{'at': 1000.002}, {'at': 1000.001}]}}", "1000.002, not 1000.001"},
    };
    for (size_t i = 0; i < BT_COUNT(scenes); i++)
        assert_contains(refusal(write_json("a.json", scenes[i][0]), NULL, NULL), scenes[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_control_characters_are_shown),
        cmocka_unit_test(test_no_input_forges_a_line),
        cmocka_unit_test(test_closed_output_is_a_failure),
        cmocka_unit_test(test_limits_quote_the_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
