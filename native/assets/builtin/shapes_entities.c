// Blocks that the game draws in code, at rest. They wear its entity textures where a pack has them, else their skin.
#include "assets/builtin/looks.h"
#include "assets/builtin/shapers.h"

#include <stdio.h>
#include <string.h>

// An entity texture, on which each box is unfolded from a corner.
typedef struct sheet {
    bt_texture texture;  // 0 if no pack has it.
    float width, height; // In the game's own texels.
    bt_color color;
    const char *plain; // The block texture to use without it; NULL for the skin.
    bool inverted;     // Most of the game's entities are laid out with Y pointing down.
} sheet;

// The first of two names that a pack has. `older` may be NULL.
static sheet find_sheet(bti_sketch *sketch, const char *name, const char *older, float width, float height) {
    sheet found = {.width = width, .height = height, .inverted = true};
    const char *const names[] = {name, older};
    for (int i = 0; i < 2 && names[i] && !found.texture && !sketch->cover && sketch->result == BT_OK; i++) {
        char id[BT_NAME_SIZE + 8];
        snprintf(id, sizeof id, "entity/%s", names[i]);
        sketch->result = bti_textures_get(sketch->textures, id, BT_FROM_PACKS, &found.texture, sketch->error);
    }
    return found;
}

static void add_face(bti_sketch *sketch, const sheet *on, const bti_cuboid *box, bt_side side, const float texels[4]) {
    float uv[4];
    for (int k = 0; k < 4; k++)
        uv[k] = texels[k] * 16 / (k % 2 ? on->height : on->width);
    bti_model_face look = {.quad = {.texture = on->texture, .color = on->color}, .side = side, .tint_index = -1};
    bti_face_list_add(sketch->mesh, box, &look, uv, 0);
}

// Each face shows as much of a block texture as it is large, from the bottom middle and the right way up.
static void add_plain_box(bti_sketch *sketch, const sheet *on, const bti_cuboid *box) {
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_SOUTH; side++) {
        bti_axis across = side <= BT_SIDE_EAST ? BT_Z : BT_X;
        bti_axis down = side == BT_SIDE_DOWN || side == BT_SIDE_UP ? BT_Z : BT_Y;
        float half = BT_MIN(box->high[across] - box->low[across], 16) / 2;
        float top = 16 - BT_MIN(box->high[down] - box->low[down], 16);
        size_t face = bti_sketch_mark(sketch);
        bti_sketch_face(sketch, box, side, on->plain,
                        on->inverted ? BT_UV(8 + half, 16, 8 - half, top) : BT_UV(8 - half, top, 8 + half, 16));
        if (face < bti_sketch_mark(sketch))
            sketch->mesh->faces.items[face].quad.cull = BT_SIDE_NONE;
    }
}

// A box of `w` by `h` by `d` from its lowest corner, unfolded at `u`, `v`.
static void add_box(bti_sketch *sketch, const sheet *on, float u, float v, float x, float y, float z, float w, float h,
                    float d) {
    const bti_cuboid *box = BT_BOX(x, y, z, x + w, y + h, z + d);
    if (!on->texture) {
        add_plain_box(sketch, on, box);
        return;
    }
    float front = u + d, east = front + w, back = east + d, top = v + d, bottom = top + h;
    add_face(sketch, on, box, BT_SIDE_WEST, BT_UV(front, bottom, u, top));
    add_face(sketch, on, box, BT_SIDE_NORTH, BT_UV(east, bottom, front, top));
    add_face(sketch, on, box, BT_SIDE_EAST, BT_UV(back, bottom, east, top));
    add_face(sketch, on, box, BT_SIDE_SOUTH, BT_UV(back + w, bottom, back, top));
    add_face(sketch, on, box, BT_SIDE_DOWN, BT_UV(front, v, east, top));
    add_face(sketch, on, box, BT_SIDE_UP, BT_UV(east, top, east + w, v));
}

// Turns an inverted model the right way up, still facing north, and moves its origin to that height and depth.
static void stand_up(bti_sketch *sketch, size_t first, float scale, float y, float z) {
    bti_sketch_tilt(sketch, first, BT_Z, 180, 0, 0, 0);
    bti_face_list_place(sketch->mesh, first, scale, 8, y, z);
}

