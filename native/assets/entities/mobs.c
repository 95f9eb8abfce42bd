// Mobs at rest, players and armour stands. A mob is a row of `species`, and a model in box_model_data.c.
#include "assets/entities/drawers.h"

#include "assets/builtin/color.h"
#include "assets/entities/meshing.h"
#include "assets/entities/own_art.h"

#include <stdio.h>

enum {
    MAX_LAYERS = 4,
    RED = 14,
    HEAD_STEP = 15, // Degrees. Coarse, so that more mobs share a mesh.
};

typedef struct mob mob;

typedef struct mob_kind {
    const char *names, *model;
    const char *textures; // Below "entity", as alternatives. '$' stands for the variant.
    bt_color coat;        // For our own look.
    // Chooses the variant, puts the mob together with `wear` and `stand`, and draws it. NULL for one with no variants.
    void (*draw)(mob *m);
    const char *young_model; // From 26.1 on, with textures that end in "_baby". NULL: the adult's, with a large head.
    float scale;             // 0 for 1.
    const char *pose;
} mob_kind;

struct mob {
    bti_drawing *d;
    const bti_tag *tags;
    mob_kind kind;
    bool young, remodelled; // The second: it has the young model.
    bti_layer layers[MAX_LAYERS];
    size_t layer_count;
    bti_skeleton skeleton;
};

// Puts "entity/" before each alternative, and `suffix` after it.
static bti_layer layer_for(const char *textures, const char *variant, const char *suffix) {
    char path[BT_NAME_SIZE] = "";
    for (size_t length, used = 0; *textures && used < sizeof path; textures += length + (textures[length] == '|')) {
        length = strcspn(textures, "|");
        used += snprintf(path + used, sizeof path - used, "%sentity/%.*s%s", used ? "|" : "", (int)length, textures,
                         suffix);
    }
    return bti_layer_named(path, variant);
}

// Adds a layer to its skin. The first decides whether a young one has its own model.
static bti_layer *wear(mob *m, const char *textures, const char *variant) {
    bti_layer *layer = &m->layers[m->layer_count];
    if (!m->layer_count++) {
        m->remodelled = m->young && m->kind.young_model &&
                        (bti_find_image(m->d, layer_for(textures, variant, "_baby").names) ||
                         !bti_find_image(m->d, layer_for(textures, variant, "").names));
    }
    *layer = layer_for(textures, variant, m->remodelled ? "_baby" : "");
    return layer;
}

static void fail_unknown_limb(bti_drawing *d, const bti_box_model *model, const char *limb) {
    char list[BT_MAX_PARTS * (BT_PART_NAME_SIZE + 2)] = "";
    size_t length = 0;
    for (int i = 0; i < model->part_count; i++)
        if (model->parts[i].geometry)
            length += snprintf(list + length, sizeof list - length, "%s%s", length ? ", " : "", model->parts[i].name);
    bti_drawing_fail(d, BT_ERROR_ARGUMENT, "it has no limb \"%s\", but these: %s", limb, list);
}

// `step` is the precision that is kept, in degrees.
static void read_pose(bti_drawing *d, bti_skeleton *skeleton, float step) {
    const bti_tag *pose = bti_tag_get(d->entity.tags, "Pose");
    BT_EACH_TAG (angles, pose) {
        const bti_word limb = bti_word_of(bti_tag_name(angles), "");
        if (d->strict && bti_box_model_part(skeleton->model, limb.text) < 0)
            fail_unknown_limb(d, skeleton->model, limb.text);
        for (uint32_t axis = 0; axis < 3 && bti_tag_count(angles); axis++)
            bti_skeleton_joint(skeleton, limb.text)->degrees[axis] =
                roundf(remainderf(bti_element_float(angles, axis, 0), 360) / step) * step;
    }
}

static bool is_tame(const mob *m) {
    const bti_tag *owner = bti_field(m->tags, "Owner|OwnerUUID");
    return owner && (!bti_tag_is(owner, BT_NBT_STRING) || bti_tag_text(owner).length);
}

