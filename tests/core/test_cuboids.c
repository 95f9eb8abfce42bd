// Which triangles count as a cuboid. test_meshes.c checks how they look.
#include "support/support.h"

#include "base/vector.h"
#include "render/gpu_world/cuboids.h"

static gpu_primitive triangles[24];

// Bit N of a corner's number says whether it is high on axis N.
static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

// An arm of a mob, raised.
static void write_arm(gpu_primitive *out, float offset) {
    vec4 corners[8];
    for (int i = 0; i < 8; i++) {
        const float y = i & 2 ? 0.75f : 0, z = i & 4 ? 0.25f : 0;
        corners[i] = (vec4){offset + (i & 1 ? 0.25f : 0), 1.5f + y * cosf(1) - z * sinf(1), y * sinf(1) + z * cosf(1)};
    }
    for (int i = 0; i < 12; i++) {
        const int *face = faces[i / 2];
        out[i] = (gpu_primitive){corners[face[0]], corners[face[1 + i % 2]], corners[face[2 + i % 2]]};
    }
}

static uint32_t taken_from(uint32_t first, uint32_t count) {
    bti_cuboid cuboid;
    return bti_cuboid_find(triangles, first, count, &cuboid);
}

static void a_run_of_faces_is_one_cuboid(void **state) {
    (void)state;
    write_arm(triangles, 0);
    write_arm(triangles + 12, 0.25f); // They touch.
    for (uint32_t first = 0; first < 10; first += 2)
        assert_int_equal(taken_from(first, 12), 12 - first);
    assert_int_equal(taken_from(0, 24), 12);
    assert_int_equal(taken_from(12, 24), 12);
    assert_int_equal(taken_from(10, 12), 2);
    assert_int_equal(taken_from(0, 7), 6);
}

static void a_face_that_comes_twice_starts_another(void **state) {
    (void)state;
    write_arm(triangles, 0);
    write_arm(triangles + 12, 0);
    assert_int_equal(taken_from(0, 24), 12);
}

static void what_is_bent_or_imprecise_stays_triangles(void **state) {
    (void)state;
    write_arm(triangles, 0);
    assert_int_equal(taken_from(1, 12), 0);
    triangles[5].c.z += 0.001f;
    assert_int_equal(taken_from(0, 12), 4);
    assert_int_equal(taken_from(4, 12), 0);
    write_arm(triangles, 10000);
    assert_int_equal(taken_from(0, 12), 0);
    triangles[0] = triangles[1] = (gpu_primitive){0};
    assert_int_equal(taken_from(0, 12), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_of_faces_is_one_cuboid),
        cmocka_unit_test(a_face_that_comes_twice_starts_another),
        cmocka_unit_test(what_is_bent_or_imprecise_stays_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
