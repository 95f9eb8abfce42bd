#version 460
#extension GL_GOOGLE_include_directive : require
// Sends a grid of photons through the ripples, and counts where they land. The map wraps, so no light is lost.
#include "lib/pixels.glsl"
#include "lib/waves.glsl"

// Blocks that a photon moves for each unit of slope. This is past the ripples' focus, where their net of lines is.
const float DEFLECTION = 5.2;

void process_pixel(ivec2 photon, uint index) {
    vec2 place = (vec2(photon) + 0.5) * (CAUSTICS_BLOCKS / CAUSTICS_PHOTONS);
    vec2 point = (place + ripple_slope(place, 0) * DEFLECTION) * (CAUSTICS_SIDE / CAUSTICS_BLOCKS) - 0.5;
    for (int i = 0; i < 4; i++) {
        ivec2 texel = FLOOR_TO_INT(point) + ivec2(i & 1, i >> 1);
        vec2 share = 1 - abs(point - vec2(texel));
        atomicAdd(WordsOut(frame.env.caustics).at[caustics_index(texel)], uint(share.x * share.y * PHOTON_UNITS + 0.5));
    }
}