// Poses its skeleton.
static void stand(mob *m) {
    bti_skeleton *skeleton = &m->skeleton;
    const bool shrunk = m->young && !m->remodelled;
    const float scale = m->kind.scale ? m->kind.scale : 1;
    bti_skeleton_start(m->d, m->remodelled ? m->kind.young_model : m->kind.model,
                       bti_standing(BT_IDENTITY, m->remodelled ? 1
                                                 : shrunk      ? scale / 2
                                                               : scale),
                       skeleton);
    if (is_tame(m))
        bti_skeleton_pose(skeleton, "tame");
    bti_skeleton_pose(skeleton, m->d->riding ? "riding" : bti_field_flag(m->tags, "Sitting") ? "sitting" : "");
    bti_skeleton_pose(skeleton, bti_field_flag(m->tags, "EatingHaystack") ? "grazing"
                                : m->kind.pose                            ? m->kind.pose
                                                                          : "");
    bti_joint *head = bti_skeleton_joint(skeleton, "head");
    head->degrees[BT_X] += HEAD_STEP * roundf(bti_entity_angle(m->d, 1) / HEAD_STEP);
    head->scale = shrunk ? 1.5f : 1;
    read_pose(m->d, skeleton, 0.1f);
}

static void draw_body(mob *m, const char *parts, const char *variant) {
    const bti_sheet *sheet = bti_layered_sheet(m->d, m->layers, m->layer_count);
    if (!sheet) {
        char name[BT_NAME_SIZE];
        snprintf(name, sizeof name, "_%s", variant);
        sheet = bti_own_sheet(m->d, m->skeleton.model, bti_own_color(name, m->kind.coat));
    }
    bti_draw_parts(m->d, &m->skeleton, m->skeleton.model, parts, sheet, 0);
}

// Another model over its own. Without its texture it is painted in `own`, unless that is 0.
static void draw_over(mob *m, const char *model, const bti_layer *layers, size_t count, bt_color own) {
    const bti_box_model *over = bti_box_model_get(m->d, model);
    const bti_sheet *sheet = bti_layered_sheet(m->d, layers, count);
    bti_draw_parts(m->d, &m->skeleton, over, NULL, sheet || !own ? sheet : bti_own_sheet(m->d, over, own), 0);
}

static void draw_variant(mob *m, const char *variant) {
    if (!m->layer_count)
        wear(m, m->kind.textures, variant);
    stand(m);
    draw_body(m, NULL, variant);
}

static void draw_humanoid(mob *m) {
    draw_variant(m, "");
    bti_draw_equipment(m->d, &m->skeleton, m->remodelled ? 0.42f : 1, m->remodelled ? 0.78f : 1);
}

static void draw_clothed(mob *m) {
    draw_humanoid(m);
    const bool drowned = !strcmp(m->d->kind, "drowned");
    const bti_layer layer = layer_for(drowned ? "zombie/drowned_outer_layer" : "skeleton/$_overlay", m->d->kind,
                                      m->remodelled ? "_baby" : "");
    draw_over(m, !drowned ? "rags" : m->remodelled ? "drowned_outer_baby" : "drowned_outer", &layer, 1, 0);
}

static void draw_player(mob *m) {
    const bti_player_skin skin = bti_find_player_skin(m->d, bti_tag_get(m->tags, "profile"), true);
    const bool half = skin.sheet && skin.sheet->image->height < skin.sheet->image->width;
    m->kind.model = half ? "humanoid" : skin.slim ? "slim_player" : "player";
    stand(m);
    bti_draw_parts(m->d, &m->skeleton, m->skeleton.model, NULL,
                   skin.sheet ? skin.sheet : bti_own_sheet(m->d, m->skeleton.model, m->kind.coat), 0);
    bti_draw_equipment(m->d, &m->skeleton, 1, 1);
}

