// Smooth noise from 0 to 1, read from the table that render/noise.c fills. Places are in its cells.
#ifndef NOISE_GLSL
#define NOISE_GLSL
#include "lib/frame.glsl"

bool has_effect(uint effect) {
    return (frame.env.effects & effect) != 0u;
}

float blend_corners(vec4 corners, vec2 t) {
    vec2 sides = mix(corners.xy, corners.zw, t.y);
    return mix(sides.x, sides.y, t.x);
}

// Its features are about 16 cells across, and its values evenly spread.
float plane_noise(vec2 at) {
    ivec2 cell = FLOOR_TO_INT(at) & NOISE_PLANE_SIDE - 1;
    return blend_corners(unpackUnorm4x8(Words(frame.env.noise).at[cell.y * NOISE_PLANE_SIDE + cell.x]), fract(at));
}

// Round billows, about 8 cells across.
float volume_noise(vec3 at) {
    const int FIRST = NOISE_PLANE_SIDE * NOISE_PLANE_SIDE / 2;
    ivec3 cell = FLOOR_TO_INT(at) & NOISE_VOLUME_SIDE - 1;
    uvec2 bits = Uvec2s(frame.env.noise).at[FIRST + (cell.z * NOISE_VOLUME_SIDE + cell.y) * NOISE_VOLUME_SIDE + cell.x];
    return blend_corners(mix(unpackUnorm4x8(bits.x), unpackUnorm4x8(bits.y), fract(at.z)), fract(at.xy));
}

// Four independent numbers for a cell of some grid.
vec4 cell_numbers(ivec2 cell, uint salt) {
    return unpackUnorm4x8(hash(uint(cell.x) * 0x8da6b343u + uint(cell.y) * 0xd8163841u + salt * 0xcb1ab31fu));
}

// Time in turns, for something that repeats `count` times in WRAP_SECONDS.
float turns_of(float count) {
    return fract(frame.env.seconds * (count / WRAP_SECONDS));
}

#endif
