#version 460
#extension GL_GOOGLE_include_directive : require
// The path tracer's last stage in a real-time frame: averages each pixel's light with its past, and tracks how noisy it
// is. Without the denoiser a pixel has no past.
#include "lib/pixels.glsl"
#include "paths/cache.glsl"
#include "paths/past.glsl"

const float MIRROR_FRAMES = 6; // Waves move what water reflects.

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
        bool remembers = may_remember(offset);
        Past past;
        if (remembers)
            past = find_past(guide, moved + offset);
        uint unsettled = (sums.flags & SUMS_MOVED) != 0u ? SETTLING_FRAMES : 0u;
        [[unroll]] for (int i = 0; i < 4; i++) {
            if (MESHES && remembers && past.weights[i] > 0.2) {
                uvec2 old = Uvec2s(frame.previous_signals).at[signal_index(DIFFUSE, past.pixels[i])];
                unsettled = max(unsettled + 1u, frames_to_settle(old)) - 1u;
            }
        }
        float limit = unsettled > 0u ? UNSETTLED_FRAMES : frame.history_limit;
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
            Signal now = Signal(old.light, old.variance / max(old.frames, 1), old.frames);
            if ((sums.flags & SUMS_RESTED) == 0u)
                now = blend(old, (kind == DIFFUSE ? sums.diffuse : sums.specular) / albedo, limit);
            packed[kind] =
                with_frames_to_settle(pack_signal(now, dither), now.frames > UNSETTLED_FRAMES - 1 ? unsettled : 0u);
        }
    }
    Uvec2sOut(frame.signals).at[signal_index(DIFFUSE, index)] = packed[DIFFUSE];
    Uvec2sOut(frame.signals).at[signal_index(SPECULAR, index)] = packed[SPECULAR];
}
