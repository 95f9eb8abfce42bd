// Water, glass and ice: what fills them, and what happens at their surfaces.
#ifndef MEDIUM_GLSL
#define MEDIUM_GLSL
#include "lib/cells.glsl"
#include "lib/ground.glsl"
#include "lib/surface.glsl"
#include "lib/waves.glsl"
#include "lib/weather.glsl"

// A medium is its sRGB colour as 0xRRGGBB, with its SURFACE_* in the top byte.
// For a mesh's glass that byte is MESH_GLASS plus its index above 1, in hundredths.
const uint AIR = 0u, MESH_GLASS = 16u;

const float STILL_FILM = 0.06; // Of water that does not flow.

uint medium_kind(uint medium) {
    return medium >> 24;
}

float refractive_index(uint kind) {
    if (MESHES && kind >= MESH_GLASS)
        return 1 + float(kind - MESH_GLASS) / 100;
    return kind == SURFACE_WATER ? 1.333 : kind == SURFACE_ICE ? 1.31 : kind >= SURFACE_GLASS ? 1.5 : 1.0;
}

// The share that gets through `distance` blocks. Glass has its colour at a thickness of one block.
// Water loses most of what its colour lacks, so that shallows are clear and depths take on the biome's hue.
vec3 transmittance(uint medium, float distance) {
    if (medium == AIR)
        return vec3(1);
    vec3 color = max(srgb_to_linear(unpack_color(medium)), 0.01), lack = log(max3(color) / color);
    return exp(-distance * (medium_kind(medium) == SURFACE_WATER ? 0.06 + 0.022 * lack * lack : -log(color)));
}

// What a fully lit stretch of the medium scatters towards the eye, for each unit of light that falls on it.
vec3 scattering(uint medium, float distance) {
    if (medium_kind(medium) != SURFACE_WATER || frame.env.kind == SKY_UNIFORM)
        return vec3(0);
    return srgb_to_linear(unpack_color(medium)) * vec3(0.12, 0.26, 0.11) * (1 - exp(-0.08 * distance));
}

// Unpolarised reflectance. `ratio` is the index behind the surface over that in front.
float fresnel(float cosine, float ratio) {
    float beyond = ratio * ratio - 1 + cosine * cosine;
    if (beyond <= 0)
        return 1;
    float g = sqrt(beyond), s = (cosine - g) / (cosine + g);
    float p = (ratio * ratio * cosine - g) / (ratio * ratio * cosine + g);
    return (s * s + p * p) / 2;
}

// A translucent hit. What does not land on its film, and is not mirrored, goes on into `behind`.
struct Boundary {
    uint behind;
    float ratio;  // Of the refractive indices.
    bool bends;   // A pane is too thin to.
    vec3 filter_; // On what goes through.
    float film;   // The share that is scattered with the texture's colour, as by an opaque surface.
};

// Water that ends at the world's edge goes on as the endless sea.
bool opens_into_sea(gpu_hit hit, Surface surface) {
    return surface.kind == SURFACE_WATER && frame.env.sea_medium != 0u && frame.env.ground_surrounds != 0u &&
           hit_quad(hit) >> 1 != 1u && surface.position.y < frame.env.ground_level &&
           !column_has_blocks(ivec2(floor(surface.position.xz - surface.normal.xz * 0.5)) >> 4);
}

Boundary boundary_at(gpu_hit hit, Surface surface, uint medium) {
    Boundary boundary = Boundary(medium, 1, false, vec3(1), surface.alpha);
    if ((hit.entry & ENTRY_CLEAR) != 0u) {
        bool water = surface.kind == SURFACE_WATER;
        vec3 color = water ? surface.tint : mix(vec3(1), surface.texel * surface.tint, min(surface.alpha * 2, 1));
        boundary.film *= on_mesh(hit) ? 0
                         : water      ? (surface.flowing ? 0.4 : STILL_FILM)
                                      : (surface.kind == SURFACE_ICE ? 0.55 : 0.08);
        uint kind = on_mesh(hit) ? MESH_GLASS + uint(surface.refractive_index * 100 - 99.5) : surface.kind;
        float index = refractive_index(kind);
        if (!on_mesh(hit) && entry_kind(hit.entry) == KIND_QUADS)
            boundary = Boundary(medium, index, false, srgb_to_linear(color), boundary.film);
        else if ((hit.entry & HIT_BACK) == 0u)
            boundary = Boundary(packUnorm4x8(vec4(color.bgr, 0)) | kind << 24,
                                index / refractive_index(medium_kind(medium)), true, vec3(1), boundary.film);
        else if (opens_into_sea(hit, surface))
            boundary.film = 0;
        else
            boundary = Boundary(AIR, 1 / index, true, vec3(1), 0);
    }
    return boundary;
}

