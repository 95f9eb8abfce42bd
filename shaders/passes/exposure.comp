#version 460
#extension GL_GOOGLE_include_directive : require
// One workgroup measures the picture on a coarse grid, and sets the exposure.
#include "lib/image.glsl"

const uint LANES = 64u;
layout(local_size_x = LANES) in;

// Daylight needs no gain. The limit keeps night and caves dark, as the lightmap that lights the game's entities does.
const float KEY = 0.16, LEAST = 0.9, MOST = 9;

shared vec2 sums[LANES];

void main() {
    uint lane = gl_LocalInvocationID.x;
    vec2 sum = vec2(0);
    for (uint row = 0u; row < 48u; row++) {
        vec2 at = (vec2(lane, row) + 0.5) / vec2(LANES, 48);
        float weight = 1.2 - length(at - 0.5);
        // The root lies between the mean, which lamps would sway, and the logarithm, which black would.
        float grey = luminance(image_at(Colors(push.source), push.source_size, ivec2(at * vec2(push.source_size))).rgb);
        sum += weight * vec2(sqrt(clamp(grey, 0, 2)), 1);
    }
    sums[lane] = sum;
    barrier();
    if (lane != 0u)
        return;
    for (uint i = 1u; i < LANES; i++)
        sum += sums[i];
    float wanted = clamp(pow(KEY / max(square(sum.x / sum.y), 1e-6), 0.72), LEAST, MOST);
    State state = State(frame.state);
    state.at[0].exposure = has_flag(FRAME_ADAPT) ? exp(mix(log(state.at[0].exposure), log(wanted), 0.04)) : wanted;
}
