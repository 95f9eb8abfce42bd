// The haze grid: how much of the light that haze and water could scatter reaches them, for cells of a few pixels.
//
// A cell's ray starts on the view ray of one of its pixels, in front of what that pixel sees, so no light comes from
// behind a wall. The cell keeps that pixel's depth, and pixels take from the cells whose depth is like their own.
#ifndef HAZE_GLSL
#define HAZE_GLSL
#include "lib/packing.glsl"

struct HazeSample {
    vec3 light; // Before the ray is traced, its weight.
    uint medium;
    float depth; // 0 if there is no haze.
};

uvec4 pack_haze_sample(HazeSample haze) {
    return uvec4(pack_rgbe(haze.light), haze.medium, floatBitsToUint(haze.depth), 0u);
}

HazeSample unpack_haze_sample(uvec4 bits) {
    return HazeSample(unpack_rgbe(bits.x), bits.y, uintBitsToFloat(bits.z));
}

// The pixel that stands for a cell in this frame.
ivec2 haze_pixel(ivec2 cell) {
    uint side = 1u << frame.haze_shift, key = hash(uint(cell.x + cell.y * 16411)) + push.index * 7u;
    return min(cell * int(side) + ivec2(uvec2(key, key >> frame.haze_shift) & side - 1u), ivec2(frame.size) - 1);
}

// Two numbers that are spread evenly over neighbouring cells and over frames.
vec2 haze_numbers(ivec2 cell) {
    uvec2 at = uvec2(cell);
    uvec2 bits = at.x * uvec2(0xc13fa9a9u, 0x6d0e9d3fu) + at.y * uvec2(0x91e10da5u, 0xd1b54a33u) +
                 (push.index + frame.seed * 977u) * uvec2(0x9e3779b9u, 0x6a09e667u);
    return vec2(to_unit(bits.x), to_unit(bits.y));
}

// Haze ends at some distance, so all depths beyond it are alike.
float haze_level(float depth) {
    return log2(clamp(depth, 0.5, 256));
}

struct HazeCell {
    vec3 light;
    float level;
    float weight; // Of its samples so far; 0 if it has none.
};

const float MOST_HAZE_WEIGHT = 63;

uvec2 pack_haze_cell(HazeCell cell) {
    return pack_light(cell.light, 0.5, uint(cell.level * 64 + 64.5) | uint(ceil(cell.weight)) << 10);
}

HazeCell unpack_haze_cell(uvec2 bits) {
    return HazeCell(unpack_light(bits), float(bits.y >> 16 & 1023u) / 64 - 1, float(bits.y >> 26));
}

HazeCell haze_cell(gpu_address grid, ivec2 cell) {
    ivec2 within = clamp(cell, ivec2(0), ivec2(frame.haze_size) - 1);
    return unpack_haze_cell(Uvec2s(grid).at[pixel_index(within, frame.haze_size)]);
}

// Never quite 0, so that a lone leaf takes the haze around it rather than none.
float haze_likeness(float level, float other) {
    return 1 / square(1 + 6 * square(level - other));
}

// Between the four cells around `point`, which is in pixels. The weight is lower where their depths are unlike.
HazeCell haze_at(gpu_address grid, vec2 point, float level) {
    point = (point + 0.5) / float(1u << frame.haze_shift) - 0.5;
    ivec2 low = FLOOR_TO_INT(point);
    vec4 sum = vec4(0);
    float total = 0;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 tap = low + ivec2(i & 1, i >> 1);
        vec2 share = 1.01 - abs(point - vec2(tap));
        HazeCell cell = haze_cell(grid, tap);
        float weight = share.x * share.y * haze_likeness(level, cell.level) * min(cell.weight, 1);
        sum += vec4(cell.light, cell.weight) * weight;
        total += weight;
    }
    return HazeCell(sum.rgb / max(total, 1e-20), level, sum.w);
}

#endif
