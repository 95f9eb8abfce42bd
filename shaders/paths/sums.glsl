// The light that a path has gathered, and the shadow rays that are to add to it.
#ifndef SUMS_GLSL
#define SUMS_GLSL
#include "paths/state.glsl"

// When denoising, the most that a scattered path may find at once. Brighter finds are too rare to be averaged out.
const float BRIGHTEST_FIND = 2.5;

const uint SUMS_MOVED = 1u;      // A ray has met a mesh that moves.
const uint SUMS_REFLECTION = 2u; // The pixel has a second path.
const uint SUMS_TRAINING = 4u;   // And a sample for the radiance cache.
const uint SUMS_RESTED = 8u;     // It has no sample in this frame.

struct Sums {
    vec3 diffuse, specular;
    uint flags;
};

#define SUMS_FLAGS(slot) PLANE(PLANE_SUM, slot).w

// A shadow ray's target is the bits of the distance to go, or this with a block light's place. Once it is traced, it
// is 0 or SUMS_MOVED.
const uint TARGET_BLOCK = 0x80000000u;

// The block is counted from the ray's origin. A byte of its shape tells it from what overhangs into it.
uint block_target(uint entry, ivec3 cell, vec3 origin) {
    uvec3 offset = uvec3(cell - FLOOR_TO_INT(origin) + 64) & 127u;
    return TARGET_BLOCK | offset.x | offset.y << 7 | offset.z << 14 | (entry & 255u) << 21;
}

float target_distance(uint target) {
    vec3 offset = vec3(uvec3(target, target >> 7, target >> 14) & 127u) - 64;
    return (target & TARGET_BLOCK) != 0u ? length(offset) + 5 : uintBitsToFloat(target);
}

bool limits_finds(Path path) {
    return has_flag(FRAME_DENOISE) && bounces_of(path) > 0u && frame.env.kind < SKY_UNIFORM;
}

// The factor that keeps a find within its limit.
float find_limit(Path path, vec3 radiance) {
    return limits_finds(path) ? 1 / max(max3(radiance) / BRIGHTEST_FIND, 1) : 1;
}

void add_light(uint slot, Path path, vec3 radiance) {
    uint plane = PLANE_SUM + uint((path.flags & PATH_SPECULAR) != 0u);
    PLANE(plane, slot).xyz = floatBitsToUint(uintBitsToFloat(PLANE(plane, slot).xyz) + path.throughput * radiance);
}

void store_sums(uint slot, Sums sums) {
    PLANE(PLANE_SUM, slot) = uvec4(floatBitsToUint(sums.diffuse), sums.flags);
    PLANE(PLANE_SUM + 1u, slot).xyz = floatBitsToUint(sums.specular);
}

void clear_shadow_ray(uint plane, uint slot) {
    PLANE(plane + 1u, slot) = uvec4(0);
}

// With the light of the last shadow rays, which must then be replaced or cleared.
Sums collect_sums(uint slot) {
    uvec4 first = PLANE(PLANE_SUM, slot);
    uvec4 sky = PLANE(PLANE_SKY_RAY + 1u, slot), local = PLANE(PLANE_LOCAL_RAY + 1u, slot);
    return Sums(uintBitsToFloat(first.xyz) + first_color(sky.xyz) + first_color(local.xyz),
                uintBitsToFloat(PLANE(PLANE_SUM + 1u, slot).xyz) + second_color(sky.xyz) + second_color(local.xyz),
                first.w | sky.w | local.w);
}

// Adds the pixel's second path to the sums of its first.
Sums collect_pixel(uint slot, Sums sums) {
    if ((sums.flags & SUMS_REFLECTION) != 0u)
        sums.specular += collect_sums(reflection_slot(slot)).specular;
    return Sums(finite(sums.diffuse), finite(sums.specular), sums.flags);
}

#endif
