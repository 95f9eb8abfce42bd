#version 460
#extension GL_GOOGLE_include_directive : require
// Temporal anti-aliasing and upscaling. Each output pixel averages the jittered samples that have fallen in it.
//
// The history, in `push.other`, is resampled in every frame. Means alone would blur, since they do not say where in a
// pixel its light lies. So each pixel also keeps the first moments of its luminance, as slopes, and resampling
// integrates those planes exactly, as schemes that advect a tracer through a grid do.
#include "lib/guide.glsl"
#include "lib/image.glsl"
#include "lib/pixels.glsl"

// The most frames that the history counts for: while nothing moves at all; and otherwise, before it is divided by what
// resampling and parallax cost.
const float REFINED_WEIGHT = 100, MOST_WEIGHT = 11;
const float BLUR_COST = 11, SLIDE_COST = 12;
const float FIRST_WEIGHT = 0.15; // Of the samples around a pixel, where they stand in for a past.
const float WHOLE_WEIGHT = 2;    // Of a sample that has the albedo of its whole pixel.

// How far the past of a pixel at rest may lie outside the range of the present, as a share of that range: it is mostly
// the jitter that makes the two differ. And what it costs to lie further out.
const float RESTING_SLACK = 0.3, MISFIT_COST = 1.4;

const float MEAN_RADIUS = 1.6, FIRST_RADIUS = 1.9; // Traced pixels; the second in a frame without a past.
const float FLATNESS = 0.005;
const float STEEPEST = 4;     // A slope, over its pixel's mean.
const float WEIGHT_STEPS = 6; // Of its square root.

struct History {
    vec3 color;
    vec2 slope; // The rise of the luminance across the pixel.
    float weight;
};

// Three floats of 14 bits, which are halves without the sign and the last bit; 6 bits of weight; 8 for each slope.
uvec2 pack_history(History history, float dither) {
    vec3 color = min(history.color * HALF_SCALE, 65000);
    color = uintBitsToFloat(floatBitsToUint(color) + uint(FLOOR_TO_INT(dither * 0x4000)) & ~0x3fffu);
    uint red_green = packHalf2x16(color.rg), blue = packHalf2x16(vec2(color.b, 0));
    uint weight = min(uint(FLOOR_TO_INT(sqrt(history.weight) * WEIGHT_STEPS + dither)), 63u);
    vec2 slope = history.slope / (STEEPEST * luminance(history.color) + 1e-20);
    return uvec2((red_green & 0x7ffeu) >> 1 | (red_green >> 17) << 14 | weight << 28,
                 weight >> 4 | (blue >> 1) << 2 | packSnorm4x8(vec4(0, 0, sign(slope) * sqrt(abs(slope)))));
}

// The slope is left as a share of the luminance.
History unpack_history(uvec2 bits) {
    vec2 red_green = unpackHalf2x16((bits.x & 0x3fffu) << 1 | (bits.x >> 14 & 0x3fffu) << 17);
    vec2 slope = unpackSnorm4x8(bits.y).zw;
    return History(vec3(red_green, unpackHalf2x16(bits.y >> 1 & 0x7ffeu).x) / HALF_SCALE, slope * abs(slope) * STEEPEST,
                   square(float(bits.x >> 28 | (bits.y & 3u) << 4) / WEIGHT_STEPS));
}

// Of a pixel around `point`, which covers a part of four.
History history_at(vec2 point) {
    ivec2 low = FLOOR_TO_INT(point);
    History sum = History(vec3(0), vec2(0), 0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        ivec2 tap = low + ivec2(i & 1, i >> 1);
        uint at = pixel_index(clamp(tap, ivec2(0), ivec2(push.target_size) - 1), push.target_size);
        History old = unpack_history(Uvec2s(push.other).at[at]);
        // The part's middle is this far from the old pixel's, and as far the other way from the new one's.
        vec2 middle = (point - vec2(tap)) / 2, size = 1 - 2 * abs(middle);
        float area = size.x * size.y, level = 1 + dot(old.slope, middle);
        sum.color += old.color * (area * level);
        sum.slope += luminance(old.color) * area * (old.slope * size * size - 12 * middle * level);
        sum.weight += old.weight * area;
    }
    return sum;
}

// Keeps one very bright sample from flickering through the average.
vec3 tame(vec3 color) {
    return color / max(max3(color) / 12, 1);
}

// The 3 x 3 samples around a point.
struct Neighbourhood {
    vec3 nearest, mean; // The mean is weighted by the distance from the point.
    vec3 low, high;
    float front_depth, back_depth;
    uint front; // The nearest surface says how the pixel moves, so that its edges move with it.
    bool whole; // The nearest sample has the albedo of its whole pixel.
};

