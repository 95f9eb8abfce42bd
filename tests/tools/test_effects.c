// Photo mode's parts that need no device: effects, and the names of frames.
#include <math.h>

#include "photo/effects.h"
#include "photo/frame_names.h"
#include "tools/program.h"

enum {
    SIDE = 32
};

static float pixels[SIDE][SIDE][3];

static void paint(float (*value)(int x, int y)) {
    for (int i = 0; i < SIDE * SIDE * 3; i++)
        pixels[i / 3 / SIDE][i / 3 % SIDE][i % 3] = value(i / 3 % SIDE, i / 3 / SIDE);
}

static void apply(const char *first, const char *second) {
    json_t *effects = json_array();
    assert_ok(effects_parse(first, effects, &error));
    assert_ok(effects_parse(second, effects, &error));
    assert_ok(effects_apply(effects, 1, &(bt_image){SIDE, SIDE, .linear = (float *)pixels}, &error));
    json_decref(effects);
}

static float lamp(int x, int y) {
    return x == 2 && y == 16 ? 100 : 0;
}

static float ramp(int x, int y) {
    (void)y;
    return x < 15 ? 0.18f : (x == 15 ? 0.27f : 0.72f);
}

static float stairs(int x, int y) {
    return y > 10 + x / 8 ? 1 : 0;
}

static void test_bloom_keeps_the_light(void **state) {
    (void)state;
    paint(lamp);
    apply("bloom:strength=0.5,radius=0.2", "none");
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += pixels[i / SIDE][i % SIDE][1];
    assert_near(sum, 100, 0.01);
    assert_near(pixels[16][2][1], 51, 1);
    assert_true(pixels[16][4][1] > pixels[16][12][1] && pixels[16][12][1] > 0);
}

static void test_grade(void **state) {
    (void)state;
    paint(ramp);
    apply("grade:contrast=1.5", "none");
    assert_near(pixels[0][0][0], 0.18, 1e-5);
    assert_near(pixels[0][20][0], 0.18 * 8, 1e-4);
    apply("grade:saturation=0", "grade:temperature=1");
    assert_near(pixels[0][0][0] / pixels[0][0][2], 2, 1e-5);
    apply("grade:temperature=1", "grade:saturation=0"); // The order counts.
    assert_near(pixels[0][0][0] / pixels[0][0][2], 1, 1e-5);
}

static void test_sharpen(void **state) {
    (void)state;
    paint(ramp);
    apply("sharpen", "none");
    assert_near(pixels[5][15][0], 0.21, 1e-5);
    assert_near(pixels[5][16][0], 0.72, 1e-5);
}

static void test_fxaa_softens_only_stairs(void **state) {
    (void)state;
    paint(stairs);
    apply("fxaa", "none");
    for (int x = 12; x < 20; x++) // Across a step, the row now fades.
        assert_true(pixels[12][x][0] < pixels[12][x - 1][0]);
    assert_true(pixels[5][5][0] == 0 && pixels[20][5][0] == 1);
    paint(ramp);
    apply("fxaa", "none");
    assert_near(pixels[9][16][0], 0.72, 1e-6);
}

static void test_option_mistakes(void **state) {
    (void)state;
    assert_refused(bricktrace("render", "-o", "a.png", "--effect", "blur"), 2, "expected \"bloom\", \"grade\"");
    assert_refused(bricktrace("render", "-o", "a.png", "--effect", "bloom:strenght=1"), 2, "did you mean \"strength\"");
    assert_refused(bricktrace("render", "-o", "a.png", "--effect", "bloom:strength=2"), 2, "from 0 to 1, not 2");
    assert_refused(bricktrace("render", "-o", "a.png", "--effect", "bloom:0.5"), 2, "NAME:KEY=NUMBER");
    assert_refused(bricktrace("render", "-o", "a.png", "--frames", "3", "2"), 2, "not before FIRST");
    assert_refused(bricktrace("render", "-o", "##.png", "--at", "1"), 2, "single picture");
}

static void test_frame_names(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"a##/f###.png", "a##/f012.png"},
                                           {"%05d.jpg", "00012.jpg"},
                                           {"f%d.jpg", "f12.jpg"},
                                           {"#1 50%.png", "#1 50%_0012.png"}};
    for (size_t i = 0; i < 4; i++) {
        char name[BT_PATH_SIZE];
        assert_ok(frame_name(cases[i][0], 12, name, &error));
        assert_string_equal(name, cases[i][1]);
        assert_int_equal(frame_name_is_pattern(cases[i][0]), i < 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bloom_keeps_the_light),
        cmocka_unit_test(test_grade),
        cmocka_unit_test(test_sharpen),
        cmocka_unit_test(test_fxaa_softens_only_stairs),
        cmocka_unit_test(test_option_mistakes),
        cmocka_unit_test(test_frame_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
