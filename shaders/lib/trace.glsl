// "Trace this ray": the one thing that differs between the backends.
//
// Drivers copy the traversal, or all that follows it, at each place that traces. So a program has one such place, in a
// loop that is not unrolled, and keeps little alive across it.
#ifndef TRACE_GLSL
#define TRACE_GLSL
#include "lib/launch.glsl"

#include "lib/ground.glsl"

#if defined(BACKEND_RT) || defined(BACKEND_QUERY)
#include "lib/hit.glsl"

#ifdef BACKEND_RT
layout(location = 0) rayPayloadEXT Hit payload;

// Replaces `best` if there is a nearer hit.
void trace_tlas(uvec2 tlas, vec3 origin, vec3 direction, float t_min, bool any, uint mask, inout Hit best) {
    uint flags = gl_RayFlagsCullBackFacingTrianglesEXT | (any ? gl_RayFlagsTerminateOnFirstHitEXT : 0u);
    traceRayEXT(accelerationStructureEXT(tlas), flags, mask, 0, 0, 0, origin, t_min, direction, best.t, 0);
    if (!missed(payload))
        best = payload;
}
#else
#include "lib/query.glsl"
#endif

bool meets_small_tlas(vec3 origin, vec3 direction, float t_min, float t_max) {
    vec3 inverse = safe_inverse(direction);
    vec3 t_low = (frame.small_low - origin) * inverse, t_high = (frame.small_high - origin) * inverse;
    return max(max3(min(t_low, t_high)), t_min) <= min(min3(max(t_low, t_high)), t_max);
}

// The world comes first, since most rays then end before they reach anything in the small TLAS.
Hit find_hit(vec3 origin, vec3 direction, float t_min, float t_max, bool any, uint mask) {
    Hit best = Hit(NOTHING, max(t_max, t_min));
    [[dont_unroll]] for (uvec2 tlas = frame.world_tlas;; tlas = frame.small_tlas) {
        trace_tlas(tlas, origin, direction, t_min, any, mask, best);
        if (frame.small_tlas == uvec2(0) || tlas == frame.small_tlas || (any && !missed(best)) ||
            !meets_small_tlas(origin, direction, t_min, best.t))
            return best;
    }
}

#else
#include "lib/bvh.glsl"
#include "lib/walk.glsl"

#include "lib/far_grid.glsl"

Hit find_hit(vec3 origin, vec3 direction, float t_min, float t_max, bool any, uint mask) {
    Ray ray = make_ray(origin, direction, t_min, any);
    Hit best = Hit(NOTHING, t_max);
    ivec3 low = frame.grid_low.xyz * 16, high = low + frame.grid_size.xyz * 16;
    for (Walk walk = walk_into(ray, low, high, 16);; walk_on(ray, walk, 16)) {
        uint cell = 0u;
        while (walk_within(walk, low, high, best.t) && (cell = grid_cell(walk.cell >> 4)) == 0u)
            walk_on(ray, walk, 16);
        if (cell != 0u) {
            Sections sections = Sections(frame.sections);
            uint slot = grid_slot(cell);
            trace_box(ray, false, 0u, sections.at[slot].bounds, walk.cell, sections.at[slot].brick_mask,
                      Bricks(sections.at[slot].bricks), Words(sections.at[slot].words), best);
        }
        if (cell == 0u || (any && !missed(best)))
            break;
    }
    if (FAR)
        trace_far(ray, best);
    if (MESHES && frame.instance_count > 0u)
        trace_meshes(origin, direction, t_min, any, mask, best);
    return best;
}

#endif

// A ray with a NaN or an infinity is undefined for the hardware, and would pass every test of a box. Compilers may
// assume that floats are finite, so this looks at the bits.
bool is_finite(vec4 numbers) {
    return all(lessThan(floatBitsToUint(numbers) & 0x7fffffffu, uvec4(0x7f000000u)));
}

Hit trace_masked(vec3 origin, vec3 direction, float t_min, float t_max, bool any, uint mask) {
    if (has_flag(FRAME_COUNT_RAYS))
        atomicAdd(WordsOut(frame.ray_count).at[0], 1u);
    if (!is_finite(vec4(origin + direction, t_min + t_max)))
        return Hit(NOTHING, t_max);
    Hit hit = find_hit(origin, direction, t_min, t_max, any, mask);
    meet_ground(origin, direction, t_min, hit);
    return hit;
}

// `direction` is a unit vector. With `any`, the hit need not be the nearest.
Hit trace(vec3 origin, vec3 direction, float t_min, float t_max, bool any) {
    return trace_masked(origin, direction, t_min, t_max, any, SEEN_BY_LIGHT);
}

// For the view ray, which does not see what the host draws.
Hit trace_view(vec3 origin, vec3 direction, float t_min) {
    return trace_masked(origin, direction, t_min, MAX_DISTANCE, false, SEEN_BY_EYE);
}

// The surfaces of water and glass that one ray may pass. Past them it is taken as blocked.
const int MAX_LAYERS = 12;

#endif
