#version 460
#extension GL_GOOGLE_include_directive : require
// Meshes: the intersection shader of exact shapes as EXACT; the any-hit shader of triangles as ANY_HIT; otherwise
// their closest-hit shader.
#extension GL_EXT_ray_tracing : require
#include "lib/cost.glsl"
#include "lib/primitives.glsl"

#ifdef EXACT
hitAttributeEXT gpu_hit attributes;
#else
hitAttributeEXT vec2 weights;
layout(location = 0) rayPayloadInEXT Hit payload;
#endif

void main() {
    uint instance = uint(gl_InstanceCustomIndexEXT);
    Primitives primitives = Primitives(Instances(frame.instances).at[instance].primitives);
    count_cost(COST_TEST);
    report_cost(gl_LaunchIDEXT.xy);
#ifdef EXACT
    Hit best = Hit(NOTHING, gl_RayTmaxEXT);
    test_exact(primitives, uint(gl_PrimitiveID), instance, gl_ObjectRayOriginEXT, gl_ObjectRayDirectionEXT,
               gl_RayTminEXT, best);
    if (!missed(best)) {
        attributes = best.what;
        reportIntersectionEXT(best.t, 0u);
    }
#else
    gpu_hit hit;
    bool back = gl_HitKindEXT == gl_HitKindBackFacingTriangleEXT;
    bool solid = primitive_hit(primitives, uint(gl_PrimitiveID), instance, vec3(0), weights, back, hit);
#ifdef ANY_HIT
    if (!solid)
        ignoreIntersectionEXT;
#else
    payload = Hit(hit, gl_HitTEXT);
#endif
#endif
}
