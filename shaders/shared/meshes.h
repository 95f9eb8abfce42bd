// Meshes, their instances, and lights without a surface, as the GPU reads them.
//
// A finish is a shape of one quad, so that textures and materials need no second path. A hit on a mesh has ENTRY_MESH
// in its entry, the primitive in `extra`, a triangle's two barycentric coordinates in `cell_xz` and the instance in
// `cell_y_quad`.
#ifndef BT_SHARED_MESHES_H
#define BT_SHARED_MESHES_H

#include "shared/voxels.h"

#define PRIMITIVE_TRIANGLE 0u // a, b, c: the corners, with u in w. v: their v.
#define PRIMITIVE_SPHERE 1u   // a: the centre and the radius.
#define PRIMITIVE_BAND 2u     // a: the two ends of its line. b: their normals.

GPU_STRUCT(gpu_primitive) {
    vec4 a, b, c;
    GPU_VEC3 v;
    uint kind;       // PRIMITIVE_*
    uint normals[3]; // Three 10-bit signed numbers each; 0 for flat shading.
    uint entry;
    uint motions[3]; // Likewise, in SHIFT_UNITS.
    uint color;
};
GPU_SIZE(gpu_primitive, 96)

// Of the hierarchies that the compute backend walks, over a mesh's primitives and over the instances.
#define NODE_INNER 0x80000000u
#define MAX_NODE_DEPTH 40
GPU_STRUCT(gpu_node) {
    float low[3];
    uint first; // Of its items, or of its two children.
    float high[3];
    uint count; // Or NODE_INNER, with the axis along which the first child is the lower.
};
GPU_SIZE(gpu_node, 32)

// The masks of rays, and of instances.
#define SEEN_BY_EYE 1u
#define SEEN_BY_LIGHT 2u

GPU_STRUCT(gpu_instance) {
    vec4 to_mesh[3];     // Rows.
    vec4 to_previous[3]; // From the mesh to where it was in the last frame.
    gpu_address primitives, nodes;
    uint mask;
    uint moving; // It, or its mesh, has changed since the last frame.
};
GPU_SIZE(gpu_instance, 128)

GPU_STRUCT(gpu_lamp) {
    GPU_VEC3 position;
    float radius; // For a directional light, the tangent of its angle.
    GPU_VEC3 direction;
    uint directional;
    GPU_VEC3 intensity;
    float dark_cosine, full_cosine; // Of the angles at which a spot is dark, and at full strength.
};
GPU_SIZE(gpu_lamp, 64)

#endif
