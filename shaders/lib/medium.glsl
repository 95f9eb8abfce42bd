// Water, glass and ice: what fills them, and what happens at their surfaces.
#ifndef MEDIUM_GLSL
#define MEDIUM_GLSL
#include "lib/surface.glsl"

// A medium is its sRGB colour as 0xRRGGBB, with its SURFACE_* in the top byte.
// For a mesh's glass that byte is MESH_GLASS plus its index above 1, in hundredths.
const uint AIR = 0u, MESH_GLASS = 16u;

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

Boundary boundary_at(gpu_hit hit, Surface surface, uint medium) {
    bool clear = (hit.entry & ENTRY_CLEAR) != 0u, back = (hit.entry & HIT_BACK) != 0u;
    if (!clear)
        return Boundary(medium, 1, false, vec3(1), surface.alpha);

    bool water = surface.kind == SURFACE_WATER;
    vec3 color = water ? surface.tint : mix(vec3(1), surface.texel * surface.tint, min(surface.alpha * 2, 1));
    float film = surface.alpha * (water ? (surface.flowing ? 0.4 : 0.06) : surface.kind == SURFACE_ICE ? 0.55 : 0.08);
    uint kind = on_mesh(hit) ? MESH_GLASS + uint(surface.refractive_index * 100 - 99.5) : surface.kind;
    float index = refractive_index(kind);
    if (on_mesh(hit))
        film = 0;
    else if (entry_kind(hit.entry) == KIND_QUADS)
        return Boundary(medium, index, false, srgb_to_linear(color), film);
    if (back)
        return Boundary(AIR, 1 / index, true, vec3(1), 0);
    uint behind = packUnorm4x8(vec4(color.bgr, 0)) | kind << 24;
    return Boundary(behind, index / refractive_index(medium_kind(medium)), true, vec3(1), film);
}

// For light that is taken straight through. It meets the surface at its angle in the thinner medium, whichever way
// the ray runs, so that a low sun still reaches a lake's floor.
float unbent_reflectance(Boundary boundary, float cosine) {
    return boundary.ratio == 1 ? 0 : fresnel(cosine, max(boundary.ratio, 1 / boundary.ratio));
}

// Sums a few travelling waves. All fit the wrapping of frame.env.origin; each fades out before it would alias.
vec3 wave_normal(Surface surface, vec3 direction, float width) {
    if (surface.kind != SURFACE_WATER || abs(surface.normal.y) < 0.5 || frame.env.kind == SKY_UNIFORM)
        return dot(surface.shading, direction) < 0 ? surface.shading : surface.normal;
    const vec3 WAVES[7] = {vec3(9, 4, 97),     vec3(-7, 15, 131),  vec3(23, -11, 173), vec3(-31, -26, 211),
                           vec3(18, 57, 263), vec3(83, 29, 317), vec3(-71, 103, 383)};
    vec2 at = mod(surface.position.xz + frame.env.origin.xz, 64.0) / 64, slope = vec2(0);
    for (int i = 0; i < 7; i++) {
        float cycles = length(WAVES[i].xy);
        float phase =
            2 * PI *
            fract(dot(WAVES[i].xy, at) + fract(WAVES[i].z * frame.env.seconds / WRAP_SECONDS) + dot(slope, vec2(2)));
        slope += WAVES[i].xy / cycles * cos(phase) * 0.02 * clamp(1.2 - width * cycles / 16, 0, 1);
    }
    // Calmer at a grazing angle, where a wave would mirror the ray back into the water.
    slope *= (1 + frame.env.rain) * min(abs(direction.y) * 5, 1);
    return normalize(surface.normal - sign(surface.normal.y) * vec3(slope.x, 0, slope.y));
}

#endif
