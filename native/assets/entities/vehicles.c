// Boats and minecarts.
#include "assets/entities/drawers.h"

#include "assets/entities/own_art.h"

#define HULL_HEIGHT 0.375f // Of the models' origin.

// The game hides the water inside a boat. Here its floor rises to just above the surface.
static void keep_dry(const bti_drawing *d, bti_skeleton *boat) {
    const double *at = d->entity.position, floor_height = 3.0 / 16;
    bti_state state;
    if (!bti_drawing_state(d, at, &state) || !bti_state_named(&state, "water|bubble_column"))
        return;
    const double depth = floor(at[1]) + 8.0 / 9 - at[1] - floor_height;
    if (depth > -1.0 / 32 && depth < 5.0 / 16)
        bti_skeleton_joint(boat, "bottom")->pivot[BT_Y] -= (float)ceil(depth * 32 + 0.5) / 2;
}

void bti_draw_boat(bti_drawing *d) {
    const bool chest = strstr(d->kind, "chest_");
    bti_word wood = bti_nth_word(d->kind, 0);
    // Before 1.21.2 the wood is a tag.
    if (!bti_cut_suffix(wood.text, "_chest_boat") && !bti_cut_suffix(wood.text, "_chest_raft") &&
        (chest || (!bti_cut_suffix(wood.text, "_boat") && !bti_cut_suffix(wood.text, "_raft"))))
        wood = bti_field_word(d->entity.tags, "Type", "oak");
    const bool raft = !strcmp(wood.text, "bamboo");
    bti_skeleton boat;
    bti_skeleton_start(d, chest ? (raft ? "chest_raft" : "chest_boat") : (raft ? "raft" : "boat"),
                       bti_rotate(bti_stretch(bti_translate(BT_IDENTITY, 0, HULL_HEIGHT, 0), 1, -1, -1), BT_Y, 90),
                       &boat);
    keep_dry(d, &boat);
    const bti_sheet *sheet =
        bti_find_sheet(d, bti_layer_named(chest ? "entity/chest_boat/$" : "entity/boat/$", wood.text).names);
    bti_draw_parts(d, &boat, boat.model, NULL,
                   sheet ? sheet : bti_own_sheet(d, boat.model, bti_own_color(wood.text, 0xb08c56)), 0);
    bti_placement placement = bti_placement_of(d);
    placement.yaw = bti_entity_angle(d, 0);
    bti_place(d, placement);
}

// A cart lies along X at a yaw of 0, and the rail under it decides over its own angles.
static void follow_rail(const bti_drawing *d, float *yaw, float *slope) {
    static const struct {
        const char *names;
        float yaw, slope;
    } shapes[] = {
        {"east_west", 0, 0},
        {"north_south", 90, 0},
        {"ascending_east", 0, 45},
        {"ascending_west", 0, -45},
        {"ascending_south", 90, 45},
        {"ascending_north", 90, -45},
        {"south_east|north_west", -45, 0},
        {"south_west|north_east", 45, 0},
    };
    const double *at = d->entity.position;
    for (int below = 0; below < 2; below++) {
        bti_state state;
        if (!bti_drawing_state(d, (double[]){at[0], at[1] - below, at[2]}, &state) || !bti_state_named(&state, "*rail"))
            continue;
        __typeof__(&shapes[0]) shape = BT_FIND_ROW(shapes, bti_state_get(&state, "shape"));
        if (!shape)
            continue;
        const bool reversed = fabsf(remainderf(*yaw - shape->yaw, 360)) > 90;
        *yaw = shape->yaw + (reversed ? 180 : 0);
        *slope = reversed ? -shape->slope : shape->slope;
        return;
    }
}

void bti_draw_minecart(bti_drawing *d) {
    static const struct {
        const char *names, *block;
        int32_t lift; // Sixteenths.
    } loads[] = {
        {"*chest*", "chest", 8},     {"*furnace*", "furnace", 6},       {"*tnt*", "tnt", 6}, {"*hopper*", "hopper", 1},
        {"*spawner*", "spawner", 6}, {"*command*", "command_block", 6}, {"*", NULL, 6},
    };
    const bti_tag *tags = d->entity.tags;
    __typeof__(&loads[0]) load = BT_FIND_ROW(loads, d->kind);
    const bti_affine body = bti_rotate(bti_translate(BT_IDENTITY, 0, HULL_HEIGHT, 0), BT_Y, 180);
    bti_draw_model(d, "minecart", bti_find_sheet(d, "entity/minecart/minecart|entity/minecart"),
                   bti_stretch(body, -1, -1, 1));
    const bool custom = bti_field_int(tags, "CustomDisplayTile", 1);
    const int32_t lift = custom ? bti_field_int(tags, "DisplayOffset", load->lift) : load->lift;
    const bti_affine at = bti_rotate(
        bti_translate(bti_scale(body, 0.75f), -0.5f, (float)(BT_CLAMP(lift, -1024, 1024) - 8) / 16, 0.5f), BT_Y, 90);
    if (!(custom && (bti_draw_block(d, bti_tag_get(tags, "DisplayState"), at) ||
                     bti_draw_numbered_block(d, "DisplayTile", "DisplayData", at))) &&
        load->block)
        bti_draw_piece(d, bti_block_geometry(d, load->block), NULL, 0, at);
    bti_placement placement = bti_placement_of(d);
    float slope = bti_entity_angle(d, 1);
    placement.yaw = bti_entity_angle(d, 0);
    follow_rail(d, &placement.yaw, &slope);
    placement.transform =
        bti_translate(bti_rotate(bti_translate(BT_IDENTITY, 0, HULL_HEIGHT, 0), BT_Z, slope), 0, -HULL_HEIGHT, 0);
    bti_place(d, placement);
}