// To the state's `facing`, or its `rotation`, for which `zero` is the yaw of rotation 0.
static void turn(bti_sketch *sketch, float zero) {
    if (*bti_state_get(sketch->state, "facing"))
        bti_sketch_face_forward(sketch, 0, false);
    else
        bti_sketch_tilt(sketch, 0, BT_Y, -zero - 22.5f * (float)bti_state_number(sketch->state, "rotation", 0, 15), 8,
                        8, 8);
}

// The words of a block's name before one of the given endings.
static void stem_of(const bti_sketch *sketch, const char *ending, char out[BT_NAME_SIZE / 2]) {
    const char *name = bti_skip_prefix(sketch->state->name, "waxed_");
    const char *wall = strstr(name, "_wall_"), *end = wall ? wall : strstr(name, ending);
    snprintf(out, BT_NAME_SIZE / 2, "%.*s", end ? (int)(end - name) : 0, name);
}

// "_exposed" and so on, as entity textures name the ages of copper.
static const char *copper_age(const bti_state *state) {
    return bti_state_named(state, "*exposed_*")     ? "_exposed"
           : bti_state_named(state, "*weathered_*") ? "_weathered"
           : bti_state_named(state, "*oxidized_*")  ? "_oxidized"
                                                    : "";
}

static void draw_chest(bti_sketch *sketch) {
    const bti_state *state = sketch->state;
    bool left = bti_state_is(state, "type", "left"), right = bti_state_is(state, "type", "right");
    char kind[BT_NAME_SIZE / 2], name[BT_NAME_SIZE];
    stem_of(sketch, "_chest", kind);
    snprintf(name, sizeof name, "chest/%s%s%s",
             bti_matches(kind, "*copper") ? "copper"
             : *kind                      ? kind
                                          : "normal",
             copper_age(state),
             left    ? "_left"
             : right ? "_right"
                     : "");
    sheet on = find_sheet(sketch, name, NULL, 64, 64);
    if (!on.texture) {
        bti_sketch_box(sketch, BT_BOX(right ? 0 : 1, 0, 1, left ? 16 : 15, 14, 15), NULL);
        bti_sketch_box(sketch, BT_BOX(left ? 15 : right ? 0 : 7, 7, 0, left ? 16 : right ? 1 : 9, 11, 1), "iron_block");
        bti_sketch_face_forward(sketch, 0, false);
        return;
    }
    float x = left ? 0 : 1, width = left || right ? 15 : 14;
    add_box(sketch, &on, 0, 19, x, 0, 1, width, 10, 14);
    add_box(sketch, &on, 0, 0, x, 9, 1, width, 5, 14);
    add_box(sketch, &on, 0, 0, left ? 0 : right ? 15 : 7, 7, 15, left || right ? 1 : 2, 4, 1);
    bti_face_list_turn(sketch->mesh, 0, 0, bti_sketch_yaw(sketch) + 180, 0, false);
}

static void draw_bed(bti_sketch *sketch) {
    char color[BT_NAME_SIZE / 2], name[BT_NAME_SIZE];
    stem_of(sketch, "_bed", color);
    snprintf(name, sizeof name, "bed/%s", color);
    sheet on = find_sheet(sketch, name, NULL, 64, 64);
    bool head = bti_state_is(sketch->state, "part", "head");
    if (on.texture) {
        add_box(sketch, &on, 0, head ? 0 : 22, 0, 0, 0, 16, 16, 6);
        bti_sketch_tilt(sketch, 0, BT_X, 90, 0, 0, 0);
        bti_face_list_place(sketch->mesh, 0, 1, 0, 9, 0);
    } else {
        bti_sketch_box(sketch, BT_BOX(0, 3, 0, 16, 5, 16), "oak_planks");
        bti_sketch_box(sketch, BT_BOX(0, 5, head ? 7 : 0, 16, 9, 16), NULL);
        if (head)
            bti_sketch_box(sketch, BT_BOX(0, 5, 0, 16, 9, 7), "white_wool");
    }
    on.plain = "oak_planks";
    for (int x = 0; x < 16; x += 13)
        add_box(sketch, &on, 50, 0, (float)x, 0, head ? 0 : 13, 3, 3, 3);
    bti_sketch_face_forward(sketch, 0, false);
}

