// Tests a ray, in a mesh's own space, against one of its primitives. Both backends use it.
#ifndef PRIMITIVES_GLSL
#define PRIMITIVES_GLSL
#include "lib/hit.glsl"

vec3 transform(vec4 rows[3], vec4 v) {
    return vec3(dot(rows[0], v), dot(rows[1], v), dot(rows[2], v));
}

// How far along a band's line a point lies, from 0 to 1.
float band_position(vec4 line, vec3 point) {
    vec2 along = line.zw - line.xy;
    return dot(vec2(length(point.xz), point.y) - line.xy, along) / dot(along, along);
}

vec3 around_axis(vec2 outwards_and_up, vec3 point) {
    vec2 radial = point.xz * inversesqrt(max(dot(point.xz, point.xz), 1e-30));
    return vec3(radial.x * outwards_and_up.x, outwards_and_up.y, radial.y * outwards_and_up.x);
}

// Of the geometry, towards its front; not of unit length.
vec3 primitive_normal(Primitives primitives, uint index, vec3 point) {
    vec4 a = primitives.at[index].a;
    uint kind = primitives.at[index].kind;
    if (kind == PRIMITIVE_TRIANGLE)
        return cross(primitives.at[index].b.xyz - a.xyz, primitives.at[index].c.xyz - a.xyz);
    return kind == PRIMITIVE_SPHERE ? point - a.xyz : around_axis(vec2(a.w - a.y, a.x - a.z), point);
}

vec2 primitive_uv(Primitives primitives, uint index, vec3 point, vec2 weights) {
    vec4 a = primitives.at[index].a;
    uint kind = primitives.at[index].kind;
    vec3 all = vec3(1 - weights.x - weights.y, weights);
    if (kind == PRIMITIVE_TRIANGLE)
        return fract(vec2(dot(all, vec3(a.w, primitives.at[index].b.w, primitives.at[index].c.w)),
                          dot(all, primitives.at[index].v)));
    point -= kind == PRIMITIVE_SPHERE ? a.xyz : vec3(0);
    float v = kind == PRIMITIVE_SPHERE ? acos(clamp(point.y / a.w, -1, 1)) / PI : 1 - band_position(a, point);
    return vec2(fract(atan(-point.z, point.x + 1e-20) / (2 * PI) + 0.5), v);
}

bool from_behind(Primitives primitives, uint index, vec3 point, vec3 direction) {
    return dot(primitive_normal(primitives, index, point), direction) > 0;
}

// Returns false where the texture has a hole.
bool primitive_hit(Primitives primitives, uint index, uint instance, vec3 point, vec2 weights, bool back,
                   out gpu_hit hit) {
    uint entry = primitives.at[index].entry, quad = entry_quad(entry, 0u);
    uint cover = (entry & ENTRY_CLEAR) != 0u ? COVER_PARTIAL : COVER_FULL;
    if ((entry & (ENTRY_CLEAR | MESH_MAY_BE_OPEN)) == MESH_MAY_BE_OPEN)
        cover = texel_cover(quad, Quads(frame.shapes).at[quad].flags, entry,
                            primitive_uv(primitives, index, point, weights));
    entry |= (cover == COVER_PARTIAL ? HIT_TRANSLUCENT : 0u) | (back ? HIT_BACK : 0u);
    hit = gpu_hit(entry, index, packUnorm2x16(weights), instance);
    return cover != COVER_NONE;
}

const float NO_ROOT = -1e30;

// Measured from the ray's nearest point to the centre, which keeps small and far spheres round.
vec2 sphere_roots(vec4 sphere, vec3 origin, vec3 direction) {
    float speed2 = dot(direction, direction), nearest = dot(sphere.xyz - origin, direction) / speed2;
    float off = distance(origin + direction * nearest, sphere.xyz), half2 = (sphere.w - off) * (sphere.w + off);
    return half2 >= 0 ? nearest + vec2(-1, 1) * sqrt(half2 / speed2) : vec2(NO_ROOT);
}

// The discriminant is written so that nothing cancels as the cone flattens into a ring.
vec2 band_roots(vec4 line, vec3 origin, vec3 direction) {
    float start = dot(vec3(0, line.y, 0) - origin, direction) / dot(direction, direction);
    vec3 o = origin + direction * start, d = direction;
    vec2 along = normalize(line.zw - line.xy);
    float rise2 = square(along.y), k0 = along.y * line.x + along.x * (o.y - line.y), k1 = along.x * d.y;
    vec2 mixed = k0 * d.xz - k1 * o.xz;
    float discriminant = rise2 * (dot(mixed, mixed) - rise2 * square(o.x * d.z - o.z * d.x));
    if (discriminant < 0)
        return vec2(NO_ROOT);
    float b = rise2 * dot(o.xz, d.xz) - k0 * k1, q = -b - (b < 0 ? -1 : 1) * sqrt(discriminant);
    vec2 roots = vec2(q / (rise2 * dot(d.xz, d.xz) - k1 * k1), q != 0 ? (rise2 * dot(o.xz, o.xz) - k0 * k0) / q : 0);
    for (int i = 0; i < 2; i++) {
        vec3 point = o + d * roots[i];
        // The second test leaves out the cone's mirror image beyond its tip.
        bool on_band =
            abs(band_position(line, point) - 0.5) <= 0.50002 &&
            abs((length(point.xz) - line.x) * along.y - (point.y - line.y) * along.x) < 1e-3 * (line.x + line.z);
        roots[i] = on_band ? start + roots[i] : NO_ROOT;
    }
    return roots;
}

vec2 exact_roots(Primitives primitives, uint index, vec3 origin, vec3 direction) {
    vec4 a = primitives.at[index].a;
    return primitives.at[index].kind == PRIMITIVE_SPHERE ? sphere_roots(a, origin, direction)
                                                         : band_roots(a, origin, direction);
}

// For a sphere or a band that an acceleration structure has found.
void test_exact(Primitives primitives, uint index, uint instance, vec3 origin, vec3 direction, float t_min,
                inout Hit best) {
    vec2 roots = exact_roots(primitives, index, origin, direction);
    [[dont_unroll]] for (int i = 0; i < 2; i++, roots = roots.yx) {
        vec3 point = origin + direction * roots.x;
        gpu_hit hit = NOTHING;
        if (roots.x > t_min && roots.x < best.t &&
            primitive_hit(primitives, index, instance, point, vec2(0), from_behind(primitives, index, point, direction),
                          hit))
            best = Hit(hit, roots.x);
    }
}

#endif
