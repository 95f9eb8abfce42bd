// The camera that is chosen when the user gives none, or a part of one.
#include <math.h>
#include <string.h>

#include "load/camera.h"
#include "support/support.h"
#include "tools/samples.h"
#include "tools/views.h"

static void test_angles_are_the_games(void **state) {
    (void)state;
    bt_camera camera = {.fov = 90};
    camera_look_at(&camera, (double[]){-5, -5, 0});
    assert_near(camera.yaw, 90, 1e-9);
    assert_near(camera.pitch, 45, 1e-9);
    camera.yaw = camera.pitch = 0; // Facing south, west is to the right.
    double point[2];
    require(camera_project(&camera, 2, (double[]){-4, 1, 4}, point));
    assert_near(point[0], 0.5, 1e-9);
    assert_near(point[1], 0.25, 1e-9);
}

static void test_world_shows_its_settlement(void **state) {
    (void)state;
    viewpoint view = choose_view(sample_save(), NULL, view_request_default());
    assert_true(off_center(&view.camera, 32, 8, 32) < 0.7);
    assert_true(view.camera.pitch > 5 && view.camera.pitch < 45 && view.camera.position[1] > 8);
    // The hall is in the south-east corner, so the edge is out of sight only towards the north-west.
    camera_axes axes = camera_get_axes(&view.camera, 1);
    assert_true(axes.forward[0] < 0 && axes.forward[2] < 0);
    assert_true(-sinf(view.environment.sun_angle) * axes.forward[0] < 0); // The sun is behind the camera.
    assert_int_equal(view.environment.sky, BT_SKY_OVERWORLD);
    assert_int_equal(view.area.radius, DEFAULT_RADIUS);

    view_request little = view_request_default();
    little.radius = 0;
    view = choose_view(sample_save(), NULL, little);
    assert_true(off_center(&view.camera, 32, 8, 32) < 0.7 && view.area.radius == 0);
    assert_near(view.area.center[0], 32, 0.5);
}

static void test_nether_stands_in_the_cavity(void **state) {
    (void)state;
    viewpoint view = choose_view(sample_save(), "the_nether", view_request_default());
    const double *eye = view.camera.position;
    assert_true(fabs(eye[0]) < 24 && eye[1] > 12 && eye[1] < 20 && fabs(eye[2]) < 24);
    assert_true(off_center(&view.camera, 0, 16, 0) < 1);
    assert_int_equal(view.environment.sky, BT_SKY_NETHER);
}

static void assert_fills_picture(const bt_camera *camera, const double low[3], const double high[3]) {
    double farthest = 0;
    for (int corner = 0; corner < 8; corner++)
        farthest = fmax(farthest, off_center(camera, (corner & 1 ? high : low)[0], (corner & 2 ? high : low)[1],
                                             (corner & 4 ? high : low)[2]));
    assert_near(farthest, 0.9, 0.08);
}

static void test_objects_fill_the_picture(void **state) {
    (void)state;
    viewpoint view = choose_view(sample_save(), "the_end", view_request_default());
    assert_fills_picture(&view.camera, (double[]){-10, 8, -10}, (double[]){10, 16, 10});
    assert_int_equal(view.environment.sky, BT_SKY_END);

    view_request request = view_request_default();
    request.fov = 20;
    request.facing[0] = 10;
    request.facing[1] = 90;
    view = choose_view(sample_schematic(), NULL, request);
    assert_true(view.camera.yaw == 10 && view.camera.pitch == 90 && view.camera.fov == 20 && view.area.radius < 0);
    assert_fills_picture(&view.camera, (double[]){0, 0, 0}, (double[]){8, 1, 8});
}

static void test_position_alone(void **state) {
    (void)state;
    view_request request = view_request_default();
    memcpy(request.position, (double[]){60, 20, 60}, sizeof request.position);
    viewpoint view = choose_view(sample_save(), NULL, request);
    assert_memory_equal(view.camera.position, request.position, sizeof request.position);
    assert_true(off_center(&view.camera, 32, 8, 32) < 1 && view.camera.fov == DEFAULT_FOV);
    view = choose_view(sample_schematic(), NULL, request);
    assert_near(off_center(&view.camera, 4, 1, 4), 0, 1e-6);
}

static void test_direction_alone(void **state) {
    (void)state;
    view_request request = view_request_default();
    request.facing[0] = -30;
    request.facing[1] = 50;
    viewpoint view = choose_view(sample_save(), NULL, request);
    assert_true(view.camera.yaw == -30 && view.camera.pitch == 50 && off_center(&view.camera, 32, 8, 32) < 0.7);

    request = view_request_default();
    memcpy(request.look_at, (double[]){1608, 4, 8}, sizeof request.look_at); // Far from the spawn point.
    view = choose_view(sample_save(), NULL, request);
    assert_near(off_center(&view.camera, 1608, 4, 8), 0, 1e-6);
    assert_true(view.camera.position[1] > 4 && view.area.center[0] == 1608);
}

static void test_time_of_day(void **state) {
    (void)state;
    view_request request = view_request_default();
    request.time = 6000 - 24000;
    viewpoint view = choose_view(sample_schematic(), NULL, request);
    assert_near(cosf(view.environment.sun_angle), 1, 1e-6);
    assert_int_equal(view.environment.moon_phase, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_angles_are_the_games),
        cmocka_unit_test(test_world_shows_its_settlement),
        cmocka_unit_test(test_nether_stands_in_the_cavity),
        cmocka_unit_test(test_objects_fill_the_picture),
        cmocka_unit_test(test_position_alone),
        cmocka_unit_test(test_direction_alone),
        cmocka_unit_test(test_time_of_day),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
