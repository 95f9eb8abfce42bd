#version 460
#extension GL_GOOGLE_include_directive : require
// One step of the bloom pyramid: down from the level above, or (index 1) back up, blending into what is there.
#include "lib/pixels.glsl"
#include "lib/tone.glsl"

// The sun is a thousand times brighter than the sky, and would wash out the whole picture.
const float BRIGHTEST = 24;

void process_pixel(ivec2 pixel, uint index) {
    bool up = push.index != 0u;
    vec2 centre = rescale(pixel, push.target_size, push.source_size);
    vec2 reach = up ? vec2(0.5) : 0.4 * vec2(push.source_size) / vec2(push.target_size);
    vec3 sum = vec3(0);
    for (int i = 0; i < 4; i++) {
        vec3 color =
            image_between(Colors(push.source), push.source_size, centre + reach * (vec2(i & 1, i >> 1) * 2 - 1)).rgb;
        // Or a window's glow would get the gain of the dark wall that it lies on.
        if (push.round == 0u)
            color *= local_gain(color, (vec2(pixel) + 0.5) / vec2(push.target_size));
        sum += color / max(max3(color) / BRIGHTEST, 1) / 4;
    }
    ColorsOut(push.target).at[index] = vec4(up ? mix(ColorsOut(push.target).at[index].rgb, sum, 0.65) : sum, 0);
}
