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

const Surface BLANK_SURFACE = Surface(vec3(0), vec3(0), vec3(0), 0, vec3(1), vec2(0), 0, 0u, 0u, false, false, vec3(0),
                                      0, 0, 0, vec3(0));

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

// The last level is its own next.
MipLevel next_level(MipLevel level) {
    uint texels = level.size.x * level.size.y;
    return MipLevel(level.first + (texels > 1u ? texels : 0u), max(level.size >> 1, 1u));
}

MipLevel find_level(gpu_bitmap map, uint number) {
    MipLevel level = MipLevel(0u, uvec2(map.size & 0xffffu, map.size >> 16));
    [[dont_unroll]] for (; number > 0u; number--)
        level = next_level(level);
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

uint nearest_level(gpu_bitmap map, float uv_footprint) {
    return uint(FLOOR_TO_INT(mip_level(map, uv_footprint) + 0.5));
}

// Fades between two levels, as the game does. Alpha is always that of the finer one.
vec4 fetch_color(uint quad, vec2 uv, float uv_footprint) {
    gpu_bitmap map = quad_map(quad, MAP_COLOR);
    float level = mip_level(map, uv_footprint);
    MipLevel finer = find_level(map, uint(FLOOR_TO_INT(level)));
    vec4 texel = fetch_texel(map, finer, uv);
    if (fract(level) > 0 && finer.size != uvec2(1))
        texel = mix(texel, fetch_texel(map, next_level(finer), uv), fract(level));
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

// Gives it the colour of its quad, and then those of the overlays, such as the green of a grass block's side.
void paint(gpu_hit hit, inout Surface surface) {
    Quads quads = Quads(frame.shapes);
    uint quad = surface.quad, onward;
    vec2 uv = surface.uv;
    float uv_footprint = surface.uv_footprint;
    [[dont_unroll]] do {
        vec4 texel = fetch_color(quad, uv, uv_footprint);
        vec3 tint = quad_tint(quad, hit_cell(hit));
        if (quad == surface.quad) {
            surface.texel = texel.rgb;
            surface.alpha = texel.a;
            surface.tint *= tint;
        } else if (texel.a > 0.02) {
            surface.texel = mix(surface.texel * surface.tint, texel.rgb * tint, texel.a);
            surface.tint = vec3(1);
        }
        onward = quads.at[quad].flags >> QUAD_OVERLAY_SHIFT;
        if (onward != 0u) {
            uv_footprint *= quads.at[quad + onward].uv_density / max(quads.at[quad].uv_density, 1e-6);
            quad += onward;
            uv = quad_uv(quad, quad_point(quad, surface.position - vec3(hit_cell(hit))));
            surface.overlaid = true;
        }
    } while (onward != 0u);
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

// All but its colour.
Surface place_on_block(Hit hit, vec3 origin, vec3 direction, float width) {
    uint kind = entry_kind(hit.what.entry), face = hit_quad(hit.what), shape = hit.what.entry & ENTRY_SHAPE_MASK;
    ivec3 cell = hit_cell(hit.what);
    vec3 point = origin - vec3(cell) + direction * hit.t;
    Surface surface = BLANK_SURFACE;
    surface.kind = Shapes(frame.shapes).at[shape].surface;
    surface.quad = entry_quad(hit.what.entry, face);
    surface.normal = face_normal(face);
    uint flags = Quads(frame.shapes).at[surface.quad].flags;
    float level = float(face & 1u); // Of the plane, along the normal.
    vec2 ab = vec2(0);
    if (kind == KIND_QUADS) {
        vec4 plane = Quads(frame.shapes).at[surface.quad].plane;
        vec3 shift = shape_shift(hit.what.extra);
        surface.normal = plane.xyz;
        level = plane.w + dot(plane.xyz, shift);
        point += direction * clamp((level - dot(plane.xyz, point)) / dot(plane.xyz, direction), -0.01, 0.01);
        ab = swayed_quad_point(quad_point(surface.quad, point - shift), point - shift, surface.quad, flags, cell);
    } else if (kind == KIND_FLUID) {
        locate_on_fluid(hit.what, point, surface);
        level = face == 3u ? surface.normal.y * fluid_corners(hit.what.extra).x : level;
    } else {
        ab = swayed_face_point(point, face, flags, cell);
    }
    if (kind != KIND_FLUID)
        surface.uv = quad_uv(surface.quad, ab);

    // What glows is found texel by texel, so it must not be blurred.
    float footprint = width * inversesqrt(max(abs(dot(surface.normal, direction)), 0.02));
    footprint = Shapes(frame.shapes).at[shape].light_power > 0 && kind == KIND_QUADS ? 0 : footprint;
    surface.uv_footprint = footprint * Quads(frame.shapes).at[surface.quad].uv_density;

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
    return surface;
}

// `width` is that of the ray's cone at the hit.
Surface locate(Hit hit, vec3 origin, vec3 direction, float width) {
    if (on_far(hit.what))
        return locate_on_far(hit, origin, direction);
    Surface surface = on_mesh(hit.what) ? place_on_mesh(hit, origin + direction * hit.t, direction, width)
                                        : place_on_block(hit, origin, direction, width);
    paint(hit.what, surface);
    return surface;
}

#endif
