// What surrounds the blocks in a frame: the sky, the weather and the air.
#pragma once

#include <bricktrace/material.h>

BT_BEGIN_DECLS

typedef enum bt_sky {
    BT_SKY_OVERWORLD,
    BT_SKY_NETHER,
    BT_SKY_END,
    BT_SKY_UNIFORM,  // `sky_radiance` from every side; no sun, moon or fog.
    BT_SKY_GRADIENT, // The same, but from `horizon_radiance` at and below the horizon to `sky_radiance` overhead.
    BT_SKY_IMAGE,    // `sky_image` gives all the light; no sun, moon or fog.
} bt_sky;

// Parts of the look that can be turned off one by one. A uniform or gradient sky leaves only parallax on.
typedef enum bt_effect {
    BT_EFFECT_CAUSTICS = 1 << 0, // And the shafts under water.
    BT_EFFECT_GLITTER = 1 << 1,
    BT_EFFECT_FOAM = 1 << 2, // The waterline.
    BT_EFFECT_CLOUD_SHADOWS = 1 << 3,
    BT_EFFECT_PRECIPITATION = 1 << 4, // Falling rain and snow, for a host that has its own.
    BT_EFFECT_RIPPLES = 1 << 5,
    BT_EFFECT_MIST = 1 << 6,
    BT_EFFECT_DUST = 1 << 7,       // Which shows shafts under roofs and trees.
    BT_EFFECT_LIT_HAZE = 1 << 8,   // Block lights light the Nether's haze.
    BT_EFFECT_LAVA = 1 << 9,       // Its crust and hot veins.
    BT_EFFECT_STARFIELD = 1 << 10, // In end portals, and the End's nebula.
    BT_EFFECT_PARALLAX = 1 << 11,
    BT_EFFECT_WIND = 1 << 12,
    BT_EFFECT_COUNT = 13,
} bt_effect;

// The name of the effect 1 << `index`, such as "cloud-shadows"; NULL past the last.
const char *bt_effect_name(uint32_t index);

typedef enum bt_cloud_style {
    BT_CLOUDS_VOLUME,
    BT_CLOUDS_BLOCKY,
} bt_cloud_style;

enum {
    BT_MAX_SKY_IMAGE_WIDTH = 8192,
    BT_MAX_SKY_IMAGE_HEIGHT = 4096,
};

// An equirectangular picture of the sky, with the table that samples it by importance. Immutable, and needs no GPU.
typedef struct bt_sky_image bt_sky_image;

// `rgb` is linear radiance. Row 0 is straight up, and the middle column is north (-Z), with east to its right.
bt_result bt_sky_image_create(const float *rgb, uint32_t width, uint32_t height, bt_sky_image **out, bt_error *error);
// It must outlast every call that is given it, and a still that has begun with it.
void bt_sky_image_destroy(bt_sky_image **handle);

typedef struct bt_environment {
    bt_sky sky;
    float sky_radiance[3];
    float sun_angle;     // Radians; the sun is at (-sin, cos, 0), so 0 is noon.
    uint32_t moon_phase; // 0 (full) to 7.
    float rain;          // 0 to 1.
    bool no_clouds;      // For a host that draws its own.
    double ticks;        // Drives texture animation, waves and clouds; 20 a second.
    // Terrain fades into the sky between these distances, measured on a cylinder as the game does. End 0: never.
    float edge_fog_start, edge_fog_end;
    // A host's own fog (lava, powder snow, blindness), blended over the finished picture. End 0: none.
    float fog_start, fog_end, fog_color[3]; // sRGB, 0 to 1.
    uint8_t held_light;                     // The level, 0 to 15, of a light that the viewer holds.
    float night_vision;                     // 0 to 1.
    float horizon_radiance[3];
    float brightness; // -1 to 1: how far automatic exposure lifts dark scenes. Bright ones stay as they are.
    float darkness;   // 0 to 1: the share of the light that automatic exposure takes away, as the game's effect does.
    float lightning;  // 0 to 1: a flash of the Overworld's whole sky.

    // Each is a factor less one, from -1 (none) to 99, so that 0 is the usual amount: of haze and mist, of cloud cover,
    // and of the light of blocks.
    float more_haze, more_clouds, more_glow;
    // In place of `sun_angle`. Degrees: azimuth 0 is north (-Z) and 90 east (+X). The moon is opposite.
    bool places_sun;
    float sun_azimuth, sun_elevation;
    bt_cloud_style cloud_style;
    uint32_t effects_off; // bt_effect bits.
    float snow;           // 0 to 1: the share of `rain` that falls as snow.
    bt_color haze_color;  // The fog colour of the Nether's biome at the camera. Default: that of the wastes.
    float view_distance;  // Blocks of terrain that are loaded. Past 512 the haze thins, so as not to hide it.
    float cloud_shift[2]; // Blocks in x and z, on top of their drift.

    const bt_sky_image *sky_image;
    float sky_image_turn;  // Degrees, clockwise seen from above.
    float sky_image_stops; // Each doubles its radiance.

    // An endless layer of this opaque cube, or of water without a floor, at block height `ground_y`. Default: none.
    bt_material ground;
    bool ground_surrounds; // It leaves out the columns of 16 x 16 that hold any block.
    int32_t ground_y;
} bt_environment;

// Sets `ground`, or says why that material of the world cannot be one. A frame draws no ground of such a material.
bt_result bt_environment_set_ground(bt_environment *environment, bt_world *world, bt_material material,
                                    bt_error *error);

// Sets `cloud_shift` so that the sun or moon shines on `place` through the widest gap in the clouds that is near.
void bt_environment_clear_sun(bt_environment *environment, const double place[3]);

// The game's sun angle at a time of day in ticks; 6000 is noon.
float bt_sun_angle(double day_ticks);

BT_END_DECLS
