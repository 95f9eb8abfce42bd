// Metering and local tone mapping, and the stills of interiors that they bring into sight.
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "core/rig.h"

enum {
    WIDTH = 96,
    HEIGHT = 54,
    PIXELS = WIDTH * HEIGHT,
};

static uint8_t shown[PIXELS][4];

// Its window is in the east wall, and the camera faces that.
static bt_frame build_room(rig *r, bool with_window) {
    rig_fill(r, 0, 0, 0, 47, 0, 47, rig_cube(r, 0x909090));
    rig_fill(r, 16, 1, 16, 28, 6, 28, rig_cube(r, 0x909090));
    rig_fill(r, 17, 1, 17, 27, 5, 27, BT_MATERIAL_AIR);
    if (with_window)
        rig_fill(r, 28, 2, 21, 28, 3, 23, BT_MATERIAL_AIR);
    rig_load(r);
    return (bt_frame){rig_camera(r, 19, 3, 22.5, -90, 5),
                      {.sun_angle = bt_sun_angle(2000), .no_clouds = true},
                      bt_preset_quality(BT_PRESET_HIGH)};
}

static void show(rig *r, const bt_frame *frame, uint32_t samples) {
    assert_ok(bt_renderer_render(r->renderer, frame, &(bt_image){WIDTH, HEIGHT, samples, shown[0]}, &error));
}

static int count_from(int level) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += shown[i][1] >= level;
    return count;
}

static int median(void) {
    int level = 0;
    while (count_from(level + 1) > PIXELS / 2)
        level++;
    return level;
}

static void a_room_and_its_window_both_show(void **state) {
    rig *r = *state;
    bt_frame frame = build_room(r, true);
    show(r, &frame, 4);
    int local = median();
    assert_in_range(local, 80, 140);
    assert_true(count_from(250) < PIXELS / 100);
    frame.no_local_tone = true;
    show(r, &frame, 4);
    assert_true(median() < local / 2);

    // With its back to the window, and in real time.
    frame.no_local_tone = false;
    frame.camera = rig_camera(r, 25, 3, 22.5, 90, 5);
    show(r, &frame, 4);
    int still = median();
    assert_in_range(still, 80, 140);
    for (int i = 0; i < 60; i++)
        show(r, &frame, 0);
    assert_near(median(), still, 25);
}

static void night_and_caves_get_no_more_exposure(void **state) {
    rig *r = *state;
    for (int cave = 0; cave < 2; cave++) {
        rig_new_world(r);
        bt_frame frame = build_room(r, !cave);
        frame.environment.night_vision = 0.05f;
        frame.environment.sun_angle = bt_sun_angle(cave ? 6000 : 18000);
        show(r, &frame, 2);
        int local = median();
        frame.exposure = 12;
        show(r, &frame, 2);
        assert_in_range(local, 10, 50);
        assert_near(local, median(), 2);
    }
}

// A halo would darken the wall beside a bright patch, or brighten the patch's rim.
static void an_edge_gets_no_halo(void **state) {
    rig *r = *state;
    bt_frame frame = build_room(r, true);
    frame.quality.bloom = 0;
    static float linear[PIXELS][3];
    for (int i = 0; i < 3 * PIXELS; i++)
        linear[i / 3][i % 3] = i / 3 % WIDTH < WIDTH * 3 / 4 ? 0.001f : 0.4f;
    assert_ok(bt_renderer_develop(r->renderer, &frame, &(bt_image){WIDTH, HEIGHT, 1, shown[0], linear[0]}, &error));
    uint8_t (*row)[4] = shown + HEIGHT / 2 * WIDTH;
    for (int x = 0; x < WIDTH; x++)
        assert_near(row[x][1], row[x < WIDTH * 3 / 4 ? 0 : WIDTH - 1][1], 2);
    assert_in_range(row[0][1], 40, 120);
    assert_in_range(row[WIDTH - 1][1], 170, 249);
}

static void a_plain_wall_is_smooth_at_four_samples(void **state) {
    rig *r = *state;
    bt_frame frame = build_room(r, true);
    frame.camera = rig_camera(r, 22, 3.5, 22.5, 90, 0);
    frame.camera.fov = 30;
    show(r, &frame, 4);
    for (int step = 1; step <= 8; step *= 2) {
        double squares = 0;
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = step; x < WIDTH - step; x++) {
                int i = y * WIDTH + x;
                squares += pow(shown[i][1] - (shown[i - step][1] + shown[i + step][1]) / 2.0, 2);
            }
        }
        assert_near(sqrt(squares / (HEIGHT * (WIDTH - 2 * step))), 0, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_room_and_its_window_both_show),
        RIG_TEST(night_and_caves_get_no_more_exposure),
        RIG_TEST(an_edge_gets_no_halo),
        RIG_TEST(a_plain_wall_is_smooth_at_four_samples),
    };
    return rig_run(2, (char *[]){"", "compute"}, tests, BT_COUNT(tests));
}
