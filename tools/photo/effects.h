// Post-processing of a linear picture, before exposure and tone mapping.
#pragma once

#include <jansson.h>

#include <bricktrace/renderer.h>

#define EFFECT_HELP                                                                                                    \
    "bloom, grade, sharpen, fxaa or none, with settings such as grade:contrast=1.2,saturation=0.8. Repeatable; "       \
    "applied in order"

// A list of effects is as in a scene file's picture.effects, and may be NULL.

// Appends one that is written as NAME or NAME:KEY=VALUE,KEY=VALUE.
bt_result effects_parse(const char *text, json_t *effects, bt_error *error);
bool effects_include(const json_t *effects, const char *name);
// Changes `image->linear`. `exposure` is the frame's, or 0 if that adapts. A tile needs an overview, which gives
// what reaches further than a few pixels, and whose linear values are changed too.
bt_result effects_apply(const json_t *effects, float exposure, const bt_image *image, bt_error *error);

// Adds to the values of a tile those of a small picture of the whole. Each pixel has `channels` of them.
void add_enlarged(const bt_image *small, const float *from, int channels, const bt_image *tile, float *to);
