// The sky as the eye and mirrors see it: the air, with all that is in front of it and behind it.
#ifndef SKY_VIEW_GLSL
#define SKY_VIEW_GLSL
#include "lib/clouds.glsl"
#include "lib/sky_image.glsl"

// The moon is drawn larger and dimmer than the disc that lights the scene, so that its phase can be seen.
const float MOON_RADIUS = 0.05;

float stars(vec3 direction, float cells) {
    vec3 at = direction * cells, cell = floor(at);
    uint key = hash(uint(dot(cell + 100, vec3(1, 201, 40401))));
    float off = length(at - cell - 0.3 - 0.4 * unpackUnorm4x8(hash(key)).xyz);
    return (key & 31u) == 0u ? smoothstep(-0.2, -0.05, -off) * (0.02 + 0.3 * pow(to_unit(key), 4)) : 0;
}

// Dark seas, bright highlands and craters, on a ball. `turned` is in the frame that turns with the sun.
vec4 moon(vec3 turned) {
    vec2 at = turned.zy / MOON_RADIUS;
    if (turned.x > 0 || dot(at, at) > 1)
        return vec4(0);
    vec3 normal = vec3(at, sqrt(max(1 - dot(at, at), 0)));
    float seas = smoothstep(0.42, 0.72, plane_noise(at / (1 + normal.z) * 22 + 57));
    float bowl = volume_noise(normal * 17 + 3), craters = smoothstep(0.6, 0.7, bowl) - 1.7 * smoothstep(0.7, 0.8, bowl);
    float albedo = mix(1, 0.42, seas) * (0.8 + 0.25 * bowl + 0.22 * craters);
    float angle = 2 * PI * frame.env.moon_phase;
    float lit = smoothstep(-0.05, 0.2, at.x * sin(angle) + normal.z * cos(angle) + 0.12 * (bowl - 0.5));
    return vec4(vec3(0.11, 0.112, 0.115) * albedo * (0.008 + lit * (0.75 + 0.25 * normal.z)), 1) *
           smoothstep(0, 0.15, normal.z);
}

// A dead star with a bright rim, where the light comes from, among nebulae.
vec3 end_sky(vec3 direction) {
    vec3 color = frame.env.sky_radiance;
    if (!has_effect(EFFECT_STARFIELD))
        return color + stars(direction, 90) * 0.5;
    float wisps = volume_noise(direction * 19 + 7), veil = volume_noise(direction * 7 + wisps * 4);
    float band = exp(-square(3 * dot(direction, vec3(0.45, 0.85, 0.27)) + veil - 0.5));
    float grain = volume_noise(direction.yzx * 53 + wisps * 6);
    float glow = square(veil * (0.4 + wisps) * (0.5 + grain)) * (0.08 + band);
    color = color * 0.45 + mix(vec3(0.004, 0.022, 0.03), vec3(0.03, 0.008, 0.05), smoothstep(0.3, 0.7, veil)) * glow;
    float off = distance(direction, frame.env.light) / sqrt(2 * frame.env.light_cap_depth) - 1;
    vec3 corona = sky_entry(SKY_LIGHT) * (1.5 * exp(-abs(off) * 9) + (0.05 + 0.1 * wisps) * exp(-abs(off) * 0.7));
    return (color + stars(direction, 90) * (0.5 + band) + corona) * mix(0.004, 1, smoothstep(-0.04, 0, off));
}

// `u` is a random number. Without `with_sun` the sun's disc is left to the caller. Alpha is the share of it that shows.
vec4 sky_in_view(vec3 origin, vec3 direction, float u, bool with_sun) {
    if (frame.env.kind == SKY_IMAGE)
        return vec4(sky_image_in_view(direction), 0);
    if (frame.env.kind == SKY_END)
        return vec4(end_sky(direction), 0);
    vec3 color = sky_air(direction);
    if (frame.env.kind != SKY_OVERWORLD)
        return vec4(color, 0);
    if (frame.env.sun.y < 0.3) {
        vec3 turned = direction * mat3(frame.env.sun, cross(frame.env.sun, frame.env.pole), frame.env.pole);
        vec4 disc = moon(turned);
        vec3 beyond = disc.rgb + stars(turned, 90) * (1 - disc.a) * smoothstep(-0.02, 0.15, -frame.env.sun.y);
        color += beyond * (1 - frame.env.rain) * smoothstep(0, 0.1, direction.y);
    }
    vec4 cloud = clouds_in_view(origin, direction, u);
    float open = square(square(1 - cloud.a));
    if (with_sun && frame.env.light == frame.env.sun && in_light_disc(direction) && direction.y > 0)
        color += sky_entry(SKY_LIGHT) / light_solid_angle() * open * open;
    return vec4(color * (1 - cloud.a) + cloud.rgb, open);
}

#endif
