// What block entities add to their blocks.
#include "assets/entities/drawers.h"

#include "assets/builtin/color.h"
#include "assets/entities/meshing.h"
#include "assets/entities/own_art.h"

#include <stdio.h>

enum {
    BEAM_HEIGHT = 1024, // Above the last glass.
    COSY_PUFFS = 9,
    SIGNAL_PUFFS = 26, // Over a hay bale.
};

#define BEAM_RADIUS 0.2f
#define BEAM_GLOW 1.5f
#define PUFF_SPACING 0.8f

bti_placement bti_block_placement(const bti_drawing *d, float yaw) {
    bti_placement placement = bti_placement_of(d);
    placement.position[0] += 0.5;
    placement.position[2] += 0.5;
    placement.yaw = yaw;
    return placement;
}

static void draw_banner(bti_drawing *d, const bti_state *state) {
    bti_draw_flag(d, bti_dye_in(state->name), bti_field(d->entity.tags, "patterns|Patterns"),
                  *bti_state_get(state, "facing"), BT_IDENTITY);
    bti_place(d, bti_block_placement(d, bti_state_yaw(state)));
}

// A list in this order until 26.3, and since then by these names.
void bti_draw_sherds(bti_drawing *d, const bti_tag *sherds, bti_affine at) {
    static const char *const sides[] = {"back", "left", "right", "front"};
    static const float turns[] = {180, -90, 90, 0};
    bool added;
    bti_geometry *side = bti_cached(d, &d->cache->geometries, "sherd", sizeof *side, &added);
    if (added) {
        const bti_mesh_quad quad =
            bti_upright_quad(-0.4375f, 0, 0.4375f, 1, 0.439f, (float[]){1.0f / 16, 0, 15.0f / 16, 1});
        bti_geometry_add(d, side, &quad);
    }
    for (uint32_t i = 0; i < 4; i++) {
        const bti_tag *sherd = bti_tag_is(sherds, BT_NBT_LIST) ? bti_element(sherds, i) : bti_tag_get(sherds, sides[i]);
        bti_word name = bti_item_of(d, sherd).name;
        if (!bti_cut_suffix(name.text, "_pottery_sherd") && !bti_cut_suffix(name.text, "_pottery_shard"))
            continue;
        const bti_sheet *sheet =
            bti_find_sheet(d, bti_layer_named("entity/decorated_pot/$_pottery_pattern", name.text).names);
        if (!sheet && d->cache->assets->packs.has_game)
            bti_drawing_omit(d, BT_UNKNOWN_ART, name.text);
        bti_draw_piece(d, side, sheet ? sheet : bti_own_sherd(d, name.text), 0, bti_rotate(at, BT_Y, turns[i]));
    }
}

static void draw_pot(bti_drawing *d, const bti_state *state) {
    bti_draw_sherds(d, bti_field(d->entity.tags, "sherds|shards"), BT_IDENTITY);
    bti_place(d, bti_block_placement(d, bti_state_yaw(state) + 180));
}

// It wraps the default head of the block.
void bti_draw_head(bti_drawing *d, const bti_tag *profile, bti_affine at) {
    const bti_sheet *sheet = profile ? bti_find_player_skin(d, profile, false).sheet : NULL;
    if (sheet)
        bti_draw_model(d, "player_head", sheet, bti_stretch(at, 1, -1, -1));
}

static void draw_head(bti_drawing *d, const bti_state *state) {
    const bool on_wall = *bti_state_get(state, "facing");
    bti_draw_head(d, bti_field(d->entity.tags, "profile|SkullOwner|Owner|ExtraType"), BT_IDENTITY);
    bti_placement placement = bti_block_placement(d, bti_state_yaw(state) + (on_wall ? 0 : 180));
    if (on_wall)
        placement.transform = bti_translate(BT_IDENTITY, 0, 0.25f, -0.25f);
    bti_place(d, placement);
}

static void draw_lectern(bti_drawing *d, const bti_state *state) {
    if (!bti_state_flag(state, "has_book"))
        return;
    bti_affine at = bti_rotate(bti_rotate(bti_translate(BT_IDENTITY, 0, 1.0625f, 0), BT_Y, -90), BT_Z, 67.5f);
    bti_draw_model(d, "book",
                   bti_find_sheet(d, "entity/enchantment/enchanting_table_book|entity/enchanting_table_book"),
                   bti_translate(at, 0, -0.125f, 0));
    bti_place(d, bti_block_placement(d, bti_state_yaw(state)));
}

