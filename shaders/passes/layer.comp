#version 460
#extension GL_GOOGLE_include_directive : require
// Writes the layer `push.index` of a still that is about to be denoised.
#include "lib/guide.glsl"
#include "lib/pixels.glsl"

void process_pixel(ivec2 pixel, uint index) {
    vec4 sums[SUMS_PER_PIXEL];
    for (uint i = 0u; i < SUMS_PER_PIXEL; i++)
        sums[i] = Colors(frame.sums).at[index * SUMS_PER_PIXEL + i];
    Guide guide = unpack_guide(Uvec2s(frame.guide).at[index]);
    vec3 value = guide.depth == SKY_DEPTH ? vec3(0) : guide.normal;
    if (push.index == LAYER_NOISY)
        value = sums[0].rgb + sums[1].rgb + sums[4].rgb + sums[5].rgb;
    // What glows, the sky too, has its pattern in its light.
    if (push.index == LAYER_ALBEDO)
        value = min(sums[2].rgb + sums[3].rgb + sums[4].rgb / (1 + sums[4].rgb), 1);
    ColorsOut(push.target).at[index] = vec4(value, 1);
}
