// What houses are built of: slabs, stairs, fences, walls, panes and doors.
#include "assets/builtin/shapers.h"

static void draw_slab(bti_sketch *sketch) {
    float bottom = bti_state_is(sketch->state, "type", "top") ? 8 : 0;
    bti_sketch_box(sketch, BT_BOX(0, bottom, 0, 16, bti_state_is(sketch->state, "type", "top|double") ? 16 : 8, 16),
                   NULL);
}

// The high step is to the north, so left is west.
static void draw_stairs(bti_sketch *sketch) {
    const bti_state *state = sketch->state;
    float step = bti_state_is(state, "half", "top") ? 0 : 8, corner = bti_state_is(state, "shape", "*_left") ? 0 : 8;
    bool outer = bti_state_is(state, "shape", "outer_*");
    bti_sketch_box(sketch, BT_BOX(0, 8 - step, 0, 16, 16 - step, 16), NULL);
    bti_sketch_box(sketch, BT_BOX(outer ? corner : 0, step, 0, outer ? corner + 8 : 16, step + 8, 8), NULL);
    if (bti_state_is(state, "shape", "inner_*"))
        bti_sketch_box(sketch, BT_BOX(corner, step, 8, corner + 8, step + 8, 16), NULL);
    bti_sketch_face_forward(sketch, 0, true);
}

// Calls `arm`, which draws towards the north, for each side that is joined to its neighbour.
static void draw_arms(bti_sketch *sketch, void (*arm)(bti_sketch *sketch, bool tall)) {
    for (int i = 0; i < 4; i++) {
        if (!bti_state_is(sketch->state, bti_compass[i], "true|low|tall"))
            continue;
        size_t first = bti_sketch_mark(sketch);
        arm(sketch, !bti_state_is(sketch->state, bti_compass[i], "low"));
        bti_face_list_turn(sketch->mesh, first, 0, 90 * i, 0, true);
    }
}

static void fence_arm(bti_sketch *sketch, bool tall) {
    (void)tall;
    bti_sketch_box(sketch, BT_BOX(7, 6, 0, 9, 9, 7), NULL);
    bti_sketch_box(sketch, BT_BOX(7, 12, 0, 9, 15, 7), NULL);
}

static void draw_fence(bti_sketch *sketch) {
    bti_sketch_box(sketch, BT_BOX(6, 0, 6, 10, 16, 10), NULL);
    draw_arms(sketch, fence_arm);
}

static void draw_gate(bti_sketch *sketch) {
    for (int half = 0; half < 2; half++) {
        float post = half ? 14 : 0, inner = half ? 8 : 6, rail = half ? 10 : 2;
        bti_sketch_box(sketch, BT_BOX(post, 5, 7, post + 2, 16, 9), NULL);
        size_t leaf = bti_sketch_mark(sketch);
        bti_sketch_box(sketch, BT_BOX(inner, 6, 7, inner + 2, 15, 9), NULL);
        bti_sketch_box(sketch, BT_BOX(rail, 6, 7, rail + 4, 9, 9), NULL);
        bti_sketch_box(sketch, BT_BOX(rail, 12, 7, rail + 4, 15, 9), NULL);
        if (bti_state_flag(sketch->state, "open"))
            bti_sketch_tilt(sketch, leaf, BT_Y, half ? -90 : 90, post + 1, 0, 8);
    }
    bti_face_list_place(sketch->mesh, 0, 1, 0, bti_state_flag(sketch->state, "in_wall") ? -3 : 0, 0);
    bti_sketch_face_forward(sketch, 0, true);
}

static void wall_arm(bti_sketch *sketch, bool tall) {
    bti_sketch_box(sketch, BT_BOX(5, 0, 0, 11, tall ? 16 : 14, 8), NULL);
}

static void draw_wall(bti_sketch *sketch) {
    draw_arms(sketch, wall_arm);
    if (bti_state_flag(sketch->state, "up") || !bti_sketch_mark(sketch))
        bti_sketch_box(sketch, BT_BOX(4, 0, 4, 12, 16, 12), NULL);
}

static void pane_arm(bti_sketch *sketch, bool tall) {
    (void)tall;
    const bti_cuboid *box = BT_BOX(7, 0, 0, 9, 16, 7);
    bti_sketch_face(sketch, box, BT_SIDE_WEST, NULL, NULL);
    bti_sketch_face(sketch, box, BT_SIDE_EAST, NULL, NULL);
    bti_sketch_face(sketch, box, BT_SIDE_NORTH, sketch->skin.top, NULL);
}

