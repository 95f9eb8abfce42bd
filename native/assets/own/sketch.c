#include "assets/own/sketch.h"

#include <stdio.h>
#include <string.h>

const char *const bt_compass[4] = {"north", "east", "south", "west"};

// The side whose neighbour can hide this face: its own, if it lies on the block's border.
static bt_side hidden_by(const bt_cuboid *box, bt_side side) {
    int axis = ((int)side - BT_SIDE_WEST) / 2;
    bool on_border = (side - BT_SIDE_WEST) % 2 ? box->high[axis] == 16 : box->low[axis] == 0;
    for (int k = 0; k < 3; k++)
        on_border &= box->low[k] >= 0 && box->high[k] <= 16;
    return on_border ? side : BT_SIDE_NONE;
}

static bt_model_face look_of(bt_sketch *sketch, bt_side side, const char *texture) {
    const bt_skin *skin = &sketch->skin;
    if (!texture && sketch->cover)
        return (bt_model_face){.quad.texture = sketch->cover, .side = side, .tint_index = -1};
    if (!texture)
        texture = side == BT_SIDE_UP      ? skin->top
                  : side == BT_SIDE_DOWN  ? skin->bottom
                  : side == BT_SIDE_NORTH ? skin->front
                                          : skin->side;
    bt_model_face look = {.side = side, .tint_index = bt_skin_takes_tint(texture) ? 0 : -1};
    char id[BT_NAME_SIZE + 8];
    snprintf(id, sizeof id, "block/%s", texture);
    if (sketch->result == BT_OK)
        sketch->result =
            bt_textures_get(sketch->textures, id, BT_FROM_PACKS_OR_PAINTED, &look.quad.texture, sketch->error);
    sketch->lacks_texture |= !look.quad.texture;
    return look;
}

void bt_sketch_face(bt_sketch *sketch, const bt_cuboid *box, bt_side side, const char *texture, const float *uv) {
    bt_model_face look = look_of(sketch, side, texture);
    look.quad.cull = hidden_by(box, side);
    bt_face_list_add(sketch->mesh, box, &look, uv, 0);
}

void bt_sketch_post(bt_sketch *sketch, const bt_cuboid *box, const char *texture, const float *sides,
                    const float *ends) {
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_SOUTH; side++)
        bt_sketch_face(sketch, box, side, texture, side == BT_SIDE_UP || side == BT_SIDE_DOWN ? ends : sides);
}

void bt_sketch_box(bt_sketch *sketch, const bt_cuboid *box, const char *texture) {
    bt_sketch_post(sketch, box, texture, NULL, NULL);
}

void bt_sketch_sheet(bt_sketch *sketch, const bt_cuboid *box, const char *texture, const float *uv) {
    bt_side side = box->low[BT_X] == box->high[BT_X]   ? BT_SIDE_WEST
                   : box->low[BT_Y] == box->high[BT_Y] ? BT_SIDE_UP
                                                       : BT_SIDE_SOUTH;
    bt_model_face look = look_of(sketch, side, texture);
    look.quad.two_sided = true;
    bt_face_list_add(sketch->mesh, box, &look, uv, 0);
}

void bt_sketch_cross(bt_sketch *sketch, float width, float bottom, float top, const char *texture, const float *uv) {
    for (int i = 0; i < 2; i++) {
        size_t first = bt_sketch_mark(sketch);
        bt_sketch_sheet(sketch, BT_BOX(8 - width / 2, bottom, 8, 8 + width / 2, top, 8), texture,
                        uv ? uv : BT_UV(0, 0, 16, 16));
        bt_sketch_tilt(sketch, first, BT_Y, i ? 135 : 45, 8, 8, 8);
    }
}

int bt_sketch_yaw(const bt_sketch *sketch) {
    for (int i = 0; i < 4; i++)
        if (bt_state_is(sketch->state, "facing", bt_compass[i]))
            return 90 * i;
    return 0;
}

void bt_sketch_face_forward(bt_sketch *sketch, size_t first, bool uvlock) {
    int pitch = bt_state_is(sketch->state, "facing", "up")     ? 270
                : bt_state_is(sketch->state, "facing", "down") ? 90
                                                               : 0;
    bt_face_list_turn(sketch->mesh, first, pitch, bt_sketch_yaw(sketch), 0, uvlock);
}

void bt_sketch_point(bt_sketch *sketch, size_t first) {
    int pitch = bt_state_is(sketch->state, "facing", "up|")    ? 0
                : bt_state_is(sketch->state, "facing", "down") ? 180
                                                               : 90;
    bt_face_list_turn(sketch->mesh, first, pitch, bt_sketch_yaw(sketch), 0, false);
}

void bt_sketch_lay(bt_sketch *sketch, size_t first) {
    if (bt_state_is(sketch->state, "axis", "x|z"))
        bt_face_list_turn(sketch->mesh, first, 90, bt_state_is(sketch->state, "axis", "x") ? 90 : 0, 0, false);
}

void bt_sketch_tilt(bt_sketch *sketch, size_t first, bt_axis axis, float degrees, float x, float y, float z) {
    float angles[3] = {0};
    angles[axis] = degrees;
    bt_face_list_rotate(sketch->mesh, first, angles, (float[]){x, y, z}, false);
    for (size_t i = first; i < sketch->mesh->faces.count; i++)
        sketch->mesh->faces.items[i].quad.cull = BT_SIDE_NONE;
}
