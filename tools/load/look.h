// Art direction, as a command line or a scene file gives it.
#pragma once

#include "load/scene.h"

#define LOOK_MOST_FACTOR 100
#define CLOUD_STYLE_CHOICES "volume|blocky" // In the order of bt_cloud_style.

typedef struct look_number {
    bool given;
    double value;
} look_number;

// Zero gives nothing.
typedef struct look_options {
    look_number haze, clouds, glow, snow;
    look_number sun[2];                   // Azimuth and elevation.
    look_number cloud_style, effects_off; // A bt_cloud_style, and bt_effect bits.
    const char *sky_image;
    look_number sky_turn, sky_stops;
    const char *ground; // "sea", "none", or a block.
    look_number ground_y;
} look_options;

// Adds the bit of the effect with this name, or all for "all". Returns false if there is none.
bool look_add_effect(const char *name, size_t length, uint32_t *effects);

// Sets what takes no file and no block, so it is quick enough for a slider.
void look_apply(const look_options *options, bt_environment *out);

// The calls below set the rest. `from` is NULL for a scene without blocks.

// The endless ground or sea, if there is one.
bt_result look_set_ground(const look_options *options, const scene *loaded, const input *from, bt_environment *out,
                          bt_error *error);
// Snow and the Nether's haze, from the biome at `place`. Reads its chunk if the weather or the sky needs it.
bt_result look_set_climate(const look_options *options, const scene *loaded, const input *from, const double place[3],
                           bt_environment *out, bt_error *error);
// Keeps clouds' shadows off what the camera shows, unless the options ask for some amount of cloud.
void look_clear_sun(const look_options *options, const bt_camera *camera, bt_environment *out);
