#version 460
#extension GL_GOOGLE_include_directive : require
#include "lib/display.glsl"
#include "lib/pixels.glsl"

void process_pixel(ivec2 pixel, uint index) {
    float alpha = alpha_of(Colors(push.source).at[index]);
    WordsOut(push.target).at[index] = alpha < 0.5 / 255 ? 0u : packUnorm4x8(vec4(display_color(pixel), alpha));
}
