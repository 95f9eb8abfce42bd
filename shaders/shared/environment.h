// The constants of a frame's sky, weather and air.
#ifndef BT_SHARED_ENVIRONMENT_H
#define BT_SHARED_ENVIRONMENT_H

#include "shared/types.h"

#define WRAP_BLOCKS 16384 // The period of clouds and waves,
#define WRAP_SECONDS 600  // and that of the waves' motion.

// The values of bt_sky.
#define SKY_OVERWORLD 0u
#define SKY_NETHER 1u
#define SKY_END 2u
#define SKY_UNIFORM 3u
#define SKY_IMAGE 5u

// Those of bt_effect.
#define EFFECT_CAUSTICS 0x1u
#define EFFECT_GLITTER 0x2u
#define EFFECT_FOAM 0x4u
#define EFFECT_CLOUD_SHADOWS 0x8u
#define EFFECT_PRECIPITATION 0x10u
#define EFFECT_RIPPLES 0x20u
#define EFFECT_MIST 0x40u
#define EFFECT_DUST 0x80u
#define EFFECT_LIT_HAZE 0x100u
#define EFFECT_LAVA 0x200u
#define EFFECT_STARFIELD 0x400u
#define EFFECT_PARALLAX 0x800u
#define EFFECT_WIND 0x1000u

// The sky's radiance by azimuth from the sun's (it mirrors there) and elevation, then the entries below.
#define SKY_SIDE 48
#define SKY_LIGHT (SKY_SIDE * SKY_SIDE) // The irradiance from the sun or moon, on a surface that faces it.
#define SKY_AMBIENT (SKY_LIGHT + 1)     // The mean radiance of the upper half.
#define SKY_CLOUD_LIGHT (SKY_LIGHT + 2) // Like SKY_LIGHT, at the height of the clouds.
#define SKY_ENTRIES (SKY_LIGHT + 3)

// The noise table: a plane with a word for each cell, then a volume with two. A byte is the value at one of the cell's
// corners, so that one load serves a whole interpolation. Both repeat.
#define NOISE_PLANE_SIDE 256
#define NOISE_VOLUME_SIDE 32

// The plane is also the map of the clouds.
#define CLOUD_CELL_BLOCKS 32.0f
#define CLOUD_THICKNESS 170.0f
#define CLOUD_SHADOW_HEIGHT 0.2f // The share of that at which the shadow is taken.
#define BLOCKY_CLOUD_SIDE 32.0f
#define BLOCKY_CLOUD_THICKNESS 12.0f

// The caustics' map covers one period of the short waves. It is filled by a grid of photons.
#define CAUSTICS_BLOCKS 16.0f
#define CAUSTICS_SIDE 256
#define CAUSTICS_PHOTONS 384

// The height map: two floats for each column around the camera, then the share of the nearest that are over it.
#define HEIGHT_MAP_SIDE 48
#define ROOF_SHARE (2 * HEIGHT_MAP_SIDE * HEIGHT_MAP_SIDE)

// A cell of the alias table that samples a sky image.
GPU_STRUCT(gpu_sky_cell) {
    float keep; // The chance that it is taken, not its alias.
    uint alias;
    float density; // By solid angle.
    float unused;
};
GPU_SIZE(gpu_sky_cell, 16)

GPU_STRUCT(gpu_environment) {
    GPU_VEC3 sun;
    float rain;
    GPU_VEC3 pole;         // The sun and the stars turn about it.
    float snow;            // The share of the rain.
    GPU_VEC3 light;        // Towards the sun or the moon.
    float light_cap_depth; // 1 - the cosine of its angular radius; 0 if there is none.
    GPU_VEC3 sky_radiance;
    uint kind;
    GPU_VEC3 horizon_radiance; // Of SKY_UNIFORM, which is a gradient where this differs from `sky_radiance`.
    float moon_phase;          // 0 to 1, from full.
    GPU_VEC3 ambient;          // Light that reaches every surface.
    float held_light;          // Its intensity.
    GPU_VEC3 origin;           // In the world, with x and z wrapped to WRAP_BLOCKS.
    float seconds;             // Wrapped to WRAP_SECONDS.
    GPU_VEC3 fog_color;        // The host's.
    float lightning;
    GPU_VEC3 lit_haze; // The colour of the Nether's haze in the light of blocks.
    float glow;        // The factor on that light.
    float fog_start, fog_end, edge_fog_start, edge_fog_end;
    float exposure_power, exposure_factor; // What the host does to automatic exposure.
    vec2 sun_heading;                      // A unit vector in x and z.

    vec2 cloud_origin; // The frame's origin on the clouds' map, in blocks.
    float cloud_base;
    float cloud_cover; // The share of the sky; 0 if there are no clouds.
    uint blocky_clouds;
    uint effects;                   // Those that are on, and have something to do.
    float haze, mist, dust, unused; // Densities, for each block.
    float wind, wind_phase;         // Blocks, and turns.

    GPU_VEC3 ground_tint;
    uint ground_entry;  // 0 if there is no endless ground.
    float ground_level; // Of its surface.
    uint ground_surrounds;
    uint sea_medium; // 0 unless it is water.
    float sky_image_turn;
    uvec2 sky_image_size, sky_cells_size;
    gpu_address noise, caustics, height_map, sky_image, sky_cells;
    float sky_image_scale;
};
GPU_SIZE(gpu_environment, 320)

#endif
