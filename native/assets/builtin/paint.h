// Textures of our own, painted on demand under the game's texture names, so that a pack can replace any of them.
#pragma once

#include <bricktrace/material.h>

enum {
    BT_PAINTED_FRAMES = 16
};

typedef struct bti_painting {
    uint8_t rgba[BT_PAINTED_FRAMES * 32 * 32 * 4];
    uint32_t side, frame_count;
    bt_animation_step steps[BT_PAINTED_FRAMES];
    bool interpolate;
} bti_painting;

// `name` is such as "oak_planks". False if we have no look for it.
bool bti_paint(const char *name, bti_painting *out);
// Points into `painting`.
bt_bitmap bti_painting_bitmap(const bti_painting *painting);
// Of the texels that show in the first frame.
bt_color bti_painting_average(const bti_painting *painting);
