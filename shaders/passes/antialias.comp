#version 460
#extension GL_GOOGLE_include_directive : require
// Temporal anti-aliasing and upscaling. Each output pixel averages the jittered samples that have fallen in it.
//
// The history, in `push.other`, is resampled in every frame, which blurs it. So the albedo's luminance is averaged
// along with the colour, and where the pixel's true albedo is known, the ratio of the two restores the texture.
#include "lib/guide.glsl"
#include "lib/image.glsl"
#include "lib/pixels.glsl"

// The most frames that the history counts for: while nothing moves at all; and otherwise, before it is divided by what
// resampling and parallax cost. A pixel whose texture is restored has less need of it.
const float REFINED_WEIGHT = 100, MOST_WEIGHT = 20;
const float BLUR_COST = 16, WHOLE_BLUR_COST = 24, SLIDE_COST = 8;
const float FIRST_WEIGHT = 0.4; // Of the samples around a pixel, where they stand in for a past.

// How far the past may lie outside the range of the present, as a share of that range; and what it costs to lie further
// out. At rest it is mostly the jitter that makes the two differ.
const float MOVING_SLACK = 0.03, RESTING_SLACK = 0.3;
const float MOVING_MISFIT_COST = 7, RESTING_MISFIT_COST = 1.4;

const float SLOPE_GAIN = 0.26, PEAK_GAIN = 0.13, STEP_SHARE = 0.6; // See `excess`.
const float MEAN_RADIUS = 1.9;                                     // Traced pixels.
const float FLATNESS = 0.02;
const float DARK_ALBEDO = 0.03; // Keeps the ratio of two dark albedos near 1.
const float ALBEDO_STEPS = 1023, WEIGHT_STEPS = 6; // Of their square roots, in the history's last 10 and 6 bits.

struct History {
    vec4 color; // With the albedo in alpha.
    float weight;
};

uvec2 pack_history(History history, float dither) {
    uint weight = min(uint(sqrt(history.weight) * WEIGHT_STEPS + dither), 63u);
    return pack_light(history.color.rgb, dither,
                      uint(sqrt(min(history.color.a, 1)) * ALBEDO_STEPS + 0.5) | weight << 10);
}

// How far the part of a pixel from `t` on exceeds its share of the pixel's mean, given the rise from the pixel before
// and to the pixel after. An even slope would blur every edge a little more in each frame. So where the three pixels
// could be an edge, this leans towards a step, as schemes that advect the surface of a fluid do.
vec4 excess(vec4 from_before, vec4 to_after, float t) {
    vec4 slope = (from_before + to_after) * (t * (1 - t));
    vec4 step_ = sign(to_after) * min(abs(to_after) * (1 - t), abs(from_before) * t);
    return mix(slope * PEAK_GAIN, mix(slope * SLOPE_GAIN, step_, STEP_SHARE),
               greaterThan(from_before * to_after, vec4(0)));
}

// The mean over a pixel that starts `t` into the second of four.
vec4 resample(vec4 a, vec4 b, vec4 c, vec4 d, float t) {
    return mix(b, c, t) + excess(b - a, c - b, t) - excess(c - b, d - c, t);
}

History history_at(vec2 point) {
    ivec2 low = FLOOR_TO_INT(point);
    vec2 t = point - vec2(low);
    vec4 rows[4], row[4];
    float weight = 0;
    [[unroll]] for (int i = 0; i < 16; i++) {
        ivec2 tap = ivec2(i & 3, i >> 2);
        uint at = pixel_index(clamp(low + tap - 1, ivec2(0), ivec2(push.target_size) - 1), push.target_size);
        uvec2 bits = Uvec2s(push.other).at[at];
        vec2 share = max(1 - abs(vec2(tap - 1) - t), 0);
        weight += float(bits.y >> 26) * share.x * share.y;
        row[tap.x] = vec4(unpack_light(bits), square(float(bits.y >> 16 & 1023u) / ALBEDO_STEPS));
        if (tap.x == 3)
            rows[tap.y] = resample(row[0], row[1], row[2], row[3], t.x);
    }
    return History(max(resample(rows[0], rows[1], rows[2], rows[3], t.y), 0), square(weight / WEIGHT_STEPS));
}

// Keeps one very bright sample from flickering through the average.
vec4 tame(vec4 color) {
    return vec4(color.rgb / max(max3(color.rgb) / 12, 1), color.a);
}

// The 3 x 3 samples around a point.
struct Neighbourhood {
    vec4 nearest, mean; // The mean is weighted by the distance from the point.
    vec4 low, high;
    float front_depth, back_depth;
    uint front;    // The nearest surface says how the pixel moves, so that its edges move with it.
    bool whole;    // The nearest sample has the albedo of its whole pixel.
};

