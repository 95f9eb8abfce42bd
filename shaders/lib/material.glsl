// How a surface meets light: from its LabPBR 1.3 maps where it has them, otherwise from the kind of block.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL
#include "lib/surface.glsl"

struct Material {
    vec3 diffuse;
    vec3 f0;         // Reflectance at normal incidence; 0 for no gloss at all.
    float roughness; // GGX alpha.
    float metalness;
    float subsurface;
    float height; // 1 at the surface, 0 a quarter of a block deep.
    vec3 normal;
    vec3 emission;
};

const float DULL_METAL = 0.6;
const float QUAD_LIGHT_RADIANCE = 0.3; // Of a white texel of a quad with light level 15.

// Reflectance at normal incidence, from the measured optical constants of the metals that LabPBR numbers 230 to 237:
// iron, gold, aluminium, chrome, copper, lead, platinum, silver.
const vec3 METALS[8] = {vec3(0.531, 0.512, 0.496), vec3(0.944, 0.776, 0.373), vec3(0.912, 0.914, 0.920),
                        vec3(0.556, 0.555, 0.555), vec3(0.926, 0.721, 0.504), vec3(0.632, 0.626, 0.641),
                        vec3(0.679, 0.642, 0.588), vec3(0.962, 0.949, 0.922)};

bool fetch_map(Surface surface, uint kind, out vec4 texel) {
    gpu_bitmap map = quad_map(surface.quad, kind);
    texel = vec4(1);
    if (map.size != 0u)
        texel = fetch_level(map, surface.uv, nearest_level(map, surface.uv_footprint));
    return map.size != 0u;
}

// `marked` is the alpha of the specular map, 1 without one. Matches the survey in world/glow.c.
vec3 emission_of(gpu_hit hit, Surface surface, float marked) {
    Shapes shapes = Shapes(frame.shapes);
    uint shape = hit.entry & ENTRY_SHAPE_MASK;
    if (on_far(hit))
        return surface_albedo(surface) * surface.far_glow * frame.env.glow;
    if (on_mesh(hit))
        return shapes.at[shape].glow_tint * srgb_to_linear(surface.texel) +
               surface_albedo(surface) * (marked < 1 ? marked * shapes.at[shape].full_glow : 0);
    float brightest = shapes.at[shape].brightest_texel;
    float most = max3(surface.texel),
          brightness = most - GLOW_GREY * min3(surface.texel) * (1 - square(square(square(most))));
    float glow = brightest > 0 ? smoothstep(GLOW_FROM, GLOW_FULL, brightness / brightest)
                               : marked < 1 ? marked * (255.0 / 254) : 0;
    float level = float(Quads(frame.shapes).at[surface.quad].flags >> QUAD_LIGHT_SHIFT & 15u) / 15;
    float radiance = max(glow * shapes.at[shape].full_glow, level * level * QUAD_LIGHT_RADIANCE);
    radiance *= frame.env.glow;
    return radiance > 0 ? surface_albedo(surface) * shapes.at[shape].glow_tint * radiance : vec3(0);
}

vec3 emission_at(gpu_hit hit, Surface surface) {
    vec4 specular;
    fetch_map(surface, MAP_SPECULAR, specular);
    return emission_of(hit, surface, specular.a);
}

// A flame has to be tens of times brighter than a lamp to light a cave from so few texels. To the eye and to mirrors it
// is shown dimmer than it shines, so that it keeps its colour and shape. A uniform sky gets the true values.
vec3 emission_in_view(gpu_hit hit, vec3 emission) {
    if (max3(emission) <= 0 || on_mesh(hit) || frame.env.kind == SKY_UNIFORM)
        return emission;
    Shapes shapes = Shapes(frame.shapes);
    uint shape = hit.entry & ENTRY_SHAPE_MASK;
    float yellowness = emission.g / shapes.at[shape].glow_tint.g / max(emission.r, 1e-9);
    emission *= shapes.at[shape].has_shell != 0u ? mix(0.04, 1.6, smoothstep(0.5, 0.7, yellowness)) : 1;
    float excess = max3(emission) / shapes.at[shape].shown_radiance;
    return excess <= 1 ? emission : emission * ((1 + 0.4 * log(excess)) / excess);
}

