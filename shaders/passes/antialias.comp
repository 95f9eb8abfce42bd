#version 460
#extension GL_GOOGLE_include_directive : require
// Temporal anti-aliasing and upscaling. Each output pixel averages the jittered samples that have fallen in it.
// The history is in `push.other`; its alpha is the weight gathered so far.
#include "lib/guide.glsl"
#include "lib/image.glsl"
#include "lib/pixels.glsl"

const float MOST_WEIGHT = 14;

// For the four pixels around a point `t` past the second. A history is resampled in every frame, which a linear filter
// would blur away, so this cubic is a little sharper than Catmull-Rom's.
vec4 cubic_weights(float t) {
    const float SHARPNESS = 0.68;
    vec2 near = vec2(t, 1 - t), inner = 1 + near * near * ((2 - SHARPNESS) * near + SHARPNESS - 3);
    vec2 outer = -SHARPNESS * near * near.yx * near.yx;
    return vec4(outer.x, inner, outer.y);
}

vec4 history_pixel(ivec2 pixel) {
    uvec2 bits =
        Uvec2s(push.other).at[pixel_index(clamp(pixel, ivec2(0), ivec2(push.target_size) - 1), push.target_size)];
    return vec4(unpack_light(bits), unpackHalf2x16(bits.y).y);
}

vec4 history_at(vec2 point) {
    ivec2 low = ivec2(floor(point));
    vec4 along_x = cubic_weights(point.x - low.x), along_y = cubic_weights(point.y - low.y), sum = vec4(0);
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            sum += history_pixel(low + ivec2(x, y) - 1) * along_x[x] * along_y[y];
    return max(sum, 0);
}

// Keeps one very bright sample from flickering through the average.
vec3 tame(vec3 color) {
    return color / max(max3(color) / 12, 1);
}

void process_pixel(ivec2 pixel, uint index) {
    Colors traced = Colors(push.source);
    vec2 point = rescale(pixel, push.target_size, frame.size) - frame.jitter;
    ivec2 nearest = ivec2(floor(point + 0.5));
    vec3 low = vec3(1e9), high = vec3(0);
    float distance = SKY_DEPTH, farthest = 0;
    uint front = 0u; // The nearest surface around says how the pixel moves, so that its edges move with it.
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            uint at = pixel_index(clamp(nearest + ivec2(x, y), ivec2(0), ivec2(frame.size) - 1), frame.size);
            vec3 color = tame(traced.at[at].rgb);
            low = min(low, color);
            high = max(high, color);
            float seen = guide_depth(Uvec2s(frame.guide).at[at].x);
            if ((x == 0 || y == 0) && seen <= distance) {
                distance = seen;
                front = at;
            }
            farthest = max(farthest, seen);
        }
    }

    vec3 direction = view_vector(frame.camera, vec2(pixel), push.target_size);
    vec3 moved = frame.camera.eye - frame.previous.eye + load_motion(front);
    vec2 before = project(frame.previous, moved + direction * distance, push.target_size);
    // Without a past, the samples around the pixel stand in for one.
    vec4 history = vec4(tame(image_between(traced, frame.size, point).rgb), 0.4);
    if (has_flag(FRAME_COLOR_HISTORY) && inside(ivec2(floor(before + 0.5)), push.target_size) &&
        !edited_near(frame.camera.eye + direction * distance, 0)) {
        history = history_at(before);
        // Where near and far surfaces slide past each other, the past holds the wrong mix of the two.
        float slide = length(moved) * (1 / max(distance, 1e-6) - 1 / max(farthest, 1e-6)) / frame.camera.pixel_angle;
        vec3 allowed = clamp(history.rgb, low, high);
        // A past that does not fit the present counts for less, and so does one blurred by resampling.
        float misfit = max3(abs(allowed - history.rgb)) / (max3(allowed) + 1e-5);
        vec2 blur = fract(before) * (1 - fract(before));
        float most = has_flag(FRAME_REFINE) ? 100 : MOST_WEIGHT / (1 + 5 * (blur.x + blur.y) + 4 * slide);
        history = vec4(allowed, min(history.a, most) / (1 + 4 * misfit));
    }
    vec2 outside = max(abs(point - vec2(nearest)) * vec2(push.target_size) / vec2(frame.size) - 0.4, 0);
    float weight = exp(-8 * dot(outside, outside)) + 1e-3;
    vec3 color = mix(history.rgb, tame(image_at(traced, frame.size, nearest).rgb), weight / (weight + history.a));
    ColorsOut(push.target).at[index] = vec4(color, 1);
    Uvec2sOut(push.history).at[index] = pack_light(color, pack_halves(vec2(weight + history.a, 0)));
}
