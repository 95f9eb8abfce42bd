// The sky as a light: the table that passes/sky.comp fills, and the disc of the sun or moon.
#ifndef SKY_GLSL
#define SKY_GLSL
#include "lib/noise.glsl"

vec3 sky_entry(int index) {
    return Colors(frame.sky).at[index].rgb;
}

// The rows are closer together near the horizon, where the colour changes fastest.
vec3 sky_air(vec3 direction) {
    if (frame.env.kind == SKY_UNIFORM)
        return mix(frame.env.horizon_radiance, frame.env.sky_radiance, max(direction.y, 0));
    float across = inversesqrt(max(dot(direction.xz, direction.xz), 1e-12));
    float azimuth = acos(clamp(dot(direction.xz, frame.env.sun_heading) * across, -1, 1));
    vec2 at = vec2(azimuth / PI, sqrt(clamp(direction.y, 0, 1))) * (SKY_SIDE - 1.001);
    // A GPU's acos may stray past 0 and PI, and a NaN becomes any integer.
    ivec2 cell = clamp(FLOOR_TO_INT(at), 0, SKY_SIDE - 2);
    vec2 blend = at - vec2(cell);
    int first = cell.y * SKY_SIDE + cell.x;
    vec3 air = mix(mix(sky_entry(first), sky_entry(first + 1), blend.x),
                   mix(sky_entry(first + SKY_SIDE), sky_entry(first + SKY_SIDE + 1), blend.x), blend.y);
    // Below the horizon there is only haze, over land that is not loaded.
    return mix(air, sky_entry(SKY_AMBIENT) * 0.9, 1 - exp(min(direction.y, 0) * 5));
}

// The sun or moon is a disc of this solid angle.
float light_solid_angle() {
    return 2 * PI * frame.env.light_cap_depth;
}

bool in_light_disc(vec3 direction) {
    vec3 offset = direction - frame.env.light;
    return dot(offset, offset) < 2 * frame.env.light_cap_depth;
}

#endif
