#version 460
#extension GL_GOOGLE_include_directive : require
// Smooths the haze grid, with taps `push.index` cells apart.
#include "lib/haze.glsl"
#include "lib/pixels.glsl"

void process_pixel(ivec2 cell, uint index) {
    HazeCell centre = haze_cell(push.source, cell);
    vec4 sum = vec4(0);
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        HazeCell other = haze_cell(push.source, cell + offset * int(push.index));
        vec2 kernel = 1 - 0.4 * abs(offset);
        sum += vec4(other.light, 1) * kernel.x * kernel.y * other.weight * haze_likeness(centre.level, other.level);
    }
    centre.light = sum.rgb / max(sum.w, 1e-20);
    Uvec2sOut(push.target).at[index] = pack_haze_cell(centre);
}