static void draw_shulker_box(bti_sketch *sketch) {
    char color[BT_NAME_SIZE / 2], name[BT_NAME_SIZE];
    stem_of(sketch, "_shulker_box", color);
    snprintf(name, sizeof name, "shulker/shulker%s%s", *color ? "_" : "", color);
    sheet on = find_sheet(sketch, name, NULL, 64, 64);
    if (on.texture) {
        add_box(sketch, &on, 0, 28, -8, -8, -8, 16, 8, 16);
        add_box(sketch, &on, 0, 0, -8, -16, -8, 16, 12, 16);
        stand_up(sketch, 0, 1, 0, 8);
    } else {
        bti_sketch_post(sketch, BT_BOX(0, 0, 0, 16, 6, 16), NULL, BT_UV(0, 10, 16, 16), NULL);
        bti_sketch_post(sketch, BT_BOX(0, 6, 0, 16, 16, 16), NULL, BT_UV(0, 0, 16, 16), NULL);
    }
    bti_sketch_point(sketch, 0);
}

static sheet sign_sheet(bti_sketch *sketch, const char *folder, const char *ending) {
    char wood[BT_NAME_SIZE / 2], name[BT_NAME_SIZE];
    stem_of(sketch, ending, wood);
    snprintf(name, sizeof name, "%s/%s", folder, wood);
    return find_sheet(sketch, name, NULL, 64, 32);
}

static void draw_sign(bti_sketch *sketch) {
    sheet on = sign_sheet(sketch, "signs", "_sign");
    bool wall = bti_state_named(sketch->state, "*_wall_*");
    add_box(sketch, &on, 0, 0, -12, -14, -1, 24, 12, 2);
    if (!wall)
        add_box(sketch, &on, 0, 14, -1, -2, -1, 2, 14, 2);
    stand_up(sketch, 0, 2.0f / 3, wall ? 3 : 8, wall ? 15 : 8);
    turn(sketch, 180);
}

static void draw_hanging_sign(bti_sketch *sketch) {
    sheet on = sign_sheet(sketch, "signs/hanging", "_hanging_sign");
    add_box(sketch, &on, 0, 12, -7, 0, -1, 14, 10, 2);
    if (bti_state_named(sketch->state, "*_wall_*"))
        add_box(sketch, &on, 0, 0, -8, -6, -2, 16, 2, 4);
    stand_up(sketch, 0, 1, 10, 8);
    for (int x = -5; x <= 5; x += 10) {
        size_t first = bti_sketch_mark(sketch);
        bti_sketch_sheet(sketch, BT_BOX(6.5f, 10, 8, 9.5f, 15.9f, 8), "iron_chain", BT_UV(0, 0, 3, 6));
        bti_sketch_sheet(sketch, BT_BOX(8, 10, 6.5f, 8, 15.9f, 9.5f), "iron_chain", BT_UV(3, 0, 6, 6));
        bti_sketch_tilt(sketch, first, BT_Y, 45, 8, 8, 8);
        bti_face_list_place(sketch->mesh, first, 1, (float)x, 0, 0);
    }
    turn(sketch, 180);
}

static void draw_banner(bti_sketch *sketch) {
    sheet on = find_sheet(sketch, "banner/banner_base", "banner_base", 64, 64), cloth = on;
    bool wall = bti_state_named(sketch->state, "*_wall_*");
    cloth.color = bti_dye_color(sketch->state->name);
    on.plain = "oak_planks";
    add_box(sketch, &cloth, 0, 0, -10, -32, -2, 20, 40, 1);
    add_box(sketch, &on, 0, 42, -10, -32, -1, 20, 2, 2);
    if (!wall)
        add_box(sketch, &on, 44, 0, -1, -30, -1, 2, 42, 2);
    stand_up(sketch, 0, 2.0f / 3, wall ? -23.0f / 3 : 8, wall ? 15 : 8);
    turn(sketch, 180);
}

static void add_dragon_head(bti_sketch *sketch) {
    sheet on = find_sheet(sketch, "enderdragon/dragon", NULL, 256, 256);
    on.plain = "soot";
    add_box(sketch, &on, 112, 30, -8, -16, -10, 16, 16, 16);
    add_box(sketch, &on, 176, 44, -6, -9, -24, 12, 5, 16);
    add_box(sketch, &on, 176, 65, -6, -4, -24, 12, 4, 16);
    for (int x = -5; x <= 3; x += 8) {
        add_box(sketch, &on, 0, 0, (float)x, -20, -4, 2, 4, 6);
        add_box(sketch, &on, 112, 0, (float)x, -11, -22, 2, 2, 4);
    }
    bti_face_list_place(sketch->mesh, 0, 0.75f, 0, 0, 0);
}

