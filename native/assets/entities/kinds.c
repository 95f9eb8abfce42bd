// Tells an entity's kind in any version's spelling, and draws those that need only a few lines.
#include "assets/entities/drawers.h"

#include "blocks/legacy.h"
#include "formats/states.h"

enum {
    SPECTATOR = 3,
    MAX_SEAT_DISTANCE = 16,
};

typedef struct entity_kind {
    const char *names;
    bti_drawer *draw;
} entity_kind;

float bti_entity_angle(const bti_drawing *d, uint32_t index) {
    return remainderf(bti_element_float(bti_tag_get(d->entity.tags, "Rotation"), index, 0), 360);
}

bool bti_draw_block(bti_drawing *d, const bti_tag *state, bti_affine at) {
    bti_arena scratch = {0};
    const char *text = NULL;
    bt_result result = state ? bti_state_from_tag(state, &scratch, &text, NULL) : BT_OK;
    if (bti_drawing_check(d, result != BT_ERROR_MEMORY) && result != BT_OK)
        bti_drawing_fail(d, BT_ERROR_FORMAT, "no valid block state");
    if (result == BT_OK && text)
        bti_draw_piece(d, bti_block_geometry(d, text), NULL, 0, at);
    bti_arena_free(&scratch);
    return state;
}

bool bti_draw_numbered_block(bti_drawing *d, const char *id_keys, const char *data_keys, bti_affine at) {
    const bti_word name = bti_field_word(d->entity.tags, id_keys, "");
    const int32_t id =
        *name.text ? bti_legacy_id(name.text, strlen(name.text)) : bti_field_int(d->entity.tags, id_keys, -1);
    const int32_t data = bti_field_int(d->entity.tags, data_keys, 0) & 15;
    const char *state =
        id >= 0 && id < BT_LEGACY_GAME_IDS ? bti_legacy_state((bti_legacy_block)(id << 4 | data)) : NULL;
    if (state)
        bti_draw_piece(d, bti_block_geometry(d, state), NULL, 0, at);
    return state;
}

static void draw_loose_block(bti_drawing *d) {
    const bti_affine at = bti_translate(BT_IDENTITY, -0.5f, 0, -0.5f);
    if (!bti_draw_block(d, bti_field(d->entity.tags, "BlockState|block_state"), at) &&
        !bti_draw_numbered_block(d, "Block|TileID|Tile", "Data", at))
        bti_draw_piece(d, bti_block_geometry(d, strstr(d->kind, "tnt") ? "tnt" : "sand"), NULL, 0, at);
    bti_place(d, bti_placement_of(d));
}

static void draw_dropped_item(bti_drawing *d) {
    const bti_item item = bti_item_of(d, bti_tag_get(d->entity.tags, "Item"));
    bti_draw_item(d, &item, BT_ITEM_ON_GROUND, bti_translate(BT_IDENTITY, 0, 0.25f, 0));
    bti_placement placement = bti_placement_of(d);
    placement.yaw = bti_entity_angle(d, 0);
    bti_place(d, placement);
}

// Three cubes inside one another, each standing on a corner.
static void draw_end_crystal(bti_drawing *d) {
    const bti_sheet *sheet = bti_find_sheet(d, "entity/end_crystal/end_crystal|entity/endercrystal/endercrystal");
    const float lean = (float)(M_SQRT1_2 / 2);
    if (bti_field_int(d->entity.tags, "ShowBottom", 1))
        bti_draw_model(d, "crystal_base", sheet, bti_scale(bti_translate(BT_IDENTITY, 0, -1, 0), 2));
    const size_t first = d->pieces.count;
    bti_affine at = bti_scale(bti_translate(BT_IDENTITY, 0, 1.1f, 0), 2);
    for (int i = 0; i < 3; i++, at = bti_scale(at, 0.875f)) {
        at = bti_rotate_by(bti_rotate(at, BT_Y, 40), lean, 0, lean, sqrtf(0.75f));
        bti_draw_model(d, i < 2 ? "crystal_cage" : "crystal_core", sheet, at);
    }
    bti_light_up(d, first);
    bti_place(d, bti_placement_of(d));
}

static void draw_nothing(bti_drawing *d) {
    (void)d;
}

static const entity_kind decor[] = {
    {"painting", bti_draw_painting},
    {"item_frame|glow_item_frame", bti_draw_item_frame},
    {"armor_stand", bti_draw_armor_stand},
    {"block_display", bti_draw_block_display},
    {"item_display", bti_draw_item_display},
    {"text_display", bti_draw_text_display},
    {"boat|*_boat|*_raft", bti_draw_boat},
    {"minecart*|*_minecart", bti_draw_minecart},
    {"end_crystal|ender_crystal", draw_end_crystal},
    {"item", draw_dropped_item},
    {"falling_block|falling_sand|tnt|primed_tnt", draw_loose_block},
    {"marker|interaction|area_effect_cloud", draw_nothing},
};

