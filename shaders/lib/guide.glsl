// What a pixel sees, for the passes that reuse its neighbours and its past: distance, and two normals.
#ifndef GUIDE_GLSL
#define GUIDE_GLSL
#include "lib/camera.glsl"

const float SKY_DISTANCE = 1e5;

struct Guide {
    float distance; // Along the ray from the eye, through any water and glass.
    vec3 plane;     // The normal of the geometry.
    vec3 normal;    // That of the shading.
    bool bent;      // It is seen refracted, so the distance is only where it seems to be.
};

// Onto an octahedron, whose lower half is folded outwards.
vec2 fold_normal(vec3 normal) {
    normal /= abs(normal.x) + abs(normal.y) + abs(normal.z);
    return normal.y >= 0 ? normal.xz : (1 - abs(normal.zx)) * (step(0, normal.xz) * 2 - 1);
}

vec3 unfold_normal(vec2 folded) {
    float y = 1 - abs(folded.x) - abs(folded.y);
    folded += min(y, 0) * (step(0, folded) * 2 - 1);
    return normalize(vec3(folded.x, y, folded.y));
}

uvec2 pack_guide(Guide guide) {
    return uvec2(floatBitsToUint(guide.bent ? -guide.distance : guide.distance), packSnorm4x8(vec4(fold_normal(guide.plane), fold_normal(guide.normal))));
}

float guide_distance(uvec2 bits) {
    return abs(uintBitsToFloat(bits.x));
}

Guide unpack_guide(uvec2 bits) {
    vec4 folded = unpackSnorm4x8(bits.y);
    return Guide(guide_distance(bits), unfold_normal(folded.xy), unfold_normal(folded.zw), bits.x >> 31 != 0u);
}

void store_motion(uint index, vec3 motion) {
    if (has_flag(FRAME_MOTION))
        Uvec2sOut(frame.motion).at[index] = uvec2(packHalf2x16(motion.xy), packHalf2x16(vec2(motion.z, 0)));
}

// Where what a pixel sees was in the last frame, less where it is.
vec3 load_motion(uint index) {
    uvec2 bits = has_flag(FRAME_MOTION) ? Uvec2s(frame.motion).at[index] : uvec2(0);
    return vec3(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y).x);
}

// Whether an edit may have changed the light here: nearby, or by its shadow in the sun.
bool edited_near(vec3 position) {
    for (uint i = 0u; i < frame.change_count; i++) {
        vec3 low = frame.changes[i].low, high = frame.changes[i].high, to_centre = (low + high) / 2 - position;
        float along = max(dot(to_centre, frame.light), 0);
        if (distance(position, clamp(position, low, high)) < frame.changes[i].reach ||
            distance(to_centre, frame.light * along) < distance(low, high) / 2 + 0.03 * along + 0.2)
            return true;
    }
    return false;
}

#endif
