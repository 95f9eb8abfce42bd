// From the linear picture in `push.source` to sRGB: bloom, exposure, tone mapping and the host's fog.
#include "lib/camera.glsl"
#include "lib/tone.glsl"

vec4 roll_off(vec4 value) {
    const float KNEE = 0.4;
    return mix(value, KNEE + (1 - KNEE) * (value - KNEE) / (value + 1 - 2 * KNEE), greaterThan(value, vec4(KNEE)));
}

// Mid tones gain a little contrast and keep their hue. Highlights roll off partly as a whole, which keeps the sky blue,
// and partly by channel, which turns hot lava yellow.
vec3 tone_map(vec3 color) {
    color *= pow(max(luminance(color), 1e-6) / 0.3, 0.1) * 1.12;
    vec4 mapped = roll_off(vec4(color, max3(color)));
    return mix(color * (mapped.w / max(max3(color), 1e-9)), mapped.rgb, 0.5 + 0.5 * square(square(mapped.w)));
}

// Each doubling of the work is a step through black, purple, red, yellow and white: from 16 steps' worth to 256.
vec3 heat(vec3 counts) {
    const vec3 WEIGHTS = vec3(4, 1, 4); // Of a box, a step and a test. A rough guide: they vary with the device.
    const vec3 RAMP[] = {vec3(0, 0, 0.1), vec3(0.35, 0.08, 0.5), vec3(0.85, 0.25, 0.25), vec3(1, 0.8, 0.1), vec3(1)};
    float level = clamp(log2(max(dot(counts, WEIGHTS), 1) / 16), 0, 3.999);
    return mix(RAMP[int(level)], RAMP[int(level) + 1], fract(level));
}

// The radius of a pixel's blur circle.
float blur_at(ivec2 pixel) {
    float t = Floats(frame.depth).at[pixel_index(pixel, frame.output_size)];
    float depth = t * view_depth(view_direction(frame.camera, vec2(pixel), frame.output_size));
    return min(frame.blur_pixels * (t > 0 ? abs(1 - frame.focus_distance / depth) : 1), frame.output_size.y / 24.0);
}

// The mean over that circle, but for what is sharper and so does not reach this far.
vec4 defocus(ivec2 pixel, vec4 own) {
    const int TAPS = 32;
    float radius = blur_at(pixel), turn = 2 * PI * to_unit(hash(uint(pixel.x + pixel.y * 16411)));
    vec4 sum = vec4(own.rgb, 1);
    [[dont_unroll]] for (int i = 0; i < TAPS && radius > 0.5; i++) {
        float reach = radius * sqrt((i + 0.5) / TAPS), angle = turn + i * 2.39996;
        ivec2 tap = pixel + ivec2(round(reach * vec2(cos(angle), sin(angle))));
        if (inside(tap, frame.output_size) && blur_at(tap) >= reach)
            sum += vec4(image_at(Colors(push.source), frame.output_size, tap).rgb, 1);
    }
    return sum / sum.a;
}

vec3 display_color(ivec2 pixel) {
    vec4 value = Colors(push.source).at[pixel_index(pixel, frame.output_size)];
    if (frame.view == VIEW_ALBEDO)
        return linear_to_srgb(value.rgb);
    if (frame.view == VIEW_NORMAL)
        return (value.xyz / 2 + 0.5) * value.a;
    if (frame.view == VIEW_DEPTH)
        return vec3(value.a * 48 / (48 + value.r));
    if (frame.view == VIEW_COST)
        return heat(value.rgb);
    if (frame.view != VIEW_COLOR)
        return clamp(value.rgb, 0, 1);

    if (frame.blur_pixels > 0)
        value = defocus(pixel, value);
    ivec2 whole_pixel = pixel + ivec2(frame.tile_corner);
    vec2 place = (vec2(whole_pixel) + 0.5) / vec2(frame.output_size + frame.tile_rest);
    value.rgb *= local_gain(straight_color(value), place);
    if (frame.bloom_strength > 0) {
        vec4 glow = image_between(Colors(frame.bloom), push.source_size, place * vec2(push.source_size) - 0.5);
        value = mix(value, glow * alpha_of(value), frame.bloom_strength);
    }
    vec3 color = linear_to_srgb(tone_map(straight_color(value) * current_exposure()));
    if (frame.env.fog_end > 0) {
        float t = Floats(frame.depth).at[pixel_index(pixel, frame.output_size)];
        float cover = t > 0 ? (t - frame.env.fog_start) / max(frame.env.fog_end - frame.env.fog_start, 1e-3) : 1;
        color = mix(color, frame.env.fog_color, clamp(cover, 0, 1));
    }
    // Less than half a step of noise hides the bands in the sky, and leaves black black.
    return color + (to_unit(hash(uint(whole_pixel.x + whole_pixel.y * 16411))) - 0.5) * (0.98 / 255);
}
