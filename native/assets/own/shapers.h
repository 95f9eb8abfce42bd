// The families of shapes. Each gives the function that draws a block of that name, or NULL.
#pragma once

#include "assets/own/sketch.h"

typedef struct bt_shape_row {
    const char *names;
    bt_shaper *draw;
} bt_shape_row;

bt_shaper *bt_building_shape(const char *name);
bt_shaper *bt_plant_shape(const char *name);
bt_shaper *bt_fixture_shape(const char *name);
// What the game draws in code rather than from a model.
bt_shaper *bt_entity_shape(const char *name);
