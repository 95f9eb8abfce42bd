// Lights, furniture, rails and redstone.
#include "assets/builtin/shapers.h"

#include <stdio.h>

// Blocks that are just a few boxes, facing north. A box without a texture wears the block's skin.
static const struct {
    const char *names;
    struct {
        bti_cuboid box;
        const char *texture;
    } parts[5];
} boxes[] = {
#define PART(x0, y0, z0, x1, y1, z1, ...) {{{x0, y0, z0}, {x1, y1, z1}}, __VA_ARGS__}
    {"farmland|dirt_path", {PART(0, 0, 0, 16, 15, 16)}},
    {"*_carpet", {PART(0, 0, 0, 16, 1, 16)}},
    {"*_pressure_plate", {PART(1, 0, 1, 15, 1, 15)}},
    {"daylight_detector", {PART(0, 0, 0, 16, 6, 16)}},
    {"*sculk_sensor|sculk_shrieker", {PART(0, 0, 0, 16, 8, 16)}},
    {"enchanting_table", {PART(0, 0, 0, 16, 12, 16)}},
    {"end_portal_frame", {PART(0, 0, 0, 16, 13, 16)}},
    {"stonecutter", {PART(0, 0, 0, 16, 9, 16), PART(3, 9, 7.5f, 13, 14, 8.5f, "iron_block")}},
    {"heavy_core", {PART(4, 0, 4, 12, 8, 12)}},
    {"dried_ghast", {PART(3, 0, 3, 13, 10, 13)}},
    {"sniffer_egg", {PART(1, 0, 2, 15, 16, 14)}},
    {"chorus_flower", {PART(1, 0, 1, 15, 15, 15)}},
    {"dragon_egg", {PART(3, 0, 3, 13, 13, 13), PART(1, 2, 1, 15, 9, 15), PART(5, 13, 5, 11, 16, 11)}},
    {"beacon",
     {PART(2, 0.1f, 2, 14, 3, 14, "obsidian"), PART(3, 3, 3, 13, 14, 13), PART(0, 0, 0, 16, 16, 16, "glass")}},
    {"*anvil", {PART(2, 0, 2, 14, 4, 14), PART(6, 4, 4, 10, 10, 12), PART(3, 10, 0, 13, 16, 16)}},
    {"lectern",
     {PART(0, 0, 0, 16, 2, 16), PART(4, 2, 4, 12, 12, 12), PART(0, 12, 2, 16, 14, 15), PART(0, 14, 9, 16, 16, 15)}},
    {"grindstone",
     {PART(4, 4, 2, 12, 16, 14), PART(2, 0, 6, 4, 12, 10, "dark_oak_log"), PART(12, 0, 6, 14, 12, 10, "dark_oak_log")}},
    {"brewing_stand",
     {PART(2, 0, 2, 14, 2, 14), PART(7, 2, 7, 9, 14, 9, "gold_block"), PART(3, 10, 7.5f, 13, 11, 8.5f)}},
    {"*_shelf", {PART(0, 0, 13, 16, 16, 16), PART(0, 0, 11, 16, 4, 13), PART(0, 12, 11, 16, 16, 13)}},
    {"tripwire_hook", {PART(6, 1, 14, 10, 9, 16, "oak_planks"), PART(7, 5, 9, 9, 6, 14, "iron_block")}},
    {"scaffolding",
     {PART(0, 14, 0, 16, 16, 16), PART(0, 0, 0, 2, 14, 2, "bamboo_planks"), PART(14, 0, 0, 16, 14, 2, "bamboo_planks"),
      PART(0, 0, 14, 2, 14, 16, "bamboo_planks"), PART(14, 0, 14, 16, 14, 16, "bamboo_planks")}},
#undef PART
};

