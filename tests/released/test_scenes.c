// Scene files of version 1 show what they showed in 0.1.0, which made the pictures in scenes/.
#include <math.h>

#include "released/keys.h"
#include "tools/samples.h"

static picture image, released;

// The largest difference, from 0 to 255, between the means of the same 3 x 3 pixels of both pictures.
static double largest_difference(void) {
    require(image.width == released.width && image.height == released.height);
    double largest = 0;
    for (int tile = 0; tile < image.width / 3 * (image.height / 3) * 3; tile++) {
        double sum = 0;
        for (int i = 0; i < 9; i++) {
            int x = tile / 3 % (image.width / 3) * 3 + i % 3, y = tile / 3 / (image.width / 3) * 3 + i / 3;
            sum += pixel(&image, x, y)[tile % 3] - pixel(&released, x, y)[tile % 3];
        }
        largest = fmax(largest, fabs(sum) / 9);
    }
    return largest;
}

static void render(const char *scene, const char *moment, const char *view, const char *file) {
    succeeds(bricktrace("render", scene, "--at", moment, "--view", view, "-o", test_path("%s", file)));
    read_picture(test_path("%s", file), &image);
}

static void objects_and_lights_look_the_same(void **state) {
    (void)state;
    render(RELEASED "/scenes/objects.json", "1", "albedo", "albedo.png");
    read_picture(RELEASED "/scenes/objects-albedo.png", &released);
    assert_near(largest_difference(), 0, 25); // One pixel on an edge.
    render(RELEASED "/scenes/objects.json", "1", "color", "color.png");
    read_picture(RELEASED "/scenes/objects-color.png", &released);
    assert_near(largest_difference(), 0, 16);
    assert_near(mean_value(&image), mean_value(&released), 1.5);

    render(RELEASED "/scenes/uniform-sky.json", "0", "color", "sky.pfm");
    assert_near(image.rgb[0][0], 0.25, 1e-3);
    assert_near(image.rgb[0][2], 2, 1e-2);
}

static void a_world_and_its_packs_are_found(void **state) {
    (void)state;
    char scene[2048];
    sample_schematic();
    sample_pack();
    test_write_file(test_path("world.json"), scene, read_file(RELEASED "/scenes/world.json", scene, sizeof scene));
    render(test_path("world.json"), "0", "albedo", "world.png");
    assert_int_equal(image.width, 9);
    assert_true(pixel(&image, 4, 4)[2] > 2 * pixel(&image, 4, 4)[0]); // The pack's blue, from above.
    assert_true(pixel(&image, 0, 0)[0] > 150);                        // The white slab.
}

static void devices_keeps_its_keys(void **state) {
    (void)state;
    assert_released_keys(parse_report(succeeds(bricktrace("devices", "--json"))), "devices");
}

int main(void) {
    require_device();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_and_lights_look_the_same),
        cmocka_unit_test(a_world_and_its_packs_are_found),
        cmocka_unit_test(devices_keeps_its_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
