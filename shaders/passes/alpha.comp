#version 460
#extension GL_GOOGLE_include_directive : require
// Turns a transparent still's matte into the picture's alpha. Rows before `push.round` have one sample more than
// `push.index`.
#include "lib/pixels.glsl"

void process_pixel(ivec2 pixel, uint index) {
    float samples =
        frame.noise_limit > 0 ? Colors(frame.progress).at[index].z : float(push.index + uint(pixel.y < push.round));
    vec2 matte = Colors(frame.matte).at[index].xy;
    // Pages blend in sRGB, where a shadow that is right in linear light would be far too dark.
    float lit = matte.x > 0 ? pow(clamp(1 - matte.y / matte.x, 1e-6, 1), 1 / 2.2) : 1;
    float alpha = samples > 0 ? 1 - matte.x / samples * (matte.y > 0 ? lit : 1) : 0;
    ColorsOut(push.target).at[index].a = alpha < 1e-5 ? 0 : min(alpha, 1);
}