static void draw_boxes(bti_sketch *sketch) {
    __typeof__(&boxes[0]) row = BT_FIND_ROW(boxes, sketch->state->name);
    for (size_t i = 0; i < BT_COUNT(row->parts) && row->parts[i].box.high[BT_Y] > 0; i++)
        bti_sketch_box(sketch, &row->parts[i].box, row->parts[i].texture);
    bti_face_list_turn(sketch->mesh, 0, 0, bti_sketch_yaw(sketch), 0, false);
}

static void add_torch(bti_sketch *sketch, float x, float bottom, float z, float height, const char *texture) {
    bti_sketch_post(sketch, BT_BOX(x - 1, bottom, z - 1, x + 1, bottom + height, z + 1), texture,
                    BT_UV(7, 6, 9, 6 + height), BT_UV(7, 6, 9, 8));
    if (bti_sketch_mark(sketch) >= 6) // The underside is wood, not flame.
        for (int corner = 0; corner < 4; corner++)
            sketch->mesh->faces.items[bti_sketch_mark(sketch) - 6 + BT_SIDE_DOWN - BT_SIDE_WEST].quad.uv[corner][1] +=
                8;
}

static void draw_torch(bti_sketch *sketch) {
    add_torch(sketch, 8, 0, 8, 10, NULL);
}

static void draw_wall_torch(bti_sketch *sketch) {
    add_torch(sketch, 8, 3.5f, 15, 10, NULL);
    bti_sketch_tilt(sketch, 0, BT_X, -22.5f, 8, 3.5f, 15);
    bti_sketch_face_forward(sketch, 0, false);
}

static void draw_lantern(bti_sketch *sketch) {
    float y = bti_state_flag(sketch->state, "hanging") ? 1 : 0;
    bti_sketch_post(sketch, BT_BOX(5, y, 5, 11, y + 7, 11), NULL, BT_UV(0, 2, 6, 9), BT_UV(0, 9, 6, 15));
    bti_sketch_post(sketch, BT_BOX(6, y + 7, 6, 10, y + 9, 10), NULL, BT_UV(1, 0, 5, 2), BT_UV(1, 10, 5, 14));
    bti_sketch_cross(sketch, 3, y + 9, y > 0 ? 16 : 11, "iron_chain", BT_UV(0, 0, 3, y > 0 ? 6 : 2));
}

static void draw_chain(bti_sketch *sketch) {
    bti_sketch_sheet(sketch, BT_BOX(6.5f, 0, 8, 9.5f, 16, 8), NULL, BT_UV(0, 0, 3, 16));
    bti_sketch_sheet(sketch, BT_BOX(8, 0, 6.5f, 8, 16, 9.5f), NULL, BT_UV(3, 0, 6, 16));
    bti_sketch_tilt(sketch, 0, BT_Y, 45, 8, 8, 8);
    bti_sketch_lay(sketch, 0);
}

static void draw_rod(bti_sketch *sketch) {
    float knob = bti_state_named(sketch->state, "end_rod") ? 0 : 12, knob_height = knob > 0 ? 4 : 1;
    bti_sketch_post(sketch, BT_BOX(7, 0, 7, 9, 16, 9), NULL, BT_UV(0, 0, 2, 15), BT_UV(2, 0, 4, 2));
    bti_sketch_post(sketch, BT_BOX(6, knob, 6, 10, knob + knob_height, 10), NULL, BT_UV(2, 2, 6, 2 + knob_height),
                    BT_UV(2, 2, 6, 6));
    bti_sketch_point(sketch, 0);
}

static void add_candle(bti_sketch *sketch, float x, float bottom, float z, float height, const char *texture) {
    float top = bottom + height;
    bti_sketch_post(sketch, BT_BOX(x - 1, bottom, z - 1, x + 1, top, z + 1), texture, BT_UV(0, 8, 2, 8 + height),
                    BT_UV(0, 6, 2, 8));
    bool lit = bti_state_flag(sketch->state, "lit");
    bti_sketch_box(sketch, BT_BOX(x - 0.4f, top, z - 0.4f, x + 0.4f, top + (lit ? 2 : 1), z + 0.4f),
                   lit ? "flame" : "soot");
}

