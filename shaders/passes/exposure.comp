#version 460
#extension GL_GOOGLE_include_directive : require
// One workgroup measures the picture on a coarse grid, and sets the exposure. `push.index` is the number of steps from
// the eye to the open sky.
#include "lib/tone.glsl"

const uint LANES = 64u;
layout(local_size_x = LANES) in;

const float KEY = 0.22;
// By day, the log2 of the luminance that the picture's geometric mean is brought to: part of the way in the open, where
// shade should look like shade, and all the way under a roof.
const float OUTDOOR_STOP = -3.2, OUTDOOR_SHARE = 0.72, INDOOR_STOP = -2.3, MOST_DAY_STOPS = 8;
const float SKY_BLUE = 0.15; // No flame has so much.

shared vec4 sums[LANES];

// Without daylight. This power lies between the mean, which lamps would sway, and the logarithm, which black would.
float plain_stops(float mean_power) {
    return clamp(0.62 * (log2(KEY) - log2(mean_power) / 0.75), 0, log2(MOST_EXPOSURE));
}

// A hall may be too large for the search for the sky, but then its windows show.
float find_daylight(float sky_share) {
    if (!has_flag(FRAME_LOCAL_TONE) || frame.env.kind != SKY_OVERWORLD)
        return 0;
    float reached = max(1 - smoothstep(13, 21, float(push.index)), smoothstep(0.005, 0.02, sky_share));
    return reached * smoothstep(-0.02, 0.25, frame.env.sun.y);
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    vec4 sum = vec4(0);
    for (uint row = 0u; row < 48u; row++) {
        vec2 place = (vec2(lane, row) + 0.5) / vec2(LANES, 48);
        vec4 seen = metered_color(place);
        sum += seen.a * (1.2 - length(place - 0.5)) *
               vec4(pow(clamp(luminance(seen.rgb), 1e-9, 1.5), 0.75), tone_level(seen.rgb), seen.b > SKY_BLUE, 1);
    }
    sums[lane] = sum;
    barrier();
    if (lane != 0u)
        return;
    for (uint i = 1u; i < LANES; i++)
        sum += sums[i];
    vec3 means = sum.w > 0 ? sum.xyz / sum.w : vec3(1, TONE_BINS, 0);
    float stops = plain_stops(means.x), mean_stop = means.y + DARKEST_STOP, daylight = find_daylight(means.z);
    float by_day = mix(OUTDOOR_SHARE * (OUTDOOR_STOP - mean_stop), INDOOR_STOP - mean_stop,
                       smoothstep(0, 3, float(push.index)) * (1 - smoothstep(-6, -4, mean_stop)));
    stops = mix(stops, clamp(by_day, stops, MOST_DAY_STOPS), daylight);

    FloatsOut state = FloatsOut(frame.adapted_exposure);
    // Compared as bits, so that one picture with a NaN cannot spoil all that follow.
    float before = state.at[EXPOSURE_STOPS];
    if (has_flag(FRAME_ADAPT) && floatBitsToUint(abs(before)) <= floatBitsToUint(2 * MOST_DAY_STOPS)) {
        stops = mix(before, stops, 0.04);
        daylight = clamp(mix(state.at[EXPOSURE_DAYLIGHT], daylight, 0.04), 0, 1);
    }
    state.at[EXPOSURE_STOPS] = stops;
    state.at[EXPOSURE_DAYLIGHT] = daylight;
    // The host's power, which current_exposure applies, is only for the stops that night has too.
    float anchored = min(stops, log2(MOST_EXPOSURE));
    state.at[EXPOSURE_NOW] = exp2(anchored + (stops - anchored + log2(frame.exposure_bias)) / frame.env.exposure_power);
}
