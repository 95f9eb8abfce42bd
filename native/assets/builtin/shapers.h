// The families of shapes. Each gives the function that draws a block of that name, or NULL.
#pragma once

#include "assets/builtin/sketch.h"

typedef struct bti_shape_row {
    const char *names;
    bti_shaper *draw;
} bti_shape_row;

bti_shaper *bti_building_shape(const char *name);
bti_shaper *bti_plant_shape(const char *name);
bti_shaper *bti_fixture_shape(const char *name);
// What the game draws in code rather than from a model.
bti_shaper *bti_entity_shape(const char *name);
