#version 460
#extension GL_GOOGLE_include_directive : require
// One workgroup measures the picture on a coarse grid, and sets the exposure.
#include "lib/image.glsl"

const uint LANES = 64u;
layout(local_size_x = LANES) in;

const float KEY = 0.22;
const float LEAST_EXPOSURE = 1; // Daylight needs no gain.

shared vec2 sums[LANES];

void main() {
    uint lane = gl_LocalInvocationID.x;
    vec2 sum = vec2(0);
    for (uint row = 0u; row < 48u; row++) {
        vec2 at = (vec2(lane, row) + 0.5) / vec2(LANES, 48);
        float weight = 1.2 - length(at - 0.5);
        // This power lies between the mean, which lamps would sway, and the logarithm, which black would.
        vec3 color = image_at(Colors(push.source), push.source_size, ivec2(at * vec2(push.source_size))).rgb;
        float grey = push.source == frame.progress ? color.r : luminance(color);
        sum += weight * vec2(pow(clamp(grey, 1e-9, 1.5), 0.75), 1);
    }
    sums[lane] = sum;
    barrier();
    if (lane != 0u)
        return;
    for (uint i = 1u; i < LANES; i++)
        sum += sums[i];
    float wanted = clamp(pow(KEY / pow(sum.x / sum.y, 1 / 0.75), 0.62), LEAST_EXPOSURE, MOST_EXPOSURE);
    FloatsOut state = FloatsOut(frame.adapted_exposure);
    // Compared as bits, so that one picture with a NaN cannot spoil all that follow.
    float before = state.at[0];
    bool adapts = has_flag(FRAME_ADAPT) && floatBitsToUint(before) - 1u < floatBitsToUint(2 * MOST_EXPOSURE);
    state.at[0] = adapts ? exp(mix(log(before), log(wanted), 0.04)) : wanted;
}
