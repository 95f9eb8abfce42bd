// `bricktrace render` and `bricktrace devices` on a real device: that each option reaches the picture.
#include <math.h>
#include <string.h>

#include "tools/program.h"
#include "tools/samples.h"

// Straight down on the schematic's red block, with north at the top.
#define ABOVE_SLAB sample_schematic(), "--pos", "4.5", "6", "4.5", "--facing", "180", "90", "--size", "15x15"
#define DIRECT "--preset", "low", "--spp", "1"

// Renders to a file of this name and reads it. The outcome lasts until the next run.
#define render(image, name, ...) read_result(bricktrace("render", "-o", test_path(name), __VA_ARGS__), name, image)

static const outcome *read_result(const outcome *result, const char *name, picture *image) {
    assert_string_equal(succeeds(result)->out, "");
    read_picture(test_path("%s", name), image);
    return result;
}

static bool same_pixels(const picture *one, const picture *other) {
    for (int i = 0; i < one->width * one->height * 3; i++)
        if (one->rgb[i / 3][i % 3] != other->rgb[i / 3][i % 3])
            return false;
    return true;
}

static void test_devices(void **state) {
    (void)state;
    assert_int_equal(count_occurrences(succeeds(bricktrace("devices"))->out, "Chosen, with the "), 1);
    json_t *report = parse_report(succeeds(bricktrace("devices", "--backend", "compute", "--device", "0", "--json")));
    assert_string_equal(text(report, "devices.0.backend"), "compute");
    assert_refused(bricktrace("render", sample_schematic(), "-o", test_path("a.png"), "--device", "99"), 1, "99");
}

static void test_defaults(void **state) {
    (void)state;
    picture image;
    const char *err = render(&image, "a.PNG", sample_save(), "--size", "32x18", "--validate")->err;
    assert_true(image.width == 32 && image.height == 18);
    assert_near(mean_value(&image), 135, 85);
    assert_contains(err, " backend\n");
    assert_contains(err, "View: --pos ");
    assert_contains(err, "Loaded 49 chunks");
    assert_int_equal(count_occurrences(err, "add --minecraft"), 1);
    assert_null(strchr(err, '\r'));
}

static void test_demo_world(void **state) {
    (void)state;
    picture image;
    const char *err = render(&image, "demo.jpg", "--size", "32x18", DIRECT, "--minecraft", "none")->err;
    assert_null(strstr(err, "--minecraft"));
    assert_null(strstr(err, "warning"));
    assert_near(mean_value(&image), 135, 85);
}

static void test_depth_and_normal(void **state) {
    (void)state;
    picture image;
    render(&image, "depth.pfm", ABOVE_SLAB, "--view", "depth", "--fov", "90", "--backend", "compute");
    assert_near(pixel(&image, 7, 7)[0], 4, 1e-3);
    assert_near(pixel(&image, 7, 1)[0], 5 * hypot(1, 0.8), 1e-3); // The slab reaches 4.5 north, but only 3.5 south.
    assert_near(pixel(&image, 7, 13)[0], 0, 0);

    render(&image, "normal.pfm", sample_save(), "--pos", "-3.5", "4.5", "3.5", "--look-at", "2", "4.5", "3.5", "--view",
           "normal", "--size", "3x3", "--radius", "1");
    assert_near(pixel(&image, 1, 1)[0], -1, 0.05);
}

static void test_packs(void **state) {
    (void)state;
    picture image;
    render(&image, "a.ppm", ABOVE_SLAB, "--view", "albedo", "--untextured");
    assert_true(pixel(&image, 7, 7)[0] > 2 * pixel(&image, 7, 7)[2]);
    render(&image, "a.hdr", ABOVE_SLAB, "--view", "albedo", "--pack", sample_pack());
    assert_true(pixel(&image, 7, 7)[2] > 0.8 && pixel(&image, 7, 7)[0] < 0.05);
}

static void test_sky_and_exposure(void **state) {
    (void)state;
    picture image, brighter;
    render(&image, "a.pfm", ABOVE_SLAB, DIRECT, "--fov", "150", "--sky", "0.25", "0.5", "2", "--exposure", "8");
    assert_near(pixel(&image, 0, 0)[0], 0.25, 1e-3);
    assert_near(pixel(&image, 0, 0)[2], 2, 1e-2);
    render(&image, "a.png", ABOVE_SLAB, DIRECT, "--exposure", "0.1");
    render(&brighter, "a.png", ABOVE_SLAB, DIRECT, "--exposure", "1");
    assert_true(mean_value(&brighter) > mean_value(&image) + 20);
}

static void test_time_rain_and_dimension(void **state) {
    (void)state;
    picture noon, other;
    render(&noon, "a.pfm", ABOVE_SLAB, DIRECT, "--time", "6000");
    render(&other, "a.pfm", ABOVE_SLAB, DIRECT, "--time", "18000");
    assert_true(mean_value(&other) < 0.3 * mean_value(&noon));
    render(&other, "a.pfm", ABOVE_SLAB, DIRECT, "--time", "6000", "--rain", "1");
    assert_true(mean_value(&other) < 0.9 * mean_value(&noon));
    render(&other, "a.pfm", sample_save(), "--dimension", "the_nether", "--pos", "0", "60", "0", "--facing", "0", "-90",
           "--radius", "0", "--size", "2x2", DIRECT);
    assert_true(other.rgb[0][0] > other.rgb[0][2]); // The Nether's sky is red.
}

static void test_seed(void **state) {
    (void)state;
    test_is_slow();
    picture first, second;
    render(&first, "a.pfm", ABOVE_SLAB, "--spp", "2", "--bounces", "1", "--denoise", "off", "--seed", "7");
    render(&second, "a.pfm", ABOVE_SLAB, "--spp", "2", "--bounces", "1", "--denoise", "off", "--seed", "7");
    assert_true(same_pixels(&first, &second));
    render(&second, "a.pfm", ABOVE_SLAB, "--spp", "2", "--bounces", "1", "--denoise", "off", "--seed", "8");
    assert_false(same_pixels(&first, &second));
}

static void test_camera_far_from_the_world(void **state) {
    (void)state;
    assert_refused(bricktrace("render", sample_save(), "-o", test_path("far/a.png"), "--pos", "0", "70", "5000"), 1,
                   "no finished chunk within 32 chunks of x 0, z 5000");
    assert_int_equal(count_files(test_path("far")), 0);
}

int main(void) {
    require_device();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_devices),
        cmocka_unit_test(test_defaults),
        cmocka_unit_test(test_demo_world),
        cmocka_unit_test(test_depth_and_normal),
        cmocka_unit_test(test_packs),
        cmocka_unit_test(test_sky_and_exposure),
        cmocka_unit_test(test_time_rain_and_dimension),
        cmocka_unit_test(test_seed),
        cmocka_unit_test(test_camera_far_from_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
