// What a pixel sees, for the passes that reuse its neighbours and its past: depth, two normals and motion.
#ifndef GUIDE_GLSL
#define GUIDE_GLSL
#include "lib/camera.glsl"
#include "lib/packing.glsl"

const float SKY_DEPTH = 131072;

// These and the roughness take the lowest bits of the depth.
const uint GUIDE_LAYERED = 1u;  // It is seen through water or glass.
const uint GUIDE_BENT = 2u;     // And refracted, so the depth is only where it seems to be.
const uint GUIDE_SPECULAR = 4u; // It has a specular signal.
const uint GUIDE_ROUGHNESS_SHIFT = 3u, GUIDE_FLAGS = 127u;
// In the second word: its albedo is that of the whole pixel, unless something stands in front.
const uint GUIDE_WHOLE = 0x80000000u;

struct Guide {
    float depth; // As view_vector counts it.
    vec3 plane;  // The normal of the geometry.
    vec3 normal; // That of the shading, roughly.
    float roughness;
    uint flags;
};

uvec2 pack_guide(Guide guide) {
    uvec3 normal = uvec3(guide.normal * 15 + 15.5);
    uint plane = packSnorm4x8(vec4(fold_direction(guide.plane), 0, 0));
    uint low_bits = guide.flags & GUIDE_FLAGS | uint(ceil(sqrt(guide.roughness) * 14.99)) << GUIDE_ROUGHNESS_SHIFT;
    return uvec2(floatBitsToUint(guide.depth) & ~GUIDE_FLAGS | low_bits,
                 plane | normal.x << 16 | normal.y << 21 | normal.z << 26 | guide.flags & GUIDE_WHOLE);
}

float guide_depth(uint first_word) {
    return uintBitsToFloat(first_word & ~GUIDE_FLAGS);
}

vec3 guide_normal(uint second_word) {
    return vec3(uvec3(second_word >> 16, second_word >> 21, second_word >> 26) & 31u) / 15 - 1;
}

Guide unpack_guide(uvec2 bits) {
    return Guide(guide_depth(bits.x), unfold_direction(unpackSnorm4x8(bits.y).xy), guide_normal(bits.y),
                 square(float((bits.x & GUIDE_FLAGS) >> GUIDE_ROUGHNESS_SHIFT) / 15), bits.x & GUIDE_FLAGS);
}

// How far a neighbour may lie off a pixel's plane and still be the same surface.
float plane_tolerance(Guide guide) {
    // A still is traced at full size, and not even the rounding may depend on the height of its tile.
    float scale = has_flag(FRAME_STILL) ? 1 : float(frame.output_size.y) / float(frame.size.y);
    float width = pixel_footprint(guide.depth) * scale;
    return (guide.flags & GUIDE_BENT) != 0u ? 0.3 + 0.08 * guide.depth : 0.03 + 2 * width;
}

// Motion is where what a pixel sees was in the last frame, less where it is. Each number gives its lowest bit to its
// sign.
void store_motion(uint index, vec3 motion) {
    if (!has_flag(FRAME_MOTION))
        return;
    uint bits = pack_rgbe(abs(motion)) & ~(1u | 1u << 9 | 1u << 18);
    uvec3 signs = floatBitsToUint(motion) >> 31;
    WordsOut(frame.motion).at[index] = bits | signs.x | signs.y << 9 | signs.z << 18;
}

vec3 load_motion(uint index) {
    if (!has_flag(FRAME_MOTION))
        return vec3(0);
    uint bits = Words(frame.motion).at[index];
    return unpack_rgbe(bits & ~(1u | 1u << 9 | 1u << 18)) * (1 - 2 * vec3(uvec3(bits, bits >> 9, bits >> 18) & 1u));
}

// Whether an edit may have changed the light here: nearby, or by its shadow in the sun.
bool edited_near(vec3 position, float least_reach) {
    for (uint i = 0u; i < frame.change_count; i++) {
        vec3 low = frame.changes[i].low, high = frame.changes[i].high, to_centre = (low + high) / 2 - position;
        float along = max(dot(to_centre, frame.env.light), 0);
        if (distance(position, clamp(position, low, high)) < max(frame.changes[i].reach, least_reach) ||
            distance(to_centre, frame.env.light * along) < distance(low, high) / 2 + 0.03 * along + 0.2)
            return true;
    }
    return false;
}

#endif
