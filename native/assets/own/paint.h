// Textures of our own, painted on demand under the game's texture names, so that a pack can replace any of them.
#pragma once

#include <bricktrace/material.h>

enum {
    BT_PAINTED_FRAMES = 16
};

typedef struct bt_painting {
    uint8_t rgba[BT_PAINTED_FRAMES * 32 * 32 * 4];
    uint32_t side, frame_count;
    bt_animation_step steps[BT_PAINTED_FRAMES];
    bool interpolate;
} bt_painting;

// `name` is such as "oak_planks". False if we have no look for it.
bool bt_paint(const char *name, bt_painting *out);
// Points into `painting`.
bt_bitmap bt_painting_bitmap(const bt_painting *painting);
// Of the texels that show in the first frame.
bt_color bt_painting_average(const bt_painting *painting);
