// What a painter works with. A painter gives the colour of one texel of a 16 x 16 texture that tiles.
#pragma once

#include "assets/builtin/color.h"

typedef struct bti_brush bti_brush;
// `y` counts down from the top. BT_CLEAR leaves a hole, or lets the texture underneath show.
typedef bt_color bti_painter(const bti_brush *brush, int x, int y);

typedef struct bti_look {
    const char *names; // Of textures, as for bti_matches.
    bti_painter *paint;
    bt_color color, accent; // A `color` of 0 takes both from the substance in the name.
    int size;               // Each painter says what it means.
    const char *under;      // The texture to paint over. "": the name without its first word.
    const char *art;        // For bti_paint_art.
    uint32_t ticks;         // Of each frame; 0 for a still texture.
} bti_look;

struct bti_brush {
    bti_look look;
    uint64_t seed;
    float phase;    // 0 to 1 through the animation.
    bt_color under; // The texel that is painted over.
};

// All are from 0 to 1 and repeat every 16 texels. Each `salt` gives another pattern.
float bti_speckle(const bti_brush *brush, int x, int y, int salt);
// Smooth, with features of `width` by `height` texels; both divide 16.
float bti_blotch(const bti_brush *brush, int x, int y, int width, int height, int salt);

// The nearest of `across` by `across` scattered points.
typedef struct bti_cell {
    float dx, dy; // From that point.
    float edge;   // How much further the next nearest is.
    float tone;   // 0 to 1, the same all over the cell.
} bti_cell;

bti_cell bti_cell_at(const bti_brush *brush, int x, int y, int across);

// `value`, from 0 to 1, as one of five shades that span `contrast`.
bt_color bti_tone(bt_color color, float value, float contrast);

// How many texels lie between this one and the border.
int bti_inset(int x, int y);
