#version 460
#extension GL_GOOGLE_include_directive : require
#include "lib/display.glsl"
#include "lib/pixels.glsl"

void process_pixel(ivec2 pixel, uint index) {
    WordsOut(push.target).at[index] = packUnorm4x8(vec4(display_color(pixel), 1));
}
