// The world as the GPU reads it. A face is axis * 2, plus 1 for the positive side.
#ifndef BT_SHARED_VOXELS_H
#define BT_SHARED_VOXELS_H

#include "shared/types.h"

// One per section. Its data is an array of bricks, the bounds of its BLAS's boxes, then 32-bit words: cells, lists,
// tints and lights.
GPU_STRUCT(gpu_section) {
    gpu_address bricks;
    gpu_address words;
    uvec2 brick_mask;  // The bricks that are stored, by y * 16 + z * 4 + x, in that order.
    uint bounds;       // Of the cells: the lowest x, y, z, then the highest, 4 bits each.
    uint tints;        // The first word of the biome colours, with TINTS_UNIFORM.
    uint lights;       // The first word of the lights.
    uint light_count;  //
    float light_power; // Their sum.
    uint light_bounds; // Like `bounds`, under the count of small lights.
};
GPU_SIZE(gpu_section, 48)

// A section's instance has its slot as its index, with this if its BLAS is the fallback: one box around all its cells.
#define INSTANCE_ON_FALLBACK 0x800000u
// In place of the boxes of a BLAS that the section has outgrown, and which the world's TLAS may still have.
#define NO_BOX 0xffffffffu

GPU_STRUCT(gpu_brick) {
    uvec2 mask;  // The cells that have something to hit, by y * 16 + z * 4 + x.
    uint cells;  // The word of the first of them; the others follow.
    uint bounds; // Of those cells within the section, like gpu_section.bounds.
};
GPU_SIZE(gpu_brick, 16)

// A cell's word is one entry, or points to a list of (entry, extra) pairs.
// An entry is a shape, the faces that no neighbour hides, and how to test it.
#define ENTRY_SHAPE_MASK 0xfffffu
#define ENTRY_MESH 0x100000u  // See meshes.h.
#define ENTRY_CLEAR 0x200000u // Water or glass. As a fluid or a full cube it is a medium, whose faces have two sides.
#define ENTRY_FACES_SHIFT 22
#define ENTRY_KIND_SHIFT 28
#define CELL_LIST 0x80000000u
#define LIST_FIRST_MASK 0x3fffffu
#define LIST_COUNT_SHIFT 22

#define KIND_OPAQUE 0u // A full opaque cube. Its first six quads are its faces; any others are overlays.
#define KIND_SHEER 1u  // A full cube of six quads with holes or translucency: leaves, glass.
#define KIND_QUADS 2u
#define KIND_FLUID 3u // Its two quads only hold the still and the flowing look.

// The extra word of KIND_QUADS moves the shape: 10 signed bits for each of x, y, z. It holds a plant's offset, and
// whole blocks for a neighbour's shape that overhangs into this cell.
#define SHIFT_UNITS 256.0f
// That of KIND_FLUID holds the corner heights at (x, z) = 00, 10, 01, 11 in 6 bits each, then the direction of flow.
#define FLUID_UNITS 63.0f
#define FLUID_FLOW_SHIFT 24
#define FLUID_FLOW_STEPS 128.0f // 0 is still; otherwise 1 + the angle from +X towards +Z in these steps.
#define FLUID_CALM 0xe38e38u    // A flat source: all four corners at 8/9. A lone entry has this, or no shift.

// Four colours by tint; either once, or for 6 x 6 x 4 biome cells at (y * 6 + z + 1) * 6 + x + 1.
#define TINTS_UNIFORM 0x80000000u

// A light is two words: its entry, then its cell in 12 bits (x, y, z) with its power in the upper half of a float.
#define LIGHT_POWER_MASK 0xffff0000u
// A section's list starts with its small lights, such as torches. Their count is the top of `light_bounds`.
#define SMALL_LIGHTS_SHIFT 24
#define MOST_SMALL_LIGHTS 255u

