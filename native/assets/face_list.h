// Faces of boxes, and the ways in which the game turns them.
// Positions and UVs are in sixteenths of a block and of a texture, as in a model file.
#pragma once

#include "base/array.h"

#include <bricktrace/material.h>

typedef enum bti_axis {
    BT_X,
    BT_Y,
    BT_Z,
} bti_axis;

typedef struct bti_model_face {
    bt_quad quad;
    bt_side side;   // Of its box, if it is from one.
    int tint_index; // Negative: not tinted.
} bti_model_face;

// Zero is an empty list.
typedef struct bti_face_list {
    BT_ARRAY(bti_model_face) faces;
    bool out_of_memory; // A face was lost: check once, after building.
} bti_face_list;

typedef struct bti_cuboid {
    float low[3], high[3];
} bti_cuboid;

// "west" to "south"; BT_SIDE_NONE for any other name, or NULL.
bt_side bti_side_named(const char *name);
const char *bti_side_name(bt_side side);

// Adds the face of `box` on `look->side`, unless it has no area. `uv` is left, top, right, bottom, or NULL for the part
// of the texture that the face would cover on a full cube. The texture is turned clockwise by `quarter_turns`.
void bti_face_list_add(bti_face_list *mesh, const bti_cuboid *box, const bti_model_face *look, const float *uv,
                       int quarter_turns);
void bti_face_list_append(bti_face_list *mesh, const bti_face_list *other);
void bti_face_list_free(bti_face_list *mesh);

// The calls below change the faces from index `first` on.

// Anticlockwise about X, then Y, then Z: a model element's `rotation`.
void bti_face_list_rotate(bti_face_list *mesh, size_t first, const float degrees[3], const float origin[3],
                          bool rescale);
// Clockwise about the block's centre, X first, in multiples of 90 degrees: a blockstate's `x`, `y` and `z`.
// The sides that hide faces turn too. With `uvlock` the textures stay aligned with the world.
void bti_face_list_turn(bti_face_list *mesh, size_t first, int x, int y, int z, bool uvlock);
// Scales about the origin, then moves.
void bti_face_list_place(bti_face_list *mesh, size_t first, float scale, float x, float y, float z);
