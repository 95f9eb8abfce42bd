// The sky as rays see it. The air itself comes from the table that passes/sky.comp fills.
#ifndef SKY_GLSL
#define SKY_GLSL
#include "lib/frame.glsl"

const float CLOUD_HEIGHT = 330;

vec3 sky_entry(int index) {
    return Colors(frame.sky).at[index].rgb;
}

// The rows are closer together near the horizon, where the colour changes fastest.
vec3 sky_air(vec3 direction) {
    if (frame.env.kind == SKY_UNIFORM)
        return mix(frame.env.horizon_radiance, frame.env.sky_radiance, max(direction.y, 0));
    float azimuth = acos(clamp(direction.x * inversesqrt(max(dot(direction.xz, direction.xz), 1e-12)), -1, 1));
    vec2 at = vec2(azimuth / PI, sqrt(clamp(direction.y, 0, 1))) * (SKY_SIDE - 1.001);
    // A GPU's acos may stray past 0 and PI, and a NaN becomes any integer.
    ivec2 cell = clamp(ivec2(at), 0, SKY_SIDE - 2);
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

// Repeats every `period` cells.
float value_noise(vec2 at, int period) {
    ivec2 low = ivec2(floor(at)) & period - 1, high = low + 1 & period - 1;
    vec2 blend = smoothstep(0, 1, fract(at));
    uvec4 keys = uvec4(low.x, high.x, low.x, high.x) + uvec4(low.yy, high.yy) * 1031u + uint(period) * 77777u;
    return mix(mix(to_unit(hash(keys.x)), to_unit(hash(keys.y)), blend.x),
               mix(to_unit(hash(keys.z)), to_unit(hash(keys.w)), blend.x), blend.y);
}

// One turn of `at` is the wrapping period of frame.env.origin.
float cloud_density(vec2 at, int octaves) {
    float sum = 0, weight = 0.5;
    for (int period = 64; octaves-- > 0; period *= 2, weight *= 0.52)
        sum += weight * (value_noise(at * period + 0.37 * float(octaves), period) - 0.5);
    return sum + mix(-0.045, 0.3, frame.env.rain);
}

// Colour, and how much it covers.
vec4 clouds(vec3 origin, vec3 direction) {
    if (!has_flag(FRAME_CLOUDS) || direction.y < 0.015)
        return vec4(0);
    float t = max(CLOUD_HEIGHT - frame.env.origin.y - origin.y, 120) / direction.y;
    vec2 at = (frame.env.cloud_origin + origin.xz + direction.xz * t) / WRAP_BLOCKS;
    float density = cloud_density(at, 5), towards_light = cloud_density(at + frame.env.light.xz * 0.002, 5);
    float lit = exp(-max(towards_light, 0) * 7) * 0.75 + 0.25 * clamp(0.5 + (density - towards_light) * 8, 0, 1);
    float forward = 1 + 1.5 * pow(max(dot(direction, frame.env.light), 0), 12);
    vec3 color = sky_entry(SKY_AMBIENT) * mix(1.25, 0.8, smoothstep(0, 0.5, density)) +
                 sky_entry(SKY_CLOUD_LIGHT) * (0.3 * lit * forward);
    return vec4(color, smoothstep(0, 0.14, density) * exp(-t / 5000));
}

// They turn with the sun.
float stars(vec3 direction) {
    vec3 fixed_ =
        vec3(dot(direction.xy, frame.env.sun.xy),
             dot(direction.xy, vec2(frame.env.sun.y, -frame.env.sun.x)), direction.z);
    vec3 at = fixed_ * 90, cell = floor(at);
    uint key = hash(uint(dot(cell + 100, vec3(1, 201, 40401))));
    float off = length(at - cell - 0.3 - 0.4 * unpackUnorm4x8(hash(key)).xyz);
    return (key & 31u) == 0u ? smoothstep(-0.2, -0.05, -off) * (0.02 + 0.3 * pow(to_unit(key), 4)) : 0;
}

// The moon is drawn larger and dimmer than the disc that lights the scene, so that its phase can be seen.
vec4 moon(vec3 direction) {
    vec2 at = vec2(direction.z, dot(direction.xy, vec2(frame.env.sun.y, -frame.env.sun.x))) / 0.045;
    if (dot(direction, frame.env.sun) > 0 || dot(at, at) > 1)
        return vec4(0);
    float angle = 2 * PI * frame.env.moon_phase;
    float lit = smoothstep(-0.05, 0.15, at.x * sin(angle) + sqrt(max(1 - dot(at, at), 0)) * cos(angle));
    return vec4(vec3(0.55, 0.58, 0.62) * (0.004 + lit * (0.45 + 0.55 * value_noise(floor(at * 5) * 0.6, 16))), 1);
}

// For the eye and for mirrors: the air with all that is in front of it and behind it.
vec3 sky_in_view(vec3 origin, vec3 direction) {
    vec3 color = sky_air(direction);
    if (frame.env.kind == SKY_END)
        return color + stars(direction) * 0.5;
    if (frame.env.kind != SKY_OVERWORLD)
        return color;
    vec4 disc = moon(direction), cloud = clouds(origin, direction);
    vec3 beyond = disc.rgb + stars(direction) * (1 - disc.a) * smoothstep(-0.02, 0.15, -frame.env.sun.y);
    color += beyond * (1 - frame.env.rain) * smoothstep(0, 0.1, direction.y);
    if (frame.env.light == frame.env.sun && in_light_disc(direction) && direction.y > 0)
        color += sky_entry(SKY_LIGHT) / light_solid_angle() * square(square(1 - cloud.a));
    return mix(color, cloud.rgb, cloud.a);
}

// How much of a point the fog at the edge of the loaded world hides.
float edge_fog(vec3 position) {
    vec3 offset = position - frame.camera.eye;
    float distance = max(length(offset.xz), abs(offset.y));
    float start = frame.env.edge_fog_start, end = frame.env.edge_fog_end;
    return end > 0 ? clamp((distance - start) / max(end - start, 1e-3), 0, 1) : 0;
}

// The share of the light that haze replaces over a distance. It gathers at dawn and dusk, and in rain.
float haze_cover(float distance) {
    float low_sun = 1 - smoothstep(0.05, 0.45, abs(frame.env.sun.y));
    float density = frame.env.kind == SKY_NETHER      ? 0.005
                    : frame.env.kind == SKY_OVERWORLD ? 0.0004 + 0.0006 * low_sun + 0.004 * frame.env.rain
                                                      : 0;
    return 1 - exp(-distance * density);
}

// The haze's colour from the sky, and from the sun or moon, which it scatters mostly forwards.
vec3 haze_from_sky(vec3 direction) {
    return mix(sky_air(normalize(vec3(direction.x, 0.08, direction.z))), sky_entry(SKY_AMBIENT), 0.4);
}

vec3 haze_from_light(vec3 direction) {
    return sky_entry(SKY_LIGHT) * (0.02 + 0.04 / pow(1.36 - 1.2 * dot(direction, frame.env.light), 1.5));
}

#endif
