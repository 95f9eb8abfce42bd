// Stills with the programs that they can work with: GNU parallel, and Open Image Denoise.
#include <math.h>
#include <stdlib.h>

#include "tools/samples.h"
#include "tools/shots.h"

#define SCENE sample_schematic(), "--backend", "compute", "--minecraft", "none", "--size", "64x64", "--time", "sunrise"

static void parts_run_under_gnu_parallel(void **state) {
    (void)state;
    // NOLINTNEXTLINE(bugprone-command-processor): as a user's shell would
    if (system("parallel --version 2>&1 | grep -q GNU") != 0)
        skip();
    const char *joined = test_path("joined.png"), *single = test_path("single.png");
    char command[4096];
    snprintf(command, sizeof command,
             "seq 4 | HOME='%s' BRICKTRACE_OIDN=none parallel --will-cite -q '%s' render '%s' --backend compute "
             "--minecraft none --size 64x64 --time sunrise --part {}/4 -o '%s'",
             test_path("home/"), PROGRAM_FILE, sample_schematic(), joined);
    assert_int_equal(system(command), 0); // NOLINT(bugprone-command-processor): likewise
    succeeds(bricktrace("render", SCENE, "--join", "4", "-o", joined));
    succeeds(bricktrace("render", SCENE, "-o", single));
    assert_same_files(joined, single);
}

static double error_of(const char *path, const picture *truth) {
    static picture image;
    read_picture(path, &image);
    double sum = 0;
    for (int i = 0; i < 64 * 64; i++)
        sum += pow(image.rgb[i][1] - truth->rgb[i][1], 2);
    return sqrt(sum / (64 * 64));
}

static void open_image_denoise_is_used_where_it_is(void **state) {
    (void)state;
    const char *path = test_path("a.png"), *root = getenv("OIDN_ROOT");
    assert_refused(bricktrace("render", SCENE, "--denoiser", "oidn", "-o", path), 1,
                   "Open Image Denoise 2 was not found");
    if (!root)
        skip();
    char library[1024];
    snprintf(library, sizeof library, "%s/lib/libOpenImageDenoise.so.2", root);
    launch installed = {"bricktrace", .oidn = library};
    static picture truth;
    succeeds(bricktrace("render", SCENE, "--spp", "256", "--seed", "1", "-o", path));
    read_picture(path, &truth);
    succeeds(bricktrace("render", SCENE, "--denoise", "off", "-o", path));
    double noisy = error_of(path, &truth);
    assert_contains(succeeds(run_with(installed, "render", SCENE, "-o", path))->err, "Denoiser: Open Image Denoise");
    assert_true(error_of(path, &truth) < 0.8 * noisy);

    const char *joined = test_path("b.png");
    succeeds(run_with(installed, "render", SCENE, "-o", joined, "--part", "1/2"));
    succeeds(run_with(installed, "render", SCENE, "-o", joined, "--part", "2/2"));
    assert_refused(bricktrace("render", SCENE, "-o", joined, "--join", "2"), 1, "the denoiser");
    succeeds(run_with(installed, "render", SCENE, "-o", joined, "--join", "2"));
    assert_same_files(path, joined);
}

int main(void) {
    require_device();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_run_under_gnu_parallel),
        cmocka_unit_test(open_image_denoise_is_used_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
