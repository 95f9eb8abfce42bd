// A shape: one variant's quads, analysed and laid out for the GPU. Immutable once it is in a world.
#pragma once

#include "base/vector.h"
#include "world/texture.h"

// Where one of a shape's GPU quads lies: its corners are origin, + a, + a + b (unless a triangle), + b.
typedef struct bti_patch {
    vec3 origin, a, b;
    const bti_texture_data *texture;
} bti_patch;

typedef struct bti_shape {
    uint32_t index; // In the GPU's array of shapes and quads.
    uint32_t kind;
    uint8_t covers;      // The faces of the block that it fills with opaque texels.
    uint8_t cull_faces;  // The faces that its quads can be hidden by.
    bool always_shows;   // Some quad has no cull face.
    bool cull_overhangs; // Some quad with a cull face reaches outside the block.
    bti_aabb bounds;
    gpu_shape header;
    gpu_quad *quads; // header.quad_count of each.
    bti_patch *patches;
} bti_shape;

typedef struct bti_shape_desc {
    const bt_quad *quads;
    const bti_texture_data *const *textures; // Of each quad.
    uint32_t quad_count;
    uint32_t surface; // SURFACE_*
    uint8_t light_level;
    bool shifted;                 // It has position offsets, so it is never a full cube.
    float finish[2], emission[3]; // Of a mesh's finish, which has a refractive index in finish[1].
} bti_shape_desc;

// A fluid's shape is made from two quads, the still and the flowing one.
bt_result bti_shape_create(const bti_shape_desc *desc, bti_shape **out, bt_error *error);
void bti_shape_destroy(bti_shape **shape);

// Works out what glows, and how strongly, into the header.
void bti_shape_find_glow(bti_shape *shape, uint8_t light_level);

static inline bool bti_surface_is_clear(uint32_t surface) {
    return surface >= SURFACE_GLASS && surface <= SURFACE_WATER;
}