// For light that is taken straight through. It meets the surface at its angle in the thinner medium, whichever way
// the ray runs, so that a low sun still reaches a lake's floor.
float unbent_reflectance(Boundary boundary, float cosine) {
    return boundary.ratio == 1 ? 0 : fresnel(cosine, max(boundary.ratio, 1 / boundary.ratio));
}

bool is_open_water(Surface surface) {
    return surface.kind == SURFACE_WATER && abs(surface.normal.y) >= 0.5 && frame.env.kind != SKY_UNIFORM;
}

// Foam is a white film where still water meets a block, drawn in the texels of the game's textures.
void add_foam(gpu_hit hit, inout Surface surface, float width) {
    const float FOAM_FILM = 0.55, WIDEST = 0.24;
    if (!has_effect(EFFECT_FOAM) || !is_open_water(surface) || surface.flowing || surface.normal.y < 0 ||
        width > 0.5 || on_far(hit))
        return;
    ivec3 cell = hit_cell(hit);
    vec2 point = (floor((surface.position.xz - vec2(cell.xz)) * 16) + 0.5) / 16, gaps = min(point, 1 - point);
    ivec2 side = ivec2(step(0.5, point)) * 2 - 1;
    float gap = WIDEST;
    [[dont_unroll]] for (int i = 1; i < 4; i++) {
        ivec2 taken = ivec2(i & 1, i >> 1);
        float to_block = length(gaps * vec2(taken));
        if (to_block < gap && is_opaque_cube(cell + ivec3(side * taken, 0).xzy))
            gap = to_block;
    }
    if (gap >= WIDEST)
        return;
    vec2 place = vec2(cell.xz) + point + frame.env.origin.xz;
    float lapping = volume_noise(vec3(place * 8, turns_of(50) * NOISE_VOLUME_SIDE));
    float foam = smoothstep(0, 0.1, WIDEST * (0.3 + 0.7 * lapping) - gap) * min(2 - 4 * width, 1);
    surface.texel = mix(surface.texel, 0.92 / max(surface.tint, 0.02), min(3 * foam, 1));
    surface.alpha = mix(surface.alpha, FOAM_FILM / STILL_FILM, foam);
}

vec3 wave_normal(Surface surface, vec3 direction, float width) {
    if (!is_open_water(surface))
        return dot(surface.shading, direction) < 0 ? surface.shading : surface.normal;
    vec2 slope = wave_slope(surface.position.xz + frame.env.origin.xz, width) * (1 + 0.5 * frame.env.rain);
    if (has_effect(EFFECT_RIPPLES) && under_open_sky(surface.position + vec3(0, 0.5, 0)))
        slope += ring_slope(surface.position, width);
    // Calmer at a grazing angle, where a wave would mirror the ray back into the water.
    slope *= min(abs(direction.y) * 5, 1);
    return normalize(surface.normal - sign(surface.normal.y) * vec3(slope.x, 0, slope.y));
}

// The factor on sunlight whose shadow ray leaves `medium` here, after `t` blocks.
float focusing(uint medium, Surface surface, vec3 direction, float t) {
    bool focuses = has_effect(EFFECT_CAUSTICS) && medium_kind(medium) == SURFACE_WATER && surface.normal.y < -0.5;
    // By the middle of the sun's disc. The pattern is not denoised, so it must be the same for every sample.
    vec3 aside = frame.env.light * (direction.y / max(frame.env.light.y, 1e-3)) - direction;
    return focuses ? caustics_at(surface.position + aside * t, t * direction.y) : 1;
}

#endif
