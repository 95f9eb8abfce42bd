// The query backend: what the rt backend's hit shaders do, in the loop of a ray query. A part of trace.glsl.
#include "lib/primitives.glsl"
#include "lib/walk.glsl"

void trace_tlas(uvec2 tlas, vec3 origin, vec3 direction, float t_min, bool any, uint mask, inout Hit best) {
    rayQueryEXT query;
    uint flags = gl_RayFlagsCullBackFacingTrianglesEXT | (any ? gl_RayFlagsTerminateOnFirstHitEXT : 0u);
    rayQueryInitializeEXT(query, accelerationStructureEXT(tlas), flags, mask, origin, t_min, direction, best.t);
    while (rayQueryProceedEXT(query)) {
        uint instance = uint(rayQueryGetIntersectionInstanceCustomIndexEXT(query, false));
        uint primitive = uint(rayQueryGetIntersectionPrimitiveIndexEXT(query, false));
        vec3 local_origin = rayQueryGetIntersectionObjectRayOriginEXT(query, false);
        // An opaque triangle is committed without our seeing it.
        if (MESHES && rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionTriangleEXT)
            best.t = rayQueryGetIntersectionTEXT(query, true);
        float before = best.t;
        if (!MESHES || rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT(query, false) == 0u) {
            // Made for each box, since registers are scarcer than divisions.
            Ray ray = make_ray(origin, rayQueryGetIntersectionObjectRayDirectionEXT(query, false), t_min, any);
            trace_found_box(ray, instance, primitive, local_origin, best);
        } else {
            Primitives primitives = Primitives(Instances(frame.instances).at[instance].primitives);
            vec3 local_direction = rayQueryGetIntersectionObjectRayDirectionEXT(query, false);
            count_cost(COST_TEST);
            gpu_hit unused;
            if (rayQueryGetIntersectionTypeEXT(query, false) == gl_RayQueryCandidateIntersectionAABBEXT)
                test_exact(primitives, primitive, instance, local_origin, local_direction, t_min, best);
            else if (primitive_hit(primitives, primitive, instance, vec3(0),
                                   rayQueryGetIntersectionBarycentricsEXT(query, false), false, unused))
                rayQueryConfirmIntersectionEXT(query);
        }
        if (best.t < before)
            rayQueryGenerateIntersectionEXT(query, best.t);
    }

    if (MESHES && rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionTriangleEXT) {
        uint instance = uint(rayQueryGetIntersectionInstanceCustomIndexEXT(query, true));
        best.t = rayQueryGetIntersectionTEXT(query, true);
        uint primitive = uint(rayQueryGetIntersectionPrimitiveIndexEXT(query, true));
        primitive_hit(Primitives(Instances(frame.instances).at[instance].primitives), primitive, instance, vec3(0),
                      rayQueryGetIntersectionBarycentricsEXT(query, true),
                      !rayQueryGetIntersectionFrontFaceEXT(query, true), best.what);
    }
}
