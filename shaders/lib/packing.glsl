// Colours and directions in few bits.
#ifndef PACKING_GLSL
#define PACKING_GLSL
#include "lib/frame.glsl"

// Some drivers' packHalf2x16 truncates, which would darken whatever is packed again in every frame. So this rounds.
// `dither` is 0.5 for the nearest. A random one from 0 to 1 lets changes add up that are smaller than a half's last
// bit.
uint pack_halves(vec2 values, float dither) {
    return packHalf2x16(uintBitsToFloat(floatBitsToUint(min(values, 65000)) + uint(dither * 0x2000) & ~0x1fffu));
}

uint pack_halves(vec2 values) {
    return pack_halves(values, 0.5);
}

// Moves moonlight clear of the half floats that some GPUs flush to zero.
const float HALF_SCALE = 16;

// Leaves the upper half of the second word for `rest`.
uvec2 pack_light(vec3 light, float dither, uint rest) {
    light *= HALF_SCALE;
    return uvec2(pack_halves(light.rg, dither), pack_halves(vec2(light.b, 0), dither) | rest << 16);
}

vec3 unpack_light(uvec2 bits) {
    return vec3(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y).x) / HALF_SCALE;
}

// Two colours with a float's whole range, as the upper halves of their floats.
uvec3 pack_color_pair(vec3 a, vec3 b) {
    return floatBitsToUint(a) + 0x8000u >> 16 | floatBitsToUint(b) + 0x8000u & 0xffff0000u;
}

vec3 first_color(uvec3 pair) {
    return uintBitsToFloat(pair << 16);
}

vec3 second_color(uvec3 pair) {
    return uintBitsToFloat(pair & 0xffff0000u);
}

// Three numbers of 9 bits that share an exponent: from 2^-28 to 2^12.
const uint LEAST_EXPONENT = 127u - 20u;

uint pack_rgbe(vec3 color) {
    color = clamp(color, 0, 4080);
    uint exponent = max(floatBitsToUint(max3(color) * 1.002) >> 23, LEAST_EXPONENT);
    uvec3 bits = uvec3(FLOOR_TO_INT(color * uintBitsToFloat(262u - exponent << 23) + 0.5));
    return bits.r | bits.g << 9 | bits.b << 18 | exponent - LEAST_EXPONENT << 27;
}

vec3 unpack_rgbe(uint bits) {
    return vec3(uvec3(bits, bits >> 9, bits >> 18) & 511u) * uintBitsToFloat((bits >> 27) + LEAST_EXPONENT - 8u << 23);
}

// Onto an octahedron, whose lower half is folded outwards.
vec2 fold_direction(vec3 v) {
    v /= abs(v.x) + abs(v.y) + abs(v.z);
    return v.y >= 0 ? v.xz : (1 - abs(v.zx)) * (step(0, v.xz) * 2 - 1);
}

vec3 unfold_direction(vec2 folded) {
    float y = 1 - abs(folded.x) - abs(folded.y);
    folded += min(y, 0) * (step(0, folded) * 2 - 1);
    return normalize(vec3(folded.x, y, folded.y));
}

uvec4 pack_ray(vec3 origin, vec3 direction) {
    return uvec4(floatBitsToUint(origin), packSnorm2x16(fold_direction(direction)));
}

vec3 packed_origin(uvec4 ray) {
    return uintBitsToFloat(ray.xyz);
}

vec3 packed_direction(uvec4 ray) {
    return unfold_direction(unpackSnorm2x16(ray.w));
}

// One bad sample would spread through every filter and stay in every history.
vec3 finite(vec3 color) {
    return all(lessThan(floatBitsToUint(color) & 0x7fffffffu, uvec3(0x7f000000u))) ? max(color, 0) : vec3(0);
}

#endif
