#version 460
#extension GL_GOOGLE_include_directive : require
// The denoiser's first step in a still: turns the means of `push.index` samples into signals and their variance.
// The haze goes into the grid at `push.other`, which in a still has a cell for each pixel.
#include "lib/haze.glsl"
#include "lib/pixels.glsl"
#include "lib/signal.glsl"

// A few samples that happen to agree prove little, hence the second term.
uvec2 pack_mean(vec3 light, float mean, float squares, float samples, bool present) {
    float variance = (max(squares - mean * mean, 0) + square(mean / samples)) / samples;
    return pack_signal(Signal(light, variance, float(present)), 0.5);
}

void process_pixel(ivec2 pixel, uint index) {
    vec4 sums[SUMS_PER_PIXEL];
    for (uint i = 0u; i < SUMS_PER_PIXEL; i++)
        sums[i] = Colors(frame.sums).at[index * SUMS_PER_PIXEL + i];
    uvec4 albedos = pack_albedos(Albedos(sums[2].rgb, sums[3].rgb, sums[4].rgb, sums[5].www));
    Uvec4sOut(frame.albedos).at[index] = albedos;
    vec3 diffuse = sums[0].rgb / unpack_rgbe(albedos.x), specular = sums[1].rgb / unpack_rgbe(albedos.y);

    // Only the samples on the guide's surface say how noisy the diffuse light is: an edge inside the pixel is no noise.
    // A still that was stopped early has rows without samples.
    float samples = max(frame.noise_limit > 0 ? Colors(frame.progress).at[index].z : float(push.index), 1);
    float same = max(sums[0].w, 1e-6);
    bool shines = max3(sums[3].rgb) > 0;
    Uvec2sOut signals = Uvec2sOut(frame.signals);
    signals.at[signal_index(DIFFUSE, index)] =
        pack_mean(diffuse, sums[2].w / same, sums[3].w / same, samples, max3(sums[2].rgb) > 0);
    signals.at[signal_index(SPECULAR, index)] = pack_mean(specular, luminance(specular), sums[1].w, samples, shines);

    // The guide is of the first sample, and later ones may have met something that shines.
    Guide guide = unpack_guide(Uvec2sOut(frame.guide).at[index]);
    guide.flags = guide.flags & (GUIDE_LAYERED | GUIDE_BENT) | (shines ? GUIDE_SPECULAR : 0u);
    guide.roughness = min(sums[4].w, 1);
    Uvec2sOut(frame.guide).at[index].x = pack_guide(guide).x;
    float haze = sums[5].w;
    if (frame.haze_size.x > 0u)
        Uvec2sOut(push.other).at[index] =
            pack_haze_cell(HazeCell(sums[5].rgb / max(haze, 1e-12), haze_level(guide.depth), float(haze > 0)));
}
