// The viewer in a real window, with real key and mouse events, under the validation layer.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/scene_options.h"
#include "scene_file/shot.h"
#include "tools/program.h"
#include "tools/samples.h"
#include "view/desktop.h"

enum {
    WIDTH = 160,
    HEIGHT = 120,
    PAPER = 32, // Behind the text.
};

#define QUICK "--size", "160x120", "--preset", "low", "--backend", "compute", "--exposure", "1"

static bool is_red(screen_color color) {
    return color.red > 60 && color.red > color.green * 3 / 2 && color.red > color.blue * 3 / 2;
}

static bool is_green(screen_color color) {
    return color.green > color.red + 5 && color.green > color.blue + 15;
}

static bool is_paper(screen_color color) {
    return color.red == PAPER && color.green == PAPER && color.blue == PAPER;
}

static bool is_ink(screen_color color) {
    return color.red == 232 && color.green == 232 && color.blue == 232;
}

static bool is_bright(screen_color color) {
    return color.green > 70;
}

static int count_pixels(bool (*matches)(screen_color), int left, int right) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = left; x < right; x++)
            count += matches(screen_pixel(x, y));
    return count;
}

static bool title_has(const char *words) {
    return strstr(viewer_title(), words);
}

static long eye(int axis) {
    char *cursor = strstr(viewer_title(), " at ");
    require(cursor);
    long value = strtol(cursor + 4, &cursor, 10);
    while (axis--)
        value = strtol(cursor, &cursor, 10);
    return value;
}

// Flies north or south to within a few blocks of `z`. Slow frames overshoot, so each new leg is at half the speed.
static void fly_to(long z) {
    int legs = 0;
    for (; labs(eye(2) - z) > 4; legs++) {
        require(legs < 6);
        long sign = z > eye(2) ? 1 : -1;
        xdotool("keydown", sign > 0 ? "w" : "s");
        wait_until(sign * (z - eye(2)) <= 4);
        xdotool("keyup", sign > 0 ? "w" : "s", "click", "5", "click", "5");
        wait_until(title_has("still"));
    }
    while (legs--)
        xdotool("click", "4", "click", "4");
}

static uint64_t hash_file(const char *path) {
    static char bytes[1 << 20];
    return bti_hash(bytes, read_file(path, bytes, sizeof bytes));
}

// Presses F2, and returns the camera, the time and the first object of the file that it writes.
static viewpoint save_shot(const char *name, shot_pose *first_object) {
    xdotool("key", "F2");
    wait_until(strstr(viewer_output(), name));
    console user;
    console_init(&user, "test");
    scene_options options;
    scene_option_group(&options);
    options.source = test_path("home/%s", name);
    shot saved;
    input blocks = {0};
    viewpoint view;
    assert_ok(shot_open(&options, &user.reporter, &saved, &error));
    if (saved.has_world)
        assert_ok(scene_options_open_input(&saved.scene, &user.reporter, &blocks, &error));
    assert_ok(shot_view(&saved, &blocks, view_request_default(), 0, &view, &error));
    if (first_object) {
        require(saved.object_count == 1);
        *first_object = saved.objects[0].pose;
    }
    input_close(&blocks);
    shot_close(&saved);
    console_finish(&user, BT_OK, NULL);
    return view;
}

// Renders a saved shot at 32 x 24, and counts the pixels that match between two columns.
static int render_shot(const char *name, bool (*matches)(screen_color), int left, int right) {
    static picture image;
    const char *path = test_path("shot.png");
    succeeds(bricktrace("render", test_path("home/%s", name), "-o", path, "--size", "32x24", "--preset", "low", "--spp",
                        "1", "--backend", "compute", "--exposure", "1"));
    read_picture(path, &image);
    int count = 0;
    for (int y = 0; y < image.height; y++) {
        for (int x = left; x < right; x++) {
            const float *rgb = pixel(&image, x, y);
            count += matches((screen_color){(int)rgb[0], (int)rgb[1], (int)rgb[2]});
        }
    }
    return count;
}

static void check_text(void) {
    wait_until(is_paper(screen_pixel(0, 0)) && count_pixels(is_ink, 0, WIDTH) > 500);
    xdotool("key", "F1");
    wait_until(is_green(screen_pixel(0, 0)) && count_pixels(is_paper, 0, WIDTH) == 0);
}

// Leaves a red block below the camera, copied from one that is then broken.
static void check_edits(void) {
    assert_int_equal(count_pixels(is_red, 0, WIDTH), 0);
    xdotool("click", "1", "key", "9", "click", "3"); // The first click only captures the mouse.
    wait_until(is_red(screen_pixel(WIDTH / 2, HEIGHT / 2)));
    xdotool("key", "1", "click", "2", "click", "1");
    wait_until(is_green(screen_pixel(WIDTH / 2, HEIGHT / 2)));
    xdotool("click", "3");
    wait_until(is_red(screen_pixel(WIDTH / 2, HEIGHT / 2)));
}

