#version 460
#extension GL_GOOGLE_include_directive : require
// Fills the height map. With `push.index` 1, one invocation then finds how much of a roof the eye is under.
#include "lib/cells.glsl"
#include "lib/pixels.glsl"
#include "lib/weather.glsl"

const int ROOF_RADIUS = 5;

// Much dust under a roof that lets much sun through would be a veil, not shafts.
const float DUST_UNDER_GLASS = 0.05, DUST_UNDER_LEAVES = 0.13;

vec2 survey_column(ivec2 column) {
    uint word = NO_HIT;
    int y = (frame.grid_low.y + frame.grid_size.y) * 16, skip = 0;
    while (word == NO_HIT && (y &= ~skip) > frame.grid_low.y * 16)
        word = cell_word(ivec3(column.x, --y, column.y), skip);
    // A list is mostly of plants that overhang.
    float dust = (word & CELL_LIST) != 0u         ? DUST_UNDER_LEAVES
                 : (word & ENTRY_CLEAR) != 0u     ? DUST_UNDER_GLASS
                 : entry_kind(word) == KIND_SHEER ? DUST_UNDER_LEAVES
                                                  : 1;
    return vec2(word == NO_HIT ? -1e9 : float(y + 1), dust);
}

// Weighted by the distance from the eye, so that it changes smoothly as that moves.
float roof_share() {
    vec2 sum = vec2(0);
    for (int z = -ROOF_RADIUS; z <= ROOF_RADIUS; z++) {
        for (int x = -ROOF_RADIUS; x <= ROOF_RADIUS; x++) {
            vec2 column = floor(frame.camera.eye.xz) + vec2(x, z);
            float weight = max(1 - distance(column + 0.5, frame.camera.eye.xz) / ROOF_RADIUS, 0);
            sum += vec2(clamp(column_at(column).x - frame.camera.eye.y - 0.5, 0, 1), 1) * weight;
        }
    }
    return square(sum.x / sum.y);
}

void process_pixel(ivec2 cell, uint index) {
    if (push.index == 0u)
        Uvec2sOut(push.target).at[index] = floatBitsToUint(survey_column(height_map_corner() + cell));
    else
        FloatsOut(push.target).at[ROOF_SHARE] = roof_share();
}
