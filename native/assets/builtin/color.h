// Arithmetic on sRGB colours, as a pixel artist does it.
#pragma once

#include <bricktrace/material.h>

#define BT_OPAQUE 0xff000000u
#define BT_CLEAR 0u

static inline float bti_channel(bt_color color, int index) {
    return (float)(color >> (16 - 8 * index) & 255);
}

static inline bt_color bti_rgb(float red, float green, float blue) {
    const float channels[] = {red, green, blue};
    bt_color color = 255;
    for (int i = 0; i < 3; i++)
        color = color << 8 | (channels[i] < 0 ? 0 : channels[i] > 255 ? 255 : (bt_color)(channels[i] + 0.499f));
    return color;
}

static inline bt_color bti_mix(bt_color from, bt_color to, float share) {
    return bti_rgb(bti_channel(from, 0) * (1 - share) + bti_channel(to, 0) * share,
                   bti_channel(from, 1) * (1 - share) + bti_channel(to, 1) * share,
                   bti_channel(from, 2) * (1 - share) + bti_channel(to, 2) * share);
}

static inline bt_color bti_multiply(bt_color a, bt_color b) {
    return bti_rgb(bti_channel(a, 0) * bti_channel(b, 0) / 255, bti_channel(a, 1) * bti_channel(b, 1) / 255,
                   bti_channel(a, 2) * bti_channel(b, 2) / 255);
}

// Lighter by `amount`, or darker if it is negative. Lights turn a little warm, and shadows cool.
static inline bt_color bti_shade(bt_color color, float amount) {
    return bti_rgb(bti_channel(color, 0) * (1 + amount * 1.04f), bti_channel(color, 1) * (1 + amount),
                   bti_channel(color, 2) * (1 + amount * 0.9f));
}

static inline bt_color bti_with_alpha(bt_color color, uint32_t alpha) {
    return (color & 0xffffff) | alpha << 24;
}