// Candles, sea pickles and eggs stand in groups of one to four.
static void draw_group(bti_sketch *sketch) {
    static const float places[4][3] = {{10, 6, 6}, {5, 5, 10}, {11, 4, 11}, {5, 3, 5}}; // X, height, Z.
    const bti_state *state = sketch->state;
    bool candle = bti_state_named(state, "*candle");
    int count = bti_state_number(state, candle ? "candles" : bti_state_named(state, "*egg") ? "eggs" : "pickles", 1, 4);
    for (int i = 0; i < count; i++) {
        float x = count > 1 ? places[i][0] : 8, z = count > 1 ? places[i][2] : 8;
        if (candle)
            add_candle(sketch, x, 0, z, places[i][1], NULL);
        else
            bti_sketch_box(sketch, BT_BOX(x - 2, 0, z - 2, x + 2, places[i][1] + 1, z + 2), NULL);
    }
}

static void draw_cake(bti_sketch *sketch) {
    bti_sketch_box(sketch, BT_BOX(1 + 2 * (float)bti_state_number(sketch->state, "bites", 0, 6), 0, 1, 15, 8, 15),
                   NULL);
    char candle[BT_NAME_SIZE];
    snprintf(candle, sizeof candle, "%s", sketch->state->name);
    if (bti_cut_suffix(candle, "_cake"))
        add_candle(sketch, 8, 8, 8, 6, candle);
}

static void draw_fire(bti_sketch *sketch) {
    bti_sketch_cross(sketch, 22, 0, 16, NULL, NULL);
    for (int i = 0; i < 4; i++) {
        size_t first = bti_sketch_mark(sketch);
        bti_sketch_sheet(sketch, BT_BOX(0, 0, 1, 16, 16, 1), NULL, NULL);
        bti_face_list_turn(sketch->mesh, first, 0, 90 * i, 0, false);
    }
}

static void draw_campfire(bti_sketch *sketch) {
    for (int at = 1; at < 16; at += 10) {
        bti_sketch_box(sketch, BT_BOX(at, 0, 0, at + 4, 4, 16), "spruce_log");
        bti_sketch_box(sketch, BT_BOX(0, 3, at, 16, 7, at + 4), "spruce_log");
    }
    bti_sketch_box(sketch, BT_BOX(5, 0, 1, 11, 1, 15), "soot");
    if (bti_state_flag(sketch->state, "lit"))
        bti_sketch_cross(sketch, 18, 1, 16, NULL, NULL);
    bti_sketch_face_forward(sketch, 0, false);
}

// A floor at `floor` and four walls up to the block's top.
static void add_basin(bti_sketch *sketch, float bottom, float floor) {
    bti_sketch_box(sketch, BT_BOX(2, bottom, 2, 14, floor, 14), sketch->skin.bottom);
    for (int i = 0; i < 4; i++) {
        size_t first = bti_sketch_mark(sketch);
        bti_sketch_box(sketch, BT_BOX(0, bottom, 0, 14, 16, 2), NULL);
        bti_face_list_turn(sketch->mesh, first, 0, 90 * i, 0, true);
    }
}

static void draw_vat(bti_sketch *sketch) {
    const bti_state *state = sketch->state;
    add_basin(sketch, 0, 3);
    bool compost = bti_state_named(state, "composter");
    int level = bti_state_named(state, "lava_*") ? 3 : bti_state_number(state, "level", 0, compost ? 7 : 3);
    const char *content = compost                             ? "composter_compost"
                          : bti_state_named(state, "lava_*")  ? "lava_still"
                          : bti_state_named(state, "powder*") ? "powder_snow"
                                                              : "water_still";
    float height = compost ? 3 + 1.7f * (float)level : 6 + 3 * (float)level;
    if (level)
        bti_sketch_face(sketch, BT_BOX(2, 0, 2, 14, height, 14), BT_SIDE_UP, content, NULL);
}

