// Meshes, their instances, and lights without a surface, as the GPU reads them.
//
// A finish is a shape of one quad, so that textures and materials need no second path. A hit on a mesh has ENTRY_MESH
// in its entry, the primitive in `extra`, a triangle's two barycentric coordinates in `cell_xz` and the instance in
// `cell_y_quad`.
#ifndef BT_SHARED_MESHES_H
#define BT_SHARED_MESHES_H

#include "shared/voxels.h"

// In a primitive's entry, where a block's has its faces. Without these, a ray need not look at its texture.
#define MESH_MAY_BE_OPEN (1u << ENTRY_FACES_SHIFT) // Its part of the texture may have holes, or be translucent.
#define MESH_MAY_GLOW (2u << ENTRY_FACES_SHIFT)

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
// Loads are what a walk spends its time on, so a node holds its four children's boxes, in a byte for each side.
#define NODE_INNER 0x80000000u
#define NODE_CUBOID 0x40000000u
#define NODE_EXACT 0x20000000u
#define NODE_WIDTH 4
#define MAX_NODE_DEPTH 33 // RADV would keep a stack of 64 words or fewer in registers, at the cost of waves.
GPU_STRUCT(gpu_node) {
    uint first; // Of its items, or of its children. Or the place of its gpu_cuboid among the nodes.
    // How many items; or NODE_CUBOID; or NODE_EXACT for one sphere or band. Or NODE_INNER, a bit for each child, and
    // above those the axis along which they are in order.
    uint contents;
    uint exponents; // The bytes of `sides` count steps of 2 ^ (byte - 127) from `low`, by axis.
    float low[3];
    uint sides[6]; // By face: the children's planes, or a cuboid's face.
};
GPU_SIZE(gpu_node, 48)

// A cuboid's face is NO_FACE, or the first of its quad's two triangles, with what turns the face's (a, b) into the
// quad's: from its corner 0 towards 1, and towards 3.
#define NO_FACE 0xffffffffu
#define FACE_FLIPS_A 1u
#define FACE_FLIPS_B 2u
#define FACE_SWAPS 4u
#define FACE_TRIANGLE_SHIFT 3

GPU_STRUCT(gpu_cuboid) {
    vec4 rows[3]; // In w, its corner. In xyz, the matrix from there to the unit cube, which does not mirror.
};
GPU_SIZE(gpu_cuboid, sizeof(gpu_node))

// Comes before the nodes over the instances. A cell is two words: the heights between which its instances lie, in
// 16 bits each and 0 if it has none, and the root of their hierarchy.
#define GRID_HEIGHT_STEPS 65535
#define INSTANCE_GRID_BYTES 48
GPU_STRUCT(gpu_instance_grid) {
    float low[3];
    float cell, step; // The width of a cell, and the unit of its heights.
    uint size[2];     // Along X and Z; 0 without a grid.
    uint first_cell;  // In words, from the start of this.
    uint has_others;  // Node 0 is the root for the instances that are in no cell.
    uint padding[3];
};
GPU_SIZE(gpu_instance_grid, 48)

// The masks of rays, and of instances.
#define SEEN_BY_EYE 1u
#define SEEN_BY_LIGHT 2u
#define ONE_SIDED 4u // Of instances only.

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
