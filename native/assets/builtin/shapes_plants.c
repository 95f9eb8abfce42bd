// What grows: plants, crops, vines, corals and crystals.
#include "assets/builtin/shapers.h"

#include <stdio.h>
#include <string.h>

enum {
    PLANT_WIDTH = 20
}; // Along a diagonal, this stays inside the block.

static void draw_plant(bti_sketch *sketch) {
    const char *texture = bti_state_is(sketch->state, "half", "upper") ? sketch->skin.top : sketch->skin.side;
    bti_sketch_cross(sketch, PLANT_WIDTH, 0, 16, texture, NULL);
}

static void draw_hanging(bti_sketch *sketch) {
    bool upright = bti_state_is(sketch->state, "hanging", "false");
    bti_sketch_cross(sketch, PLANT_WIDTH, 0, 16, NULL, upright ? NULL : BT_UV(0, 16, 16, 0));
}

static void draw_crystal(bti_sketch *sketch) {
    float size = bti_state_named(sketch->state, "small_*") ? 9 : bti_state_named(sketch->state, "medium_*") ? 12 : 16;
    bti_sketch_cross(sketch, size * 1.25f, 0, size, NULL, NULL);
    bti_sketch_point(sketch, 0);
}

static void draw_spike(bti_sketch *sketch) {
    const char *texture = bti_state_is(sketch->state, "thickness", "tip*") ? sketch->skin.top : sketch->skin.side;
    bool down = bti_state_is(sketch->state, "vertical_direction", "down");
    bti_sketch_cross(sketch, PLANT_WIDTH, 0, 16, texture, down ? BT_UV(0, 16, 16, 0) : NULL);
}

static void draw_crop(bti_sketch *sketch) {
    const bti_state *state = sketch->state;
    int age = bti_state_number(state, "age", 0, 7), stage = BT_MIN(age, 3);
    if (bti_state_named(state, "wheat"))
        stage = age;
    else if (bti_state_named(state, "carrots|potatoes"))
        stage = age == 7 ? 3 : BT_MIN(age / 2, 2);
    else if (bti_state_named(state, "nether_wart"))
        stage = (stage + 1) / 2;
    char texture[BT_NAME_SIZE];
    snprintf(texture, sizeof texture, "%s_stage%d", state->name, stage);
    if (bti_state_named(state, "sweet_berry_bush")) {
        bti_sketch_cross(sketch, PLANT_WIDTH, 0, 16, texture, NULL);
        return;
    }
    // Farmland is a sixteenth lower than a block.
    for (int row = 4; row < 16; row += 8) {
        bti_sketch_sheet(sketch, BT_BOX(row, -1, 0, row, 15, 16), texture, BT_UV(0, 0, 16, 16));
        bti_sketch_sheet(sketch, BT_BOX(0, -1, row, 16, 15, row), texture, BT_UV(0, 0, 16, 16));
    }
}

static void draw_stem(bti_sketch *sketch) {
    int age = bti_state_named(sketch->state, "attached_*") ? 5 : bti_state_number(sketch->state, "age", 0, 7);
    float height = (float)BT_MIN(2 * age + 4, 16);
    bti_sketch_cross(sketch, PLANT_WIDTH, -1, height - 1, NULL, BT_UV(0, 0, 16, height));
}

static void draw_floating(bti_sketch *sketch) {
    bti_sketch_sheet(sketch, BT_BOX(0, 0.25f, 0, 16, 0.25f, 16), NULL, NULL);
}

// A quarter of the block for each piece.
static void draw_litter(bti_sketch *sketch) {
    int pieces = BT_MAX(bti_state_number(sketch->state, "flower_amount", 1, 4),
                        bti_state_number(sketch->state, "segment_amount", 1, 4));
    for (int i = 0; i < pieces; i++) {
        float x = i < 2 ? 0 : 8, z = i == 0 || i == 3 ? 0 : 8;
        bti_sketch_sheet(sketch, BT_BOX(x, 0.5f, z, x + 8, 0.5f, z + 8), NULL, NULL);
    }
    bti_sketch_face_forward(sketch, 0, false);
}

// A sheet against each side that the state names, or against all if it names none.
static void draw_creeper(bti_sketch *sketch) {
    bool any = false;
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_SOUTH; side++)
        any |= bti_state_flag(sketch->state, bti_side_name(side));
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_SOUTH; side++) {
        if (any && !bti_state_flag(sketch->state, bti_side_name(side)))
            continue;
        bti_cuboid box = *BT_FULL_BOX;
        int index = (int)side - BT_SIDE_WEST;
        box.low[index / 2] = box.high[index / 2] = index % 2 ? 15.5f : 0.5f;
        bti_sketch_sheet(sketch, &box, NULL, NULL);
    }
}

static void draw_wall_fan(bti_sketch *sketch) {
    for (int i = 0; i < 2; i++) {
        size_t first = bti_sketch_mark(sketch);
        bti_sketch_sheet(sketch, BT_BOX(0, 8, 0, 16, 8, 16), NULL, NULL);
        bti_sketch_tilt(sketch, first, BT_X, i ? 22.5f : -22.5f, 8, 8, 16);
    }
    bti_sketch_face_forward(sketch, 0, false);
}