static void add_piglin_head(bti_sketch *sketch) {
    sheet on = find_sheet(sketch, "piglin/piglin", NULL, 64, 64);
    add_box(sketch, &on, 0, 0, -5, -8, -4, 10, 8, 8);
    on.plain = "hide";
    add_box(sketch, &on, 31, 1, -2, -4, -5, 4, 4, 1);
    for (int side = -1; side <= 1; side += 2) {
        float x = 4.5f * (float)side;
        add_box(sketch, &on, 2, 4, side > 0 ? 2 : -3, -2, -5, 1, 2, 1);
        size_t ear = bti_sketch_mark(sketch);
        add_box(sketch, &on, side > 0 ? 51 : 39, 6, side > 0 ? x : x - 1, -6, -2, 1, 5, 4);
        bti_sketch_tilt(sketch, ear, BT_Z, -30 * (float)side, x, -6, 0);
    }
}

static void draw_head(bti_sketch *sketch) {
    static const struct {
        const char *names, *texture, *older;
        float height;
    } heads[] = {
        {"skeleton_*", "skeleton/skeleton", NULL, 32}, {"wither_*", "skeleton/wither_skeleton", NULL, 32},
        {"creeper_*", "creeper/creeper", NULL, 32},    {"zombie_*", "zombie/zombie", NULL, 64},
        {"*", "player/wide/steve", "steve", 64},
    };
    if (bti_state_named(sketch->state, "dragon_*")) {
        add_dragon_head(sketch);
    } else if (bti_state_named(sketch->state, "piglin_*")) {
        add_piglin_head(sketch);
    } else {
        __typeof__(&heads[0]) head = BT_FIND_ROW(heads, sketch->state->name);
        sheet on = find_sheet(sketch, head->texture, head->older, 64, head->height);
        add_box(sketch, &on, 0, 0, -4, -8, -4, 8, 8, 8);
    }
    bool wall = bti_state_named(sketch->state, "*_wall_*");
    stand_up(sketch, 0, 1, wall ? 4 : 0, wall ? 12 : 8);
    turn(sketch, 0);
}

static void draw_golem(bti_sketch *sketch) {
    char name[BT_NAME_SIZE], older[BT_NAME_SIZE];
    const char *age = copper_age(sketch->state);
    snprintf(name, sizeof name, "copper_golem/copper_golem%s", age);
    snprintf(older, sizeof older, "copper_golem/%s_copper_golem", bti_skip_prefix(age, "_"));
    sheet on = find_sheet(sketch, name, older, 64, 64);
    const char *pose = bti_state_get(sketch->state, "copper_golem_pose");
    bool sitting = bti_matches(pose, "sitting"), running = bti_matches(pose, "running"),
         star = bti_matches(pose, "star");
    add_box(sketch, &on, 0, 15, -4, -11, -3, 8, 6, 6);
    add_box(sketch, &on, 0, 0, -4, -16, -5, 8, 5, 10);
    add_box(sketch, &on, 56, 0, -1, -13, -6, 2, 3, 2);
    add_box(sketch, &on, 37, 8, -1, -20, -1, 2, 4, 2);
    add_box(sketch, &on, 37, 0, -2, -24, -2, 4, 4, 4);
    for (int side = -1; side <= 1; side += 2) {
        float sign = (float)side;
        size_t arm = bti_sketch_mark(sketch);
        add_box(sketch, &on, side > 0 ? 50 : 36, 16, side > 0 ? 4 : -7, -12, -2, 3, 10, 4);
        bti_sketch_tilt(sketch, arm, star ? BT_Z : BT_X,
                        star      ? -110 * sign
                        : running ? 45 * sign
                        : sitting ? -50
                                  : 0,
                        5 * sign, -11, 0);
        size_t leg = bti_sketch_mark(sketch);
        add_box(sketch, &on, side > 0 ? 16 : 0, 27, side > 0 ? 0 : -4, -5, -2, 4, 5, 4);
        bti_sketch_tilt(sketch, leg, star ? BT_Z : BT_X,
                        star      ? -15 * sign
                        : running ? -35 * sign
                        : sitting ? -90
                                  : 0,
                        2 * sign, -5, 0);
    }
    stand_up(sketch, 0, 1, sitting ? -3 : 0, 8);
    turn(sketch, 0);
}