static void check_streaming(void) {
    assert_true(title_has(" 9 chunks"));
    xdotool("click", "4", "click", "4"); // Twice the speed.
    fly_to(54);
    assert_true(title_has(" 9 chunks")); // Rows 1 to 3, so the block's chunk is gone.
    wait_until(count_pixels(is_red, 0, WIDTH) == 0);
    xdotool("keydown", "Control_L", "click", "5", "click", "5");
    fly_to(20);
    xdotool("keyup", "Control_L");
    fly_to(0);
    wait_until(count_pixels(is_red, 0, WIDTH) > 9);
    xdotool("keydown", "space");
    wait_until(eye(1) > 16);
    xdotool("keyup", "space");
    wait_until(title_has("still"));
}

static void test_world(void **state) {
    (void)state;
    const char *save = sample_save(), *region = test_path("Wörld 山/region/r.0.0.mca");
    uint64_t before = hash_file(region);
    int files = count_files(save);
    viewer_start((const char *[]){save, QUICK, "--radius", "1", "--pos", "0.5", "16.5", "0.5", "--facing", "0", "90",
                                  "--time", "6000", NULL});
    check_text();
    check_edits();
    check_streaming();

    xdotool("mousemove_relative", "--", "200", "-100", "key", "bracketright", "key", "equal");
    viewpoint view = save_shot("shot-1.json", NULL);
    assert_near(view.camera.yaw, 30, 0.5);
    assert_near(view.camera.pitch, 75, 0.5);
    assert_near(view.camera.fov, 65, 1e-6);
    assert_near(view.environment.ticks, 6250, 1e-6);
    assert_near(floor(view.camera.position[2]), eye(2), 0);

    xdotool("windowsize", viewer_window(), "200", "150");
    wait_until(is_green(screen_pixel(199, 149)));
    assert_true(count_pixels(is_bright, 0, WIDTH) > WIDTH * HEIGHT / 2);
    xdotool("key", "--repeat", "12", "ctrl+bracketright");
    wait_until(count_pixels(is_bright, 0, WIDTH) < WIDTH * HEIGHT / 20);
    assert_near(save_shot("shot-2.json", NULL).environment.ticks, 18250, 1e-6);
    viewer_quit();

    assert_int_equal(hash_file(region), before);
    assert_int_equal(count_files(save), files);
    assert_true(render_shot("shot-1.json", is_green, 0, 32) > 32 * 24 / 2);
}

static void test_model(void **state) {
    (void)state;
    static const char model[] = "mtllib sign.mtl\nusemtl red\nv -1 -1 0\nv -1 1 0\nv 1 1 0\nv 1 -1 0\nf 1 2 3 4\n";
    static const char materials[] = "newmtl red\nKd 0.9 0.02 0.02\n";
    test_write_file(test_path("sign.obj"), model, sizeof model - 1);
    test_write_file(test_path("sign.mtl"), materials, sizeof materials - 1);
    viewer_start((const char *[]){test_path("sign.obj"), QUICK, "--pos", "0", "0", "-6", "--facing", "0", "0", "-o",
                                  "sign.json", NULL});
    xdotool("key", "F1");
    wait_until(count_pixels(is_red, 0, WIDTH / 2) > 200);
    xdotool("key", "Tab", "ctrl+Right", "ctrl+Right", "Prior", "comma");
    wait_until(count_pixels(is_red, 0, WIDTH / 2) == 0 && count_pixels(is_red, WIDTH / 2, WIDTH) > 400);

    shot_pose pose;
    assert_near(save_shot("sign.json", &pose).camera.yaw, 0, 1e-6); // The arrows moved the model, not the camera.
    assert_near(pose.position[0], -2, 1e-6);
    assert_near(pose.position[1], 0.25, 1e-6);
    assert_near(pose.rotation[1], 15, 1e-6);
    viewer_quit();
    assert_int_equal(render_shot("sign.json", is_red, 0, 16), 0);
    assert_true(render_shot("sign.json", is_red, 16, 32) > 10);
}

// The panel's widgets, in a window of 460 x 300, where it begins at the picture's usual right edge.
enum {
    ROW_HEIGHT = 23,
    FIRST_ROW = 67,
    FOOTER = 283,
};

static void click(int x, int y) {
    char place[2][16];
    snprintf(place[0], sizeof *place, "%d", WIDTH + x);
    snprintf(place[1], sizeof *place, "%d", y);
    xdotool("mousemove", place[0], place[1], "click", "1");
}

static void open_tab(int index) {
    click(44 + 72 * (index % 4), 17 + ROW_HEIGHT * (index / 4));
}

static void type_into_slider(int y, const char *value) {
    xdotool("keydown", "Control_L");
    click(200, y);
    xdotool("keyup", "Control_L", "type", "--", value);
    xdotool("key", "Return");
}

static json_t *read_shot(const char *name) {
    wait_until(strstr(viewer_output(), name));
    json_t *document = json_load_file(test_path("home/%s", name), 0, NULL);
    require(document);
    return document;
}

