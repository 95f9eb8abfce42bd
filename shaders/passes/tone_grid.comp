#version 460
#extension GL_GOOGLE_include_directive : require
// Sorts the picture in `push.source` into the tone grid. A workgroup is a cell, and each bin gets the sum of its
// samples' levels and that of their weights. The sums are integers, so that their order changes nothing.
#include "lib/launch.glsl"
#include "lib/tone.glsl"

const float ONE = 4096;

shared uint levels[TONE_BINS], weights[TONE_BINS];

void main() {
    if (LANE < TONE_BINS)
        levels[LANE] = weights[LANE] = 0u;
    barrier();
    for (int i = 0; i < 4; i++) {
        vec2 place = (vec2(LAUNCH_ID) + vec2(i & 1, i >> 1) / 2 + 0.25) / vec2(push.target_size);
        vec4 seen = metered_color(place);
        float level = max(tone_level(seen.rgb), 0);
        for (int side = 0; side < 2; side++) {
            float weight = seen.a * abs(1 - side - fract(level)) * ONE;
            atomicAdd(levels[int(level) + side], uint(weight * level));
            atomicAdd(weights[int(level) + side], uint(weight));
        }
    }
    barrier();
    if (LANE < TONE_BINS)
        Uvec2sOut(push.target).at[tone_index(ivec2(gl_WorkGroupID.xy), int(LANE))] = uvec2(levels[LANE], weights[LANE]);
}
