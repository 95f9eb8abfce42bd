// Relief from the height in a LabPBR normal map: the view ray goes on into the surface, and so does the sun's.
#ifndef PARALLAX_GLSL
#define PARALLAX_GLSL
#include "lib/noise.glsl"
#include "lib/surface.glsl"

const float RELIEF_DEPTH = 0.25; // Blocks, at a height of 0.
const int RELIEF_STEPS = 16, RELIEF_HALVINGS = 5, RELIEF_SHADOW_STEPS = 8;
const float RELIEF_FOOTPRINT = 0.12; // Of the texture, in one pixel. The relief has faded out by then.

struct Relief {
    gpu_bitmap map;
    vec2 low, size; // The part of the texture that the quad shows.
    bool repeats;
};

// How far the texture's coordinates move along a vector.
vec2 uv_along(uint quad, vec3 v) {
    vec4 matrix = Quads(frame.shapes).at[quad].uv_matrix;
    return dot(Quads(frame.shapes).at[quad].a.xyz, v) * matrix.xy +
           dot(Quads(frame.shapes).at[quad].b.xyz, v) * matrix.zw;
}

// Behind the edge of a cube's face the next block is taken to be like it.
vec2 relief_uv(Relief relief, vec2 uv) {
    vec2 within = (uv - relief.low) / relief.size;
    return relief.low + relief.size * (relief.repeats ? fract(within) : clamp(within, 1e-4, 1 - 1e-4));
}

// From 0 at the surface to 1.
float relief_depth(Relief relief, vec2 uv) {
    uint at = texel_index(uvec2(relief.map.size & 0xffffu, relief.map.size >> 16), relief_uv(relief, uv));
    return 1 - float(Words(frame.texels).at[relief.map.frame + at] >> 24) / 255;
}

// The depth at which a ray meets the relief. It moves by `slide` on its way to depth 1.
float sink(Relief relief, vec2 uv, vec2 slide) {
    float above = 0, below = 0;
    [[dont_unroll]] for (int i = 1; i <= RELIEF_STEPS && relief_depth(relief, uv + slide * below) > below; i++) {
        above = below;
        below = float(i) / RELIEF_STEPS;
    }
    [[dont_unroll]] for (int i = 0; i < RELIEF_HALVINGS && below > 0; i++) {
        float middle = (above + below) / 2;
        bool within = relief_depth(relief, uv + slide * middle) <= middle;
        above = within ? above : middle;
        below = within ? middle : below;
    }
    return below;
}

// Moves the surface's texel to where the ray meets the relief. Returns the share of the sun's light that gets there,
// or -1 if there is no relief.
float apply_parallax(gpu_hit hit, inout Surface surface, vec3 direction) {
    float scale = RELIEF_DEPTH * min(2 - 2 * surface.uv_footprint / RELIEF_FOOTPRINT, 1);
    if (!has_effect(EFFECT_PARALLAX) || scale <= 0 || on_mesh(hit) || entry_kind(hit.entry) == KIND_FLUID)
        return -1;
    Relief relief;
    relief.map = quad_map(surface.quad, MAP_NORMAL);
    if (relief.map.size == 0u || surface.overlaid ||
        (Quads(frame.shapes).at[surface.quad].flags & (QUAD_CUTOUT | QUAD_TRANSLUCENT)) != 0u)
        return -1;
    vec4 matrix = Quads(frame.shapes).at[surface.quad].uv_matrix;
    relief.low = Quads(frame.shapes).at[surface.quad].uv_origin + min(matrix.xy, 0) + min(matrix.zw, 0);
    relief.size = max(abs(matrix.xy) + abs(matrix.zw), 1e-6);
    relief.repeats = min(relief.size.x, relief.size.y) > 0.99;
    if (relief_depth(relief, surface.uv) == 0)
        return -1;

    vec2 slide = uv_along(surface.quad, direction) * scale / max(-dot(direction, surface.normal), 0.15);
    float depth = sink(relief, surface.uv, slide);
    surface.uv = relief_uv(relief, surface.uv + slide * depth);
    surface.texel = fetch_color(surface.quad, surface.uv, surface.uv_footprint).rgb;

    // A wall of the relief is lit as its rim is.
    depth = min(depth, relief_depth(relief, surface.uv));
    float rise = dot(frame.env.light, surface.normal), buried = 0;
    slide = uv_along(surface.quad, frame.env.light) * scale / max(rise, 0.05);
    [[dont_unroll]] for (int i = 1; i <= RELIEF_SHADOW_STEPS && rise > 0; i++) {
        float climbed = depth * (float(i) - 0.5) / RELIEF_SHADOW_STEPS;
        buried = max(buried, depth - climbed - relief_depth(relief, surface.uv + slide * climbed));
    }
    return clamp(1 - 24 * buried, 0, 1);
}

#endif
