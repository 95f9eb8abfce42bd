// What the air does to a view ray: haze, morning mist, dust under roofs, and the fog at the world's edge.
#ifndef AIR_GLSL
#define AIR_GLSL
#include "lib/sky.glsl"

const float MIST_HEIGHT = 64, MIST_THICKNESS = 9; // It lies on the game's sea level, and so fills the valleys.
const float MIST_REACH = 400;                     // More would hide the land for good.
const float DUST_REACH = 14;

// How much of a point the fog at the edge of the loaded world hides.
float edge_fog(vec3 position) {
    vec3 offset = position - frame.camera.eye;
    float distance = max(length(offset.xz), abs(offset.y));
    float start = frame.env.edge_fog_start, end = frame.env.edge_fog_end;
    return end > 0 ? clamp((distance - start) / max(end - start, 1e-3), 0, 1) : 0;
}

// The integral of the mist's bell-shaped density, up to a height.
float mist_below(float y) {
    float x = (y + frame.env.origin.y - MIST_HEIGHT) / MIST_THICKNESS;
    return MIST_THICKNESS * x * inversesqrt(1 + x * x);
}

// The optical depth of the mist along a stretch. It lies in banks.
float mist_depth(vec3 start, vec3 direction, float length_) {
    if (frame.env.mist <= 0)
        return 0;
    float rise = abs(direction.y * length_) < 0.05 ? 0.05 : direction.y * length_;
    float through = (mist_below(start.y + rise) - mist_below(start.y)) / rise * length_;
    float to_layer = (MIST_HEIGHT - frame.env.origin.y - start.y) / rise;
    vec2 place = start.xz + direction.xz * min(length_, clamp(to_layer * length_, 0, 4 * MIST_REACH) + 60);
    float banks = 0.35 + 1.3 * plane_noise((place + frame.env.cloud_origin) / 8);
    return frame.env.mist * banks * through / (1 + through / MIST_REACH);
}

// The share of the light that haze and mist replace. The sky has its own haze, so less lies in front of it.
float haze_cover(vec3 start, vec3 direction, float length_, float hazy_length) {
    return 1 - exp(-hazy_length * frame.env.haze - mist_depth(start, direction, length_));
}

// The share that dust scatters near the eye. It would veil an open view, so it is there only under a roof.
float dust_cover(float length_) {
    if (frame.env.dust <= 0)
        return 0;
    return frame.env.dust * Floats(frame.env.height_map).at[ROOF_SHARE] * min(length_, DUST_REACH);
}

// The haze's colour from the sky, and from the sun or moon, which it scatters mostly forwards.
vec3 haze_from_sky(vec3 direction) {
    return mix(sky_air(normalize(vec3(direction.x, 0.08, direction.z))), sky_entry(SKY_AMBIENT), 0.4);
}

vec3 haze_from_light(vec3 direction) {
    return sky_entry(SKY_LIGHT) * (0.02 + 0.04 / pow(1.36 - 1.2 * dot(direction, frame.env.light), 1.5));
}

#endif
