// Local tone mapping. A bilateral grid over the picture holds a gain for each place and brightness, so a window and the
// wall beside it get different gains with no halo between them, and texture keeps its contrast.
#ifndef TONE_GLSL
#define TONE_GLSL
#include "lib/image.glsl"

const float DARKEST_STOP = 2 - TONE_BINS; // The log2 of the first bin's luminance.

// From 0 to just below the last bin.
float tone_level(vec3 color) {
    return min(log2(max(luminance(color), exp2(DARKEST_STOP))) - DARKEST_STOP, TONE_BINS - 1.001);
}

uint tone_index(ivec2 cell, int bin) {
    cell.x = wrap_column(cell.x, frame.tone_size.x);
    return pixel_index(clamp(cell, ivec2(0), ivec2(frame.tone_size) - 1), frame.tone_size) * TONE_BINS + bin;
}

// The factor on top of the exposure, for a colour at a place from 0 to 1 across the picture.
float local_gain(vec3 color, vec2 place) {
    if (!has_flag(FRAME_LOCAL_TONE))
        return 1;
    vec2 point = place * vec2(frame.tone_size) - 0.5, blend = fract(point);
    float level = max(tone_level(color), 0);
    vec2 stops = vec2(0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        uint at = tone_index(FLOOR_TO_INT(point) + corner, int(level));
        vec2 share = abs(1 - vec2(corner) - blend);
        stops += vec2(Floats(frame.tone_gains).at[at], Floats(frame.tone_gains).at[at + 1u]) * (share.x * share.y);
    }
    return exp2(mix(stops.x, stops.y, fract(level)));
}

#endif
