// A layer of clouds: cumulus that a ray marches through, or the game's slabs. One map gives their places and their
// shadows.
#ifndef CLOUDS_GLSL
#define CLOUDS_GLSL
#include "lib/sky.glsl"

const int CLOUD_STEPS = 36, BLOCKY_CLOUD_STEPS = 8;
const float CLOUD_DENSITY = 0.09; // For each block.
const float CLOUD_LEAP = 110; // Blocks that are empty for each unit that the hull is below 0.
const float CLOUD_FADE = 9000;    // Blocks of air that hide most of a cloud.
const float CLOUD_SHADOW = 0.85;
const float BILLOW_CELL_BLOCKS = 16;

// Above 0 where the map has a cloud, and about 1 in the middle of the largest.
float cloud_amount(vec2 place) {
    float cover = frame.env.cloud_cover;
    return (plane_noise(place / CLOUD_CELL_BLOCKS) - 1 + cover) / clamp(cover, 0.35, 1.2);
}

bool is_cloud_slab(vec2 cell) {
    return cloud_amount((cell + 0.5) * BLOCKY_CLOUD_SIDE) > 0.1;
}

// The share of the sun's or the moon's light that reaches a place.
float cloud_light(vec3 position) {
    if (frame.env.cloud_cover <= 0 || !has_effect(EFFECT_CLOUD_SHADOWS))
        return 1;
    bool blocky = frame.env.blocky_clouds != 0u;
    float height = frame.env.cloud_base + CLOUD_SHADOW_HEIGHT * (blocky ? BLOCKY_CLOUD_THICKNESS : CLOUD_THICKNESS);
    vec2 place = frame.env.cloud_origin + position.xz +
                 frame.env.light.xz * ((height - position.y) / max(frame.env.light.y, 0.05));
    float amount = cloud_amount(blocky ? (floor(place / BLOCKY_CLOUD_SIDE) + 0.5) * BLOCKY_CLOUD_SIDE : place);
    // The light of a low sun has come a long way among the clouds, and has no one shadow.
    return 1 - CLOUD_SHADOW * (blocky ? float(amount > 0.1) : smoothstep(0.15, 0.5, amount)) *
                   smoothstep(0.05, 0.25, frame.env.light.y) * float(position.y < height);
}

// How far a point lies inside a cloud's smooth hull. `height` is from 0 to 1 through the layer.
float cloud_hull(vec2 place, float height) {
    return cloud_amount(place) - 0.8 * height * height - 3 * max(0.1 - height, 0);
}

// Its light, and the share of the sky that it hides. The ray leaps by as much as the hull says is empty, and takes
// short steps within it. `u` moves those, and `stride` is their length.
vec4 march_clouds(vec2 place, vec3 direction, float stride, float u) {
    float end = min(CLOUD_THICKNESS / direction.y, 2500), passed = 1, t = 0;
    float forward = 0.1 / pow(1.49 - 1.4 * dot(direction, frame.env.light), 1.5);
    vec2 sum = vec2(0); // From the sky, and from the sun.
    [[dont_unroll]] for (int i = 0; i < CLOUD_STEPS && t < end && passed > 0.02; i++) {
        vec3 at = vec3(place.x, 0, place.y) + direction * (t + u * stride);
        float height = at.y / CLOUD_THICKNESS, hull = cloud_hull(at.xz, height);
        t += stride * max(floor(-(hull + 3 * max(0.1 - height, 0)) * CLOUD_LEAP / stride), 1);
        if (hull <= 0)
            continue;
        float billows = 0.7 * volume_noise(at / BILLOW_CELL_BLOCKS) +
                        0.3 * volume_noise(at.zxy * (4 / BILLOW_CELL_BLOCKS));
        float inside = hull - 0.75 * (1 - billows) + 0.12;
        if (inside <= 0)
            continue;
        vec3 ahead = at + frame.env.light * 36;
        float beyond = cloud_hull(ahead.xz, ahead.y / CLOUD_THICKNESS) -
                       0.6 * (1 - volume_noise(ahead / BILLOW_CELL_BLOCKS));
        float shade = max(beyond + 0.15, 0) * 5 + inside * 2;
        // Light that is scattered many times reaches deeper than that which is scattered once.
        float sunlit = exp(-shade) * (0.19 + forward) + 0.075 * exp(-0.3 * shade);
        float kept = exp(-CLOUD_DENSITY * min(inside * 7, 1) * stride);
        sum += passed * (1 - kept) * vec2(mix(0.8, 1.3, height) * (0.75 + 0.5 * billows - 0.3 * min(hull, 1)), sunlit);
        passed *= kept;
    }
    vec3 skylight = mix(sky_entry(SKY_AMBIENT), vec3(luminance(sky_entry(SKY_AMBIENT))), 0.35);
    return vec4(skylight * sum.x + sky_entry(SKY_CLOUD_LIGHT) * sum.y, 1 - passed) / max(1 - passed, 1e-4) *
           min((1 - passed) / 0.98, 1);
}

vec4 walk_cloud_slabs(vec2 place, vec3 direction) {
    vec2 cell = floor(place / BLOCKY_CLOUD_SIDE), stride = step(0, direction.xz) * 2 - 1;
    vec2 spacing = BLOCKY_CLOUD_SIDE / max(abs(direction.xz), 1e-6);
    vec2 next = abs(cell + step(0, direction.xz) - place / BLOCKY_CLOUD_SIDE) * spacing;
    vec3 normal = vec3(0, -1, 0);
    bool found = is_cloud_slab(cell);
    [[dont_unroll]] for (int i = 0; i < BLOCKY_CLOUD_STEPS && !found; i++) {
        if (min(next.x, next.y) * direction.y > BLOCKY_CLOUD_THICKNESS)
            break;
        vec2 axis = next.x < next.y ? vec2(1, 0) : vec2(0, 1);
        cell += axis * stride;
        next += axis * spacing;
        normal = -vec3(axis * stride, 0).xzy;
        found = is_cloud_slab(cell);
    }
    float sunlit = 0.13 + 0.05 * normal.y + 0.16 * max(dot(normal, frame.env.light), 0) +
                   0.15 * pow(max(dot(direction, frame.env.light), 0), 16);
    return vec4(sky_entry(SKY_AMBIENT) + sky_entry(SKY_CLOUD_LIGHT) * sunlit, 1) * (found ? 0.92 : 0);
}

// Their light, and the share of the sky that they hide. The air in front of them shows as that sky does.
vec4 clouds_in_view(vec3 origin, vec3 direction, float u) {
    if (frame.env.cloud_cover <= 0 || direction.y < 0.012)
        return vec4(0);
    float t = max(frame.env.cloud_base - origin.y, 0) / direction.y;
    vec2 place = frame.env.cloud_origin + origin.xz + direction.xz * t;
    vec4 cloud = frame.env.blocky_clouds != 0u ? walk_cloud_slabs(place, direction)
                                               : march_clouds(place, direction, 12 + t / 160, u);
    return cloud * exp(-t / CLOUD_FADE) * smoothstep(0.012, 0.05, direction.y);
}

#endif
