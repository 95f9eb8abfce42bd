// A device with validation on, a renderer, and a world whose blocks are also kept in a plain array for reference.
#pragma once

#include "support/support.h"

#include <bricktrace/renderer.h>

enum {
    RIG_SIDE = 48, // The array covers three sections each way, from `corner`.
    RIG_MAX_PIXELS = 128 * 96,
};

typedef struct rig {
    bt_device *device;
    bt_renderer *renderer;
    bt_world *world;
    int32_t corner[3]; // A multiple of 16.
    bt_material blocks[RIG_SIDE][RIG_SIDE][RIG_SIDE];
} rig;

// In linear RGB.
typedef struct picture {
    uint32_t width, height;
    float at[RIG_MAX_PIXELS][3];
} picture;

// The one that argv[1] names; otherwise rt.
bt_backend rig_backend(int argc, char **argv);
// Runs the tests on the backend that argv[1] names, or reports a skip if no device has it.
// Each gets an empty rig as its state, and fails on any validation message.
int rig_run(int argc, char **argv, const struct CMUnitTest *tests, size_t count);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_set_up, rig_tear_down)
int rig_set_up(void **state);
int rig_tear_down(void **state);

// Replaces the world by an empty one. The array is left as it is.
void rig_new_world(rig *r);
// Coordinates count from the corner. Outside the array there is air.
bt_material rig_get(const rig *r, int x, int y, int z);
// In the array only; both ends are inclusive.
void rig_fill(rig *r, int x0, int y0, int z0, int x1, int y1, int z1, bt_material material);
// Gives the world every section of the array that has a block, and finishes loading.
void rig_load(rig *r);
// In the array and, as an edit, in the world.
void rig_edit(rig *r, int x, int y, int z, bt_material material);

bt_material rig_cube(rig *r, bt_color color);
// A box with one look, and the other fields of `desc`.
bt_material rig_box(rig *r, const float low[3], const float high[3], bt_quad look, bt_material_desc desc);
bt_material rig_block(rig *r, bt_quad look, bt_material_desc desc);
bt_texture rig_texel(rig *r, uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha);
// Water with no film on its surface.
bt_fluid rig_water(rig *r, uint8_t level);

bt_camera rig_camera(const rig *r, double x, double y, double z, double yaw, double pitch);
// `samples` as in bt_image. Fails on a value that is not finite.
void rig_render(rig *r, const bt_frame *frame, uint32_t width, uint32_t height, uint32_t samples, picture *out);
bt_renderer_stats rig_stats(const rig *r);

// The unit direction through a pixel's centre, worked out apart from the library.
void pixel_direction(const bt_camera *camera, const picture *image, uint32_t pixel, double out[3]);
// Pixels in which some channel differs by more than `tolerance`.
uint32_t pixels_differing(const picture *a, const picture *b, double tolerance);
double picture_mean(const picture *image, int channel);
const float *picture_centre(const picture *image);
