#include "assets/builtin/sketch.h"

#include <stdio.h>
#include <string.h>

const char *const bti_compass[4] = {"north", "east", "south", "west"};

// The side whose neighbour can hide this face: its own, if it lies on the block's border.
static bt_side hidden_by(const bti_cuboid *box, bt_side side) {
    int axis = ((int)side - BT_SIDE_WEST) / 2;
    bool on_border = (side - BT_SIDE_WEST) % 2 ? box->high[axis] == 16 : box->low[axis] == 0;
    for (int k = 0; k < 3; k++)
        on_border &= box->low[k] >= 0 && box->high[k] <= 16;
    return on_border ? side : BT_SIDE_NONE;
}

static bti_model_face look_of(bti_sketch *sketch, bt_side side, const char *texture) {
    const bti_skin *skin = &sketch->skin;
    if (!texture && sketch->cover)
        return (bti_model_face){.quad.texture = sketch->cover, .side = side, .tint_index = -1};
    if (!texture)
        texture = side == BT_SIDE_UP      ? skin->top
                  : side == BT_SIDE_DOWN  ? skin->bottom
                  : side == BT_SIDE_NORTH ? skin->front
                                          : skin->side;
    bti_model_face look = {.side = side, .tint_index = bti_skin_takes_tint(texture) ? 0 : -1};
    char id[BT_NAME_SIZE + 8];
    snprintf(id, sizeof id, "block/%s", texture);
    if (sketch->result == BT_OK)
        sketch->result =
            bti_textures_get(sketch->textures, id, BT_FROM_PACKS_OR_PAINTED, &look.quad.texture, sketch->error);
    sketch->lacks_texture |= !look.quad.texture;
    return look;
}

void bti_sketch_face(bti_sketch *sketch, const bti_cuboid *box, bt_side side, const char *texture, const float *uv) {
    bti_model_face look = look_of(sketch, side, texture);
    look.quad.cull = hidden_by(box, side);
    bti_face_list_add(sketch->mesh, box, &look, uv, 0);
}

void bti_sketch_post(bti_sketch *sketch, const bti_cuboid *box, const char *texture, const float *sides,
                     const float *ends) {
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_SOUTH; side++)
        bti_sketch_face(sketch, box, side, texture, side == BT_SIDE_UP || side == BT_SIDE_DOWN ? ends : sides);
}

void bti_sketch_box(bti_sketch *sketch, const bti_cuboid *box, const char *texture) {
    bti_sketch_post(sketch, box, texture, NULL, NULL);
}

void bti_sketch_sheet(bti_sketch *sketch, const bti_cuboid *box, const char *texture, const float *uv) {
    bt_side side = box->low[BT_X] == box->high[BT_X]   ? BT_SIDE_WEST
                   : box->low[BT_Y] == box->high[BT_Y] ? BT_SIDE_UP
                                                       : BT_SIDE_SOUTH;
    bti_model_face look = look_of(sketch, side, texture);
    look.quad.two_sided = true;
    bti_face_list_add(sketch->mesh, box, &look, uv, 0);
}

void bti_sketch_cross(bti_sketch *sketch, float width, float bottom, float top, const char *texture, const float *uv) {
    for (int i = 0; i < 2; i++) {
        size_t first = bti_sketch_mark(sketch);
        bti_sketch_sheet(sketch, BT_BOX(8 - width / 2, bottom, 8, 8 + width / 2, top, 8), texture,
                         uv ? uv : BT_UV(0, 0, 16, 16));
        bti_sketch_tilt(sketch, first, BT_Y, i ? 135 : 45, 8, 8, 8);
    }
}

int bti_sketch_yaw(const bti_sketch *sketch) {
    for (int i = 0; i < 4; i++)
        if (bti_state_is(sketch->state, "facing", bti_compass[i]))
            return 90 * i;
    return 0;
}

void bti_sketch_face_forward(bti_sketch *sketch, size_t first, bool uvlock) {
    int pitch = bti_state_is(sketch->state, "facing", "up")     ? 270
                : bti_state_is(sketch->state, "facing", "down") ? 90
                                                                : 0;
    bti_face_list_turn(sketch->mesh, first, pitch, bti_sketch_yaw(sketch), 0, uvlock);
}

void bti_sketch_point(bti_sketch *sketch, size_t first) {
    int pitch = bti_state_is(sketch->state, "facing", "up|")    ? 0
                : bti_state_is(sketch->state, "facing", "down") ? 180
                                                                : 90;
    bti_face_list_turn(sketch->mesh, first, pitch, bti_sketch_yaw(sketch), 0, false);
}

void bti_sketch_lay(bti_sketch *sketch, size_t first) {
    if (bti_state_is(sketch->state, "axis", "x|z"))
        bti_face_list_turn(sketch->mesh, first, 90, bti_state_is(sketch->state, "axis", "x") ? 90 : 0, 0, false);
}

void bti_sketch_tilt(bti_sketch *sketch, size_t first, bti_axis axis, float degrees, float x, float y, float z) {
    float angles[3] = {0};
    angles[axis] = degrees;
    bti_face_list_rotate(sketch->mesh, first, angles, (float[]){x, y, z}, false);
    for (size_t i = first; i < sketch->mesh->faces.count; i++)
        sketch->mesh->faces.items[i].quad.cull = BT_SIDE_NONE;
}
