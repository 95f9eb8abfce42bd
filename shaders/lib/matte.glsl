// A still's transparent background. For each pixel `frame.matte` has the sum over its samples of the share of the
// background that shows; the sum of what shadows take from that; and the share in this sample, until its shadow is
// traced.
#ifndef MATTE_GLSL
#define MATTE_GLSL
#include "lib/sky.glsl"

// What a view ray that leaves the world adds to its pixel in place of the sky. One alpha cannot tint, so the colour of
// stained glass and water is added as it would show on a light page.
vec3 see_background(uint index, vec3 throughput) {
    float clear = clamp(min3(throughput), 0, 1);
    vec4 matte = ColorsOut(frame.matte).at[index];
    ColorsOut(frame.matte).at[index] = vec4(matte.x + clear, matte.y, clear, 0);
    return (throughput - clear) * luminance(sky_entry(SKY_AMBIENT) + sky_entry(SKY_LIGHT) / PI);
}

#endif
