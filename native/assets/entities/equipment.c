// What mobs and armour stands wear and hold.
#include "assets/entities/drawers.h"

#include "assets/entities/own_art.h"

#include <stdio.h>

#define LEATHER 0xffa06540

static const bti_tag *in_inventory(const bti_tag *tags, bti_slot slot) {
    enum {
        FEET = 100,
        OFF_HAND = -106,
    };
    const int32_t number = slot == BT_SLOT_MAIN_HAND  ? bti_field_int(tags, "SelectedItemSlot", 0)
                           : slot == BT_SLOT_OFF_HAND ? OFF_HAND
                                                      : FEET + (int32_t)slot;
    const bti_tag *inventory = bti_tag_get(tags, "Inventory");
    BT_EACH_TAG (stack, inventory)
        if (bti_field_int(stack, "Slot", -1) == number)
            return stack;
    return NULL;
}

bti_item bti_equipped(const bti_drawing *d, bti_slot slot) {
    static const char *const names[] = {"feet", "legs", "chest", "head", "mainhand", "offhand", "body", "saddle"};
    const bti_tag *tags = d->entity.tags, *stack = bti_tag_get(bti_tag_get(tags, "equipment"), names[slot]);
    if (!stack && slot >= BT_SLOT_BODY) // These are the forms before 1.21.5.
        stack = bti_field(tags, slot == BT_SLOT_BODY ? "body_armor_item|ArmorItem" : "SaddleItem");
    else if (!stack && !strcmp(d->kind, "player"))
        stack = in_inventory(tags, slot);
    else if (!stack)
        stack = bti_element(bti_tag_get(tags, slot <= BT_SLOT_HEAD ? "ArmorItems" : "HandItems"), slot % 4);
    if (!stack && slot <= BT_SLOT_MAIN_HAND) // Before 1.9.
        stack = bti_element(bti_tag_get(tags, "Equipment"), (slot + 1) % 5);
    return bti_tag_next(stack, NULL) || bti_tag_is(stack, BT_NBT_STRING) ? bti_item_of(d, stack) : (bti_item){0};
}

bti_word bti_armor_material(const bti_item *item) {
    bti_word material = item->name;
    char *last = strrchr(material.text, '_');
    if (!bti_cut_suffix(material.text, "_horse_armor") && last)
        *last = 0;
    return bti_field_word(bti_item_component(item, "equippable", ""), "asset_id",
                          !strcmp(material.text, "golden")   ? "gold"
                          : !strcmp(material.text, "turtle") ? "turtle_scute"
                                                             : material.text);
}

static void draw_armor(bti_drawing *d, const bti_skeleton *skeleton, const bti_item *item, bti_slot slot) {
    static const char *const parts[] = {"*_leg", "body|*_leg", "body|*_arm", "head"};
    static const char *const paths[2][3] = {
        {"entity/equipment/humanoid/$|models/armor/$_layer_1",
         "entity/equipment/humanoid/$_overlay|models/armor/$_layer_1_overlay",
         "trims/entity/humanoid/$|trims/models/armor/$"},
        {"entity/equipment/humanoid_leggings/$|models/armor/$_layer_2",
         "entity/equipment/humanoid_leggings/$_overlay|models/armor/$_layer_2_overlay",
         "trims/entity/humanoid_leggings/$|trims/models/armor/$_leggings"},
    };
    const char *const *path = paths[slot == BT_SLOT_LEGS];
    const bti_word material = bti_armor_material(item);
    const bti_tag *trim = bti_item_component(item, "trim", "Trim");
    const bt_color dye = bti_item_dye(item);
    bti_layer layers[3] = {bti_layer_named(path[0], material.text)};
    size_t count = 1;
    if (!strcmp(material.text, "leather")) {
        layers[0].tint = dye ? dye : LEATHER;
        layers[count++] = bti_layer_named(path[1], material.text);
    }
    if (trim) {
        layers[count] = bti_layer_named(path[2], bti_field_word(trim, "pattern", "").text);
        bti_word *palette = &layers[count++].palette;
        *palette = bti_field_word(trim, "material", "iron");
        if (!strcmp(palette->text, material.text))
            snprintf(palette->text, sizeof palette->text, "%.60s_darker", material.text);
    }
    const bti_box_model *model = bti_box_model_get(d, slot == BT_SLOT_LEGS ? "leggings" : "armor");
    const bti_sheet *sheet = bti_layered_sheet(d, layers, count);
    bti_draw_parts(d, skeleton, model, parts[slot],
                   sheet ? sheet : bti_own_sheet(d, model, dye ? dye : bti_own_color(item->name.text, 0xb0b0b0)), 0);
}

static void draw_on_head(bti_drawing *d, const bti_item *item, bti_affine head) {
    if (bti_matches(item->name.text, "*_head|*_skull"))
        bti_draw_item(d, item, BT_ITEM_PLAIN,
                      bti_translate(bti_stretch(head, -1.1875f, -1.1875f, 1.1875f), 0, 0.5f, 0));
    else
        bti_draw_item(d, item, BT_ITEM_ON_HEAD,
                      bti_stretch(bti_translate(head, 0, -0.25f, 0), -0.625f, -0.625f, 0.625f));
}

static void draw_in_hand(bti_drawing *d, const bti_skeleton *skeleton, const bti_item *item, bool left) {
    const char *arm = left ? "left_arm" : "right_arm";
    if (!*item->name.text || bti_box_model_part(skeleton->model, arm) < 0)
        return;
    const bti_affine at = bti_rotate(bti_rotate(bti_skeleton_frame(skeleton, arm), BT_X, -90), BT_Y, 180);
    bti_draw_item(d, item, left ? BT_ITEM_IN_LEFT_HAND : BT_ITEM_IN_RIGHT_HAND,
                  bti_translate(at, (left ? -1.0f : 1.0f) / 16, 0.125f, -0.625f));
}

void bti_draw_equipment(bti_drawing *d, const bti_skeleton *skeleton, float limb_scale, float head_scale) {
    static const char *const armors[] = {"*_boots", "*_leggings", "*_chestplate", "*_helmet"};
    bti_skeleton fitted = *skeleton;
    for (int i = 0; i < fitted.model->part_count; i++)
        fitted.joints[i].scale *= !strcmp(fitted.model->parts[i].name, "head") ? head_scale : limb_scale;
    for (bti_slot slot = BT_SLOT_FEET; slot <= BT_SLOT_OFF_HAND; slot++) {
        const bti_item item = bti_equipped(d, slot);
        if (!*item.name.text)
            continue;
        if (slot >= BT_SLOT_MAIN_HAND)
            draw_in_hand(d, &fitted, &item, (slot == BT_SLOT_OFF_HAND) != bti_field_flag(d->entity.tags, "LeftHanded"));
        else if (bti_matches(item.name.text, armors[slot]))
            draw_armor(d, &fitted, &item, slot);
        else if (slot == BT_SLOT_HEAD)
            draw_on_head(d, &item, bti_skeleton_frame(&fitted, "head"));
        else if (slot == BT_SLOT_CHEST && !strcmp(item.name.text, "elytra"))
            bti_draw_model(d, "elytra", bti_find_sheet(d, "entity/equipment/wings/elytra|entity/elytra"),
                           skeleton->root);
    }
}
