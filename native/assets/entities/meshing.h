// From the pieces of a drawing to triangles. Needs no lock.
#pragma once

#include "assets/entities/drawing.h"

// Zero is empty.
typedef struct bti_triangles {
    BT_ARRAY(bt_vertex) vertices;
    BT_ARRAY(bt_triangle) triangles;
} bti_triangles;

// Adds the pieces, under one more transform. Quads that would show nothing are left out. False when memory runs out.
bool bti_triangles_add(bti_triangles *out, const bti_piece *pieces, size_t count, bti_affine at);
bt_result bti_triangles_upload(const bti_triangles *triangles, bt_renderer *renderer, bt_mesh *mesh, bt_error *error);
void bti_triangles_free(bti_triangles *triangles);

bti_aabb bti_pieces_bounds(const bti_piece *pieces, size_t count);