Neighbourhood look_around(vec2 point, ivec2 nearest) {
    Neighbourhood around = Neighbourhood(vec4(0), vec4(0), vec4(1e9), vec4(0), SKY_DEPTH, 0, 0u, false);
    float total = 0, bulge = 0, depth = 0;
    [[unroll]] for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        uint at = pixel_index(clamp(nearest + offset, ivec2(0), ivec2(frame.size) - 1), frame.size);
        vec4 color = tame(Colors(push.source).at[at]);
        vec2 apart = vec2(nearest + offset) - point;
        float weight = square(square(max(1 - dot(apart, apart) / square(MEAN_RADIUS), 0))) + 1e-6;
        around.mean += color * weight;
        total += weight;
        around.low = min(around.low, color);
        around.high = max(around.high, color);
        if (i == 4) {
            around.nearest = color;
            around.whole = (Uvec2s(frame.guide).at[at].y & GUIDE_WHOLE) != 0u;
        }
        if (offset.x != 0 && offset.y != 0)
            continue;
        float seen = guide_depth(Uvec2s(frame.guide).at[at].x);
        around.front = seen <= around.front_depth ? at : around.front;
        around.front_depth = min(around.front_depth, seen);
        around.back_depth = max(around.back_depth, seen);
        // Across a plane one over the depth is linear, so this is 0 unless a neighbour stands in front.
        bulge += (i == 4 ? -4 : 1) / max(seen, 1e-6);
        depth = i == 4 ? seen : depth;
    }
    around.mean /= total;
    around.whole = around.whole && bulge * depth < FLATNESS;
    return around;
}

// The part of the past that agrees with the present. `rest` is 1 for a pixel that has not moved.
History rectify(History history, Neighbourhood around, bool whole, float rest) {
    if (whole) {
        // As the history will keep it, or its rounding would scale the colour again in every frame.
        float albedo = square(round(sqrt(around.nearest.a) * ALBEDO_STEPS) / ALBEDO_STEPS);
        history.color.rgb *= (albedo + DARK_ALBEDO) / (history.color.a + DARK_ALBEDO);
        history.color.a = albedo;
    }
    vec4 slack = (around.high - around.low) * mix(MOVING_SLACK, RESTING_SLACK, rest);
    vec4 allowed = clamp(history.color, around.low - slack, around.high + slack);
    float misfit = max3(abs(allowed.rgb - history.color.rgb)) / (max3(allowed.rgb) + 1e-5);
    return History(allowed, history.weight / (1 + mix(MOVING_MISFIT_COST, RESTING_MISFIT_COST, rest) * misfit));
}

History recall(ivec2 pixel, Neighbourhood around, bool whole) {
    vec3 offset = view_vector(frame.camera, vec2(pixel), push.target_size) * around.front_depth;
    vec3 moved = frame.camera.eye - frame.previous.eye + load_motion(around.front);
    vec2 before = project(frame.previous, moved + offset, push.target_size);
    History history = History(around.mean, FIRST_WEIGHT);
    if (has_flag(FRAME_COLOR_HISTORY) && inside(FLOOR_TO_INT(before + 0.5), push.target_size) &&
        !edited_near(frame.camera.eye + offset, 0)) {
        history = history_at(before);
        // Where near and far surfaces slide past each other, the past holds the wrong mix of the two.
        float parallax = 1 / max(around.front_depth, 1e-6) - 1 / max(around.back_depth, 1e-6);
        float slide = length(moved) * parallax / frame.camera.pixel_angle;
        float blur = dot(fract(before), 1 - fract(before));
        float most = MOST_WEIGHT / (1 + (whole ? WHOLE_BLUR_COST : BLUR_COST) * blur + SLIDE_COST * slide);
        history.weight = min(history.weight, has_flag(FRAME_REFINE) ? REFINED_WEIGHT : most);
    }
    return rectify(history, around, whole, clamp(1 - 8 * distance(before, vec2(pixel)), 0, 1));
}

void process_pixel(ivec2 pixel, uint index) {
    vec2 point = rescale(pixel, push.target_size, frame.size) - frame.jitter;
    ivec2 nearest = FLOOR_TO_INT(point + 0.5);
    Neighbourhood around = look_around(point, nearest);
    vec2 scale = vec2(push.target_size) / vec2(frame.size), apart = abs(point - vec2(nearest)) * scale;
    bool whole = around.whole && max(apart.x, apart.y) <= 0.5;
    History history = recall(pixel, around, whole);

    // While a pixel has few samples of its own, its neighbours' make an edge smoother.
    float smoothing = whole ? 0 : 1 / (scale.x * scale.y);
    vec4 fresh = mix(around.nearest, around.mean, smoothing / (1 + 0.3 * history.weight));
    vec2 outside = whole ? vec2(0) : max(apart - 0.3, 0);
    float weight = exp(-8 * dot(outside, outside)) + 1e-3;
    history = History(mix(history.color, fresh, weight / (weight + history.weight)), weight + history.weight);
    vec3 shown = mix(history.color.rgb, around.mean.rgb, min(smoothing * FIRST_WEIGHT / history.weight, 1));
    ColorsOut(push.target).at[index] = vec4(shown, 1);
    Uvec2sOut(push.history).at[index] = pack_history(history, to_unit(hash(index + floatBitsToUint(frame.jitter.x))));
}
