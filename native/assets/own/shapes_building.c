// What houses are built of: slabs, stairs, fences, walls, panes and doors.
#include "assets/own/shapers.h"

static void draw_slab(bt_sketch *sketch) {
    float bottom = bt_state_is(sketch->state, "type", "top") ? 8 : 0;
    bt_sketch_box(sketch, BT_BOX(0, bottom, 0, 16, bt_state_is(sketch->state, "type", "top|double") ? 16 : 8, 16),
                  NULL);
}

// The high step is to the north, so left is west.
static void draw_stairs(bt_sketch *sketch) {
    const bt_state *state = sketch->state;
    float step = bt_state_is(state, "half", "top") ? 0 : 8, corner = bt_state_is(state, "shape", "*_left") ? 0 : 8;
    bool outer = bt_state_is(state, "shape", "outer_*");
    bt_sketch_box(sketch, BT_BOX(0, 8 - step, 0, 16, 16 - step, 16), NULL);
    bt_sketch_box(sketch, BT_BOX(outer ? corner : 0, step, 0, outer ? corner + 8 : 16, step + 8, 8), NULL);
    if (bt_state_is(state, "shape", "inner_*"))
        bt_sketch_box(sketch, BT_BOX(corner, step, 8, corner + 8, step + 8, 16), NULL);
    bt_sketch_face_forward(sketch, 0, true);
}

// Calls `arm`, which draws towards the north, for each side that is joined to its neighbour.
static void draw_arms(bt_sketch *sketch, void (*arm)(bt_sketch *sketch, bool tall)) {
    for (int i = 0; i < 4; i++) {
        if (!bt_state_is(sketch->state, bt_compass[i], "true|low|tall"))
            continue;
        size_t first = bt_sketch_mark(sketch);
        arm(sketch, !bt_state_is(sketch->state, bt_compass[i], "low"));
        bt_face_list_turn(sketch->mesh, first, 0, 90 * i, 0, true);
    }
}

static void fence_arm(bt_sketch *sketch, bool tall) {
    (void)tall;
    bt_sketch_box(sketch, BT_BOX(7, 6, 0, 9, 9, 7), NULL);
    bt_sketch_box(sketch, BT_BOX(7, 12, 0, 9, 15, 7), NULL);
}

static void draw_fence(bt_sketch *sketch) {
    bt_sketch_box(sketch, BT_BOX(6, 0, 6, 10, 16, 10), NULL);
    draw_arms(sketch, fence_arm);
}

static void draw_gate(bt_sketch *sketch) {
    for (int half = 0; half < 2; half++) {
        float post = half ? 14 : 0, inner = half ? 8 : 6, rail = half ? 10 : 2;
        bt_sketch_box(sketch, BT_BOX(post, 5, 7, post + 2, 16, 9), NULL);
        size_t leaf = bt_sketch_mark(sketch);
        bt_sketch_box(sketch, BT_BOX(inner, 6, 7, inner + 2, 15, 9), NULL);
        bt_sketch_box(sketch, BT_BOX(rail, 6, 7, rail + 4, 9, 9), NULL);
        bt_sketch_box(sketch, BT_BOX(rail, 12, 7, rail + 4, 15, 9), NULL);
        if (bt_state_flag(sketch->state, "open"))
            bt_sketch_tilt(sketch, leaf, BT_Y, half ? -90 : 90, post + 1, 0, 8);
    }
    bt_face_list_place(sketch->mesh, 0, 1, 0, bt_state_flag(sketch->state, "in_wall") ? -3 : 0, 0);
    bt_sketch_face_forward(sketch, 0, true);
}

static void wall_arm(bt_sketch *sketch, bool tall) {
    bt_sketch_box(sketch, BT_BOX(5, 0, 0, 11, tall ? 16 : 14, 8), NULL);
}

static void draw_wall(bt_sketch *sketch) {
    draw_arms(sketch, wall_arm);
    if (bt_state_flag(sketch->state, "up") || !bt_sketch_mark(sketch))
        bt_sketch_box(sketch, BT_BOX(4, 0, 4, 12, 16, 12), NULL);
}

static void pane_arm(bt_sketch *sketch, bool tall) {
    (void)tall;
    const bt_cuboid *box = BT_BOX(7, 0, 0, 9, 16, 7);
    bt_sketch_face(sketch, box, BT_SIDE_WEST, NULL, NULL);
    bt_sketch_face(sketch, box, BT_SIDE_EAST, NULL, NULL);
    bt_sketch_face(sketch, box, BT_SIDE_NORTH, sketch->skin.top, NULL);
}

