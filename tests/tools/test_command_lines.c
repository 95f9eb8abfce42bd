// Help, versions and mistakes on the command line of both programs. None of it needs a device.
#include <string.h>

#include "base/array.h"
#include "tools/program.h"

static void test_version(void **state) {
    (void)state;
    assert_contains(succeeds(bricktrace("--version"))->out, bt_version());
    assert_contains(succeeds(bricktrace("render", "--version"))->out, bt_version());
    assert_contains(succeeds(rtbench("--version"))->out, "bricktrace-rtbench ");
}

// Every option in a help text is in the manual, and no line is too wide.
static void check_help(const outcome *result, const char *usage) {
    static char manual[65536];
    read_file(REFERENCE "/commands.md", manual, sizeof manual / 2);
    read_file(REFERENCE "/benchmark.md", manual + strlen(manual), sizeof manual / 2);
    assert_contains(succeeds(result)->out, usage);
    assert_string_equal(result->err, "");
    for (const char *line = result->out; *line; line += strcspn(line, "\n") + 1) {
        assert_in_range(strcspn(line, "\n"), 0, 100);
        char name[32] = {0};
        if (!strncmp(line, "  --", 4))
            assert_contains(manual, memcpy(name, line + 2, BT_MIN(strcspn(line + 2, " \n"), sizeof name - 1)));
    }
}

static void test_help(void **state) {
    (void)state;
    check_help(bricktrace("--help"), "Usage: bricktrace COMMAND");
    check_help(bricktrace("help"), "Usage: bricktrace COMMAND");
    check_help(bricktrace("help", "info"), "Usage: bricktrace info SOURCE");
    check_help(bricktrace("check", "-h"), "Usage: bricktrace check");
    check_help(bricktrace("devices", "-h"), "Usage: bricktrace devices");
    check_help(bricktrace("render", "--spp", "3", "--help"), "--facing YAW PITCH");
    check_help(rtbench("--help"), "forest-air");
}

typedef struct mistake {
    const char *message;
    const char *arguments[16];
} mistake;

static void check_mistakes(const char *program, const mistake *mistakes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const outcome *result = run_program((launch){program}, mistakes[i].arguments);
        assert_refused(result, 2, mistakes[i].message);
        assert_contains(result->err, "--help");
        assert_string_equal(result->out, "");
    }
}

static void test_bricktrace_mistakes(void **state) {
    (void)state;
    static const mistake mistakes[] = {
        {"give a command", {NULL}},
        {"unknown command 'paint'", {"paint"}},
        {"unknown option '--json'", {"--json"}},
        {"needs a SOURCE", {"info"}},
        {"unexpected argument 'b'", {"info", "a", "b"}},
        {"--block needs X Y Z", {"info", "a", "--block", "1", "2", "--json"}},
        {"needs whole numbers", {"info", "a", "--block", "1", "2.5", "3"}},
        {"--json takes no value", {"info", "a", "--json=yes"}},
        {"unexpected argument 'all'", {"devices", "all"}},
        {"needs -o FILE", {"render"}},
        {"-o needs FILE", {"render", "-o"}},
        {"-o needs FILE", {"render", "-o", ""}},
        {".png, .jpg, .webp, .ppm, .exr, .hdr or .pfm", {"render", "-o", "a.gif"}},
        {"did you mean --bounces?", {"render", "--bounce", "2"}},
        {"a size such as 1920x1080", {"render", "--size", "640"}},
        {"from 1 to 65535, not '0x10'", {"render", "--size=0x10"}},
        {"not '4x4x4'", {"render", "--size", "4x4x4"}},
        {"more than the limit", {"render", "-o", "a.png", "--size", "16385x16384"}},
        {"not 'nan'", {"render", "--pos", "0", "nan", "0"}},
        {"not '1e99'", {"render", "--look-at", "1e99", "0", "0"}},
        {"not '180'", {"render", "--fov", "180"}},
        {"needs a whole number from 1", {"render", "--spp", "0"}},
        {"not '99999999999999999999'", {"render", "--seed", "99999999999999999999"}},
        {"not '-1'", {"render", "--radius", "-1"}},
        {"not 'teatime'", {"render", "--time", "teatime"}},
        {"one of auto|rt|compute", {"render", "--backend", "r"}},
        {"PITCH from -90 to 90", {"render", "-o", "a.png", "--facing", "-170", "-91"}},
        {"must differ", {"render", "-o", "a.png", "--pos", "1", "2", "3", "--look-at", "1", "2", "3"}},
        {"either --facing or --look-at",
         {"render", "-o", "a.png", "--pos", "1", "2", "3", "--look-at", "0", "0", "0", "--facing", "0", "0"}},
        {"--bounces needs path tracing", {"render", "-o", "a.png", "--preset", "low", "--bounces", "2"}},
    };
    check_mistakes("bricktrace", mistakes, BT_COUNT(mistakes));
}

static void test_rtbench_mistakes(void **state) {
    (void)state;
    static const mistake mistakes[] = {
        {"unexpected argument 'world'", {"world"}},
        {"--frames N needs a whole number", {"--frames", "0"}},
        {"--pitch RAD needs a number", {"--pitch", "-30"}},
        {"more than the limit", {"--width", "16384", "--height", "16384"}},
        {"one of bricks|fallback|nonempty|triangles", {"--layout", "voxels"}},
        {"only the bricks layout", {"--layout", "triangles", "--backend", "compute"}},
        {"only the bricks layout", {"--compare", "bricks,nonempty+compute"}},
        {"not 'spheres'", {"--compare", "bricks,rt+spheres"}},
        {"not ''", {"--compare", "bricks,"}},
        {"traces nothing", {"--shader-stats", "--edits", "5"}},
        {"two entries", {"--compare", "bricks"}},
        {"at most 8", {"--compare", "rt,rt,rt,rt,rt,rt,rt,rt,rt"}},
        {"--convergence needs --mode path", {"--mode", "direct", "--convergence"}},
        {"--preset needs --mode path", {"--preset", "ultra", "--mode", "direct"}},
        {"one of forest-air, ", {"--scene", "moon"}},
        {"needs --data DIR", {"--scene", "nether"}},
    };
    check_mistakes("bricktrace-rtbench", mistakes, BT_COUNT(mistakes));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_version),
        cmocka_unit_test(test_help),
        cmocka_unit_test(test_bricktrace_mistakes),
        cmocka_unit_test(test_rtbench_mistakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
