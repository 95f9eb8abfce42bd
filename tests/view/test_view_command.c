// `bricktrace view` up to where it would open a window, with no display.
#include <stdlib.h>

#include "tools/program.h"
#include "tools/samples.h"

static void test_help(void **state) {
    (void)state;
    assert_contains(succeeds(bricktrace("--help"))->out, "view [SOURCE]");
    assert_contains(succeeds(bricktrace("help", "view"))->out, "Usage: bricktrace view [SOURCE]");
}

static void test_mistakes(void **state) {
    (void)state;
    assert_refused(bricktrace("view", "-o", "shot.png"), 2, "ends in .json");
    assert_refused(bricktrace("view", "--facing", "0", "91"), 2, "PITCH from -90 to 90");
    assert_refused(bricktrace("view", "--size", "8x8"), 2, "from 16 to 8192");
    assert_refused(bricktrace("view", "--pos", "1", "2", "3", "--look-at", "1", "2", "3"), 2, "must differ");
    assert_refused(bricktrace("view", "-o", "no-such-folder/shot.json"), 1, "shot.json");
}

static void test_only_view_needs_a_display(void **state) {
    (void)state;
    assert_refused(bricktrace("view", sample_schematic()), 1, "view needs ");
    succeeds(bricktrace("info", sample_schematic()));
}

int main(void) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    setenv("SDL_VIDEO_DRIVER", "x11,offscreen", 1); // The others would look for a desktop in its usual place.
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_help),
        cmocka_unit_test(test_mistakes),
        cmocka_unit_test(test_only_view_needs_a_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
