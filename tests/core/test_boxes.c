// The boxes that a section's bricks are grouped into.
#include "base/array.h"
#include "base/map.h"
#include "support/support.h"
#include "world/boxes.h"

static uint32_t pack_bounds(const uint32_t low[3], const uint32_t high[3]) {
    return low[0] | low[1] << 4 | low[2] << 8 | high[0] << 12 | high[1] << 16 | high[2] << 20;
}

// With a seed, a random part of the brick; otherwise all of it.
static gpu_brick make_brick(uint32_t place, uint64_t *seed) {
    uint32_t low[3] = {(place & 3) * 4, (place >> 4) * 4, (place >> 2 & 3) * 4}, high[3];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t a = seed ? bti_random(seed) % 4 : 0, b = seed ? bti_random(seed) % 4 : 3;
        high[axis] = low[axis] + BT_MAX(a, b);
        low[axis] += BT_MIN(a, b);
    }
    return (gpu_brick){.bounds = pack_bounds(low, high)};
}

static uint64_t places_touched(uint32_t bounds) {
    uint64_t places = 0;
    for (uint32_t y = (bounds >> 4 & 15) / 4; y <= (bounds >> 16 & 15) / 4; y++)
        for (uint32_t z = (bounds >> 8 & 15) / 4; z <= (bounds >> 20 & 15) / 4; z++)
            for (uint32_t x = (bounds & 15) / 4; x <= (bounds >> 12 & 15) / 4; x++)
                places |= (uint64_t)1 << (y * 16 + z * 4 + x);
    return places;
}

static void boxes_hold_every_brick_once(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 500; round++) {
        gpu_brick bricks[64];
        uint64_t mask = 0, taken = 0;
        for (uint32_t place = 0; place < 64; place++) {
            bricks[place] = make_brick(place, &seed);
            mask |= (uint64_t)(bti_random(&seed) % 50 <= round % 50) << place;
        }
        bti_boxes boxes;
        bti_boxes_choose(mask, bricks, &boxes);
        assert_true(bti_boxes_hold(&boxes, mask, bricks));
        for (uint32_t i = 0; i < boxes.count; i++) {
            uint64_t places = places_touched(boxes.bounds[i]);
            assert_true((places & mask) && !(places & taken));
            taken |= places;
        }
        assert_int_equal(taken & mask, mask);
    }
}

static void a_floor_is_one_box_and_far_corners_are_two(void **state) {
    (void)state;
    gpu_brick bricks[64];
    for (uint32_t place = 0; place < 64; place++)
        bricks[place] = make_brick(place, NULL);
    bti_boxes boxes;
    bti_boxes_choose(0xffff, bricks, &boxes);
    assert_int_equal(boxes.count, 1);
    assert_int_equal(boxes.bounds[0], pack_bounds((uint32_t[]){0, 0, 0}, (uint32_t[]){15, 3, 15}));
    assert_false(bti_boxes_hold(&boxes, 0x1ffff, bricks));

    bti_boxes_choose(1 | (uint64_t)1 << 63, bricks, &boxes);
    assert_int_equal(boxes.count, 2);
    assert_int_equal(boxes.bounds[0], bricks[0].bounds);
    assert_int_equal(boxes.bounds[1], bricks[63].bounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_hold_every_brick_once),
        cmocka_unit_test(a_floor_is_one_box_and_far_corners_are_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
