// Finding a pixel's light in the last frame.
#ifndef PAST_GLSL
#define PAST_GLSL
#include "lib/signal.glsl"

// The four pixels of the last frame around a point, and how much each counts.
struct Past {
    uvec4 pixels;
    vec4 weights;
};

Past find_past(Guide guide, vec3 from_before) {
    // Without the jitter, or a still camera would resample, and so blur, the past in every frame.
    vec2 before = project(frame.previous, from_before, frame.size) - frame.jitter;
    ivec2 low = FLOOR_TO_INT(before);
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

// `offset` is from the eye.
bool may_remember(vec3 offset) {
    return has_flag(FRAME_LIGHT_HISTORY) && !edited_near(frame.camera.eye + offset, 0);
}

#endif
