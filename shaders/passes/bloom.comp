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
    vec4 sum = vec4(0);
    for (int i = 0; i < 4; i++) {
        vec2 tap = centre + reach * (vec2(i & 1, i >> 1) * 2 - 1);
        vec4 color = image_between(Colors(push.source), push.source_size, tap);
        // Or a window's glow would get the gain of the dark wall that it lies on.
        if (push.round == 0u)
            color.rgb *= local_gain(straight_color(color), (vec2(pixel) + 0.5) / vec2(push.target_size));
        sum += vec4(color.rgb / max(max3(color.rgb) / BRIGHTEST, 1), alpha_of(color)) / 4;
    }
    ColorsOut(push.target).at[index] = up ? mix(ColorsOut(push.target).at[index], sum, 0.65) : sum;
}