static void set_up_shot_in_panel(void) {
    enum {
        MAP,
        CAMERA,
        SKY,
        LOOK,
        CROP,
        FILM,
        PICTURE
    };
    xdotool("click", "1", "key", "9", "click", "3", "key", "Escape");
    wait_until(is_red(screen_pixel(WIDTH / 2 + 6, 150 + 6)));
    open_tab(FILM);
    click(80, FIRST_ROW);
    open_tab(MAP);
    wait_until(is_green(screen_pixel(WIDTH + 175, 110)));
    click(175, 110);
    wait_until(eye(0) > 8);
    xdotool("key", "k", "key", "F6");
    wait_until(eye(0) < 8);
    wait_until(eye(0) > 8 && title_has("still"));
    open_tab(FILM);
    click(80, FIRST_ROW + 4 * ROW_HEIGHT + 4);
    wait_until(eye(0) == 0);

    open_tab(SKY);
    type_into_slider(FIRST_ROW, "5000");
    open_tab(LOOK);
    type_into_slider(FIRST_ROW + ROW_HEIGHT, "1.5");
    open_tab(CROP);
    click(17, FIRST_ROW);
    wait_until(is_green(screen_pixel(WIDTH / 2 + 50, 150)) && is_green(screen_pixel(WIDTH / 2 - 50, 150)));
    type_into_slider(FIRST_ROW + ROW_HEIGHT, "-1");
    wait_until(!is_green(screen_pixel(WIDTH / 2 + 50, 150)) && is_green(screen_pixel(WIDTH / 2 - 50, 150)));
    open_tab(PICTURE);
    type_into_slider(FIRST_ROW + ROW_HEIGHT, "1");
}

static void test_panel(void **state) {
    (void)state;
    char scene_text[1024];
    snprintf(
        scene_text, sizeof scene_text,
        "{\"version\": 1, \"world\": {\"source\": \"%s\"}, \"picture\": {\"size\": [32, 60], \"preset\": \"low\"}}",
        sample_save());
    test_write_file(test_path("upright.json"), scene_text, strlen(scene_text));
    viewer_start((const char *[]){test_path("upright.json"), QUICK, "--size", "460x300", "--radius", "1", "--pos",
                                  "0.5", "16.5", "0.5", "--facing", "0", "90", "-o", "panel.json", NULL});
    set_up_shot_in_panel();
    click(80, FOOTER);
    json_t *saved = read_shot("panel.json");
    assert_string_equal(text(saved, "world.edits.0.block"), "minecraft:red_concrete");
    assert_near(number(saved, "world.crop.0"), -1, 0);
    assert_near(number(saved, "environment.time"), 5000, 0);
    assert_near(number(saved, "picture.exposure"), 1.5, 0);
    assert_near(number(saved, "picture.samples"), 1, 0);
    assert_true(number(saved, "camera.keyframes.1.position.0") > 8);
    json_decref(saved);

    click(220, FOOTER);
    wait_until(strstr(viewer_output(), ".png"));
    char name[32];
    const char *printed = strstr(viewer_output(), "shot-");
    require(printed);
    snprintf(name, sizeof name, "%.*s", (int)strcspn(printed, "\n"), printed);
    viewer_quit();
    static picture image;
    read_picture(test_path("home/%s", name), &image);
    const float *middle = pixel(&image, 16, 30), *cut = pixel(&image, 28, 30);
    assert_true(middle[0] > 1.5 * middle[1] && cut[2] > cut[1]);

    // The edit comes back with the shot.
    viewer_start((const char *[]){test_path("home/panel.json"), QUICK, NULL});
    xdotool("key", "F1");
    wait_until(count_pixels(is_red, 0, WIDTH) > 9);
    viewer_quit();
}

// The viewer makes the Vulkan device itself, so each backend's features have to be right there too.
static void test_backends(void **state) {
    (void)state;
    test_is_slow();
    static const char *const backends[] = {"rt", "query"};
    for (int i = 0; i < 2; i++) {
        if (bricktrace("devices", "--backend", backends[i])->status != 0)
            skip();
        viewer_start((const char *[]){sample_schematic(), QUICK, "--backend", backends[i], "--validate", "--pos", "4.5",
                                      "5", "4.5", "--facing", "0", "90", NULL});
        xdotool("key", "F1");
        wait_until(is_red(screen_pixel(WIDTH / 2, HEIGHT / 2)));
        viewer_quit();
    }
}

int main(int argc, char **argv) {
    if (!HAS_SDL3) {
        puts("Skipped: built without SDL3 or Dear ImGui");
        return TEST_SKIPPED;
    }
    require_device();
    desktop_start();
    const struct CMUnitTest panel_tests[] = {cmocka_unit_test_teardown(test_panel, viewer_kill)};
    if (argc > 1 && !strcmp(argv[1], "panel"))
        return cmocka_run_group_tests(panel_tests, NULL, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(test_world, viewer_kill),
        cmocka_unit_test_teardown(test_model, viewer_kill),
        cmocka_unit_test_teardown(test_backends, viewer_kill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
