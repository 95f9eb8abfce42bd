// What surrounds the blocks in a frame: the sky, the weather and the air.
#pragma once

#include <bricktrace/result.h>

BT_BEGIN_DECLS

typedef enum bt_sky {
    BT_SKY_OVERWORLD,
    BT_SKY_NETHER,
    BT_SKY_END,
    BT_SKY_UNIFORM,  // `sky_radiance` from every side; no sun, moon or fog.
    BT_SKY_GRADIENT, // The same, but from `horizon_radiance` at and below the horizon to `sky_radiance` overhead.
} bt_sky;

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
} bt_environment;

// The game's sun angle at a time of day in ticks; 6000 is noon.
float bt_sun_angle(double day_ticks);

BT_END_DECLS
