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

// The sky's radiance by azimuth from +X (it mirrors in Z) and elevation, then the entries below.
#define SKY_SIDE 48
#define SKY_LIGHT (SKY_SIDE * SKY_SIDE) // The irradiance from the sun or moon, on a surface that faces it.
#define SKY_AMBIENT (SKY_LIGHT + 1)     // The mean radiance of the upper half.
#define SKY_CLOUD_LIGHT (SKY_LIGHT + 2) // Like SKY_LIGHT, at the height of the clouds.
#define SKY_ENTRIES (SKY_LIGHT + 3)

GPU_STRUCT(gpu_environment) {
    GPU_VEC3 sun;
    float rain;
    GPU_VEC3 light;        // Towards the sun or the moon.
    float light_cap_depth; // 1 - the cosine of its angular radius; 0 if there is none.
    GPU_VEC3 sky_radiance;
    float cloud_drift;         // Blocks.
    GPU_VEC3 horizon_radiance; // Of SKY_UNIFORM, which is a gradient where this differs from `sky_radiance`.
    float moon_phase;          // 0 to 1, from full.
    GPU_VEC3 ambient;          // Light that reaches every surface.
    float held_light;          // Its intensity.
    GPU_VEC3 origin;           // In the world, with x and z wrapped to WRAP_BLOCKS.
    float seconds;             // Wrapped to WRAP_SECONDS.
    GPU_VEC3 fog_color;        // The host's.
    uint kind;
    float fog_start, fog_end, edge_fog_start, edge_fog_end;
    float exposure_power, exposure_factor; // What the host does to automatic exposure.
    float lightning, unused;
};
GPU_SIZE(gpu_environment, 144)

#endif
