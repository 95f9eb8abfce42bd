// `bricktrace render` with scene files, models and photo mode, on a real device.
#include <stdio.h>
#include <string.h>

#include "tools/samples.h"
#include "tools/shots.h"

// The pipelines that a software device compiles soonest.
#define QUICK "--backend", "compute", "--preset", "low"
#define render(image, name, ...)                                                                                       \
    (succeeds(bricktrace("render", "-o", test_path(name), QUICK, __VA_ARGS__)), read_picture(test_path(name), image))

// A glowing ball in the dark, which starts in the middle and moves right.
static const char *ball(void) {
    return write_json("ball.json",
                      "{'version': 1, 'picture': {'size': [33, 33], 'samples': 16, 'exposure': 1},"
                      "'animation': {'fps': 3}, 'environment': {'sky': {'type': 'uniform', 'radiance': [0, 0, 0]}},"
                      "'camera': {'position': [0, 0, 10], 'look_at': [0, 0, 0], 'fov': 60},"
                      "'objects': [{'type': 'sphere', 'material': {'type': 'emissive', 'color': [1, 0.25, 0]},"
                      "'keyframes': [{'at': 0, 'position': [0, 0, 0]}, {'at': 1, 'position': [4, 0, 0]}]}]}");
}

static int lit_pixels(const picture *image) {
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++)
        count += image->rgb[i][0] > 0.01;
    return count;
}

static void test_options_override_the_file(void **state) {
    (void)state;
    picture image;
    render(&image, "a.pfm", ball(), "--view", "depth", "--validate");
    assert_near(pixel(&image, 16, 16)[0], 9, 1e-3);
    render(&image, "a.pfm", ball(), "--view", "depth", "--size", "5x5", "--pos", "0", "4", "3");
    assert_near(pixel(&image, 2, 2)[0], 4, 1e-3);
}

static void test_model_is_framed(void **state) {
    (void)state;
    picture image;
    const char *model = DOCS "/scenes/vase.obj";
    render(&image, "a.pfm", model, "--view", "depth", "--size", "32x32");
    assert_in_range(lit_pixels(&image), 150, 700);
    for (int i = 0; i < 32; i++)
        assert_true(pixel(&image, i, 0)[0] == 0 && pixel(&image, i, 31)[0] == 0);
}

static void test_lens_and_shutter(void **state) {
    (void)state;
    test_is_slow();
    picture sharp, image;
    render(&sharp, "a.pfm", ball());
    assert_near(pixel(&sharp, 16, 16)[1], 0.25, 0.01);
    render(&image, "a.pfm", ball(), "--aperture", "2", "--focus", "4");
    assert_true(lit_pixels(&image) > 2 * lit_pixels(&sharp));
    render(&image, "a.pfm", ball(), "--aperture", "2", "--facing", "180", "0"); // Focuses by itself.
    assert_near(lit_pixels(&image), lit_pixels(&sharp), 12);
    render(&image, "a.pfm", ball(), "--shutter", "1", "--fps", "1");
    assert_near(pixel(&image, 22, 16)[0], 0.5, 0.2); // Covered for half of the time.
    assert_near(pixel(&image, 10, 16)[0], 0, 0);
}

static void test_effects_and_standard_output(void **state) {
    (void)state;
    picture image;
    render(&image, "a.png", ball(), "--effect", "grade:saturation=0", "--effect", "fxaa");
    assert_true(pixel(&image, 16, 16)[2] > 100);
    assert_near(pixel(&image, 16, 16)[0], pixel(&image, 16, 16)[2], 2);
    succeeds(bricktrace("render", ball(), QUICK, "-o", "-"));
    static char piped[8192], file[8192];
    size_t size = read_file(test_path("stdout"), piped, sizeof piped);
    render(&image, "a.ppm", ball());
    assert_int_equal(read_file(test_path("a.ppm"), file, sizeof file), size);
    assert_memory_equal(piped, file, size);
}

static void test_animation_resumes(void **state) {
    (void)state;
    char pattern[1024];
    snprintf(pattern, sizeof pattern, "%s/f##.pfm", test_path("clip"));
    succeeds(bricktrace("render", ball(), QUICK, "-o", pattern));
    assert_int_equal(count_files(test_path("clip")), 3);
    picture before, after;
    read_picture(test_path("clip/f02.pfm"), &before);
    assert_true(pixel(&before, 24, 16)[0] > 0.9 && pixel(&before, 16, 16)[0] == 0);
    require(remove(test_path("clip/f02.pfm")) == 0);
    const char *err = succeeds(bricktrace("render", ball(), QUICK, "-o", pattern))->err;
    assert_int_equal(count_occurrences(err, "Wrote frame"), 1);
    assert_contains(err, "Kept 2 frames");
    read_picture(test_path("clip/f02.pfm"), &after);
    assert_memory_equal(before.rgb, after.rgb, sizeof *before.rgb * 33 * 33);
    err = succeeds(bricktrace("render", ball(), QUICK, "-o", pattern, "--frames", "1", "2", "--overwrite"))->err;
    assert_int_equal(count_occurrences(err, "Wrote frame"), 2);
}