static void draw_hopper(bti_sketch *sketch) {
    add_basin(sketch, 10, 11);
    bti_sketch_box(sketch, BT_BOX(4, 4, 4, 12, 10, 12), NULL);
    bool down = bti_state_is(sketch->state, "facing", "down");
    bti_sketch_box(sketch, down ? BT_BOX(6, 0, 6, 10, 4, 10) : BT_BOX(6, 4, 0, 10, 8, 4), NULL);
    bti_face_list_turn(sketch->mesh, 0, 0, bti_sketch_yaw(sketch), 0, false);
}

// The frame; the bell itself is drawn in code.
static void draw_bell_frame(bti_sketch *sketch) {
    const bti_state *state = sketch->state;
    if (bti_state_is(state, "attachment", "floor")) {
        bti_sketch_box(sketch, BT_BOX(2, 13, 7, 14, 15, 9), "dark_oak_planks");
        bti_sketch_box(sketch, BT_BOX(0, 0, 6, 2, 16, 10), "stone");
        bti_sketch_box(sketch, BT_BOX(14, 0, 6, 16, 16, 10), "stone");
    } else if (bti_state_is(state, "attachment", "ceiling")) {
        bti_sketch_box(sketch, BT_BOX(7, 13, 7, 9, 16, 9), "dark_oak_planks");
    } else {
        bti_sketch_box(sketch, BT_BOX(7, 13, 0, 9, 15, bti_state_is(state, "attachment", "double_wall") ? 16 : 13),
                       "dark_oak_planks");
    }
    bti_sketch_face_forward(sketch, 0, false);
}

static void draw_switch(bti_sketch *sketch) {
    const bti_state *state = sketch->state;
    bool powered = bti_state_flag(state, "powered");
    if (bti_state_named(state, "lever")) {
        bti_sketch_box(sketch, BT_BOX(7, 1, 7, 9, 11, 9), "oak_log");
        bti_sketch_tilt(sketch, 0, BT_X, powered ? -40 : 40, 8, 1, 8);
        bti_sketch_box(sketch, BT_BOX(5, 0, 4, 11, 3, 12), "cobblestone");
    } else {
        bti_sketch_box(sketch, BT_BOX(5, 0, 6, 11, powered ? 1 : 2, 10), NULL);
    }
    int pitch = bti_state_is(state, "face", "floor") ? 0 : bti_state_is(state, "face", "wall") ? 90 : 180;
    bti_face_list_turn(sketch->mesh, 0, pitch, bti_sketch_yaw(sketch) + (pitch == 180 ? 180 : 0), 0, false);
}

static void draw_rail(bti_sketch *sketch) {
    static const struct {
        const char *names;
        int yaw;
    } turns[] = {{"east_west|ascending_east|south_west", 90},
                 {"ascending_south|north_west", 180},
                 {"ascending_west|north_east", 270},
                 {"*", 0}};
    const char *shape = bti_state_get(sketch->state, "shape");
    bool bend = bti_matches(shape, "north_east|north_west|south_*");
    bti_sketch_sheet(sketch, BT_BOX(0, 1, 0, 16, 1, 16), bend ? "rail_corner" : NULL, NULL);
    if (bti_matches(shape, "ascending_*")) {
        bti_face_list_rotate(sketch->mesh, 0, (float[]){45, 0, 0}, (float[]){8, 1, 8}, true);
        bti_face_list_place(sketch->mesh, 0, 1, 0, 8, 0);
    }
    bti_face_list_turn(sketch->mesh, 0, 0, BT_FIND_ROW(turns, shape)->yaw, 0, false);
}

