// Triangles whose corners index separate lists, as in an OBJ file, and their conversion to a mesh.
#pragma once

#include "scene_file/geometry.h"

#define MODEL_NONE UINT32_MAX
#define MAX_ATTRIBUTE 9e5 // Of a normal or a texture coordinate: within what a renderer takes.

typedef struct model_vector {
    float v[3];
} model_vector;

typedef BT_ARRAY(model_vector) vector_list;

typedef struct model_corner {
    uint32_t position, uv, normal; // The last two may be MODEL_NONE.
} model_corner;

// A texture is looked up at uv * scale + offset, where v counts from its bottom.
typedef struct uv_transform {
    double scale[2], offset[2];
} uv_transform;

#define UV_IDENTITY ((uv_transform){.scale = {1, 1}})

typedef struct model_material {
    bt_finish finish;
    bt_finish second_finish; // Unless it is MODEL_NONE, each triangle is there again, with this.
    uv_transform transform;
} model_material;

typedef struct model_face {
    model_corner corners[3];
    uint32_t material;
    bt_color color;
    uint32_t group; // Of smoothing; 0 is flat.
} model_face;

typedef struct model {
    vector_list positions, uvs, normals;
    BT_ARRAY(model_face) faces;
    BT_ARRAY(model_material) materials;
} model;

void model_destroy(model *self);
// A corner without a normal gets the mean of the faces of its group that meet there at a gentle angle.
bt_result model_to_geometry(const model *self, geometry *out, bt_error *error);
