// The steps that make the demo world, in the order in which they run.
#pragma once

#include "demo/canvas.h"

enum {
    WATER_LEVEL = 48, // The first height above the lake.
    TREE_LINE = 92,
};

// Sets `ground`.
void shape_land(canvas *world);
// Flattens `ground` where the village will stand.
void level_plots(canvas *world);
// Turns `ground` into rock, soil, snow and water.
void fill_land(canvas *world);
void carve_caves(canvas *world);
void build_village(canvas *world);
void grow_plants(canvas *world);