// Before 1.14 a villager has a numbered profession, and a career within it.
static bti_word old_profession(const bti_tag *tags) {
    static const char *const careers[] = {"farmer|fisherman|shepherd|fletcher", "librarian|cartographer", "cleric",
                                          "armorer|weaponsmith|toolsmith",      "butcher|leatherworker",  "nitwit"};
    const int32_t profession = bti_field_int(tags, "Profession|VillagerProfession", -1),
                  career = bti_field_int(tags, "Career", 1);
    return bti_nth_word(profession >= 0 && profession < 6 ? careers[profession] : "none", BT_MAX(career, 1) - 1);
}

static void draw_villager(mob *m) {
    const bti_tag *data = bti_tag_get(m->tags, "VillagerData");
    const bti_word type = bti_field_word(data, "type", "plains"),
                   job = bti_field_word(data, "profession", old_profession(m->tags).text);
    const bool zombie = !strcmp(m->kind.model, "zombie_villager");
    wear(m, m->kind.textures, "");
    bti_layer *clothes = &m->layers[m->layer_count++];
    *clothes = layer_for(m->remodelled ? "villager/baby/$"
                         : zombie      ? "zombie_villager/type/$"
                                       : "villager/type/$",
                         type.text, "");
    if (!m->young && strcmp(job.text, "none") != 0) {
        clothes->hatless = bti_matches(job.text, "farmer|fisherman|fletcher|librarian|shepherd") ||
                           (!strcmp(job.text, "butcher") && bti_matches(type.text, "desert|snow"));
        wear(m, zombie ? "zombie_villager/profession/$" : "villager/profession/$", job.text);
        const int32_t level = bti_field_int(data, "level", 1);
        if (strcmp(job.text, "nitwit") != 0)
            wear(m, "villager/profession_level/$",
                 bti_nth_word("stone|iron|gold|emerald|diamond", BT_CLAMP(level, 1, 5) - 1).text);
    }
    draw_variant(m, type.text);
    if (zombie)
        bti_draw_equipment(m->d, &m->skeleton, 1, 1.15f);
}

static void draw_iron_golem(mob *m) {
    const int32_t health = bti_field_int(m->tags, "Health", 100);
    wear(m, m->kind.textures, "");
    if (health < 75)
        wear(m, "iron_golem/iron_golem_crackiness_$", health < 25 ? "high" : health < 50 ? "medium" : "low");
    draw_variant(m, "");
}

static void draw_snow_golem(mob *m) {
    draw_variant(m, "");
    const bti_affine head =
        bti_stretch(bti_translate(bti_skeleton_frame(&m->skeleton, "head"), 0, -0.34375f, 0), -0.625f, -0.625f, 0.625f);
    if (bti_field_int(m->tags, "Pumpkin", 1))
        bti_draw_piece(m->d, bti_block_geometry(m->d, "carved_pumpkin"), NULL, 0,
                       bti_translate(head, -0.5f, -0.5f, -0.5f));
}

// Cows, pigs, chickens and frogs, of which some climates have a model of their own.
static void draw_by_climate(mob *m) {
    const bti_word variant = bti_field_word(m->tags, "variant", "temperate");
    char model[BT_NAME_SIZE];
    snprintf(model, sizeof model, "%s_%s", variant.text, m->kind.model);
    if (bti_box_model_text(model))
        m->kind.model = model;
    draw_variant(m, variant.text);
    if (!strcmp(m->d->kind, "pig") && !m->young &&
        (bti_field_flag(m->tags, "Saddle") || *bti_equipped(m->d, BT_SLOT_SADDLE).name.text)) {
        const bti_layer saddle = layer_for("equipment/pig_saddle/saddle|pig/pig_saddle", "", "");
        draw_over(m, "pig_saddle", &saddle, 1, 0x7c4824);
    }
    m->kind.model = NULL;
}