static bti_item item_in_slot(const bti_drawing *d, int32_t slot) {
    const bti_tag *items = bti_tag_get(d->entity.tags, "Items");
    BT_EACH_TAG (stack, items)
        if (bti_field_int(stack, "Slot", 0) == slot)
            return bti_item_of(d, stack);
    return (bti_item){0};
}

// The puffs of one moment, which differs from fire to fire.
static void draw_smoke(bti_drawing *d, int puffs) {
    const uint64_t seed = bti_hash(d->entity.position, sizeof d->entity.position);
    for (int i = 0; i < puffs; i++) {
        char name[BT_WORD_SIZE];
        snprintf(name, sizeof name, "particle/big_smoke_%d", (int)(bti_grain(seed, i, 0) * 12));
        const bti_sheet *sheet = bti_find_sheet(d, name);
        bti_draw_piece(d, bti_unit_square(d), sheet ? sheet : bti_own_smoke(d), 0,
                       bti_translate(BT_IDENTITY, -0.5f, -0.5f, 0));
        bti_placement placement = bti_block_placement(d, 0);
        const double spread = 0.4 + 0.05 * i;
        placement.position[0] += spread * (bti_grain(seed, i, 1) - 0.5);
        placement.position[1] += 1.1 + PUFF_SPACING * ((float)i + 0.7f * bti_grain(seed, i, 2));
        placement.position[2] += spread * (bti_grain(seed, i, 3) - 0.5);
        placement.transform = bti_scale(BT_IDENTITY, 0.6f + 0.6f * bti_grain(seed, i, 4));
        placement.flags = BT_FOLLOWS_YAW | BT_FOLLOWS_PITCH | BT_CASTS_NO_SHADOW;
        // Smoke gathers under a roof.
        bti_state above;
        const double *fire = d->entity.position;
        for (int y = (int)floor(placement.position[1] - 2 * PUFF_SPACING); y <= placement.position[1] + 0.3; y++) {
            if (y > fire[1] && bti_drawing_state(d, (double[]){fire[0], y, fire[2]}, &above) && above.kin &&
                above.kin->solid && !bti_state_named(&above, "*_trapdoor|*_sign|*_banner")) {
                d->pieces.count -= !d->error.code;
                return;
            }
        }
        bti_place(d, placement);
    }
}

static void draw_campfire(bti_drawing *d, const bti_state *state) {
    for (int slot = 0; slot < 4; slot++) {
        const bti_item item = item_in_slot(d, slot);
        bti_affine at = bti_rotate(bti_translate(BT_IDENTITY, 0, 0.44921875f, 0), BT_Y, -90 * (float)slot);
        at = bti_scale(bti_translate(bti_rotate(at, BT_X, 90), -0.3125f, -0.3125f, 0), 0.375f);
        bti_draw_item(d, &item, BT_ITEM_IN_FRAME, at);
    }
    bti_place(d, bti_block_placement(d, bti_state_yaw(state)));
    if (bti_state_flag(state, "lit"))
        draw_smoke(d, bti_state_flag(state, "signal_fire") ? SIGNAL_PUFFS : COSY_PUFFS);
}

static void draw_shelf(bti_drawing *d, const bti_state *state) {
    const bool on_bottom = bti_field_flag(d->entity.tags, "align_items_to_bottom");
    for (int slot = 0; slot < 3; slot++) {
        const bti_item item = item_in_slot(d, slot);
        const size_t first = d->pieces.count;
        bti_draw_item(d, &item, BT_ITEM_ON_SHELF,
                      bti_scale(bti_translate(BT_IDENTITY, (float)(slot - 1) * 0.3125f, 0, -0.25f), 0.25f));
        if (first == d->pieces.count)
            continue;
        const bti_aabb box = bti_pieces_bounds(d->pieces.items + first, d->pieces.count - first);
        const float lift = on_bottom ? 0.25f - box.low.at[BT_Y] : 0.5f - (box.low.at[BT_Y] + box.high.at[BT_Y]) / 2;
        for (size_t i = first; i < d->pieces.count; i++)
            d->pieces.items[i].transform.at[BT_Y][3] += lift;
    }
    bti_place(d, bti_block_placement(d, bti_state_yaw(state)));
}

