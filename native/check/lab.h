// What the check's scenes are built and measured with.
#pragma once

#include <bricktrace/check.h>
#include <bricktrace/mesh.h>

#include "base/fail.h"

enum {
    BT_LAB_SIDE = 48, // The largest picture.
};

typedef struct bti_lab {
    bt_renderer *renderer;
    bt_world *world; // Empty when a scene starts.
    float picture[BT_LAB_SIDE * BT_LAB_SIDE][3];
} bti_lab;

// Blocks from `low` to `high`, both included.
typedef struct bti_lab_fill {
    int32_t low[3], high[3];
    bt_material material;
} bti_lab_fill;

bt_result bti_lab_new_world(bti_lab *lab, bt_error *error);
// A box from the block's floor up to `height`, with the other fields of `desc`.
bt_result bti_lab_material(bti_lab *lab, float height, bt_quad look, bt_material_desc desc, bt_material *out,
                           bt_error *error);
// Loads the eight sections from 0 to 31 each way. Later fills go over earlier ones.
bt_result bti_lab_load(bti_lab *lab, const bti_lab_fill *fills, size_t count, bt_error *error);
// Into `picture`, which is square. `samples` is as in bt_image.
bt_result bti_lab_render(bti_lab *lab, const bt_frame *frame, uint32_t side, uint32_t samples, bt_error *error);

// One that has a known answer. `measure_scene` sets the value that is compared with `expected`.
typedef struct bti_known_answer {
    const char *name, *measure;
    bt_result (*measure_scene)(bti_lab *lab, double *value, bt_error *error);
    double expected, tolerance;
} bti_known_answer;

// Each list ends with an entry that has no name.
extern const bti_known_answer bti_geometry_answers[], bti_light_answers[];

// Loads a square of hills, trees, lakes and lamps, and sets the frame that is timed.
bt_result bti_landscape_load(bti_lab *lab, int32_t chunks_across, bt_frame *frame, bt_error *error);
