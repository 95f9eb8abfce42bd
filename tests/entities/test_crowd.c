// A crowd of instances, which the compute backend finds through a grid, against brute force.
#include <math.h>
#include <stdio.h>

#include <bricktrace/mesh.h>

#include "base/array.h"
#include "base/map.h"
#include "support/support.h"

enum {
    COUNT = 600,
    SIDE = 33, // Odd, so that some rays run along an axis.
};

static bt_device *device;

static double nearest_sphere(const bt_instance_desc *spheres, const double eye[3], const double ray[3]) {
    double nearest = 0;
    for (int i = 0; i < COUNT; i++) {
        double along = 0, off = 0;
        for (int axis = 0; axis < 3; axis++) {
            const double to = spheres[i].pose.position[axis] - eye[axis];
            along += to * ray[axis];
            off += to * to;
        }
        const double radius = spheres[i].pose.matrix[0][0], t = along - sqrt(radius * radius - off + along * along);
        nearest = t > 0 && (nearest == 0 || t < nearest) ? t : nearest;
    }
    return nearest;
}

// Returns how many rays hit.
static int check_view(bt_renderer *renderer, const bt_instance_desc *spheres, bt_camera camera) {
    static float depth[SIDE * SIDE][3];
    const bt_frame frame = {.camera = camera, .view = BT_VIEW_DEPTH, .instances = spheres, .instance_count = COUNT};
    assert_ok(bt_renderer_render(renderer, &frame, &(bt_image){SIDE, SIDE, 1, .linear = *depth}, &error));
    const double yaw = camera.yaw * M_PI / 180, pitch = camera.pitch * M_PI / 180;
    int hits = 0, wrong = 0;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const double x = (2.0 * column + 1) / SIDE - 1, y = 1 - (2.0 * row + 1) / SIDE,
                         length = sqrt(1 + x * x + y * y);
            const double level = cos(pitch) + y * sin(pitch);
            const double ray[3] = {(-sin(yaw) * level - x * cos(yaw)) / length, (y * cos(pitch) - sin(pitch)) / length,
                                   (cos(yaw) * level - x * sin(yaw)) / length};
            const double expected = nearest_sphere(spheres, camera.position, ray);
            hits += expected > 0;
            wrong += fabs(depth[row * SIDE + column][0] - expected) > 0.02;
        }
    }
    assert_in_range(wrong, 0, 1); // One may graze a sphere.
    return hits;
}

static void test_depths(void **state) {
    (void)state;
    bt_world *world;
    bt_renderer *renderer;
    bt_mesh mesh = 0;
    assert_ok(bt_world_create(&(bt_world_params){0}, &world, &error));
    assert_ok(bt_renderer_create(device, &(bt_renderer_params){.meshes = true}, &renderer, &error));
    assert_ok(bt_renderer_set_world(renderer, world, &error));
    assert_ok(bt_renderer_set_mesh(renderer, &(bt_mesh_desc){.spheres = &(bt_sphere){.radius = 1}, .sphere_count = 1},
                                   &mesh, &error));
    static bt_instance_desc spheres[COUNT];
    uint64_t random = 16;
    for (int i = 0; i < COUNT; i++) {
        const float radius = i % 200 ? 0.3f + 1.5f * bti_random_float(&random) : 6; // Those are too wide for a cell.
        const double x = 100 * bti_random_float(&random), z = 100 * bti_random_float(&random);
        spheres[i] = (bt_instance_desc){
            mesh, {{x, 0.1 * x + 8 * bti_random_float(&random), z}, {{radius}, {0, radius}, {0, 0, radius}}}};
    }
    static const bt_camera cameras[] = {{{50, 60, 50}, 0, 90, 90},
                                        {{-20, 5, 50}, -90, 0, 90},
                                        {{120, 20, 120}, 135, 15, 90},
                                        {{50, -12, 40}, 20, -30, 90},
                                        {{20, 18, 15}, 150, 35, 90}};
    for (size_t i = 0; i < BT_COUNT(cameras); i++)
        assert_true(check_view(renderer, spheres, cameras[i]) > 40);
    bt_renderer_destroy(&renderer);
    bt_world_destroy(&world);
}

int main(void) {
    bt_error error;
    if (bt_device_create(&(bt_device_params){.backend = BT_BACKEND_COMPUTE}, &device, &error) != BT_OK) {
        printf("Skipped: %s\n", error.message);
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_depths)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    bt_device_destroy(&device);
    return failed;
}
