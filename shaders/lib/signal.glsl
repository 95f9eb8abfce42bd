// A pixel's light, split for the denoiser, and how it is packed between passes. The pixel's colour is
//     emitted + diffuse light * diffuse albedo + specular light * specular albedo + haze * haze light
// where only the three lights are noisy. Texture stays in the albedos, and so stays sharp.
#ifndef SIGNAL_GLSL
#define SIGNAL_GLSL
#include "lib/guide.glsl"

// A buffer of signals has every pixel's diffuse one, then every pixel's specular one.
const uint DIFFUSE = 0u, SPECULAR = 1u;

struct Signal {
    vec3 light;
    float variance; // Of its luminance.
    float frames;   // That it is the mean of; 0 if the pixel has no such signal.
};

uint signal_index(uint kind, uint pixel) {
    return kind * frame.size.x * frame.size.y + pixel;
}

// A variance needs range and no precision: it keeps 8 bits of its float, which step by a factor of at most 1.25.
const uint LEAST_VARIANCE_BITS = (127u - 44u) << 2;
// Frames are counted singly up to here, and in eights beyond.
const float EXACT_FRAMES = 128;
// Where a mesh that moves has changed the light, a pixel keeps only this many, and goes on doing so for a while after,
// or the mesh's shadow would leave a trail. The highest counts stand for the frames that are left of that while.
const float UNSETTLED_FRAMES = 5;
const uint SETTLING_FRAMES = 16u, MOST_FRAME_BITS = 255u - SETTLING_FRAMES;

// `dither`, from 0 to 1, rounds each of its numbers, so that small changes add up.
uvec2 pack_signal(Signal signal, float dither) {
    uint variance = floatBitsToUint(signal.variance) + uint(FLOOR_TO_INT(dither * float(1u << 21))) >> 21;
    variance = clamp(variance, LEAST_VARIANCE_BITS, LEAST_VARIANCE_BITS + 255u) - LEAST_VARIANCE_BITS;
    float frames = min(signal.frames, EXACT_FRAMES + (signal.frames - EXACT_FRAMES) / 8);
    return pack_light(signal.light, dither, variance | uint(min(frames + dither, MOST_FRAME_BITS)) << 8);
}

uint frames_to_settle(uvec2 bits) {
    return max(bits.y >> 24, MOST_FRAME_BITS) - MOST_FRAME_BITS;
}

uvec2 with_frames_to_settle(uvec2 bits, uint frames) {
    return frames > 0u ? uvec2(bits.x, bits.y & 0xffffffu | MOST_FRAME_BITS + frames << 24) : bits;
}

Signal unpack_signal(uvec2 bits) {
    float frames = frames_to_settle(bits) > 0u ? UNSETTLED_FRAMES : float(bits.y >> 24);
    return Signal(unpack_light(bits), uintBitsToFloat((bits.y >> 16 & 255u) + LEAST_VARIANCE_BITS << 21),
                  max(frames, EXACT_FRAMES + (frames - EXACT_FRAMES) * 8));
}

struct Albedos {
    vec3 diffuse, specular;
    vec3 emitted, haze;
};

// What light is divided by. The floor keeps a channel that the surface absorbs from becoming pure noise.
vec3 usable_albedo(vec3 albedo) {
    return max(albedo, max(max3(albedo) / 256, 2e-4));
}

uvec4 pack_albedos(Albedos albedos) {
    return uvec4(pack_rgbe(usable_albedo(albedos.diffuse)), pack_rgbe(usable_albedo(albedos.specular)),
                 pack_rgbe(albedos.emitted), pack_rgbe(albedos.haze));
}

#endif
