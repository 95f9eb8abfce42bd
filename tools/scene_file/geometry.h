// A mesh while it is being put together, and the cutting of polygons into triangles.
#pragma once

#include <bricktrace/mesh.h>

#include "base/array.h"

enum {
    MAX_POLYGON_CORNERS = 4096
};

// Zero is empty. Its finishes are indices of a palette.
typedef struct geometry {
    BT_ARRAY(bt_vertex) vertices;
    BT_ARRAY(bt_triangle) triangles;
    BT_ARRAY(bt_sphere) spheres;
    BT_ARRAY(bt_band) bands;
} geometry;

void geometry_destroy(geometry *self);
void geometry_bounds(const geometry *self, float low[3], float high[3]);
// `finishes` gives the world's finish for each index.
bt_result geometry_upload(const geometry *self, const bt_finish *finishes, bt_renderer *renderer, bt_mesh *mesh,
                          bt_error *error);

// Points to the polygon's front, and is twice as long as its area.
void polygon_normal(const float (*corners)[3], uint32_t count, double out[3]);
// Writes `count` - 2 triangles that wind as the polygon does. It may be concave.
void polygon_triangulate(const float (*corners)[3], uint32_t count, uint32_t (*triangles)[3]);
