// Every painter. The comments say what a look's `size` means to it.
#pragma once

#include "assets/own/brush.h"

// paint_ground.c: what the land is made of.
bt_painter bt_paint_grain;  // Contrast, in hundredths.
bt_painter bt_paint_rock;   // Likewise.
bt_painter bt_paint_flecks; // Share of the accent, in hundredths.
bt_painter bt_paint_cobble; // Stones across.
bt_painter bt_paint_nuggets, bt_paint_ore, bt_paint_moss, bt_paint_cracks, bt_paint_strata, bt_paint_furrows;
bt_painter bt_paint_fringe; // Depth, in texels.
bt_painter bt_paint_bark, bt_paint_birch, bt_paint_rings, bt_paint_ice, bt_paint_stars;
bt_painter bt_paint_water, bt_paint_lava; // 1 if it flows.
bt_painter bt_paint_fire, bt_paint_portal;

// paint_built.c: what is crafted.
bt_painter bt_paint_bricks; // Height of a course.
bt_painter bt_paint_tiles;  // Side of a tile.
bt_painter bt_paint_ribs;   // Width of a rib.
bt_painter bt_paint_bands;  // Row of the upper band.
bt_painter bt_paint_frame;  // Width.
bt_painter bt_paint_glass;  // Alpha of the pane.
bt_painter bt_paint_door;   // 1 with windows.
bt_painter bt_paint_rail;   // 1 for a bend.
bt_painter bt_paint_planks, bt_paint_carved, bt_paint_metal, bt_paint_wool, bt_paint_glaze, bt_paint_lamp;
bt_painter bt_paint_grate, bt_paint_bars, bt_paint_books, bt_paint_ladder, bt_paint_lantern, bt_paint_chain;
bt_painter bt_paint_wire; // 1 for a dot.

// paint_plants.c. Unless noted, the size is the height.
bt_painter bt_paint_leaves; // Share of blossom, in hundredths.
bt_painter bt_paint_patch;  // Share that is covered, in hundredths.
bt_painter bt_paint_blades, bt_paint_crop, bt_paint_fern, bt_paint_bush, bt_paint_twigs, bt_paint_spike;
bt_painter bt_paint_canes, bt_paint_strand, bt_paint_pad, bt_paint_web;

// art.c: small drawings. The size is the gap below one.
bt_painter bt_paint_art;
extern const char bt_art_flower[], bt_art_tulip[], bt_art_puff[], bt_art_bells[], bt_art_mushroom[], bt_art_sapling[];
extern const char bt_art_torch[], bt_art_oven[], bt_art_grin[], bt_art_face[], bt_art_seam[], bt_art_hole[];
extern const char bt_art_tools[], bt_art_grid[], bt_art_crystal[];