static void test_interrupt(void **state) {
    (void)state;
    launch how = {"bricktrace", .terminal = true, .interrupt_at = " left"};
    const outcome *result = run_with(how, "render", ball(), QUICK, "--spp", "1000000", "-o", test_path("part.pfm"));
    assert_contains(succeeds(result)->err, "Wrote the picture so far");
    picture image;
    read_picture(test_path("part.pfm"), &image);
    assert_near(pixel(&image, 16, 16)[0], 1, 0.02);
    const char *old = write_text("cut/00.png", "old"), *frames = test_path("cut/##.png");
    assert_refused(run_with(how, "render", ball(), QUICK, "--spp", "1000000", "--overwrite", "-o", frames), 1,
                   "interrupted in frame 0");
    char bytes[16];
    read_file(old, bytes, sizeof bytes);
    assert_string_equal(bytes, "old");
    assert_int_equal(count_files(test_path("cut")), 1);
}

// Each frame is traced in one step.
static void test_interrupt_between_small_frames(void **state) {
    (void)state;
    test_is_slow();
    launch how = {"bricktrace", .interrupt_at = "Wrote frame 1 "};
    const outcome *result = run_with(how, "render", ball(), QUICK, "--spp", "1", "--size", "4x4", "--frames", "0",
                                     "20000", "-o", test_path("small/#####.ppm"));
    assert_int_equal(result->status, 1);
    assert_in_range(count_files(test_path("small")), 2, 10000);
}

// From the save's lone chunk 100 0, over its middle, and far out of it.
static void test_chunks_follow_a_long_path(void **state) {
    (void)state;
    char json[2048];
    snprintf(
        json, sizeof json,
        "{'version': 1, 'world': {'source': '%s', 'radius': 1}, 'animation': {'fps': 1}, 'picture': {'size': [8, 8]},"
        "'camera': {'facing': [0, 90], 'fov': 100, 'keyframes': [{'at': 0, 'position': [1608, 24, 8]},"
        "{'at': 1, 'position': [8, 24, 8]}, {'at': 2, 'position': [-8, 24, -8]},"
        "{'at': 3, 'position': [-20000, 24, 0]}]}}",
        sample_save());
    const char *path = write_json("path.json", json);
    const char *err = succeeds(bricktrace("render", path, QUICK, "--view", "depth", "--frames", "0", "3", "-o",
                                          test_path("path/##.pfm")))
                          ->err;
    assert_contains(err, "Loaded 15 chunks");
    assert_contains(err, "at most 9 at a time");
    assert_contains(err, "at 3.00 s");
    picture frames[4], alone;
    for (int i = 0; i < 4; i++) {
        read_picture(test_path("path/%02d.pfm", i), &frames[i]);
        assert_int_equal(pixel(&frames[i], 4, 4)[0] > 0, i < 3);
    }
    render(&alone, "a.pfm", path, "--view", "depth", "--at", "2");
    assert_memory_equal(alone.rgb, frames[2].rgb, sizeof *alone.rgb * 64);
}

static void test_a_map_masks_the_glow(void **state) {
    (void)state;
    static const char halves[] = "\0\0\3\0\0\0\0\0\0\0\0\0\2\0\1\0\10\0\0\377"; // A TGA file: black, then white.
    test_write_file(test_path("halves.tga"), halves, sizeof halves - 1);
    write_text("m.mtl", "newmtl m\nKd 1 0 0\nKe 0 2 0\nmap_Ke -s 2 1 1 halves.tga\n");
    const char *model = write_text("m.obj", "mtllib m.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                                            "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
#define FRONT model, "--pos", "0", "0", "1", "--facing", "180", "0", "--fov", "90", "--size", "32x32"
    picture glow, albedo;
    render(&glow, "a.pfm", FRONT, "--sky", "0", "0", "0");
    render(&albedo, "a.pfm", FRONT, "--view", "albedo");
    for (int stripe = 0; stripe < 4; stripe++) {
        assert_near(pixel(&glow, stripe * 8 + 4, 16)[1], stripe % 2 * 2, 0.01);
        assert_near(pixel(&albedo, stripe * 8 + 4, 16)[0], 1, 0.02);
        assert_near(pixel(&albedo, stripe * 8 + 4, 16)[1], 0, 0.02);
    }
}

static void test_closed_output_fails(void **state) {
    (void)state;
    launch how = {"bricktrace", .closed_output = true};
    assert_refused(run_with(how, "render", ball(), QUICK, "-o", "-"), 1, "cannot write to standard output");
}

int main(void) {
    require_device();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_options_override_the_file),
        cmocka_unit_test(test_model_is_framed),
        cmocka_unit_test(test_lens_and_shutter),
        cmocka_unit_test(test_effects_and_standard_output),
        cmocka_unit_test(test_animation_resumes),
        cmocka_unit_test(test_interrupt),
        cmocka_unit_test(test_interrupt_between_small_frames),
        cmocka_unit_test(test_chunks_follow_a_long_path),
        cmocka_unit_test(test_a_map_masks_the_glow),
        cmocka_unit_test(test_closed_output_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