static void draw_dripleaf(bti_sketch *sketch) {
    bti_sketch_cross(sketch, 14, 0, 15, sketch->skin.side, NULL);
    if (!bti_state_is(sketch->state, "half", "lower"))
        bti_sketch_sheet(sketch, BT_BOX(0, 15, 0, 16, 15, 16), NULL, NULL);
    bti_sketch_face_forward(sketch, 0, false);
}

static void draw_azalea(bti_sketch *sketch) {
    bti_sketch_box(sketch, BT_BOX(0, 7, 0, 16, 16, 16), NULL);
    bti_sketch_box(sketch, BT_BOX(7, 0, 7, 9, 8, 9), "oak_log");
}

static void draw_bamboo(bti_sketch *sketch) {
    bti_sketch_post(sketch, BT_BOX(6.5f, 0, 6.5f, 9.5f, 16, 9.5f), NULL, BT_UV(0, 0, 3, 16), BT_UV(13, 0, 16, 3));
    if (bti_state_is(sketch->state, "leaves", "small|large"))
        bti_sketch_cross(sketch, 16, 0, 16, "bamboo_large_leaves", NULL);
}

static void draw_cactus(bti_sketch *sketch) {
    bti_sketch_box(sketch, BT_BOX(1, 0, 1, 15, 16, 15), NULL);
}

static void draw_cocoa(bti_sketch *sketch) {
    float half = 2 + (float)bti_state_number(sketch->state, "age", 0, 2);
    bti_sketch_box(sketch, BT_BOX(8 - half, 11 - 2 * half, 1, 8 + half, 12, 1 + 2 * half), NULL);
    bti_sketch_box(sketch, BT_BOX(7.5f, 12, 0, 8.5f, 13, 4), "jungle_log");
    bti_sketch_face_forward(sketch, 0, false);
}

static void draw_chorus(bti_sketch *sketch) {
    bti_sketch_box(sketch, BT_BOX(4, 4, 4, 12, 12, 12), NULL);
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_SOUTH; side++) {
        bti_cuboid arm = {{4, 4, 4}, {12, 12, 12}};
        int index = (int)side - BT_SIDE_WEST;
        arm.low[index / 2] = index % 2 ? 12 : 0;
        arm.high[index / 2] = index % 2 ? 16 : 4;
        if (bti_state_flag(sketch->state, bti_side_name(side)))
            bti_sketch_box(sketch, &arm, NULL);
    }
}

static void draw_pot(bti_sketch *sketch) {
    const bti_cuboid *pot = BT_BOX(5, 0, 5, 11, 6, 11);
    bti_sketch_box(sketch, pot, NULL);
    bti_sketch_face(sketch, BT_BOX(6, 0, 6, 10, 6, 10), BT_SIDE_UP, "dirt", NULL);
    const char *plant = bti_skip_prefix(sketch->state->name, "potted_");
    if (bti_matches(plant, "cactus"))
        bti_sketch_box(sketch, BT_BOX(6, 6, 6, 10, 16, 10), "cactus_side");
    else if (bti_matches(plant, "bamboo"))
        bti_sketch_post(sketch, BT_BOX(7, 6, 7, 9, 16, 9), "bamboo_stalk", BT_UV(0, 0, 2, 10), BT_UV(13, 0, 15, 2));
    else if (bti_matches(plant, "*azalea_bush"))
        bti_sketch_box(sketch, BT_BOX(4, 6, 4, 12, 15, 12),
                       *plant == 'a' ? "azalea_leaves" : "flowering_azalea_leaves");
    else if (plant != sketch->state->name)
        bti_sketch_cross(sketch, 13, 5, 16, plant, NULL);
}

static const bti_shape_row shapes[] = {
    {"potted_*|flower_pot", draw_pot},
    {"wheat|carrots|potatoes|beetroots|nether_wart|sweet_berry_bush", draw_crop},
    {"*melon_stem|*pumpkin_stem", draw_stem},
    {"lily_pad|frogspawn", draw_floating},
    {"pink_petals|wildflowers|leaf_litter", draw_litter},
    {"vine|glow_lichen|sculk_vein|resin_clump", draw_creeper},
    {"*_wall_fan", draw_wall_fan},
    {"*_dripleaf", draw_dripleaf},
    {"*azalea", draw_azalea},
    {"bamboo", draw_bamboo},
    {"cactus", draw_cactus},
    {"cocoa", draw_cocoa},
    {"chorus_plant", draw_chorus},
    {"amethyst_cluster|*_amethyst_bud", draw_crystal},
    {"pointed_dripstone|sulfur_spike", draw_spike},
    {"hanging_roots|spore_blossom|*_propagule", draw_hanging},
    {"*grass|*fern|*bush|*_shrub|*_sapling|*dandelion|poppy|blue_orchid|allium|azure_bluet|*_tulip|"
     "oxeye_daisy|cornflower|wither_rose|lily_of_the_valley|torchflower*|*_eyeblossom|sunflower|lilac|peony|pitcher_*|"
     "cactus_flower|*_mushroom|*_fungus|crimson_roots|warped_roots|nether_sprouts|*_vines|*_vines_plant|kelp|"
     "kelp_plant|sugar_cane|*_coral|*_coral_fan|big_dripleaf_stem|pale_hanging_moss|cobweb",
     draw_plant},
};

bti_shaper *bti_plant_shape(const char *name) {
    const bti_shape_row *row = BT_FIND_ROW(shapes, name);
    return row ? row->draw : NULL;
}