static void draw_mooshroom(mob *m) {
    static const float spots[][3] = {{-2.5f, 2, 7}, {2.5f, 2, -1}};
    const bti_word variant = bti_field_word(m->tags, "Type", "red");
    draw_variant(m, variant.text);
    const bti_geometry *mushroom =
        bti_block_geometry(m->d, !strcmp(variant.text, "brown") ? "brown_mushroom" : "red_mushroom");
    for (size_t i = 0; i < 3 && !m->young; i++) {
        bti_affine at = i < 2 ? bti_translate(m->skeleton.root, spots[i][0] / 16, spots[i][1] / 16, spots[i][2] / 16)
                              : bti_translate(bti_skeleton_frame(&m->skeleton, "head"), 0, -0.2f, -0.2f);
        at = bti_stretch(bti_rotate(at, BT_Y, 42 * (float)i), -1, -1, 1);
        bti_draw_piece(m->d, mushroom, NULL, 0, bti_translate(at, -0.5f, 0, -0.5f));
    }
}

static void draw_sheep(mob *m) {
    const int dye = bti_dye_of(bti_tag_get(m->tags, "Color"), 0);
    const bt_color tint = dye ? bti_multiply(bti_dye_tint(dye), 0xbfbfbf) : 0xffe6e6e6;
    wear(m, m->kind.textures, "");
    if (dye && !m->remodelled)
        wear(m, "sheep/sheep_wool_undercoat", "")->tint = tint;
    draw_variant(m, "");
    bti_layer wool = layer_for("sheep/sheep_wool|sheep/sheep_fur", "", m->remodelled ? "_baby" : "");
    wool.tint = tint;
    if (!bti_field_flag(m->tags, "Sheared"))
        draw_over(m, m->remodelled ? "wool_baby" : "wool", &wool, 1, tint);
}

static void draw_horse(mob *m) {
    const int32_t variant = bti_field_int(m->tags, "Variant", 0);
    const bti_word color = bti_nth_word("white|creamy|chestnut|brown|black|gray|darkbrown", variant & 255);
    const bool horse = strchr(m->kind.textures, '$');
    wear(m, m->kind.textures, color.text);
    if (horse && (variant >> 8 & 255))
        wear(m, "horse/horse_markings_$",
             bti_nth_word("white|whitefield|whitedots|blackdots", (variant >> 8 & 255) - 1).text);
    stand(m);
    if (!bti_field_flag(m->tags, "ChestedHorse"))
        bti_skeleton_joint(&m->skeleton, "left_chest")->scale = bti_skeleton_joint(&m->skeleton, "right_chest")->scale =
            0;
    draw_body(m, NULL, horse ? color.text : "");
    bti_item armor = bti_equipped(m->d, BT_SLOT_BODY);
    armor = *armor.name.text ? armor : bti_equipped(m->d, BT_SLOT_CHEST);
    if (*armor.name.text && !m->young) {
        const bti_word material = bti_armor_material(&armor);
        bti_layer layers[] = {layer_for("equipment/horse_body/$|horse/armor/horse_armor_$", material.text, ""),
                              layer_for("equipment/horse_body/$_overlay", material.text, "")};
        if (!strcmp(material.text, "leather"))
            layers[0].tint = bti_item_dye(&armor) ? bti_item_dye(&armor) : 0xffa06540;
        draw_over(m, "horse_armor", layers, 2, bti_own_color(armor.name.text, 0xb0b0b0));
    }
    if (*bti_equipped(m->d, BT_SLOT_SADDLE).name.text && !m->young) {
        // Before 1.21.5 each horse's own texture has a saddle.
        const bti_layer saddle = layer_for("equipment/horse_saddle/saddle|horse/horse_brown", "", "");
        draw_over(m, "horse_saddle", &saddle, 1, 0x7c4824);
    }
}

static void wear_collar(mob *m, const char *texture) {
    const int dye = bti_dye_of(bti_tag_get(m->tags, "CollarColor"), -1);
    const bool inverted = m->d->entity.data_version < BT_VERSION_FLATTENING && m->d->entity.data_version;
    if (is_tame(m))
        wear(m, texture, "")->tint = bti_dye_tint(dye < 0 ? RED : inverted ? 15 - dye : dye);
}

