// The command lines of 0.1.0, and those of its reports that need no device. test_rtbench.c checks the benchmark's.
#include <string.h>

#include "base/array.h"
#include "released/keys.h"
#include "tools/samples.h"

// Options are read in order, so a last --help is only reached if all before it were taken.
static void every_flag_and_value_is_still_taken(void **state) {
    (void)state;
    static char list[8192];
    read_file(RELEASED "/flags.txt", list, sizeof list);
    for (char *lines, *line = strtok_r(list, "\n", &lines); line; line = strtok_r(NULL, "\n", &lines)) {
        const char *words[48] = {0};
        size_t count = 0;
        for (char *rest, *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
            require(count + 2 < BT_COUNT(words));
            words[count++] = word;
        }
        words[count] = "--help";
        assert_contains(succeeds(run_program((launch){words[0]}, words + 1))->out, "Usage: ");
    }
    assert_refused(bricktrace("render", "--rain", "2", "--help"), 2, "--rain");
}

// These are only looked up after the options have been read. Each run gets as far as looking for a device.
static void every_named_value_is_still_known(void **state) {
    (void)state;
    static const char *const scenes[] = {"forest-air", "forest-ground", "village-night", "cave",
                                         "mineshaft",  "underwater",    "nether"};
    for (size_t i = 0; i < BT_COUNT(scenes); i++)
        assert_contains(succeeds(rtbench("--help"))->out, scenes[i]);
    assert_refused(run_with(((launch){"bricktrace-rtbench", .no_vulkan = true}), "--world", sample_schematic(),
                            "--compare", "bricks+rt,fallback,nonempty,triangles,compute+untextured,torches=3,radius=1"),
                   1, "Vulkan");
    assert_refused(run_with(((launch){"bricktrace", .no_vulkan = true}), "render", sample_schematic(), "-o",
                            test_path("a.png"), "--effect", "bloom:strength=1,radius=0.5", "--effect", "fxaa",
                            "--effect", "grade:contrast=4,saturation=0,temperature=-1,tint=1", "--effect",
                            "sharpen:amount=4"),
                   1, "Vulkan");
}

static void info_keeps_its_keys(void **state) {
    (void)state;
    assert_released_keys(parse_report(succeeds(bricktrace("info", sample_save(), "--block", "0", "0", "0", "--json"))),
                         "info");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flag_and_value_is_still_taken),
        cmocka_unit_test(every_named_value_is_still_known),
        cmocka_unit_test(info_keeps_its_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
