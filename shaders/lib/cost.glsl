// Counts a ray's work for the cost view. In every other program this is compiled out.
#ifndef COST_GLSL
#define COST_GLSL
#include "lib/frame.glsl"

layout(constant_id = 1) const bool COUNTS_COST = false;

const uvec3 COST_BOX = uvec3(1, 0, 0), COST_STEP = uvec3(0, 1, 0), COST_TEST = uvec3(0, 0, 1);

uvec3 cost = uvec3(0); // Of this shader call.

void count_cost(uvec3 work) {
    if (COUNTS_COST)
        cost += work;
}

// Shaders that run during traversal have no payload, so they add to the first three words of the ray's pixel.
uint cost_word(uvec2 launch_id) {
    return pixel_index(ivec2(launch_id) + ivec2(0, push.first_row), frame.size) * 4u;
}

void report_cost(uvec2 launch_id) {
    for (uint i = 0u; COUNTS_COST && i < 3u; i++)
        atomicAdd(WordsOut(push.target).at[cost_word(launch_id) + i], cost[i]);
}

#endif
