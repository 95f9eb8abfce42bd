#version 460
#extension GL_GOOGLE_include_directive : require
// The path tracer's last stage in a real-time frame: averages each pixel's light with its past, and tracks how noisy it
// is. Without the denoiser a pixel has no past.
#include "lib/pixels.glsl"
#include "paths/cache.glsl"

const float MIRROR_FRAMES = 6; // Waves move what water reflects.
const float MOVED_FRAMES = 6;  // Where a mesh that moves has changed the light.

// The four pixels of the last frame around a point, and how much each counts.
struct Past {
    uvec4 pixels;
    vec4 weights;
};

Past find_past(Guide guide, vec3 from_before) {
    // Without the jitter, or a still camera would resample, and so blur, the past in every frame.
    vec2 before = project(frame.previous, from_before, frame.size) - frame.jitter;
    ivec2 low = ivec2(floor(before));
    float level = dot(from_before, guide.plane), tolerance = plane_tolerance(guide);
    Past past;
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 tap = low + ivec2(i & 1, i >> 1);
        past.pixels[i] = pixel_index(clamp(tap, ivec2(0), ivec2(frame.size) - 1), frame.size);
        uvec2 old = Uvec2s(frame.previous_guide).at[past.pixels[i]];
        vec3 seen = view_vector(frame.previous, vec2(tap) + frame.previous_jitter, frame.size) * guide_depth(old.x);
        bool same = inside(tap, frame.size) && abs(dot(seen, guide.plane) - level) <= tolerance &&
                    dot(guide_normal(old.y), guide.plane) > 0.6;
        // On an edge the jitter may have shown another surface last time, so even a far tap counts a little.
        vec2 share = 1 - abs(before - vec2(tap));
        past.weights[i] = same ? share.x * share.y + 1e-4 : 0;
    }
    return past;
}

Signal recall(Past past, uint kind) {
    Signal sum = Signal(vec3(0), 0, 0);
    float total = 0;
    [[unroll]] for (int i = 0; i < 4; i++) {
        Signal old = unpack_signal(Uvec2s(frame.previous_signals).at[signal_index(kind, past.pixels[i])]);
        float weight = old.frames > 0 ? past.weights[i] : 0;
        sum = Signal(sum.light + old.light * weight, sum.variance + old.variance * old.frames * weight,
                     sum.frames + old.frames * weight);
        total += weight;
    }
    total = total > 0 ? 1 / total : 0;
    return Signal(sum.light * total, sum.variance * total, sum.frames * total);
}

// The variance of `old` is that of one sample. A first sample is taken to be as uncertain as it is bright.
Signal blend(Signal old, vec3 light, float most_frames) {
    float frames = min(old.frames + 1, most_frames), share = 1 / frames;
    float variance = mix(old.variance, square(luminance(light - old.light)), max(share, min(2 * share, 0.5)));
    return Signal(mix(old.light, light, share), variance * share, frames);
}

void process_pixel(ivec2 pixel, uint index) {
    uint slot = pixel_slot(pixel);
    float dither = to_unit(hash(index + push.index * 0x9e3779b9u));
    Sums sums = collect_sums(slot);
    if ((sums.flags & SUMS_TRAINING) != 0u)
        finish_training(slot, sums, dither);
    sums = collect_pixel(slot, sums);

    Guide guide = unpack_guide(Uvec2s(frame.guide).at[index]);
    uvec2 packed[2] = {uvec2(0), uvec2(0)};
    if (guide.depth != SKY_DEPTH || (guide.flags & GUIDE_SPECULAR) != 0u) {
        vec3 moved = frame.camera.eye - frame.previous.eye + load_motion(index);
        vec3 offset = view_vector(frame.camera, vec2(pixel) + frame.jitter, frame.size) * guide.depth;
        bool remembers = has_flag(FRAME_LIGHT_HISTORY) && !edited_near(frame.camera.eye + offset, 0);
        Past past;
        if (remembers)
            past = find_past(guide, moved + offset);
        float limit = (sums.flags & SUMS_MOVED) != 0u ? MOVED_FRAMES : frame.history_limit;
        [[unroll]] for (uint kind = DIFFUSE; kind <= SPECULAR; kind++) {
            if (kind == SPECULAR && (guide.flags & GUIDE_SPECULAR) == 0u)
                break;
            // A reflection does not stay where its surface is, so it is remembered only while it moves less than it is
            // blurred.
            if (kind == SPECULAR && guide.roughness == 0 && !has_flag(FRAME_REFINE))
                limit = MIRROR_FRAMES;
            else if (kind == SPECULAR)
                limit = clamp((guide.roughness + 0.01) / (length(moved) / length(offset) + 1e-6), 3, limit);
            Signal old = Signal(vec3(0), 0, 0);
            if (remembers)
                old = recall(past, kind);
            vec3 albedo = unpack_rgbe(Uvec4s(frame.albedos).at[index][kind]);
            packed[kind] =
                pack_signal(blend(old, (kind == DIFFUSE ? sums.diffuse : sums.specular) / albedo, limit), dither);
        }
    }
    Uvec2sOut(frame.signals).at[signal_index(DIFFUSE, index)] = packed[DIFFUSE];
    Uvec2sOut(frame.signals).at[signal_index(SPECULAR, index)] = packed[SPECULAR];
}
