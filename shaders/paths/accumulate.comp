#version 460
#extension GL_GOOGLE_include_directive : require
// The path tracer's last stage in a still: adds each pixel's sample to its means.
#include "lib/haze.glsl"
#include "lib/pixels.glsl"
#include "paths/sums.glsl"

bool on_guided_surface(uint index, Guide guide) {
    Guide first = unpack_guide(Uvec2s(frame.guide).at[index]);
    return dot(first.plane, guide.plane) > 0.9 && abs(first.depth - guide.depth) < 0.5 + 0.05 * first.depth;
}

void add_to_mean(uint index, uint mean, vec4 value) {
    ColorsOut means = ColorsOut(frame.sums);
    uint at = index * SUMS_PER_PIXEL + mean;
    means.at[at] = push.index == 0u ? value : mix(means.at[at], value, 1 / float(push.index + 1u));
}

void process_pixel(ivec2 pixel, uint index) {
    if (has_converged(index))
        return;
    uint slot = pixel_slot(pixel);
    Sums sums = collect_pixel(slot, collect_sums(slot));
    vec3 emitted = uintBitsToFloat(PIXEL_PLANE(PIXEL_ALBEDOS, slot).xyz);
    vec3 haze = uintBitsToFloat(PIXEL_PLANE(PIXEL_ALBEDOS + 1u, slot).xyz);
    vec3 haze_light = max3(haze) > 0 ? unpack_haze_sample(Uvec4s(frame.haze_rays).at[2u * slot + 1u]).light : vec3(0);
    vec3 color = emitted + sums.diffuse + sums.specular + haze * haze_light;
    if (frame.noise_limit > 0) {
        float grey = luminance(color), count = float(push.index + 1u);
        vec2 means = mix(ColorsOut(frame.progress).at[index].xy, vec2(grey, grey * grey), 1 / count);
        ColorsOut(frame.progress).at[index] = vec4(means, count, 0);
    }
    if (!has_flag(FRAME_DENOISE)) {
        vec3 mean =
            push.index == 0u ? color : mix(ColorsOut(frame.color).at[index].rgb, color, 1 / float(push.index + 1u));
        ColorsOut(frame.color).at[index] = vec4(mean, 1);
        return;
    }

    uvec4 first = PIXEL_PLANE(PIXEL_ALBEDOS + 2u, slot), second = PIXEL_PLANE(PIXEL_ALBEDOS + 3u, slot);
    vec3 diffuse_albedo = uintBitsToFloat(first.xyz), specular_albedo = uintBitsToFloat(second.xyz);
    Guide guide = unpack_guide(uvec2(first.w, second.w));
    float same = float(on_guided_surface(index, guide));
    float diffuse = luminance(sums.diffuse / usable_albedo(diffuse_albedo));
    float specular = luminance(sums.specular / usable_albedo(specular_albedo));
    add_to_mean(index, 0u, vec4(sums.diffuse, same));
    add_to_mean(index, 1u, vec4(sums.specular, square(specular)));
    add_to_mean(index, 2u, vec4(diffuse_albedo, diffuse * same));
    add_to_mean(index, 3u, vec4(specular_albedo, square(diffuse) * same));
    add_to_mean(index, 4u, vec4(emitted, guide.roughness));
    add_to_mean(index, 5u, vec4(haze * haze_light, luminance(haze)));
}
