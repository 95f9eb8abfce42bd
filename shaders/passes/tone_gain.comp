#version 460
#extension GL_GOOGLE_include_directive : require
// Blurs the tone grid, which gives the brightness of each bin's surroundings, and turns that into a gain in stops.
#include "lib/pixels.glsl"
#include "lib/tone.glsl"

// Regions that exposure brings to MID_STOP or less get all of it. Those as bright as sunlit ground look
// as they do from outside, but for KEPT_STOPS.
const float MID_STOP = -3.3, SUNLIT_STOP = -1.8, KEPT_STOPS = 0.8;
const float NIGHT_STRENGTH = 0.15; // Flames and lava should stay hot.
const float SHADOW_STOPS = 0.6;    // By day, for the darkest regions.
const float EMPTY_WEIGHT = 1000;   // Gives a bin without samples its own level.

// Like clamp(x, 0, 1), with round corners.
float soft_clamp(float x) {
    return (1 + sqrt(x * x + 0.04) - sqrt(square(x - 1) + 0.04)) / 2;
}

void process_pixel(ivec2 item, uint index) {
    const float ACROSS[] = {0.3, 0.75, 1, 0.75, 0.3}, BETWEEN_BINS[] = {0.25, 0.7, 1, 0.7, 0.25};
    ivec2 cell = ivec2(item.x / TONE_BINS, item.y);
    int bin = item.x % TONE_BINS;
    vec2 sum = vec2(bin, 1) * EMPTY_WEIGHT;
    for (int i = 0; i < 25; i++) {
        float weight = ACROSS[i % 5] * ACROSS[i / 5];
        uint first = tone_index(cell + ivec2(i % 5, i / 5) - 2, 0);
        [[unroll]] for (int k = 0; k < 5; k++) {
            int other = clamp(bin + k - 2, 0, TONE_BINS - 1);
            sum += vec2(Uvec2s(push.source).at[first + other]) * (other == bin + k - 2 ? weight * BETWEEN_BINS[k] : 0);
        }
    }
    Floats state = Floats(frame.adapted_exposure);
    float base = sum.x / sum.y + DARKEST_STOP, stops = state.at[EXPOSURE_STOPS], daylight = state.at[EXPOSURE_DAYLIGHT];
    float mid = MID_STOP - stops, bright = soft_clamp((base - mid) / (SUNLIT_STOP - mid));
    float lift = SHADOW_STOPS * daylight * soft_clamp((mid - base - 0.5) / 3);
    FloatsOut(push.target).at[index] = lift - max(stops - KEPT_STOPS, 0) * bright * mix(NIGHT_STRENGTH, 1, daylight);
}