static void draw_beam(bti_drawing *d, bt_color color, int32_t from, int32_t to) {
    char key[BT_WORD_SIZE];
    snprintf(key, sizeof key, "beam %d", to - from);
    bool added;
    bti_geometry *side = bti_cached(d, &d->cache->geometries, key, sizeof *side, &added);
    if (added) {
        const float half = BEAM_RADIUS * (float)M_SQRT1_2, height = (float)(to - from);
        const bti_mesh_quad quad =
            bti_upright_quad(-half, 0, half, height, half, (float[]){0, 0, 1, height * 0.5f / BEAM_RADIUS});
        bti_geometry_add(d, side, &quad);
    }
    const bti_sheet *texture = bti_find_sheet(d, "entity/beacon/beacon_beam|entity/beacon_beam");
    // Without its texels, since the texture repeats.
    const bti_sheet *sheet = bti_glowing_sheet(d, texture ? &(bti_sheet){texture->texture} : NULL, color, BEAM_GLOW);
    for (int turn = 0; turn < 4; turn++)
        bti_draw_piece(d, side, sheet, 0,
                       bti_rotate(bti_translate(BT_IDENTITY, 0, (float)from, 0), BT_Y, 30 + 90 * (float)turn));
}

static bool stops_beam(const bti_state *state) {
    return state->kin && state->kin->solid &&
           !bti_state_named(
               state,
               "glass|*stained_glass|*_pane|*_bars|*_slab|*_stairs|*_leaves|*_fence*|*_wall|*door|*_sign|*_banner|"
               "*_plate|*_grate|*chest|*_bed|*chain|*lantern|*_rod|*anvil|*cauldron|*_head|*_skull|ice|beacon|"
               "barrier|bedrock|hopper|slime_block|honey_block|spawner|ladder|cobweb|conduit|*_carpet");
}

// Without a record, it goes by the top layer of the pyramid, as far as that is in the column.
static bool is_powered(const bti_drawing *d) {
    if (bti_tag_get(d->entity.tags, "Levels"))
        return bti_field_int(d->entity.tags, "Levels", 0) > 0;
    const double *at = d->entity.position;
    for (int z = -1; z <= 1; z++) {
        for (int x = -1; x <= 1; x++) {
            bti_state below;
            if (bti_drawing_state(d, (double[]){at[0] + x, at[1] - 1, at[2] + z}, &below) &&
                !bti_state_named(&below, "iron_block|gold_block|emerald_block|diamond_block|netherite_block"))
                return false;
        }
    }
    return true;
}

// Each stained glass mixes its colour into the beam.
static void draw_beacon(bti_drawing *d, const bti_state *state) {
    (void)state;
    if (!d->column || !d->column->section_count || !is_powered(d))
        return;
    const double *at = d->entity.position;
    const int32_t top = (d->column->sections[d->column->section_count - 1].y + 1) * 16 - (int32_t)at[1];
    bt_color color = bti_dye_tint(0);
    int32_t start = 0;
    const char *last_clear = NULL;
    for (int32_t y = 1; y < top; y++) {
        const char *text = bti_column_state(d->column, (double[]){at[0], at[1] + y, at[2]});
        bti_state above;
        if (text == last_clear || !bti_state_parse(text, d->column->data_version, &above))
            continue;
        if (stops_beam(&above)) {
            d->pieces.count = 0;
            return;
        }
        const int dye = bti_state_named(&above, "*_stained_glass*") ? bti_dye_in(above.name) : -1;
        last_clear = dye < 0 ? text : NULL;
        if (dye < 0)
            continue;
        draw_beam(d, color, start, y);
        color = start ? bti_mix(color, bti_dye_tint(dye), 0.5f) : bti_dye_tint(dye);
        start = y;
    }
    draw_beam(d, color, start, start + BEAM_HEIGHT);
    bti_place(d, bti_block_placement(d, 0));
}

static const struct {
    const char *names;
    bti_block_drawer *draw;
} drawers[] = {
    {"sign|*_sign", bti_draw_sign}, {"*_banner", draw_banner}, {"player_*head", draw_head},
    {"decorated_pot", draw_pot},    {"lectern", draw_lectern}, {"campfire|soul_campfire", draw_campfire},
    {"*_shelf", draw_shelf},        {"beacon", draw_beacon},
};

bool bti_draws_without_record(const char *state) {
    static const char *const starts[] = {"beacon", "campfire", "soul_campfire", "lectern"};
    const char *name = bti_skip_prefix(state, "minecraft:");
    for (size_t i = 0; i < BT_COUNT(starts); i++)
        if (*name == *starts[i] && bti_skip_prefix(name, starts[i]) != name)
            return true;
    return false;
}

bti_block_drawer *bti_find_block_drawer(const char *state) {
    const bti_word name = bti_word_of((bti_text){state, strcspn(state, "[")}, "");
    __typeof__(&drawers[0]) row = BT_FIND_ROW(drawers, name.text);
    return row ? row->draw : NULL;
}
