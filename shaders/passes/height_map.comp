#version 460
#extension GL_GOOGLE_include_directive : require
// Fills the height map. With `push.index` 1, one invocation then finds how much of a roof the eye is under.
#include "lib/cells.glsl"
#include "lib/pixels.glsl"
#include "lib/weather.glsl"

const int ROOF_RADIUS = 5;

// Weighted by the distance from the eye, so that it changes smoothly as that moves.
float roof_share() {
    vec2 sum = vec2(0);
    for (int z = -ROOF_RADIUS; z <= ROOF_RADIUS; z++) {
        for (int x = -ROOF_RADIUS; x <= ROOF_RADIUS; x++) {
            vec2 column = floor(frame.camera.eye.xz) + vec2(x, z);
            float weight = max(1 - distance(column + 0.5, frame.camera.eye.xz) / ROOF_RADIUS, 0);
            uint at = pixel_index(ivec2(column) - height_map_corner(), uvec2(HEIGHT_MAP_SIDE));
            sum += vec2(clamp(FloatsOut(push.target).at[at] - frame.camera.eye.y - 0.5, 0, 1), 1) * weight;
        }
    }
    return square(square(sum.x / sum.y));
}

void process_pixel(ivec2 cell, uint index) {
    if (push.index == 0u)
        FloatsOut(push.target).at[index] = column_top(height_map_corner() + cell);
    else
        FloatsOut(push.target).at[ROOF_SHARE] = roof_share();
}