static void draw_cat(mob *m) {
    const int32_t type = bti_field_int(m->tags, "CatType", 0);
    // Before 1.14 a cat is an ocelot of another type.
    const bool ocelot = strcmp(m->d->kind, "cat") != 0;
    const bti_word numbered =
        bti_nth_word("tabby|black|red|siamese|british_shorthair|calico|persian|ragdoll|white|jellie|all_black", type);
    const bti_word variant = bti_field_word(m->tags, "variant", numbered.text);
    wear(m, ocelot && !type ? "cat/ocelot" : m->kind.textures, variant.text);
    wear_collar(m, "cat/cat_collar");
    draw_variant(m, ocelot && !type ? "" : variant.text);
}

static void draw_wolf(mob *m) {
    const bti_word variant = bti_field_word(m->tags, "variant", "pale");
    const char *mood = is_tame(m)                                                                       ? "_tame"
                       : bti_field_flag(m->tags, "Angry") || bti_field_int(m->tags, "AngerTime", 0) > 0 ? "_angry"
                                                                                                        : "";
    char textures[BT_NAME_SIZE];
    snprintf(textures, sizeof textures, "wolf/wolf_$%s|wolf/wolf%s", mood, mood);
    wear(m, textures, variant.text);
    wear_collar(m, "wolf/wolf_collar");
    draw_variant(m, variant.text);
    const bti_item armor = bti_equipped(m->d, BT_SLOT_BODY);
    bti_layer layers[] = {layer_for("equipment/wolf_body/armadillo_scute|wolf/wolf_armor", "", ""),
                          layer_for("equipment/wolf_body/armadillo_scute_overlay|wolf/wolf_armor_overlay", "", "")};
    layers[1].tint = bti_item_dye(&armor);
    if (*armor.name.text && !m->young)
        draw_over(m, "wolf_armor", layers, layers[1].tint ? 2 : 1, 0);
}

static void draw_with_eyes(mob *m) {
    draw_variant(m, "");
    const bti_sheet *eyes = bti_find_sheet(m->d, layer_for("$/$_eyes|spider_eyes", m->kind.model, "").names);
    bti_skeleton_joint(&m->skeleton, "head")->scale *= 1.004f;
    if (eyes)
        bti_draw_parts(m->d, &m->skeleton, m->skeleton.model, "head", bti_glowing_sheet(m->d, eyes, 0, BT_FULL_BRIGHT),
                       0);
}

static void draw_slime(mob *m) {
    const int32_t size = bti_field_int(m->tags, "Size", 0);
    m->kind.scale = (float)BT_CLAMP(size, 0, 126) + 1;
    draw_variant(m, "");
}

