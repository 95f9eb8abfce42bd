// Every output format, and where it is written.
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/output_file.h"
#include "cli/image_file.h"
#include "tools/program.h"

enum {
    WIDTH = 17,
    HEIGHT = 9,
};

static uint8_t rgba[HEIGHT][WIDTH][4];
static float linear[HEIGHT][WIDTH][3];
static const bt_image gradient = {.width = WIDTH, .height = HEIGHT, .rgba = &rgba[0][0][0], .linear = &linear[0][0][0]};

static int paint_gradient(void **state) {
    (void)state;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const int values[3] = {40 + x * 8, 30 + y * 12, 200};
            for (int channel = 0; channel < 3; channel++)
                linear[y][x][channel] = rgba[y][x][channel] = (uint8_t)values[channel];
        }
    }
    return 0;
}

static void test_formats_keep_the_picture(void **state) {
    (void)state;
    static const struct {
        const char *name;
        image_pixels pixels;
        double tolerance;
    } files[] = {
        {"a.png", IMAGE_DISPLAY, 0}, {"a.b.PNG", IMAGE_DISPLAY, 0}, {"a.ppm", IMAGE_DISPLAY, 0},
        {"a.jpg", IMAGE_DISPLAY, 6}, {"a.JPEG", IMAGE_DISPLAY, 6},  {"é 山.Pfm", IMAGE_LINEAR, 0},
        {"a.hdr", IMAGE_LINEAR, 1},
    };
    for (size_t i = 0; i < BT_COUNT(files); i++) {
        const char *path = test_path("formats/%s", files[i].name);
        assert_int_equal(image_file_pixels(path), files[i].pixels);
        assert_ok(image_file_write(path, &gradient, &error));
        picture read;
        read_picture(path, &read);
        assert_true(read.width == WIDTH && read.height == HEIGHT);
        for (int at = 0; at < WIDTH * HEIGHT * 3; at++)
            assert_near(read.rgb[at / 3][at % 3], linear[at / 3 / WIDTH][at / 3 % WIDTH][at % 3], files[i].tolerance);
    }
    assert_int_equal(count_files(test_path("formats")), BT_COUNT(files));
    assert_int_equal(image_file_pixels("a.png/b"), IMAGE_NO_PIXELS);
}

static void test_negative_values(void **state) {
    (void)state;
    bt_image normal = {.width = 1, .height = 1, .linear = (float[]){-0.5f, 0.5f, 0}};
    picture read;
    assert_ok(image_file_write(test_path("normal.pfm"), &normal, &error));
    read_picture(test_path("normal.pfm"), &read);
    assert_near(read.rgb[0][0], -0.5, 0);
    assert_ok(image_file_write(test_path("normal.hdr"), &normal, &error));
    read_picture(test_path("normal.hdr"), &read);
    assert_near(read.rgb[0][0], 0, 0);
    assert_near(read.rgb[0][1], 0.5, 0);
}

static void test_replacing_keeps_links_and_modes(void **state) {
    (void)state;
    const char *target = test_path("links/real/a.png"), *alias = test_path("links/b.png");
    test_write_file(target, "old", 3);
    require(chmod(target, 0640) == 0 && symlink("real/a.png", alias) == 0);
    assert_ok(image_file_write(alias, &gradient, &error));
    struct stat status;
    require(lstat(alias, &status) == 0 && S_ISLNK(status.st_mode) && stat(target, &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    picture read;
    read_picture(target, &read);
    assert_int_equal(read.width, WIDTH);
}

static void test_folders(void **state) {
    (void)state;
    char deep[1100];
    snprintf(deep, sizeof deep, "%s/b/c/", test_path("a"));
    assert_ok(bti_create_folders(deep, &error));
    assert_ok(bti_create_folders(deep, &error));
    assert_ok(bti_output_check(test_path("a/b/c/d.png"), &error));
    assert_int_equal(count_files(deep), 0);
    test_write_file(test_path("a/file"), "", 0);
    assert_fails(bti_create_folders(test_path("a/file"), &error), BT_ERROR_IO, "cannot create the folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_formats_keep_the_picture),
        cmocka_unit_test(test_negative_values),
        cmocka_unit_test(test_replacing_keeps_links_and_modes),
        cmocka_unit_test(test_folders),
    };
    return cmocka_run_group_tests(tests, paint_gradient, NULL);
}