#define QUAD_CULL_MASK 0x3fu // The one face bit that must be set for it to show, or none.
#define QUAD_TRIANGLE 0x40u
#define QUAD_TWO_SIDED 0x80u
#define QUAD_CUTOUT 0x100u
#define QUAD_TRANSLUCENT 0x200u
#define QUAD_SWAYS 0x400u  // In the wind, as a whole.
#define QUAD_ROOTED 0x800u // The more the higher up in its block.
#define QUAD_TINT_SHIFT 12
#define QUAD_LIGHT_SHIFT 16
#define QUAD_OVERLAY_SHIFT 20 // How many quads further on the next overlay of an opaque cube's face is; 0 if none.

// A parallelogram or a triangle: the points of its plane whose coordinates (a, b) lie in the unit square or triangle.
GPU_STRUCT(gpu_quad) {
    vec4 plane; // The normal, and its dot product with a point of the plane.
    vec4 a, b;  // Each coordinate is dot(xyz, point) + w.
    vec4 uv_matrix;
    vec2 uv_origin; // uv = uv_origin + a * uv_matrix.xy + b * uv_matrix.zw
    uint texture_index;
    uint flags;
    uint color;
    float uv_density; // Texture widths per block.
};
GPU_SIZE(gpu_quad, 96)

// The values of bt_surface, then the fluids. Its starfield comes last.
#define SURFACE_MATTE 0u
#define SURFACE_POLISHED 1u
#define SURFACE_METAL 2u
#define SURFACE_FOLIAGE 3u
#define SURFACE_GLASS 4u
#define SURFACE_ICE 5u
#define SURFACE_FROSTED 6u
#define SURFACE_WATER 7u
#define SURFACE_LAVA 8u
#define SURFACE_STARFIELD 9u

// Without a specular map, a texel's glow rises between these fractions of the shape's brightest texel.
#define GLOW_GREY 0.35f
#define GLOW_FROM 0.66f
#define GLOW_FULL 0.9f

// Shapes and quads share one array. A shape is named by its index there, and its quads follow it.
GPU_STRUCT(gpu_shape) {
    uint low, high; // Bounds: 8 bits for each of x, y, z, in 64ths of a block from -1.
    uint quad_count;
    uint surface;
    GPU_VEC3 glow_low; // The box around what glows.
    float full_glow;   // The radiance of a white texel at full glow.
    GPU_VEC3 glow_high;
    float brightest_texel;             // 0 if specular maps say what glows.
    GPU_VEC3 mean_glow;                // The mean radiance over that box's faces.
    float light_power;                 // 0 if it is not in the light lists.
    GPU_VEC3 glow_tint;                // On the texels that glow; a mesh's emission.
    float shown_radiance;              // Above this, the eye is shown less than it gives.
    uint has_shell;                    // Only its yellow texels are shown to glow.
    float roughness, refractive_index; // A mesh's.
};
GPU_SIZE(gpu_shape, 96)

// A frame is its RGBA8 texels, then each mip level down to 1 x 1.
GPU_STRUCT(gpu_bitmap) {
    uint frame; // The first texel of the frame now showing.
    uint size;  // Width, and height in the upper half; 0 if there is no such map.
    uint next_frame;
    float blend;
};
GPU_SIZE(gpu_bitmap, 16)

// A texture is three bitmaps in a row.
#define MAP_COLOR 0u
#define MAP_NORMAL 1u
#define MAP_SPECULAR 2u
#define MAP_COUNT 3u

// What a ray hit. The triangle layout stores one for each pair of triangles in place of the bricks, with the cell
// counted from the section. The opaque ones come first, and brick_mask.x is their number.
#define HIT_BACK 0x40000000u        // In `entry`: it was hit from behind.
#define HIT_TRANSLUCENT 0x80000000u // In `entry`: light goes on through it.
GPU_STRUCT(gpu_hit) {
    uint entry;
    uint extra;
    uint cell_xz;     // 16 signed bits each, from the frame's origin.
    uint cell_y_quad; // The quad is a face for cubes and fluids.
};
GPU_SIZE(gpu_hit, 16)

#endif
