#version 460
#extension GL_GOOGLE_include_directive : require
// The denoiser's first step in a still: turns the means of `push.index` samples into a signal and its variance.
#include "lib/pixels.glsl"
#include "lib/signal.glsl"

void process_pixel(ivec2 pixel, uint index) {
    vec4 sums[SUMS_PER_PIXEL];
    for (uint i = 0u; i < SUMS_PER_PIXEL; i++)
        sums[i] = Colors(push.source).at[index * SUMS_PER_PIXEL + i];
    Albedos albedos = Albedos(sums[2].rgb, sums[3].rgb, sums[4].w, sums[4].rgb, sums[5].rgb);
    Signal signal = Signal(sums[0].rgb / usable_albedo(albedos.diffuse_albedo), sums[1].rgb / usable_albedo(albedos.specular_albedo),
                           sums[5].w / max(luminance(albedos.haze), 1e-12), vec2(0));

    // Only the samples on the guide's surface say how noisy the diffuse light is: an edge inside the pixel is no noise.
    // A few samples that happen to agree prove little, hence the second term.
    float samples = max(frame.noise_limit > 0 ? Colors(frame.progress).at[index].z : float(push.index), 1);
    sums[0].w = max(sums[0].w, 1e-6); // A still that was stopped early has rows without samples.
    vec2 mean = vec2(sums[2].w / sums[0].w, luminance(signal.specular)), squares = vec2(sums[3].w / sums[0].w, sums[1].w);
    signal.variance = (max(squares - mean * mean, 0) + mean * mean / (samples * samples)) / samples;
    Uvec4sOut(push.target).at[index] = pack_signal(signal);
    store_albedos(index, albedos);
}