Neighbourhood look_around(vec2 point, ivec2 nearest) {
    Neighbourhood around = Neighbourhood(vec3(0), vec3(0), vec3(1e9), vec3(0), SKY_DEPTH, 0, 0u, false);
    float total = 0, bulge = 0, depth = 0, radius = has_flag(FRAME_COLOR_HISTORY) ? MEAN_RADIUS : FIRST_RADIUS;
    [[unroll]] for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        uint at = pixel_index(clamp(nearest + offset, ivec2(0), ivec2(frame.size) - 1), frame.size);
        vec3 color = tame(Colors(push.source).at[at].rgb);
        vec2 apart = vec2(nearest + offset) - point;
        float weight = square(square(max(1 - dot(apart, apart) / square(radius), 0))) + 1e-6;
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
History rectify(History history, Neighbourhood around, float rest) {
    vec3 range = around.high - around.low, slack = range * (RESTING_SLACK * rest);
    vec3 allowed = clamp(history.color, max(around.low - slack, 0), around.high + slack);
    float misfit = max3(abs(allowed - history.color)) / (max3(allowed) + 1e-5);
    float steepest = luminance(range + 3 * (min(around.high - allowed, allowed - around.low) + slack));
    return History(allowed, clamp(history.slope, -steepest, steepest),
                   history.weight / (1 + MISFIT_COST * misfit));
}

History recall(ivec2 pixel, Neighbourhood around) {
    vec3 offset = view_vector(frame.camera, vec2(pixel), push.target_size) * around.front_depth;
    vec3 moved = frame.camera.eye - frame.previous.eye + load_motion(around.front);
    vec2 before = project(frame.previous, moved + offset, push.target_size);
    History history = History(around.mean, vec2(0), FIRST_WEIGHT);
    if (has_flag(FRAME_COLOR_HISTORY) && inside(FLOOR_TO_INT(before + 0.5), push.target_size) &&
        !edited_near(frame.camera.eye + offset, 0)) {
        history = history_at(before);
        // Where near and far surfaces slide past each other, the past holds the wrong mix of the two.
        float parallax = 1 / max(around.front_depth, 1e-6) - 1 / max(around.back_depth, 1e-6);
        float slide = length(moved) * parallax / frame.camera.pixel_angle;
        float most = MOST_WEIGHT / (1 + BLUR_COST * dot(fract(before), 1 - fract(before)) + SLIDE_COST * slide);
        history.weight = min(history.weight, has_flag(FRAME_REFINE) ? REFINED_WEIGHT : most);
    }
    return rectify(history, around, clamp(1 - 8 * distance(before, vec2(pixel)), 0, 1));
}

// `place` is from the pixel's middle. The slope is not taken out of the surprise, so along an edge it grows until
// `rectify` stops it. A step is what is there, and the steepest plane keeps it sharpest.
void add_sample(inout History history, vec3 color, vec2 place, float weight) {
    vec3 surprise = color - history.color;
    history.weight += weight;
    history.color += surprise * (weight / history.weight);
    history.slope += place * (16 * luminance(surprise) * weight / (history.weight + 1));
}

void process_pixel(ivec2 pixel, uint index) {
    vec2 point = rescale(pixel, push.target_size, frame.size) - frame.jitter;
    ivec2 nearest = FLOOR_TO_INT(point + 0.5);
    Neighbourhood around = look_around(point, nearest);
    vec2 scale = vec2(push.target_size) / vec2(frame.size), place = (vec2(nearest) - point) * scale;
    History history = recall(pixel, around);

    // While a pixel has few samples of its own, its neighbours' make an edge smoother. When upscaling, it gets one only
    // in a share of the frames; without the last two uses of that share, edges would be jagged.
    float share = 1 / (scale.x * scale.y);
    vec3 fresh = mix(around.nearest, around.mean, share / (1 + 0.5 * history.weight));
    vec2 outside = max(abs(place) - 0.3, 0);
    if (around.whole && max(abs(place.x), abs(place.y)) <= 0.5)
        add_sample(history, around.nearest, vec2(0), WHOLE_WEIGHT);
    else
        add_sample(history, fresh, clamp(place, -0.5, 0.5) * share, exp(-24 * dot(outside, outside)) + 1e-3);
    vec3 shown = mix(history.color, around.mean, min((1 - share) * FIRST_WEIGHT / history.weight, 1));
    ColorsOut(push.target).at[index] = vec4(shown, 1);
    Uvec2sOut(push.history).at[index] = pack_history(history, to_unit(hash(index + floatBitsToUint(frame.jitter.x))));
}