static void draw_pot(bti_sketch *sketch) {
    sheet base = find_sheet(sketch, "decorated_pot/decorated_pot_base", NULL, 32, 32);
    sheet sides = find_sheet(sketch, "decorated_pot/decorated_pot_side", NULL, 16, 16);
    add_box(sketch, &base, 0, 0, -4, -20, -4, 8, 3, 8);
    add_box(sketch, &base, 0, 5, -3, -17, -3, 6, 1, 6);
    stand_up(sketch, 0, 1, 0, 8);
    const bti_cuboid *body = BT_BOX(1, 0, 1, 15, 16, 15);
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_SOUTH; side++) {
        if (!base.texture || !sides.texture)
            bti_sketch_face(sketch, body, side, NULL, NULL);
        else if (side == BT_SIDE_DOWN || side == BT_SIDE_UP)
            add_face(sketch, &base, body, side, BT_UV(0, 13, 14, 27));
        else
            add_face(sketch, &sides, body, side, BT_UV(1, 0, 15, 16));
    }
}

static void draw_conduit(bti_sketch *sketch) {
    sheet on = find_sheet(sketch, "conduit/base", NULL, 32, 16);
    add_box(sketch, &on, 0, 0, 5, 5, 5, 6, 6, 6);
}

static void draw_bell(bti_sketch *sketch) {
    sheet on = find_sheet(sketch, "bell/bell_body", NULL, 32, 32);
    add_box(sketch, &on, 0, 0, 5, 6, 5, 6, 7, 6);
    add_box(sketch, &on, 0, 13, 4, 4, 4, 8, 2, 8);
}

// It lies open above the table.
static void draw_book(bti_sketch *sketch) {
    sheet on = find_sheet(sketch, "enchantment/enchanting_table_book", "enchanting_table_book", 64, 32);
    size_t book = bti_sketch_mark(sketch);
    for (int side = -1; side <= 1; side += 2) {
        size_t half = bti_sketch_mark(sketch);
        on.plain = "brown_wool";
        add_box(sketch, &on, side > 0 ? 16 : 0, 0, side > 0 ? 0 : -6, -5, 0, 6, 10, 0);
        on.plain = "white_wool";
        add_box(sketch, &on, side > 0 ? 12 : 0, 10, side > 0 ? 0 : -5, -4, 0.05f, 5, 8, 1);
        bti_sketch_tilt(sketch, half, BT_Y, -15 * (float)side, 0, 0, 0);
    }
    bti_sketch_tilt(sketch, book, BT_X, -90, 0, 0, 0);
    bti_face_list_place(sketch->mesh, book, 1, 8, 13, 8);
}

static void draw_end_portal(bti_sketch *sketch) {
    bti_sketch_sheet(sketch, BT_BOX(0, 12, 0, 16, 12, 16), NULL, NULL);
}

// What a moving piston carries is not in its state, so it shows as a piston.
static void draw_plain_cube(bti_sketch *sketch) {
    bti_sketch_box(sketch, BT_FULL_BOX, NULL);
    bti_sketch_point(sketch, 0);
}

static const bti_shape_row shapes[] = {
    {"chest|*_chest", draw_chest},
    {"*_bed", draw_bed},
    {"*shulker_box", draw_shulker_box},
    {"*_hanging_sign", draw_hanging_sign},
    {"*_sign", draw_sign},
    {"*_banner", draw_banner},
    {"piston_head", NULL},
    {"*_head|*_skull", draw_head},
    {"*_golem_statue", draw_golem},
    {"decorated_pot", draw_pot},
    {"conduit", draw_conduit},
    {"bell", draw_bell},
    {"enchanting_table", draw_book},
    {"end_portal", draw_end_portal},
    {"end_gateway|moving_piston", draw_plain_cube},
};

bti_shaper *bti_entity_shape(const char *name) {
    const bti_shape_row *row = BT_FIND_ROW(shapes, name);
    return row ? row->draw : NULL;
}
