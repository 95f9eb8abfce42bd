// Which pixel, or which item of a queue, an invocation has.
#ifndef LAUNCH_GLSL
#define LAUNCH_GLSL

#ifdef BACKEND_RT
#extension GL_EXT_ray_tracing : require
#include "lib/frame.glsl"

#define LAUNCH_ID gl_LaunchIDEXT.xy
#define LAUNCH_INDEX gl_LaunchIDEXT.x

#else
#ifdef BACKEND_QUERY
#extension GL_EXT_ray_query : require
#endif
#include "lib/frame.glsl"

layout(local_size_x = GROUP_LANES) in;

// Lanes take the group's pixels in squares of 4 x 4, so that a narrow wave's rays stay closer together than in a row.
#define LANE gl_LocalInvocationIndex
#define LANE_PLACE uvec2(LANE & 3u | LANE >> 2 & 4u, LANE >> 2 & 3u | LANE >> 3 & 4u)
#define LAUNCH_ID (gl_WorkGroupID.xy * GROUP_SIDE + LANE_PLACE)
#define LAUNCH_INDEX gl_GlobalInvocationID.x
#endif

// A pass covers the rows of `push.target_size` from `push.first_row` on. Returns false for a pixel outside them.
bool launched_pixel(out ivec2 pixel) {
    pixel = ivec2(LAUNCH_ID) + ivec2(0, push.first_row);
    return inside(pixel, push.target_size);
}

#endif
