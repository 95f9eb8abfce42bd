// Far terrain through the programs.
#include "tools/program.h"
#include "tools/samples.h"

// The sample save has one chunk 100 to the east of the others.
static double depth_of_the_far_chunk(const char *radius, const char *detail) {
    const char *path = test_path("depth.pfm");
    succeeds(bricktrace("render", sample_save(), "--radius", radius, "--detail", detail, "--pos", "8", "20", "8",
                        "--look-at", "1608", "4", "8", "--fov", "1", "--view", "depth", "--size", "1x1", "--backend",
                        "compute", "-o", path));
    static picture image;
    read_picture(path, &image);
    return pixel(&image, 0, 0)[0];
}

static void test_render_shows_what_is_within_the_radius(void **state) {
    (void)state;
    assert_near(depth_of_the_far_chunk("1024", "auto"), 1600, 1);
    assert_near(depth_of_the_far_chunk("100", "8"), 1600, 1);
    assert_near(depth_of_the_far_chunk("100", "all"), 1600, 1);
    assert_near(depth_of_the_far_chunk("99", "auto"), 0, 0);
}

static void test_a_load_that_cannot_fit_is_refused_at_once(void **state) {
    (void)state;
    const launch capped = {"bricktrace-rtbench", .memory_mib = 3072};
    const outcome *result = run_with(capped, "--world", sample_save(), "--tile", "--radius", "1024", "--detail", "all",
                                     "--cam", "8", "20", "8", "--yaw", "0", "--pitch", "0", "--backend", "compute");
    assert_refused(result, 1, "GiB of memory");
    assert_contains(result->err, "--detail auto");
}

static void test_rtbench_counts_far_chunks_and_keeps_them(void **state) {
    (void)state;
    for (int start = 0; start < 2; start++) {
        json_t *report = parse_report(
            succeeds(rtbench("--world", sample_save(), "--tile", "--radius", "12", "--compare", "detail=2,detail=all",
                             "--difference", "1", "--cam", "8", "60", "8", "--yaw", "0", "--pitch", "-0.4", "--width",
                             "64", "--height", "48", "--frames", "1", "--backend", "compute", "--json")));
        assert_near(number(report, "chunks"), 25 * 25, 0);
        assert_near(number(report, "far_chunks"), 25 * 25 - 5 * 5, 0);
        assert_near(number(report, "far_regions_read"), start ? 0 : 4, 0);
        assert_near(number(report, "compare.1.far_sections"), 0, 0);
        assert_near(number(report, "compare.1.difference.worst"), 0.025, 0.025);
    }
}

int main(int argc, char **argv) {
    require_device();
    // Those of rtbench compile larger pipelines.
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    else
        cmocka_set_skip_filter("test_rtbench_*");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_render_shows_what_is_within_the_radius),
        cmocka_unit_test(test_a_load_that_cannot_fit_is_refused_at_once),
        cmocka_unit_test(test_rtbench_counts_far_chunks_and_keeps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
