#extension GL_EXT_ray_tracing : require
#include "lib/hit.glsl"

// Instances are only ever moved, by whole sections, so this needs no load.
ivec3 section_corner() {
    return ivec3(round((gl_WorldRayOriginEXT - gl_ObjectRayOriginEXT) / 16)) * 16;
}
