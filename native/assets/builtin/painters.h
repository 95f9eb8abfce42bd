// Every painter. The comments say what a look's `size` means to it.
#pragma once

#include "assets/builtin/brush.h"

// paint_ground.c: what the land is made of.
bti_painter bti_paint_grain;  // Contrast, in hundredths.
bti_painter bti_paint_rock;   // Likewise.
bti_painter bti_paint_flecks; // Share of the accent, in hundredths.
bti_painter bti_paint_cobble; // Stones across.
bti_painter bti_paint_nuggets, bti_paint_ore, bti_paint_moss, bti_paint_cracks, bti_paint_strata, bti_paint_furrows;
bti_painter bti_paint_fringe; // Depth, in texels.
bti_painter bti_paint_bark, bti_paint_birch, bti_paint_rings, bti_paint_ice, bti_paint_stars;
bti_painter bti_paint_water, bti_paint_lava; // 1 if it flows.
bti_painter bti_paint_fire, bti_paint_portal;

// paint_built.c: what is crafted.
bti_painter bti_paint_bricks; // Height of a course.
bti_painter bti_paint_tiles;  // Side of a tile.
bti_painter bti_paint_ribs;   // Width of a rib.
bti_painter bti_paint_bands;  // Row of the upper band.
bti_painter bti_paint_frame;  // Width.
bti_painter bti_paint_glass;  // Alpha of the pane.
bti_painter bti_paint_door;   // 1 with windows.
bti_painter bti_paint_rail;   // 1 for a bend.
bti_painter bti_paint_planks, bti_paint_carved, bti_paint_metal, bti_paint_wool, bti_paint_glaze, bti_paint_lamp;
bti_painter bti_paint_grate, bti_paint_bars, bti_paint_books, bti_paint_ladder, bti_paint_lantern, bti_paint_chain;
bti_painter bti_paint_wire; // 1 for a dot.

// paint_plants.c. Unless noted, the size is the height.
bti_painter bti_paint_leaves; // Share of blossom, in hundredths.
bti_painter bti_paint_patch;  // Share that is covered, in hundredths.
bti_painter bti_paint_blades, bti_paint_crop, bti_paint_fern, bti_paint_bush, bti_paint_twigs, bti_paint_spike;
bti_painter bti_paint_canes, bti_paint_strand, bti_paint_pad, bti_paint_web;

// art.c: small drawings. The size is the gap below one.
bti_painter bti_paint_art;
extern const char bti_art_flower[], bti_art_tulip[], bti_art_puff[], bti_art_bells[], bti_art_mushroom[],
    bti_art_sapling[];
extern const char bti_art_torch[], bti_art_oven[], bti_art_grin[], bti_art_face[], bti_art_seam[], bti_art_hole[];
extern const char bti_art_tools[], bti_art_grid[], bti_art_crystal[];
