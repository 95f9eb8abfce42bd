#version 460
#extension GL_GOOGLE_include_directive : require
// The cost view: the work of the view ray through each pixel's centre, and of its sun-shadow ray.
#include "lib/trace.glsl"

#include "lib/camera.glsl"
#include "lib/pixels.glsl"
#include "lib/cost.glsl"

// Leaves the pixel's counts at zero.
vec3 take_counts() {
    vec3 counts;
    for (uint i = 0u; i < 3u; i++)
        counts[i] = float(atomicExchange(WordsOut(push.target).at[cost_word(LAUNCH_ID) + i], 0u));
    return counts;
}

void process_pixel(ivec2 pixel, uint index) {
    take_counts();
    vec3 eye, direction = pixel_ray(pixel, vec2(0), eye);
    Hit hit = trace_view(eye, direction, 0);
    if (!missed(hit) && frame.env.light_cap_depth > 0)
        trace(eye + direction * max(hit.t - 0.01, 0), frame.env.light, 0, MAX_DISTANCE, true);
    vec3 counts = take_counts() + vec3(cost);
    ColorsOut(push.target).at[index] = vec4(counts, missed(hit) ? 0 : 1);
}
