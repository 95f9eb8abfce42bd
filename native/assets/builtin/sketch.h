// Drawing a block out of boxes and sheets. Shapes are drawn facing north or pointing up, then turned.
#pragma once

#include "assets/builtin/skins.h"
#include "assets/face_list.h"
#include "assets/textures.h"

// No call below fails: check `result` and `lacks_texture` at the end.
typedef struct bti_sketch {
    const bti_state *state;
    bti_skin skin;
    bt_texture cover; // Unless 0, it takes the place of the skin and of entity textures.
    bti_textures *textures;
    bti_face_list *mesh;
    bool lacks_texture;
    bt_result result;
    bt_error *error;
} bti_sketch;

typedef void bti_shaper(bti_sketch *sketch);

#define BT_BOX(x0, y0, z0, x1, y1, z1) (&(const bti_cuboid){{x0, y0, z0}, {x1, y1, z1}})
#define BT_UV(left, top, right, bottom) ((const float[]){left, top, right, bottom})
#define BT_FULL_BOX BT_BOX(0, 0, 0, 16, 16, 16)

// The index that the next face gets, for turning what follows.
static inline size_t bti_sketch_mark(const bti_sketch *sketch) {
    return sketch->mesh->faces.count;
}

// A texture is a name below "block/", or NULL for that side of the skin. `uv` may be NULL, as for bti_face_list_add.
void bti_sketch_face(bti_sketch *sketch, const bti_cuboid *box, bt_side side, const char *texture, const float *uv);
void bti_sketch_box(bti_sketch *sketch, const bti_cuboid *box, const char *texture);
// A box with one UV for its four sides and another for its two ends.
void bti_sketch_post(bti_sketch *sketch, const bti_cuboid *box, const char *texture, const float *sides,
                     const float *ends);
// A box with no thickness, seen from both sides.
void bti_sketch_sheet(bti_sketch *sketch, const bti_cuboid *box, const char *texture, const float *uv);
// Two upright sheets on the diagonals, `width` wide.
void bti_sketch_cross(bti_sketch *sketch, float width, float bottom, float top, const char *texture, const float *uv);

// Degrees clockwise from north to the state's `facing`.
int bti_sketch_yaw(const bti_sketch *sketch);
// Turn the faces from `first` on: north, or up, to the state's `facing`; and up to its `axis`.
void bti_sketch_face_forward(bti_sketch *sketch, size_t first, bool uvlock);
void bti_sketch_point(bti_sketch *sketch, size_t first);
void bti_sketch_lay(bti_sketch *sketch, size_t first);
// Anticlockwise about one axis through a point.
void bti_sketch_tilt(bti_sketch *sketch, size_t first, bti_axis axis, float degrees, float x, float y, float z);

// The properties "north", "east", "south" and "west", a quarter turn apart.
extern const char *const bti_compass[4];
