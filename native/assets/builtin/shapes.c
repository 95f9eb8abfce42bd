#include "assets/builtin/shapes.h"

#include "assets/builtin/shapers.h"
#include "base/fail.h"

#include <stdio.h>

// The game draws these from a model, and adds a part in code.
#define PARTLY_IN_CODE "bell|enchanting_table"
// Turned at random, so that a wide field of them shows no pattern.
#define TURNED_AT_RANDOM "grass_block|dirt|dirt_path|podzol|mycelium|sand|red_sand|gravel|netherrack|lily_pad"

static void draw_cube(bti_sketch *sketch) {
    bti_sketch_box(sketch, BT_FULL_BOX, NULL);
    if (bti_matches(sketch->skin.side, "grass_block_side"))
        for (int i = 0; i < 4; i++)
            bti_sketch_face(sketch, BT_FULL_BOX, bti_side_named(bti_compass[i]), "grass_block_side_overlay", NULL);
    bti_sketch_lay(sketch, 0);
    if (bti_state_named(sketch->state, "barrel"))
        bti_sketch_point(sketch, 0);
    else
        bti_sketch_face_forward(sketch, 0, false);
}

static bti_shaper *model_shape(const char *name) {
    bti_shaper *draw = bti_fixture_shape(name);
    draw = draw ? draw : bti_building_shape(name);
    draw = draw ? draw : bti_plant_shape(name);
    return draw ? draw : draw_cube;
}

static void add_turned_variants(bti_appearance *appearance) {
    bti_face_list upright = {0};
    bti_face_list_append(&upright, &appearance->mesh);
    for (int degrees = 90; degrees < 360; degrees += 90) {
        size_t first = appearance->mesh.faces.count;
        bti_face_list_append(&appearance->mesh, &upright);
        bti_face_list_turn(&appearance->mesh, first, 0, degrees, 0, false);
        bti_appearance_end_variant(appearance, 1);
    }
    appearance->mesh.out_of_memory |= upright.out_of_memory;
    bti_face_list_free(&upright);
}

bt_result bti_shapes_complete(bti_textures *textures, const bti_state *state, bti_appearance *appearance,
                              bt_error *error) {
    bti_shaper *entity = bti_entity_shape(state->name);
    bool described = appearance->variant_count > 0, partly = bti_state_named(state, PARTLY_IN_CODE);
    // Beds and signs have models since 26.2, and a pack may give one to any such block.
    if (described && (!entity || appearance->variant_count > 1 || (appearance->mesh.faces.count && !partly)))
        return BT_OK;

    bti_sketch sketch = {.state = state, .textures = textures, .mesh = &appearance->mesh, .error = error};
    bti_skin_of(state, &sketch.skin);
    if (!described && (!entity || partly))
        model_shape(state->name)(&sketch);
    if (entity)
        entity(&sketch);
    appearance->variant_count = 0;
    if (sketch.result != BT_OK || sketch.lacks_texture)
        return sketch.result;
    bti_appearance_end_variant(appearance, 1);
    if (bti_state_named(state, TURNED_AT_RANDOM))
        add_turned_variants(appearance);
    return BT_OK;
}

// Mods order the words of a name in their own ways.
static const struct {
    const char *names, *block;
} likenesses[] = {
    {"*wall*hanging*_sign|*hanging*wall*_sign", "oak_wall_hanging_sign"},
    {"*hanging*_sign", "oak_hanging_sign"},
    {"*wall*_sign", "oak_wall_sign"},
    {"sign|*_sign", "oak_sign"},
    {"*wall*_banner", "white_wall_banner"},
    {"*_banner", "white_banner"},
    {"*wall*_head|*wall*_skull", "skeleton_wall_skull"},
    {"*_head|*_skull", "skeleton_skull"},
    {"chest|*_chest|chest_*", "chest"},
    {"bed|*_bed", "white_bed"},
    {"*shulker_box", "shulker_box"},
};

bt_result bti_shapes_stand_in(bti_textures *textures, const bti_state *state, bti_appearance *appearance,
                              bt_error *error) {
    bti_state like = *state;
    __typeof__(&likenesses[0]) likeness = BT_FIND_ROW(likenesses, state->name);
    if (likeness)
        snprintf(like.name, sizeof like.name, "%s", likeness->block);
    bti_sketch sketch = {.state = &like, .textures = textures, .mesh = &appearance->mesh, .error = error};
    bti_skin_of(&like, &sketch.skin);
    if (appearance->particle)
        BT_TRY(bti_textures_get(textures, appearance->particle, BT_FROM_PACKS_OR_PAINTED, &sketch.cover, error));
    if (!sketch.cover)
        BT_TRY(bti_textures_get(textures, "block/light_gray_concrete", BT_FROM_PACKS_OR_PAINTED, &sketch.cover, error));
    bti_shaper *draw = likeness ? bti_entity_shape(like.name) : bti_building_shape(like.name);
    appearance->mesh.faces.count = 0;
    if (draw)
        draw(&sketch);
    if (!draw || !appearance->mesh.faces.count || sketch.lacks_texture) {
        appearance->mesh.faces.count = 0;
        bti_sketch_box(&sketch, BT_FULL_BOX, NULL);
    }
    appearance->variant_count = 0;
    appearance->multipart = false;
    bti_appearance_end_variant(appearance, 1);
    return sketch.result;
}
