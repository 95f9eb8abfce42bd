// From a hit to a point on a surface, with its colour.
#ifndef SURFACE_GLSL
#define SURFACE_GLSL
#include "lib/primitives.glsl"
#include "lib/wind.glsl"

struct Surface {
    vec3 position;
    vec3 normal; // Of the geometry, on the ray's side.
    vec3 texel;  // sRGB, before any tint.
    float alpha;
    vec3 tint;
    vec2 uv;
    float uv_footprint;
    uint quad;
    uint kind; // SURFACE_*
    bool flowing;
    bool overlaid; // More than one quad gives it its colour.
    vec3 shading; // The normal of a smooth mesh.
    float roughness;        // Of a metal, or of frosted glass.
    float refractive_index; // A mesh's.
    float slack;  // Further room that a ray needs to leave it.
    vec3 far_glow; // Only of far terrain: what it gives off, as a factor on its albedo.
};

// By a texel of a LabPBR normal map.
vec3 tilted_normal(vec3 normal, vec3 along_u, vec3 along_v, vec2 texel) {
    vec2 tilt = (texel * 255 - 127.5) / 127.5;
    tilt *= step(0.005, abs(tilt)); // Both 127 and 128 are flat.
    return normalize(along_u * (tilt.x / max(length(along_u), 1e-6)) + along_v * (tilt.y / max(length(along_v), 1e-6)) +
                     normal * sqrt(max(1 - dot(tilt, tilt), 0.01)));
}

struct MipLevel {
    uint first; // Texel, counted from the frame's.
    uvec2 size;
};

MipLevel find_level(gpu_bitmap map, uint number) {
    MipLevel level = MipLevel(0u, uvec2(map.size & 0xffffu, map.size >> 16));
    for (; number > 0u && level.size != uvec2(1); number--)
        level = MipLevel(level.first + level.size.x * level.size.y, max(level.size >> 1, 1u));
    return level;
}

// The nearest, so that texels stay crisp.
vec4 fetch_texel(gpu_bitmap map, MipLevel level, vec2 uv) {
    uint at = level.first + texel_index(level.size, uv);
    vec4 texel = unpackUnorm4x8(Words(frame.texels).at[map.frame + at]);
    if (map.blend > 0)
        texel.rgb = mix(texel.rgb, unpackUnorm4x8(Words(frame.texels).at[map.next_frame + at]).rgb, map.blend);
    return texel;
}

vec4 fetch_level(gpu_bitmap map, vec2 uv, uint level) {
    return fetch_texel(map, find_level(map, level), uv);
}

gpu_bitmap quad_map(uint quad, uint map) {
    return Bitmaps(frame.bitmaps).at[Quads(frame.shapes).at[quad].texture_index * MAP_COUNT + map];
}

float mip_level(gpu_bitmap map, float uv_footprint) {
    return clamp(log2(max(uv_footprint * float(map.size & 0xffffu), 1)), 0, 14);
}

// Fades between two levels, as the game does. Alpha is always that of the finer one.
vec4 fetch_color(uint quad, vec2 uv, float uv_footprint) {
    gpu_bitmap map = quad_map(quad, MAP_COLOR);
    float level = mip_level(map, uv_footprint);
    vec4 texel = fetch_level(map, uv, uint(level));
    if (fract(level) > 0 && map.size != 0x10001u)
        texel = mix(texel, fetch_level(map, uv, uint(level) + 1u), fract(level));
    return texel;
}

vec3 unpack_color(uint argb) {
    return unpackUnorm4x8(argb).zyx;
}

// In sRGB. Blended between the centres of biome cells, and the same across a block, as in the game.
vec3 biome_color(ivec3 cell, uint tint) {
    uint found = grid_cell(cell >> 4);
    if (found == 0u)
        return frame.env.ground_tint;
    Words words = Words(Sections(frame.sections).at[grid_slot(found)].words);
    uint tints = Sections(frame.sections).at[grid_slot(found)].tints, at = (tints & ~TINTS_UNIFORM) + tint - 1u;
    if ((tints & TINTS_UNIFORM) != 0u)
        return unpack_color(words.at[at]);
    ivec3 local = (cell & 15) + ivec3(2, 0, 2);
    vec2 blend = (vec2(local.xz & 3) + 0.5) / 4;
    at += uint(((local.y >> 2) * 6 + (local.z >> 2)) * 6 + (local.x >> 2)) * 4u;
    return mix(mix(unpack_color(words.at[at]), unpack_color(words.at[at + 4u]), blend.x),
               mix(unpack_color(words.at[at + 24u]), unpack_color(words.at[at + 28u]), blend.x), blend.y);
}

vec3 quad_tint(uint quad, ivec3 cell) {
    vec3 color = unpack_color(Quads(frame.shapes).at[quad].color);
    uint tint = Quads(frame.shapes).at[quad].flags >> QUAD_TINT_SHIFT & 7u;
    return tint == 0u ? color : color * biome_color(cell, tint);
}

// The game multiplies texture and tint in sRGB.
vec3 surface_albedo(Surface surface) {
    return srgb_to_linear(surface.texel * surface.tint);
}