static void draw_pane(bt_sketch *sketch) {
    const bt_cuboid *post = BT_BOX(7, 0, 7, 9, 16, 9);
    draw_arms(sketch, pane_arm);
    for (int i = 0; i < 4; i++) {
        size_t first = bt_sketch_mark(sketch);
        bool joined = bt_state_flag(sketch->state, bt_compass[i]);
        if (!joined)
            bt_sketch_face(sketch, post, BT_SIDE_NORTH, NULL, NULL);
        // The edge texture is a strip down the middle, so these turn with the arm.
        for (bt_side end = BT_SIDE_DOWN; end <= BT_SIDE_UP && (joined || i == 0); end++)
            bt_sketch_face(sketch, BT_BOX(7, 0, joined ? 0 : 7, 9, 16, i ? 7 : 9), end, NULL, NULL);
        bt_face_list_turn(sketch->mesh, first, 0, 90 * i, 0, false);
    }
    // The pane above may have other arms.
    for (size_t i = 0; i < bt_sketch_mark(sketch); i++) {
        bt_quad *quad = &sketch->mesh->faces.items[i].quad;
        quad->cull = quad->cull == BT_SIDE_UP || quad->cull == BT_SIDE_DOWN ? BT_SIDE_NONE : quad->cull;
    }
}

static void bars_arm(bt_sketch *sketch, bool tall) {
    (void)tall;
    bt_sketch_sheet(sketch, BT_BOX(8, 0, 0, 8, 16, 8), NULL, NULL);
}

static void draw_bars(bt_sketch *sketch) {
    draw_arms(sketch, bars_arm);
    bt_sketch_cross(sketch, 2, 0, 16, NULL, BT_UV(7, 0, 9, 16));
}

// Shut, it stands at the south of its block. The texture has the hinge on its left.
static void draw_door(bt_sketch *sketch) {
    const char *texture = bt_state_is(sketch->state, "half", "upper") ? sketch->skin.top : sketch->skin.side;
    bool right = bt_state_is(sketch->state, "hinge", "right"), open = bt_state_flag(sketch->state, "open");
    const bt_cuboid *box = BT_BOX(0, 0, 13, 16, 16, 16);
    float hinge = right != open ? 16 : 0;
    bt_sketch_face(sketch, box, BT_SIDE_SOUTH, texture, BT_UV(hinge, 0, 16 - hinge, 16));
    bt_sketch_face(sketch, box, BT_SIDE_NORTH, texture, BT_UV(16 - hinge, 0, hinge, 16));
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_UP; side++)
        bt_sketch_face(sketch, box, side, texture, side <= BT_SIDE_EAST ? BT_UV(0, 0, 3, 16) : BT_UV(0, 0, 16, 3));
    bt_face_list_turn(sketch->mesh, 0, 0, bt_sketch_yaw(sketch) + (open ? (right ? 270 : 90) : 0), 0, false);
}

static void draw_trapdoor(bt_sketch *sketch) {
    bool open = bt_state_flag(sketch->state, "open");
    float bottom = !open && bt_state_is(sketch->state, "half", "top") ? 13 : 0;
    bt_sketch_post(sketch, BT_BOX(0, bottom, 0, 16, bottom + 3, 16), NULL, BT_UV(0, 0, 16, 3), NULL);
    bt_face_list_turn(sketch->mesh, 0, open ? 90 : 0, bt_sketch_yaw(sketch), 0, false);
}

static void draw_layers(bt_sketch *sketch) {
    bt_sketch_box(sketch, BT_BOX(0, 0, 0, 16, 2 * (float)bt_state_number(sketch->state, "layers", 1, 8), 16), NULL);
}

static void draw_ladder(bt_sketch *sketch) {
    bt_sketch_sheet(sketch, BT_BOX(0, 0, 15.25f, 16, 16, 15.25f), NULL, NULL);
    bt_sketch_face_forward(sketch, 0, false);
}

static void draw_portal(bt_sketch *sketch) {
    bt_sketch_sheet(sketch, BT_BOX(0, 0, 8, 16, 16, 8), NULL, NULL);
    bt_face_list_turn(sketch->mesh, 0, 0, bt_state_is(sketch->state, "axis", "z") ? 90 : 0, 0, false);
}

static const bt_shape_row shapes[] = {
    {"*_slab", draw_slab},         {"*_stairs", draw_stairs}, {"*_fence", draw_fence}, {"*_fence_gate", draw_gate},
    {"*_wall", draw_wall},         {"*_pane", draw_pane},     {"*_bars", draw_bars},   {"*_door", draw_door},
    {"*_trapdoor", draw_trapdoor}, {"snow", draw_layers},     {"ladder", draw_ladder}, {"nether_portal", draw_portal},
};

bt_shaper *bt_building_shape(const char *name) {
    const bt_shape_row *row = BT_FIND_ROW(shapes, name);
    return row ? row->draw : NULL;
}
