// Our own looks, for what no pack has a texture for.
#pragma once

#include "assets/entities/box_model.h"

// Painted from the model's colours and faces.
const bti_sheet *bti_own_sheet(bti_drawing *d, const bti_box_model *model, bt_color coat);
// The colour that the words of a name suggest, such as "golden_helmet" or "horse_chestnut".
bt_color bti_own_color(const char *name, bt_color fallback);
const bti_sheet *bti_own_item(bti_drawing *d, const char *name);
// A landscape that differs with the name. The size is in blocks.
const bti_sheet *bti_own_painting(bti_drawing *d, const char *name, int width, int height);
const bti_sheet *bti_own_smoke(bti_drawing *d);

// How much of the texel at `x` and `y` of a flag of 20 by 40 a pattern covers; negative for one that we do not know.
float bti_own_pattern(const char *name, int x, int y);
// A side of a decorated pot.
const bti_sheet *bti_own_sherd(bti_drawing *d, const char *name);

// The character of rows divided by '/' that lies at a share of their width and height.
char bti_art_at(const char *art, float across, float down);