static void draw_pane(bti_sketch *sketch) {
    const bti_cuboid *post = BT_BOX(7, 0, 7, 9, 16, 9);
    draw_arms(sketch, pane_arm);
    for (int i = 0; i < 4; i++) {
        size_t first = bti_sketch_mark(sketch);
        bool joined = bti_state_flag(sketch->state, bti_compass[i]);
        if (!joined)
            bti_sketch_face(sketch, post, BT_SIDE_NORTH, NULL, NULL);
        // The edge texture is a strip down the middle, so these turn with the arm.
        for (bt_side end = BT_SIDE_DOWN; end <= BT_SIDE_UP && (joined || i == 0); end++)
            bti_sketch_face(sketch, BT_BOX(7, 0, joined ? 0 : 7, 9, 16, i ? 7 : 9), end, NULL, NULL);
        bti_face_list_turn(sketch->mesh, first, 0, 90 * i, 0, false);
    }
    // The pane above may have other arms.
    for (size_t i = 0; i < bti_sketch_mark(sketch); i++) {
        bt_quad *quad = &sketch->mesh->faces.items[i].quad;
        quad->cull = quad->cull == BT_SIDE_UP || quad->cull == BT_SIDE_DOWN ? BT_SIDE_NONE : quad->cull;
    }
}

static void bars_arm(bti_sketch *sketch, bool tall) {
    (void)tall;
    bti_sketch_sheet(sketch, BT_BOX(8, 0, 0, 8, 16, 8), NULL, NULL);
}

static void draw_bars(bti_sketch *sketch) {
    draw_arms(sketch, bars_arm);
    bti_sketch_cross(sketch, 2, 0, 16, NULL, BT_UV(7, 0, 9, 16));
}

// Shut, it stands at the south of its block. The texture has the hinge on its left.
static void draw_door(bti_sketch *sketch) {
    const char *texture = bti_state_is(sketch->state, "half", "upper") ? sketch->skin.top : sketch->skin.side;
    bool right = bti_state_is(sketch->state, "hinge", "right"), open = bti_state_flag(sketch->state, "open");
    const bti_cuboid *box = BT_BOX(0, 0, 13, 16, 16, 16);
    float hinge = right != open ? 16 : 0;
    bti_sketch_face(sketch, box, BT_SIDE_SOUTH, texture, BT_UV(hinge, 0, 16 - hinge, 16));
    bti_sketch_face(sketch, box, BT_SIDE_NORTH, texture, BT_UV(16 - hinge, 0, hinge, 16));
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_UP; side++)
        bti_sketch_face(sketch, box, side, texture, side <= BT_SIDE_EAST ? BT_UV(0, 0, 3, 16) : BT_UV(0, 0, 16, 3));
    bti_face_list_turn(sketch->mesh, 0, 0, bti_sketch_yaw(sketch) + (open ? (right ? 270 : 90) : 0), 0, false);
}

static void draw_trapdoor(bti_sketch *sketch) {
    bool open = bti_state_flag(sketch->state, "open");
    float bottom = !open && bti_state_is(sketch->state, "half", "top") ? 13 : 0;
    bti_sketch_post(sketch, BT_BOX(0, bottom, 0, 16, bottom + 3, 16), NULL, BT_UV(0, 0, 16, 3), NULL);
    bti_face_list_turn(sketch->mesh, 0, open ? 90 : 0, bti_sketch_yaw(sketch), 0, false);
}

static void draw_layers(bti_sketch *sketch) {
    bti_sketch_box(sketch, BT_BOX(0, 0, 0, 16, 2 * (float)bti_state_number(sketch->state, "layers", 1, 8), 16), NULL);
}

static void draw_ladder(bti_sketch *sketch) {
    bti_sketch_sheet(sketch, BT_BOX(0, 0, 15.25f, 16, 16, 15.25f), NULL, NULL);
    bti_sketch_face_forward(sketch, 0, false);
}

static void draw_portal(bti_sketch *sketch) {
    bti_sketch_sheet(sketch, BT_BOX(0, 0, 8, 16, 16, 8), NULL, NULL);
    bti_face_list_turn(sketch->mesh, 0, 0, bti_state_is(sketch->state, "axis", "z") ? 90 : 0, 0, false);
}

static const bti_shape_row shapes[] = {
    {"*_slab", draw_slab},         {"*_stairs", draw_stairs}, {"*_fence", draw_fence}, {"*_fence_gate", draw_gate},
    {"*_wall", draw_wall},         {"*_pane", draw_pane},     {"*_bars", draw_bars},   {"*_door", draw_door},
    {"*_trapdoor", draw_trapdoor}, {"snow", draw_layers},     {"ladder", draw_ladder}, {"nether_portal", draw_portal},
};

bti_shaper *bti_building_shape(const char *name) {
    const bti_shape_row *row = BT_FIND_ROW(shapes, name);
    return row ? row->draw : NULL;
}