static const mob_kind species[] = {
    {"player|mannequin", "player", "", 0xc89470, draw_player, NULL, 0.9375f},
    {"villager", "villager", "villager/villager", 0x6c4c38, draw_villager, "villager_baby", 0.9375f},
    {"zombie_villager", "zombie_villager", "zombie_villager/zombie_villager", 0x54402c, draw_villager,
     .pose = "reaching"},
    {"wandering_trader", "villager", "wandering_trader/wandering_trader|wandering_trader", 0x385890, .scale = 0.9375f},
    {"witch", "witch", "witch/witch|witch", 0x4c2c60, .scale = 0.9375f},
    {"pillager", "pillager", "illager/pillager", 0x543038, draw_humanoid, NULL, 0.9375f},
    {"vindicator|vindication_illager", "illager", "illager/vindicator", 0x38484c, .scale = 0.9375f},
    {"evoker|evocation_illager", "illager", "illager/evoker", 0x28282c, .scale = 0.9375f},
    {"iron_golem|villager_golem", "iron_golem", "iron_golem/iron_golem|iron_golem", 0xccc0b4, draw_iron_golem},
    {"snow_golem|snowman|snow_man", "snow_golem", "snow_golem/snow_golem|snow_golem", 0xf0f4f4, draw_snow_golem},
    {"cow", "cow", "cow/cow_$|cow/$_cow|cow/cow", 0x4c3828, draw_by_climate, "cow_baby"},
    {"mooshroom|mushroom_cow", "cow", "cow/mooshroom_$|cow/$_mooshroom", 0x946848, draw_mooshroom, "cow_baby"},
    {"pig", "pig", "pig/pig_$|pig/$_pig|pig/pig", 0xeca09c, draw_by_climate, "pig_baby"},
    {"chicken", "chicken", "chicken/chicken_$|chicken/$_chicken|chicken", 0xe8e8e4, draw_by_climate, "chicken_baby"},
    {"frog", "frog", "frog/frog_$|frog/$_frog", 0x7c9440, draw_by_climate},
    {"sheep", "sheep", "sheep/sheep", 0xc0a088, draw_sheep, "sheep_baby"},
    {"horse", "horse", "horse/horse_$", 0x6c4428, draw_horse, "horse_baby", 1.1f},
    {"skeleton_horse", "horse", "horse/horse_skeleton", 0xc8c8c0, draw_horse, "horse_baby"},
    {"zombie_horse", "horse", "horse/horse_zombie", 0x4c7444, draw_horse, "horse_baby"},
    {"donkey", "donkey", "horse/donkey", 0x80705c, draw_horse, NULL, 0.87f},
    {"mule", "donkey", "horse/mule", 0x583420, draw_horse, NULL, 0.92f},
    {"cat", "cat", "cat/cat_$|cat/$", 0xc08848, draw_cat, "cat_baby", 0.8f},
    {"ocelot|ozelot", "cat", "cat/cat_$|cat/$", 0xe0c068, draw_cat, "cat_baby"},
    {"wolf", "wolf", "", 0xd0ccc8, draw_wolf, "wolf_baby"},
    {"squid", "squid", "squid/squid|squid", 0x30485c},
    {"glow_squid", "squid", "squid/glow_squid", 0x309c98},
    {"cod", "cod", "fish/cod", 0xb09870},
    {"zombie", "zombie", "zombie/zombie", 0x5c8448, draw_humanoid, "zombie_baby", .pose = "reaching"},
    {"husk", "zombie", "zombie/husk", 0x84745c, draw_humanoid, "zombie_baby", 1.0625f, "reaching"},
    {"drowned", "drowned", "zombie/drowned", 0x548c84, draw_clothed, "zombie_baby", .pose = "reaching"},
    {"skeleton", "skeleton", "skeleton/skeleton", 0xc4c4bc, draw_humanoid},
    {"stray", "skeleton", "skeleton/stray", 0xa4b8b8, draw_clothed},
    {"bogged", "skeleton", "skeleton/bogged", 0x94a078, draw_clothed},
    {"wither_skeleton", "skeleton", "skeleton/wither_skeleton", 0x343434, draw_humanoid, NULL, 1.2f},
    {"piglin", "piglin", "piglin/piglin", 0xd89c78, draw_humanoid},
    {"piglin_brute", "piglin", "piglin/piglin_brute", 0xd89c78, draw_humanoid},
    {"zombified_piglin|zombie_pigman|pig_zombie", "piglin", "piglin/zombified_piglin", 0xb89484, draw_humanoid,
     .pose = "reaching"},
    {"creeper", "creeper", "creeper/creeper", 0x68b058},
    {"spider", "spider", "spider/spider", 0x3c342c, draw_with_eyes},
    {"cave_spider", "spider", "spider/cave_spider", 0x183c40, draw_with_eyes, NULL, 0.7f},
    {"enderman", "enderman", "enderman/enderman", 0x18141c, draw_with_eyes},
    {"slime", "slime", "slime/slime", 0x70b858, draw_slime},
};

static const mob_kind *find_kind(bti_drawing *d) {
    bool added;
    const mob_kind **kept = bti_cached(d, &d->cache->species, d->kind, sizeof(mob_kind *), &added);
    if (added)
        *kept = BT_FIND_ROW(species, d->kind);
    return kept ? *kept : NULL;
}

bool bti_is_known_mob(const char *kind) {
    return BT_FIND_ROW(species, kind);
}

static float scale_attribute(const bti_tag *tags) {
    const bti_tag *attributes = bti_field(tags, "attributes|Attributes");
    BT_EACH_TAG (attribute, attributes) {
        const bti_text id = bti_tag_text(bti_field(attribute, "id|Name"));
        const double scale = bt_tag_number(bti_field(attribute, "base|Base"), 1);
        if (id.length >= 5 && !memcmp(id.chars + id.length - 5, "scale", 5) && scale > 0)
            return (float)BT_CLAMP(scale, 0.0625, 16);
    }
    return 1;
}