// False only if the hit is sure not to, which takes no texel to tell.
bool may_glow(gpu_hit hit) {
    if (on_far(hit))
        return (hit.extra & HIT_FAR_GLOWS) != 0u;
    if (on_mesh(hit))
        return (hit.entry & MESH_MAY_GLOW) != 0u;
    uint quad = entry_quad(hit.entry, entry_kind(hit.entry) == KIND_FLUID ? 0u : hit_quad(hit));
    return Shapes(frame.shapes).at[hit.entry & ENTRY_SHAPE_MASK].light_power > 0 ||
           (Quads(frame.shapes).at[quad].flags >> QUAD_LIGHT_SHIFT & 15u) != 0u ||
           quad_map(quad, MAP_SPECULAR).size != 0u;
}

void apply_specular_map(vec4 texel, inout Material material) {
    uint green = uint(texel.g * 255 + 0.5);
    material.roughness = square(1 - texel.r);
    material.metalness = green >= 230u ? 1 : 0;
    material.f0 = green < 230u   ? vec3(texel.g)
                  : green < 238u ? METALS[green - 230u] * material.diffuse
                                 : material.diffuse;
    material.subsurface = max(texel.b * 255 - 64, 0) / 191; // Below that it is porosity.
}

// The map's x is towards growing u and its y towards growing v, which is down the texture.
vec3 mapped_normal(Surface surface, vec2 texel) {
    gpu_quad quad = Quads(frame.shapes).at[surface.quad];
    vec3 along_u = quad.a.xyz * quad.uv_matrix.x + quad.b.xyz * quad.uv_matrix.z;
    vec3 along_v = quad.a.xyz * quad.uv_matrix.y + quad.b.xyz * quad.uv_matrix.w;
    return tilted_normal(surface.normal, along_u, along_v, texel);
}

Material material_at(gpu_hit hit, Surface surface) {
    Material material = Material(surface_albedo(surface), vec3(0), 1, 0, 0, 1, surface.shading, vec3(0));
    if (surface.kind == SURFACE_METAL) {
        material.f0 = material.diffuse;
        material.metalness = 1;
        material.roughness = surface.roughness;
    } else if (surface.kind == SURFACE_FOLIAGE) {
        material.subsurface = entry_kind(hit.entry) == KIND_QUADS ? 0.8 : 0.5;
    } else if (surface.kind != SURFACE_MATTE && surface.kind < SURFACE_LAVA) {
        material.f0 = vec3(0.04);
        material.roughness = 0.08;
    }
    vec4 specular, normal;
    bool mapped = fetch_map(surface, MAP_SPECULAR, specular);
    if (mapped)
        apply_specular_map(specular, material);
    if (entry_kind(hit.entry) != KIND_FLUID && !on_mesh(hit) && fetch_map(surface, MAP_NORMAL, normal)) {
        material.normal = mapped_normal(surface, normal.xy);
        material.height = normal.a;
    }
    // A texture's colour is what a leaf reflects. What it lets through comes on top, as far as there is light left.
    material.diffuse *= (1 - material.metalness) / max(1 - material.subsurface / 2, max3(material.diffuse));
    // A pure mirror takes its colour from the sky, so iron would be blue and gold olive. A dull share keeps
    // the texture's.
    if (surface.kind == SURFACE_METAL && !mapped && !on_mesh(hit) && frame.env.kind != SKY_UNIFORM) {
        material.diffuse = material.f0 * DULL_METAL / (1 - material.f0 * (1 - DULL_METAL));
        material.f0 *= 1 - DULL_METAL;
    }
    material.emission = emission_of(hit, surface, specular.a);
    return material;
}

#endif