// Before 1.11, and for minecarts before 1.5, a tag tells these kinds apart.
static bti_word kind_of(const bt_source_entity *entity) {
    static const struct {
        const char *names, *key, *kinds;
    } splits[] = {
        {"EntityHorse", "Type", "horse|donkey|mule|zombie_horse|skeleton_horse"},
        {"Skeleton", "SkeletonType", "skeleton|wither_skeleton|stray"},
        {"Minecart", "Type", "minecart|chest_minecart|furnace_minecart"},
    };
    __typeof__(&splits[0]) split = BT_FIND_ROW(splits, entity->id);
    if (split)
        return bti_nth_word(split->kinds, bti_field_int(entity->tags, split->key, 0));
    if (!strcmp(entity->id, "Zombie")) {
        const int32_t type = bti_field_int(entity->tags, "ZombieType", bti_field_flag(entity->tags, "IsVillager"));
        return bti_nth_word("zombie|zombie_villager|husk", type == 6 ? 2 : type != 0);
    }
    return bti_word_of((bti_text){entity->id, strlen(entity->id)}, "");
}

static bti_drawer *find_drawer(bti_drawing *d) {
    bool added;
    bti_drawer **kept = bti_cached(d, &d->cache->kinds, d->kind, sizeof *kept, &added);
    if (added) {
        const entity_kind *row = strchr(d->kind, ':') ? NULL : BT_FIND_ROW(decor, d->kind);
        *kept = row ? row->draw : bti_is_known_mob(d->kind) ? bti_draw_mob : NULL;
    }
    return kept ? *kept : draw_nothing;
}

static void draw_one(bti_drawing *d) {
    memcpy(d->kind, kind_of(&d->entity).text, sizeof d->kind);
    const bti_tag *tags = d->entity.tags;
    bti_drawer *draw = find_drawer(d);
    const bool alive = draw == bti_draw_mob || (!draw && bti_tag_get(tags, "HurtTime"));
    if ((alive && d->cache->decor_only && !d->strict) || bti_field_int(tags, "playerGameType", 0) == SPECTATOR)
        return;
    if (draw)
        draw(d);
    else if (d->strict)
        bti_drawing_fail(d, BT_ERROR_UNSUPPORTED, "there is no model for it");
    else
        bti_drawing_omit(d, BT_UNKNOWN_ENTITY, d->entity.id);
}

static void draw_with_riders(bti_drawing *d, int depth);

// Its stored position may be that of another world, so it counts from the other's.
static void draw_beside(bti_drawing *d, const bt_source_entity *other, const bti_tag *tags, bool rides, int depth) {
    char id[BT_MAX_ENTITY_ID_LENGTH + 1] = "";
    const bti_text stored = bti_tag_text(bti_tag_get(tags, "id"));
    if (depth == BT_MAX_RIDERS)
        bti_drawing_fail(d, BT_ERROR_LIMIT, "past the limit of %d riders on top of one another", BT_MAX_RIDERS);
    if (d->error.code || !stored.chars || !bti_is_identifier(stored) || stored.length >= sizeof id)
        return;
    memcpy(id, stored.chars, stored.length);
    d->entity = *other;
    d->entity.id = id;
    d->entity.tags = tags;
    d->riding = rides;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double offset = bt_tag_element(bti_tag_get(tags, "Pos"), axis, NAN) -
                        bt_tag_element(bti_tag_get(other->tags, "Pos"), axis, NAN);
        d->entity.position[axis] += fabs(offset) < MAX_SEAT_DISTANCE ? offset : 0;
    }
    draw_with_riders(d, depth + 1);
    d->entity = *other;
}

static void draw_with_riders(bti_drawing *d, int depth) {
    const bt_source_entity entity = d->entity;
    // Before 1.9 the rider holds its vehicle, and a player always does.
    const bti_tag *riders = bti_tag_get(entity.tags, "Passengers"), *vehicle = bti_tag_get(entity.tags, "Riding");
    vehicle = vehicle ? vehicle : bti_tag_get(bti_tag_get(entity.tags, "RootVehicle"), "Entity");
    d->riding |= vehicle != NULL;
    draw_one(d);
    if (vehicle)
        draw_beside(d, &entity, vehicle, false, depth);
    BT_EACH_TAG (rider, riders)
        draw_beside(d, &entity, rider, true, depth);
}

void bti_draw_entity(bti_drawing *d) {
    d->riding = false;
    draw_with_riders(d, 0);
}