// Its position is at the pillow.
static void lie_in_bed(const bti_drawing *d, bti_placement *placement) {
    bti_state bed;
    if (!bti_field(d->entity.tags, "sleeping_pos|SleepingX") || !bti_drawing_state(d, d->entity.position, &bed) ||
        !bti_state_named(&bed, "*_bed"))
        return;
    const float to_feet = bti_field_int(d->entity.tags, "Age", 0) < 0 ? 0.6f : 1.5f;
    placement->yaw = bti_state_yaw(&bed) + 180;
    placement->transform = bti_rotate(bti_translate(placement->transform, 0, 0, to_feet), BT_X, -90);
}

static void place_living(bti_drawing *d, size_t first, float height) {
    bti_placement placement = bti_placement_of(d);
    const float scale = scale_attribute(d->entity.tags);
    placement.yaw = bti_entity_angle(d, 0);
    placement.transform = bti_scale(BT_IDENTITY, scale);
    placement.flags = strcmp(d->kind, "player") ? 0 : BT_HOLDS_CAMERA;
    if (height < 0 && first < d->pieces.count && bti_tag_get(d->entity.tags, "CustomNameVisible"))
        height = bti_pieces_bounds(d->pieces.items + first, d->pieces.count - first).high.at[BT_Y];
    lie_in_bed(d, &placement);
    bti_place(d, placement);
    bti_draw_name(d, height * scale);
}

void bti_draw_mob(bti_drawing *d) {
    const mob_kind *kind = find_kind(d);
    if (!kind)
        return;
    const size_t first = d->pieces.count;
    mob m = {d, d->entity.tags, *kind};
    m.young = bti_field_int(m.tags, "Age", 0) < 0 || bti_field_flag(m.tags, "IsBaby");
    if (kind->draw)
        kind->draw(&m);
    else
        draw_variant(&m, "");
    place_living(d, first, -1);
}

void bti_draw_armor_stand(bti_drawing *d) {
    const bti_tag *tags = d->entity.tags;
    const bool small = bti_field_flag(tags, "Small"), arms = bti_field_flag(tags, "ShowArms");
    bool bare = !d->strict;
    for (bti_slot slot = BT_SLOT_FEET; slot <= BT_SLOT_OFF_HAND; slot++)
        bare &= !*bti_equipped(d, slot).name.text;
    bti_skeleton skeleton;
    bti_skeleton_start(d, "armor_stand", bti_standing(BT_IDENTITY, small ? 0.5f : 1), &skeleton);
    read_pose(d, &skeleton, bare ? 3 : 0.1f); // The game gives each a slightly different pose.
    bti_skeleton_joint(&skeleton, "head")->scale = small ? 1.5f : 1;
    bti_joint *plate = bti_skeleton_joint(&skeleton, "base_plate");
    plate->degrees[BT_Y] = -roundf(remainderf(bti_entity_angle(d, 0), 90));
    plate->scale = !bti_field_flag(tags, "NoBasePlate");
    const bti_sheet *sheet = bti_find_sheet(d, "entity/armorstand/armorstand|entity/armorstand/wood");
    if (!bti_field_flag(tags, "Invisible"))
        bti_draw_parts(d, &skeleton, skeleton.model, arms ? NULL : "head|body|*_leg|base_plate",
                       sheet ? sheet : bti_own_sheet(d, skeleton.model, 0), 0);
    bti_skeleton_joint(&skeleton, "left_leg")->pivot[BT_Y]--; // Its legs are shorter than armour.
    bti_skeleton_joint(&skeleton, "right_leg")->pivot[BT_Y]--;
    bti_draw_equipment(d, &skeleton, 1, 1);
    place_living(d, 0, bti_field_flag(tags, "Marker") ? 0 : small ? 0.9875f : 1.975f);
}
