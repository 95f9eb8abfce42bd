// Waves on water, and the light that they focus and mirror.
#ifndef WAVES_GLSL
#define WAVES_GLSL
#include "lib/camera.glsl"
#include "lib/sky.glsl"

const float PHOTON_UNITS = 1024; // In the caustics' map.
const float SWELL_BLOCKS = 64;   // The period of the long waves.

// `wave` is its cycles along x and z in one period, and in WRAP_SECONDS. It fades out before it would alias in a cone
// of `width` periods. The slope so far bends its crests.
vec2 add_wave(vec2 slope, vec3 wave, vec2 at, float width, float steepness) {
    float cycles = length(wave.xy), phase = fract(dot(wave.xy, at) + turns_of(wave.z) + dot(slope, vec2(2.5)));
    return slope + wave.xy * (cos(2 * PI * phase) * steepness / cycles * clamp(1.2 - 4 * width * cycles, 0, 1));
}

// The short waves, which repeat as the caustics' map does. `place` is in the world's x and z.
vec2 ripple_slope(vec2 place, float width) {
    const vec3 RIPPLES[6] = {vec3(6, -3, 173),  vec3(-7, -6, 211), vec3(3, 11, 241),
                             vec3(13, 4, -263), vec3(-9, 12, 293), vec3(5, -17, 317)};
    vec2 at = fract(place / CAUSTICS_BLOCKS), slope = vec2(0);
    for (int i = 0; i < 6; i++)
        slope = add_wave(slope, RIPPLES[i], at, width / CAUSTICS_BLOCKS, 0.0165);
    return slope;
}

vec2 wave_slope(vec2 place, float width) {
    const vec3 SWELLS[3] = {vec3(9, 4, 97), vec3(-7, 15, 131), vec3(19, -6, 149)};
    vec2 at = fract(place / SWELL_BLOCKS), slope = vec2(0);
    for (int i = 0; i < 3; i++)
        slope = add_wave(slope, SWELLS[i], at, width / SWELL_BLOCKS, 0.018);
    return slope + ripple_slope(place, width);
}

uint caustics_index(ivec2 texel) {
    return pixel_index(texel & CAUSTICS_SIDE - 1, uvec2(CAUSTICS_SIDE));
}

// Its mean is 1.
float caustics_texel(ivec2 texel) {
    return float(Words(frame.env.caustics).at[caustics_index(texel)]) *
           (square(float(CAUSTICS_SIDE) / CAUSTICS_PHOTONS) / PHOTON_UNITS);
}

// The factor on light that has entered the water at `position` and gone `depth` down. The lines form within a block or
// two and blur again in the deep. They fade where a pixel would span several.
float caustics_at(vec3 position, float depth) {
    float width = pixel_footprint(distance(position, frame.camera.eye));
    float contrast = smoothstep(0, 1.2, depth) * 0.9 / (1 + depth / 30) * clamp(1.3 - 4 * width, 0, 1);
    vec2 point = fract((position.xz + frame.env.origin.xz) / CAUSTICS_BLOCKS) * CAUSTICS_SIDE - 0.5;
    ivec2 low = FLOOR_TO_INT(point);
    vec4 corners = vec4(caustics_texel(low), caustics_texel(low + ivec2(1, 0)), caustics_texel(low + ivec2(0, 1)),
                        caustics_texel(low + 1));
    return mix(1, blend_corners(corners, fract(point)), contrast);
}

// The factor on the sunlight that water scatters along a stretch: broad sheets of light that hang along the sun and
// sway. Its mean is about 1. `u` moves the steps.
float water_shafts(vec3 start, vec3 direction, float length_, float u) {
    const int STEPS = 12;
    vec2 slant = frame.env.light.xz / max(frame.env.light.y, 0.3);
    vec3 from = start + frame.env.origin;
    vec2 place = from.xz - slant * from.y, along = direction.xz - slant * direction.y;
    float sum = 0;
    [[dont_unroll]] for (int i = 0; i < STEPS; i++) {
        // Over the whole stretch they would average out.
        vec2 at = place + along * (length_ * mix((float(i) + u) / STEPS, 0.45, 0.3));
        sum += smoothstep(0.58, 0.8, volume_noise(vec3(at * 4, turns_of(20) * NOISE_VOLUME_SIDE)));
    }
    return 0.25 + 3.1 * sum / STEPS;
}

// What the facets that are smaller than the waves mirror of the sun or moon, for each unit of reflectance. `view` has
// met the water at `position`, and the waves have mirrored it to `mirrored`.
//
// The slopes of those facets are normally distributed. Each patch of about a pixel draws one, and is bright if that
// sends the sun to the eye. So the path of light has the right shape, and is made of sparks.
vec3 glitter(vec3 position, vec3 view, vec3 mirrored) {
    const float DEVIATION = 0.075, SPARK = 0.024, SHEEN = 0.06, BRIGHTEST = 14;
    vec3 needed = frame.env.light - view, has = mirrored - view;
    vec2 lacks = needed.xz / max(needed.y, 1e-3) - has.xz / max(has.y, 1e-3);
    if (dot(lacks, lacks) > square(4 * DEVIATION))
        return vec3(0);
    float steep = max(-view.y, 0.02), width = pixel_footprint(distance(position, frame.camera.eye));
    vec2 level = max(ceil(log2(width * (1 + abs(view.xz) / steep * 0.6))), -5);
    vec4 numbers = cell_numbers(ivec2(floor(mod(position.xz + frame.env.origin.xz, 1024.0) * exp2(-level))),
                                uint(level.x * 32 + level.y + 999));
    float angle = 2 * PI * (numbers.y + turns_of(floor(numbers.z * 400) - 200));
    vec2 missed_by = lacks - vec2(cos(angle), sin(angle)) * DEVIATION * sqrt(-2 * log(1 - 0.998 * numbers.x));
    float density = SHEEN * exp(-dot(lacks, lacks) / (2 * square(DEVIATION))) / square(DEVIATION) +
                    (1 - SHEEN) * exp(-dot(missed_by, missed_by) / (2 * square(SPARK))) / square(SPARK);
    float gain = density / (2 * PI) / (4 * max(steep, 0.1));
    return sky_entry(SKY_LIGHT) * (gain / (1 + gain / BRIGHTEST) * 0.3);
}

#endif
