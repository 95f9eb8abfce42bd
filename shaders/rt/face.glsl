#version 460
#extension GL_GOOGLE_include_directive : require
// The triangle layout: its any-hit shader as ANY_HIT, otherwise its closest-hit shader.
#include "rt/instance.glsl"

#include "lib/cost.glsl"
#include "lib/wind.glsl"

layout(location = 0) rayPayloadInEXT Hit payload;

uint cover_at_hit(gpu_hit face) {
    uint quad = entry_quad(face.entry, hit_quad(face));
    vec3 point =
        gl_ObjectRayOriginEXT - vec3(hit_cell(face)) - shape_shift(face.extra) + gl_WorldRayDirectionEXT * gl_HitTEXT;
    uint flags = Quads(frame.shapes).at[quad].flags;
    vec2 ab = entry_kind(face.entry) == KIND_QUADS
                  ? swayed_quad_point(quad_point(quad, point), point, quad, flags, hit_cell(face))
                  : swayed_face_point(point, hit_quad(face), flags, hit_cell(face));
    return quad_cover(quad, flags, face.entry, ab);
}

void main() {
    Sections sections = Sections(frame.sections);
    bool tested = gl_GeometryIndexEXT != 0;
    uint first = tested ? sections.at[gl_InstanceCustomIndexEXT].brick_mask.x : 0u;
    gpu_hit face = Hits(sections.at[gl_InstanceCustomIndexEXT].bricks).at[first + uint(gl_PrimitiveID) / 2u];
#ifdef ANY_HIT
    count_cost(COST_TEST);
    report_cost(gl_LaunchIDEXT.xy);
    if (cover_at_hit(face) == COVER_NONE)
        ignoreIntersectionEXT;
#else
    if (tested && (Quads(frame.shapes).at[entry_quad(face.entry, hit_quad(face))].flags & QUAD_TRANSLUCENT) != 0u &&
        cover_at_hit(face) == COVER_PARTIAL)
        face.entry |= HIT_TRANSLUCENT;
    payload = Hit(make_hit(face.entry, face.extra, hit_cell(face) + section_corner(), hit_quad(face)), gl_HitTEXT);
#endif
}