static void draw_wire(bti_sketch *sketch) {
    int joined = 0;
    for (int i = 0; i < 4; i++) {
        if (!bti_state_is(sketch->state, bti_compass[i], "side|up"))
            continue;
        joined |= 1 << i;
        size_t first = bti_sketch_mark(sketch);
        bti_sketch_sheet(sketch, BT_BOX(0, 0.25f, 0, 16, 0.25f, 8), "redstone_dust_line0", NULL);
        if (bti_state_is(sketch->state, bti_compass[i], "up"))
            bti_sketch_sheet(sketch, BT_BOX(0, 0, 0.25f, 16, 16, 0.25f), "redstone_dust_line0", NULL);
        bti_face_list_turn(sketch->mesh, first, 0, 90 * i, 0, false);
    }
    if (joined != 5 && joined != 10) // A straight run has no dot.
        bti_sketch_sheet(sketch, BT_BOX(0, 0.25f, 0, 16, 0.25f, 16), NULL, NULL);
}

static void draw_tripwire(bti_sketch *sketch) {
    bool across = bti_state_flag(sketch->state, "east") || bti_state_flag(sketch->state, "west");
    bti_sketch_sheet(sketch, BT_BOX(7.75f, 1.5f, 0, 8.25f, 1.5f, 16), NULL, NULL);
    bti_face_list_turn(sketch->mesh, 0, 0, across ? 90 : 0, 0, false);
}

// Its `facing` is the side of its input, which the texture has at the south.
static void draw_diode(bti_sketch *sketch) {
    const char *torch = bti_state_flag(sketch->state, "powered") ? "redstone_torch" : "redstone_torch_off";
    bti_sketch_box(sketch, BT_BOX(0, 0, 0, 16, 2, 16), NULL);
    add_torch(sketch, 8, 2, 3, 5, torch);
    if (bti_state_named(sketch->state, "repeater")) {
        add_torch(sketch, 8, 2, 5 + 2 * (float)bti_state_number(sketch->state, "delay", 1, 4), 5, torch);
    } else {
        add_torch(sketch, 5, 2, 12, 5, torch);
        add_torch(sketch, 11, 2, 12, 5, torch);
    }
    bti_face_list_turn(sketch->mesh, 0, 0, bti_sketch_yaw(sketch) + 180, 0, false);
}

static void draw_piston(bti_sketch *sketch) {
    if (bti_state_named(sketch->state, "piston_head")) {
        bti_sketch_post(sketch, BT_BOX(0, 12, 0, 16, 16, 16), sketch->skin.top, NULL, NULL);
        bti_sketch_box(sketch, BT_BOX(6, 0, 6, 10, 12, 10), "oak_planks");
    } else if (bti_state_flag(sketch->state, "extended")) {
        bti_sketch_box(sketch, BT_BOX(0, 0, 0, 16, 12, 16), sketch->skin.bottom);
        bti_sketch_box(sketch, BT_BOX(6, 12, 6, 10, 16, 10), "oak_planks");
    } else {
        bti_sketch_box(sketch, BT_FULL_BOX, NULL);
    }
    bti_sketch_point(sketch, 0);
}

static const bti_shape_row shapes[] = {
    {"potted_*|sea_lantern|jack_o_lantern", NULL},
    {"*wall_torch", draw_wall_torch},
    {"*torch", draw_torch},
    {"*lantern", draw_lantern},
    {"*_chain", draw_chain},
    {"*_rod", draw_rod},
    {"*candle|sea_pickle|turtle_egg", draw_group},
    {"*cake", draw_cake},
    {"fire|soul_fire", draw_fire},
    {"*campfire", draw_campfire},
    {"*cauldron|composter", draw_vat},
    {"hopper", draw_hopper},
    {"bell", draw_bell_frame},
    {"*_button|lever", draw_switch},
    {"*rail", draw_rail},
    {"redstone_wire", draw_wire},
    {"tripwire", draw_tripwire},
    {"repeater|comparator", draw_diode},
    {"*piston|piston_head", draw_piston},
};

bti_shaper *bti_fixture_shape(const char *name) {
    const bti_shape_row *row = BT_FIND_ROW(shapes, name);
    return row ? row->draw : BT_FIND_ROW(boxes, name) ? draw_boxes : NULL;
}
