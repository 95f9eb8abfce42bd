#version 460
#extension GL_GOOGLE_include_directive : require
// The denoiser's first step in a real-time frame: averages each pixel's light with its past, and tracks how noisy it is.
// The new samples are in `push.source` and the past in `push.other`. The moments are two deviations, then two counts.
#include "lib/pixels.glsl"
#include "lib/signal.glsl"

struct Past {
    vec3 diffuse, specular;
    float haze_light;
    vec2 variance, count;
    float weight;
};

void gather(ivec2 tap, float weight, Guide guide, vec3 from_eye, inout Past past) {
    if (!inside(tap, frame.size) || weight <= 0)
        return;
    uint index = pixel_index(tap, frame.size);
    Guide old = unpack_guide(Uvec2s(frame.previous_guide).at[index]);
    vec3 offset = view_direction(frame.previous, vec2(tap) + frame.previous_jitter, frame.size) * old.distance - from_eye;
    if (guide.distance == SKY_DISTANCE ? old.distance != SKY_DISTANCE
                                       : abs(dot(offset, guide.plane)) > plane_tolerance(guide) || dot(old.plane, guide.plane) < 0.9)
        return;
    Signal signal = unpack_signal(Uvec4s(push.other).at[index]);
    uvec2 moments = Uvec2s(frame.previous_moments).at[index];
    vec2 deviation = unpackHalf2x16(moments.x) / HALF_SCALE;
    past = Past(past.diffuse + signal.diffuse * weight, past.specular + signal.specular * weight,
                past.haze_light + signal.haze_light * weight, past.variance + deviation * deviation * weight,
                past.count + unpackHalf2x16(moments.y) * weight, past.weight + weight);
}

void process_pixel(ivec2 pixel, uint index) {
    Guide guide = unpack_guide(Uvec2s(frame.guide).at[index]);
    vec3 moved = frame.camera.eye - frame.previous.eye + load_motion(index);
    vec3 offset = view_direction(frame.camera, vec2(pixel) + frame.jitter, frame.size) * guide.distance;
    Past past = Past(vec3(0), vec3(0), 0, vec2(0), vec2(0), 0);
    if (has_flag(FRAME_LIGHT_HISTORY) && !edited_near(frame.camera.eye + offset)) {
        // Without the jitter, or a still camera would resample, and so blur, the past in every frame.
        vec2 before = project(frame.previous, moved + offset, frame.size) - frame.jitter;
        ivec2 low = ivec2(floor(before));
        for (int i = 0; i < 4; i++) {
            ivec2 tap = low + ivec2(i & 1, i >> 1);
            vec2 share = 1 - abs(before - vec2(tap));
            gather(tap, share.x * share.y, guide, moved + offset, past);
        }
        // On an edge the jitter may have shown another surface last time.
        bool lost = past.weight < 0.02;
        for (int i = 0; i < 9 && lost; i++)
            gather(ivec2(floor(before + 0.5)) + ivec2(i % 3, i / 3) - 1, 1, guide, moved + offset, past);
    }
    float scale = past.weight > 0 ? 1 / past.weight : 0;
    Signal old = Signal(past.diffuse * scale, past.specular * scale, past.haze_light * scale, past.variance * scale);

    // A reflection does not stay where its surface is, so it is remembered only while it moves less than it is blurred.
    float roughness = load_roughness(index), parallax = length(moved) / max(guide.distance, 1e-6);
    float specular_limit = roughness == 0 && !has_flag(FRAME_REFINE) ? 6 : clamp((roughness + 0.01) / (parallax + 1e-6), 3, frame.history_limit);
    vec2 count = min(past.count * scale + 1, vec2(frame.history_limit, specular_limit)), blend = 1 / count;

    // A first sample is taken to be as uncertain as it is bright.
    Signal fresh = unpack_signal(Uvec4s(push.source).at[index]);
    vec2 change = signal_luminance(fresh) - signal_luminance(old);
    vec2 variance = mix(old.variance, change * change, max(blend, min(3 * blend, 0.5)));
    Signal mean = Signal(mix(old.diffuse, fresh.diffuse, blend.x), mix(old.specular, fresh.specular, blend.y),
                         mix(old.haze_light, fresh.haze_light, max(blend.x, 0.08)), variance * blend);
    Uvec4sOut(push.target).at[index] = pack_signal(mean);
    Uvec2sOut(frame.moments).at[index] = uvec2(packHalf2x16(min(sqrt(variance) * HALF_SCALE, 65000)), packHalf2x16(count));
}