// The game shows the middle half of the flowing texture, turned so that v runs with the flow.
void locate_on_fluid(gpu_hit hit, vec3 point, inout Surface surface) {
    uint face = hit_quad(hit), flow = hit.extra >> FLUID_FLOW_SHIFT;
    surface.flowing = face >> 1 != 1u || (face == 3u && flow != 0u);
    surface.quad = entry_quad(hit.entry, uint(surface.flowing));
    surface.uv = face >> 1 == 1u ? point.xz : vec2(face < 2u ? point.z : point.x, 1 - point.y) / 2;
    if (face != 3u)
        return;
    vec2 slope = fluid_slope(fluid_corners(hit.extra), point.x >= point.z);
    surface.normal = normalize(vec3(-slope.x, 1, -slope.y));
    if (flow != 0u) {
        float angle = float(flow - 1u) * (2 * PI / FLUID_FLOW_STEPS);
        vec2 along = vec2(cos(angle), sin(angle)), offset = point.xz - 0.5;
        surface.uv = 0.5 + vec2(dot(offset, vec2(along.y, -along.x)), dot(offset, along)) / 2;
    }
}

// An opaque cube's further quads, such as the green of a grass block's side.
void apply_overlays(gpu_hit hit, vec3 point, float footprint, inout Surface surface) {
    uint count = Shapes(frame.shapes).at[hit.entry & ENTRY_SHAPE_MASK].quad_count;
    for (uint i = 6u; i < count; i++) {
        uint quad = entry_quad(hit.entry, i);
        if (dot(Quads(frame.shapes).at[quad].plane.xyz, surface.normal) < 0.5)
            continue;
        surface.overlaid = true;
        vec2 uv = quad_uv(quad, quad_point(quad, point));
        vec4 texel = fetch_color(quad, uv, footprint * Quads(frame.shapes).at[quad].uv_density);
        if (texel.a <= 0.02)
            continue;
        surface.texel = mix(surface.texel * surface.tint, texel.rgb * quad_tint(quad, hit_cell(hit)), texel.a);
        surface.tint = vec3(1);
    }
}

// How far a ray must start from a surface so that rounding cannot put it on the wrong side.
float clearance(vec3 position) {
    return 2e-4 + max3(abs(position)) * 5e-7;
}

vec3 leave(Surface surface, vec3 direction) {
    return surface.position + surface.normal * (dot(direction, surface.normal) < 0 ? -1 : 1) *
                                  (clearance(surface.position) + surface.slack);
}

#include "lib/far_surface.glsl"
#include "lib/mesh_surface.glsl"

// `width` is that of the ray's cone at the hit.
Surface locate(Hit hit, vec3 origin, vec3 direction, float width) {
    if (on_mesh(hit.what))
        return locate_on_mesh(hit, origin + direction * hit.t, direction, width);
    if (on_far(hit.what))
        return locate_on_far(hit, origin, direction);
    uint kind = entry_kind(hit.what.entry), face = hit_quad(hit.what), shape = hit.what.entry & ENTRY_SHAPE_MASK;
    ivec3 cell = hit_cell(hit.what);
    vec3 point = origin - vec3(cell) + direction * hit.t;
    Surface surface;
    surface.kind = Shapes(frame.shapes).at[shape].surface;
    surface.quad = entry_quad(hit.what.entry, face);
    surface.normal = face_normal(face);
    surface.flowing = surface.overlaid = false;
    uint flags = Quads(frame.shapes).at[surface.quad].flags;
    float level = float(face & 1u); // Of the plane, along the normal.
    if (kind == KIND_QUADS) {
        vec4 plane = Quads(frame.shapes).at[surface.quad].plane;
        vec3 shift = shape_shift(hit.what.extra);
        surface.normal = plane.xyz;
        level = plane.w + dot(plane.xyz, shift);
        point += direction * clamp((level - dot(plane.xyz, point)) / dot(plane.xyz, direction), -0.01, 0.01);
        vec2 ab = quad_point(surface.quad, point - shift);
        surface.uv = quad_uv(surface.quad, swayed_quad_point(ab, point - shift, surface.quad, flags, cell));
    } else if (kind == KIND_FLUID) {
        locate_on_fluid(hit.what, point, surface);
        level = face == 3u ? surface.normal.y * fluid_corners(hit.what.extra).x : level;
    } else {
        surface.uv = quad_uv(surface.quad, swayed_face_point(point, face, flags, cell));
    }

    // What glows is found texel by texel, so it must not be blurred.
    float footprint = width * inversesqrt(max(abs(dot(surface.normal, direction)), 0.02));
    footprint = Shapes(frame.shapes).at[shape].light_power > 0 && kind == KIND_QUADS ? 0 : footprint;
    surface.uv_footprint = footprint * Quads(frame.shapes).at[surface.quad].uv_density;
    vec4 texel = fetch_color(surface.quad, surface.uv, surface.uv_footprint);
    surface.texel = texel.rgb;
    surface.alpha = texel.a;
    surface.tint = quad_tint(surface.quad, cell);
    if (kind == KIND_OPAQUE)
        apply_overlays(hit.what, point, footprint, surface);

    // Onto the plane, and clear of the cell's sides: in a corner, the next ray must not start inside the other wall.
    float gap = 2 * clearance(vec3(cell));
    vec3 inset = mix(vec3(gap), vec3(0), greaterThan(abs(surface.normal), vec3(0.999)));
    vec3 within = clamp(point, inset, 1 - inset);
    point = mix(point, within, lessThan(abs(within - point), vec3(4 * gap)));
    surface.position = vec3(cell) + (point + surface.normal * (level - dot(surface.normal, point)));
    if ((hit.what.entry & HIT_BACK) != 0u)
        surface.normal = -surface.normal;
    surface.shading = surface.normal;
    surface.roughness = surface.kind == SURFACE_FROSTED ? 0.15 : 0.1;
    surface.refractive_index = 0;
    surface.slack = 0;
    return surface;
}

#endif
