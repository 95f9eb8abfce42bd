// A pixel's light, split for the denoiser, and how it is packed between passes. The pixel's colour is
//     emitted + diffuse * diffuse_albedo + specular * specular_albedo + haze * haze_light
// where only `diffuse`, `specular` and `haze_light` are noisy. Texture stays in the albedos, and so stays sharp.
#ifndef SIGNAL_GLSL
#define SIGNAL_GLSL
#include "lib/guide.glsl"

struct Signal {
    vec3 diffuse, specular;
    float haze_light; // How much of the light that haze and water could scatter reaches them.
    vec2 variance;    // Of the luminance of the first two.
};

struct Albedos {
    vec3 diffuse_albedo, specular_albedo;
    float roughness;
    vec3 emitted, haze;
};

// Moves moonlight clear of the half floats that some GPUs flush to zero.
const float HALF_SCALE = 16;

uvec3 pack_colors(vec3 a, vec3 b) {
    a = min(a * HALF_SCALE, 65000);
    b = min(b * HALF_SCALE, 65000);
    return uvec3(packHalf2x16(vec2(a.r, b.r)), packHalf2x16(vec2(a.g, b.g)), packHalf2x16(vec2(a.b, b.b)));
}

void unpack_colors(uvec3 bits, out vec3 a, out vec3 b) {
    vec2 red = unpackHalf2x16(bits.x), green = unpackHalf2x16(bits.y), blue = unpackHalf2x16(bits.z);
    a = vec3(red.x, green.x, blue.x) / HALF_SCALE;
    b = vec3(red.y, green.y, blue.y) / HALF_SCALE;
}

// A variance needs range and no precision: it keeps 8 bits of its float, which step by a factor of at most 1.25.
const uint LEAST_VARIANCE_BITS = (127u - 44u) << 2;

uvec4 pack_signal(Signal signal) {
    uvec2 variance = clamp(floatBitsToUint(signal.variance) + (1u << 20) >> 21, LEAST_VARIANCE_BITS, LEAST_VARIANCE_BITS + 255u) - LEAST_VARIANCE_BITS;
    return uvec4(pack_colors(signal.diffuse, signal.specular), uint(clamp(signal.haze_light, 0, 1) * 65535 + 0.5) | variance.x << 16 | variance.y << 24);
}

Signal unpack_signal(uvec4 bits) {
    Signal signal;
    unpack_colors(bits.xyz, signal.diffuse, signal.specular);
    signal.haze_light = float(bits.w & 0xffffu) / 65535;
    signal.variance = uintBitsToFloat(uvec2(bits.w >> 16 & 255u, bits.w >> 24) + LEAST_VARIANCE_BITS << 21);
    return signal;
}

vec2 signal_luminance(Signal signal) {
    return vec2(luminance(signal.diffuse), luminance(signal.specular));
}

// What light is divided by. The floor keeps a channel that the surface absorbs from becoming pure noise.
vec3 usable_albedo(vec3 albedo) {
    return max(albedo, 2e-4);
}

// The albedos that are stored are the usable ones.
void store_albedos(uint index, Albedos albedos) {
    Uvec4sOut(frame.albedo).at[index] = uvec4(pack_colors(usable_albedo(albedos.diffuse_albedo), usable_albedo(albedos.specular_albedo)),
                                                floatBitsToUint(albedos.roughness));
    Uvec4sOut(frame.extra).at[index] = uvec4(pack_colors(albedos.emitted, albedos.haze), 0u);
}

float load_roughness(uint index) {
    return uintBitsToFloat(Uvec4s(frame.albedo).at[index].w);
}

// How far a neighbour may lie off a pixel's plane and still be the same surface.
float plane_tolerance(Guide guide) {
    float width = frame.camera.pixel_angle * float(frame.output_size.y) / float(frame.size.y);
    return guide.bent ? 0.3 + 0.08 * guide.distance : 0.03 + guide.distance * width;
}

#endif
