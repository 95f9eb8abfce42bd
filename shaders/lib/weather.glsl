// Rain and snow around the camera: as they fall, and the rings that drops make.
#ifndef WEATHER_GLSL
#define WEATHER_GLSL
#include "lib/sky.glsl"

const int FALLING_STEPS = 30;
const float FALLING_REACH = 22; // Blocks. Haze stands for all that falls further off.

ivec2 height_map_corner() {
    return ivec2(floor(frame.camera.eye.xz)) - HEIGHT_MAP_SIDE / 2;
}

// The height of the top of the column at x and z, and the share of dust that lies under it. None is outside the map.
vec2 column_at(vec2 place) {
    ivec2 cell = FLOOR_TO_INT(place) - height_map_corner();
    return inside(cell, uvec2(HEIGHT_MAP_SIDE))
               ? uintBitsToFloat(Uvec2s(frame.env.height_map).at[pixel_index(cell, uvec2(HEIGHT_MAP_SIDE))])
               : vec2(-1e9, 0);
}

bool under_open_sky(vec3 position) {
    return position.y >= column_at(position.xz).x;
}

// Of the dust's full density.
float dust_at(vec3 position) {
    vec2 column = column_at(position.xz);
    return position.y < column.x - 1 ? column.y : 0;
}

// The slope that drops add to a water surface. `width` is that of the ray's cone.
vec2 ring_slope(vec3 position, float width) {
    vec2 slope = vec2(0), place = mod(position.xz + frame.env.origin.xz, 64.0);
    float strength = frame.env.rain * (1 - frame.env.snow) * clamp(1.5 - 14 * width, 0, 1);
    [[dont_unroll]] for (uint layer = 0u; layer < 2u && strength > 0; layer++) {
        vec2 at = place * 1.25 + 0.47 * float(layer);
        ivec2 cell = ivec2(floor(at)) % 80;
        float time = frame.env.seconds * 1.4 + cell_numbers(cell, layer).x, age = fract(time);
        vec2 offset = fract(at) - 0.35 - 0.3 * cell_numbers(cell, uint(time) * 2u + layer + 2u).xy;
        float radius = max(length(offset), 1e-4), off = (radius - 0.27 * age) / 0.08;
        slope += offset / radius * sin(off * 5) * square(max(1 - off * off, 0)) * (1 - age);
    }
    return slope * strength * 0.45;
}

// Of one column of blocks: how much of a ray's cone the drops or flakes in it cover. `from` is the ray's origin in the
// world, and `t_max` where the ray ends.
float column_cover(vec2 column, vec3 from, vec3 direction, float t_max) {
    ivec2 key = ivec2(column) & 1023;
    vec4 numbers = cell_numbers(key, 7u);
    bool flakes = numbers.z * 0.99 < frame.env.snow;
    float speed = flakes ? 1.4 : 11, spacing = flakes ? 0.75 : 1.5, across = max(dot(direction.xz, direction.xz), 1e-4);
    float t = dot(column + 0.5 - from.xz, direction.xz) / across;
    float drop = (from.y + direction.y * t + frame.env.seconds * speed) / spacing + numbers.w;
    vec4 own = cell_numbers(key, uint(int(floor(drop)) + 4096) % (flakes ? 1120u : 4400u) + 8u);
    vec3 middle = vec3(column + 0.15 + 0.7 * own.xy, 0).xzy;
    middle.y = (floor(drop) + 0.5 - numbers.w) * spacing - frame.env.seconds * speed;
    if (flakes)
        middle.xz += 0.1 * sin(2 * PI * (own.zw + turns_of(240)));
    // A drop is a streak, as the eye sees it. A flake is a ball.
    vec3 offset = middle - from;
    t = flakes ? dot(offset, direction) : dot(offset.xz, direction.xz) / across;
    offset -= direction * t;
    float radius = flakes ? 0.022 : 0.0045, width = max(radius, 0.7 * t * frame.camera.pixel_angle);
    float cover = flakes ? smoothstep(-1.2 * width, -0.6 * width, -length(offset)) * square(radius / width)
                         : max(1 - length(offset.xz) / width, 0) * max(1 - square(offset.y / 0.4), 0) * radius / width;
    bool shows = t > 0.4 && t < t_max && own.z * 0.99 < frame.env.rain;
    return shows && cover > 0 && under_open_sky(from - frame.env.origin + direction * t)
               ? cover * (flakes ? 0.95 : 0.7) * min(3 - 3 * t / FALLING_REACH, 1) : 0;
}

// What falls through the air in front of a pixel: its light, and the share of the pixel that it covers.
vec4 falling(vec3 origin, vec3 direction, float t_max) {
    if (!has_effect(EFFECT_PRECIPITATION))
        return vec4(0);
    vec3 from = origin + frame.env.origin;
    t_max = min(t_max, FALLING_REACH);
    vec2 column = floor(from.xz), spacing = 1 / max(abs(direction.xz), 1e-6);
    vec2 next = abs(column + step(0, direction.xz) - from.xz) * spacing;
    float passed = 1, t = 0;
    [[dont_unroll]] for (int i = 0; i < FALLING_STEPS && t < t_max; i++) {
        passed *= 1 - column_cover(column, from, direction, t_max);
        vec2 axis = next.x < next.y ? vec2(1, 0) : vec2(0, 1);
        t = min(next.x, next.y);
        column += axis * (step(0, direction.xz) * 2 - 1);
        next += axis * spacing;
    }
    vec3 light = sky_entry(SKY_AMBIENT) * mix(1.35, 1.6, frame.env.snow) + sky_entry(SKY_LIGHT) * 0.1;
    return vec4(light, 1) * (1 - passed);
}

#endif
