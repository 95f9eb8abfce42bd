// Glow that is worked out from a point's place, as the eye and mirrors see it. As a light it is the texture's.
#ifndef PROCEDURAL_GLSL
#define PROCEDURAL_GLSL
#include "lib/material.glsl"
#include "lib/noise.glsl"
#include "lib/prefilter.glsl"

bool has_lava_glow(gpu_hit hit, Surface surface) {
    return surface.kind == SURFACE_LAVA && !on_far(hit) && has_effect(EFFECT_LAVA);
}

// Plates of crust drift on the lake, with hot veins between them. The texture adds its grain. `width` is the cone's.
vec3 lava_glow(Surface surface, vec3 offset, float width) {
    vec3 place = floor((surface.position + offset + frame.env.origin - surface.normal * 0.01) * 16) / 16;
    float broad = plane_noise(place.xz + place.y * 0.7 + turns_of(1) * NOISE_PLANE_SIDE);
    place.y = surface.flowing ? place.y * 0.3 + turns_of(15) * 16 : place.y + turns_of(4) * 16;
    float plates = mix(volume_noise(place * 2 + broad * 5), 0.5, clamp(width - 0.5, 0, 1));
    float heat = clamp(1.32 - 1.55 * plates + 0.6 * (broad - 0.5) + 0.55 * (surface.texel.g - 0.42), 0, 1.2);
    float strength = Shapes(frame.shapes).at[surface.quad - 1u - uint(surface.flowing)].full_glow * frame.env.glow;
    return strength * (vec3(0.1, 0.008, 0.002) + heat * heat * vec3(2.1, 0.13, 0.008) +
                       square(square(heat)) * heat * vec3(0.6, 0.62, 0.06));
}

// Sheets of square stars at growing depths behind the surface, each turned and drifting its own way.
vec3 starfield(Surface surface, vec3 direction, float width) {
    const int SHEETS = 6;
    vec3 place = mod(surface.position + frame.env.origin, 64.0), facing = abs(surface.normal);
    vec3 slide = direction / max(abs(dot(direction, surface.normal)), 0.15);
    vec3 color = vec3(0.002, 0.009, 0.014) * (0.4 + 1.6 * volume_noise((place + slide * 9) * 2));
    [[dont_unroll]] for (int i = 0; i < SHEETS; i++) {
        vec3 at = place + slide * (0.2 + 0.25 * float(i * i));
        vec2 on_sheet = facing.y > 0.5 ? at.xz : facing.x > 0.5 ? at.zy : at.xy;
        float scale = 2.5 + 0.8 * float(i), turn = 2.4 * float(i);
        on_sheet = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * on_sheet * scale + vec2(0, turns_of(1) * 128);
        vec4 numbers = cell_numbers(ivec2(floor(on_sheet)) & 127, uint(i));
        vec2 off = abs(fract(on_sheet) - 0.25 - 0.5 * numbers.xy);
        float size = 0.07, blurred = clamp(width * scale, size, 0.25);
        if (numbers.z < 0.55 && max(off.x, off.y) < blurred)
            color += mix(vec3(0.08, 0.75, 0.55), vec3(0.3, 0.3, 0.95), numbers.w) * square(size / blurred) /
                     (1 + 0.35 * float(i));
    }
    return color * frame.env.glow;
}

// The emission that the eye sees. A surface that shows it has little colour of its own. If the surface fills a
// pixel, `spot` may be that from pixel_on; otherwise it is 0.
vec3 glow_in_view(gpu_hit hit, Surface surface, inout Material material, vec3 direction, float width, mat3 spot) {
    if (has_lava_glow(hit, surface)) {
        material.diffuse *= 0.15;
        uint taps = spot[0] == vec3(0) ? 1u : PIXEL_TAPS;
        vec3 sum = vec3(0);
        [[dont_unroll]] for (uint i = 0u; i < taps; i++)
            sum += lava_glow(surface, spot * vec3(pixel_tap(i), 1), width);
        return sum / float(taps);
    }
    if (surface.kind == SURFACE_STARFIELD && has_effect(EFFECT_STARFIELD)) {
        material.diffuse = vec3(0);
        return starfield(surface, direction, width);
    }
    return emission_in_view(hit, material.emission);
}

#endif
