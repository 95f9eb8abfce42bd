// Later changes to what shade_seen.comp has stored of a pixel. What goes into its albedos or its emitted light is not
// filtered, so that is the place for patterns of light that are sharp and move.
#ifndef SEEN_GLSL
#define SEEN_GLSL
#include "paths/state.glsl"

#define FRAME_ALBEDOS(slot) Uvec4sOut(frame.albedos).at[pixel_index(slot_pixel(slot), frame.size)]

// `slot` may be that of the pixel's reflection.
void add_emitted(uint slot, vec3 light) {
    slot -= is_reflection(slot) ? frame.band_pixels : 0u;
    if (has_flag(FRAME_STILL))
        PIXEL_PLANE(PIXEL_ALBEDOS, slot).xyz =
            floatBitsToUint(uintBitsToFloat(PIXEL_PLANE(PIXEL_ALBEDOS, slot).xyz) + light);
    else
        FRAME_ALBEDOS(slot).z = pack_rgbe(unpack_rgbe(FRAME_ALBEDOS(slot).z) + light);
}

// `sunlight`, which the pixel's diffuse lobe gets, is about to be scaled by `factor`. Its albedo follows by the sun's
// likely share of all its light, so that the light that is filtered stays smooth. The picture's mean is the same.
void follow_sunlight(uint slot, vec3 sunlight, vec3 skylight, float factor) {
    if (has_flag(FRAME_STILL) && !has_flag(FRAME_DENOISE))
        return;
    vec3 albedo = has_flag(FRAME_STILL) ? uintBitsToFloat(PIXEL_PLANE(PIXEL_ALBEDOS + 2u, slot).xyz)
                                        : unpack_rgbe(FRAME_ALBEDOS(slot).x);
    albedo *= mix(vec3(1), vec3(factor), sunlight / max(sunlight + albedo * skylight, 1e-12));
    if (has_flag(FRAME_STILL))
        PIXEL_PLANE(PIXEL_ALBEDOS + 2u, slot).xyz = floatBitsToUint(albedo);
    else
        FRAME_ALBEDOS(slot).x = pack_rgbe(usable_albedo(albedo));
}

#endif
