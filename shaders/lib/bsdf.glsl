// Scattering at an opaque surface: a GGX gloss over a diffuse base, which may let light through as a leaf does.
// The base gets only what the gloss leaves, and the gloss gets back what GGX loses between facets, so a white surface
// of any roughness returns all its light and no more. Directions are in the shading frame, with the normal on +Z.
#ifndef BSDF_GLSL
#define BSDF_GLSL
#include "lib/sampler.glsl"

const float LEAST_ROUGHNESS = 0.015;

float ggx_distribution(vec3 facet, float alpha) {
    return 1 / (PI * square(alpha * (dot(facet.xy, facet.xy) / square(alpha) + square(facet.z))));
}

// Smith's masking is 1 / (1 + this).
float ggx_lambda(vec3 direction, float alpha) {
    return (sqrt(1 + square(alpha) * dot(direction.xy, direction.xy) / square(direction.z)) - 1) / 2;
}

// A facet that `view` can see, by the spherical cap of Dupuy and Benyoub (2023).
vec3 ggx_sample_facet(vec3 view, float alpha, vec2 u) {
    vec3 stretched = normalize(vec3(view.xy * alpha, view.z)), halfway = sample_cap(1 + stretched.z, u) + stretched;
    return normalize(vec3(halfway.xy * alpha, max(halfway.z, 1e-6)));
}

float schlick_weight(float cosine) {
    float rest = clamp(1 - cosine, 0, 1);
    return square(square(rest)) * rest;
}

// The lobe's albedo is f0 * x + f90 * y.
vec2 ggx_albedo(float cosine, float alpha) {
    vec2 at = clamp(vec2(cosine, sqrt(alpha)), 0, 0.9999) * (GGX_SIDE - 1), blend = fract(at);
    ivec2 cell = clamp(FLOOR_TO_INT(at), 0, GGX_SIDE - 2); // A NaN becomes any integer.
    int first = cell.y * GGX_SIDE + cell.x;
    Colors table = Colors(frame.ggx);
    return mix(mix(table.at[first].xy, table.at[first + 1].xy, blend.x),
               mix(table.at[first + GGX_SIDE].xy, table.at[first + GGX_SIDE + 1].xy, blend.x), blend.y);
}

struct Bsdf {
    vec3 view;
    vec3 diffuse;  // The albedo of the base, on both sides together.
    float through; // The share of that which leaves from the back.
    vec3 f0, f90;  // With the lost energy added back.
    vec3 gloss;    // The albedo of the gloss.
    float alpha;
    float gloss_chance;
};

Bsdf make_bsdf(vec3 view, vec3 diffuse, vec3 f0, float roughness, float subsurface) {
    view = normalize(vec3(view.xy, max(view.z, 0.01)));
    Bsdf bsdf = Bsdf(view, diffuse, subsurface / 2, vec3(0), vec3(0), vec3(0), max(roughness, LEAST_ROUGHNESS), 0);
    if (max3(f0) <= 0)
        return bsdf;
    vec2 albedo = ggx_albedo(view.z, bsdf.alpha);
    vec3 regained = 1 + f0 * (1 / (albedo.x + albedo.y) - 1);
    bsdf.f0 = f0 * regained;
    bsdf.f90 = min(max3(f0) * 50, 1) * regained;
    bsdf.gloss = bsdf.f0 * albedo.x + bsdf.f90 * albedo.y;
    bsdf.diffuse *= max(1 - bsdf.gloss, 0);
    bsdf.gloss_chance =
        max3(bsdf.diffuse) > 0 ? clamp(max3(bsdf.gloss) / (max3(bsdf.gloss) + max3(bsdf.diffuse)), 0.15, 0.85) : 1;
    return bsdf;
}

// For one lobe: its value times the cosine, and in w the density with which sample_bsdf picks it and this direction.
vec4 diffuse_lobe(Bsdf bsdf, vec3 direction) {
    float share = abs(direction.z) / PI * (direction.z > 0 ? 1 - bsdf.through : bsdf.through);
    return vec4(bsdf.diffuse, 1 - bsdf.gloss_chance) * share;
}

vec4 gloss_lobe(Bsdf bsdf, vec3 direction) {
    if (bsdf.gloss_chance == 0 || direction.z <= 1e-4)
        return vec4(0);
    vec3 facet = normalize(bsdf.view + direction);
    float common_ = ggx_distribution(facet, bsdf.alpha) / (4 * bsdf.view.z),
          masking = 1 + ggx_lambda(bsdf.view, bsdf.alpha);
    vec3 fresnel = mix(bsdf.f0, bsdf.f90, schlick_weight(dot(facet, direction)));
    return common_ * vec4(fresnel / (masking + ggx_lambda(direction, bsdf.alpha)), bsdf.gloss_chance / masking);
}

// Picks a lobe and a direction, and returns that lobe's value there. Its w is 0 if the sample is lost.
vec4 sample_bsdf(Bsdf bsdf, float choice, vec2 u, out vec3 direction, out bool glossy) {
    glossy = choice < bsdf.gloss_chance;
    if (glossy) {
        direction = reflect(-bsdf.view, ggx_sample_facet(bsdf.view, bsdf.alpha, u));
        return gloss_lobe(bsdf, direction);
    }
    direction = sample_cosine(u);
    if (1 - choice < (1 - bsdf.gloss_chance) * bsdf.through)
        direction.z = -direction.z;
    return diffuse_lobe(bsdf, direction);
}

// The power heuristic's weight for the technique of density `own`.
float mis_weight(float own, float other) {
    return own > 0 ? 1 / (1 + square(min(other / own, 1e15))) : 0;
}

#endif
