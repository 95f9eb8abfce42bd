#include "assets/entities/items.h"

#include "assets/entities/drawers.h"
#include "blocks/legacy.h"

#include <stdio.h>

// Before 1.13. An item's damage chooses among the new names.
static const struct {
    const char *names, *now;
} renames[] = {
    {"dye", "ink_sac|red_dye|green_dye|cocoa_beans|lapis_lazuli|purple_dye|cyan_dye|light_gray_dye|gray_dye|pink_dye|"
            "lime_dye|yellow_dye|light_blue_dye|magenta_dye|orange_dye|bone_meal"},
    {"skull", "skeleton_skull|wither_skeleton_skull|zombie_head|player_head|creeper_head|dragon_head"},
    {"fish", "cod|salmon|tropical_fish|pufferfish"},
    {"cooked_fish", "cooked_cod|cooked_salmon"},
    {"coal", "coal|charcoal"},
    {"boat", "oak_boat"},
    {"reeds", "sugar_cane"},
    {"melon", "melon_slice"},
    {"speckled_melon", "glistering_melon_slice"},
    {"netherbrick", "nether_brick"},
    {"fireworks", "firework_rocket"},
    {"firework_charge", "firework_star"},
    {"chorus_fruit_popped", "popped_chorus_fruit"},
    {"wooden_door", "oak_door"},
    {"spawn_egg", "pig_spawn_egg"},
};

// In any version.
static const struct {
    const char *names, *now;
} later_renames[] = {
    {"air", ""},
    {"sign", "oak_sign"},
    {"grass", "short_grass"},
    {"chain", "iron_chain"},
    {"scute", "turtle_scute"},
    {"rose_red", "red_dye"},
    {"cactus_green", "green_dye"},
    {"dandelion_yellow", "yellow_dye"},
    {"grass_path", "dirt_path"},
};

// Items from 256 on, before 1.8.
#define NUMBERED_ITEMS                                                                                                 \
    "iron_shovel|iron_pickaxe|iron_axe|flint_and_steel|apple|bow|arrow|coal|diamond|iron_ingot|gold_ingot|iron_sword|" \
    "wooden_sword|wooden_shovel|wooden_pickaxe|wooden_axe|stone_sword|stone_shovel|stone_pickaxe|stone_axe|"           \
    "diamond_sword|diamond_shovel|diamond_pickaxe|diamond_axe|stick|bowl|mushroom_stew|golden_sword|golden_shovel|"    \
    "golden_pickaxe|golden_axe|string|feather|gunpowder|wooden_hoe|stone_hoe|iron_hoe|diamond_hoe|golden_hoe|"         \
    "wheat_seeds|wheat|bread|leather_helmet|leather_chestplate|leather_leggings|leather_boots|chainmail_helmet|"       \
    "chainmail_chestplate|chainmail_leggings|chainmail_boots|iron_helmet|iron_chestplate|iron_leggings|iron_boots|"    \
    "diamond_helmet|diamond_chestplate|diamond_leggings|diamond_boots|golden_helmet|golden_chestplate|golden_"         \
    "leggings|"                                                                                                        \
    "golden_boots|flint|porkchop|cooked_porkchop|painting|golden_apple|sign|wooden_door|bucket|water_bucket|"          \
    "lava_bucket|minecart|saddle|iron_door|redstone|snowball|boat|leather|milk_bucket|brick|clay_ball|reeds|paper|"    \
    "book|"                                                                                                            \
    "slime_ball|chest_minecart|furnace_minecart|egg|compass|fishing_rod|clock|glowstone_dust|fish|cooked_fish|dye|"    \
    "bone|"                                                                                                            \
    "sugar|cake|bed|repeater|cookie|filled_map|shears|melon|pumpkin_seeds|melon_seeds|beef|cooked_beef|chicken|"       \
    "cooked_chicken|rotten_flesh|ender_pearl|blaze_rod|ghast_tear|gold_nugget|nether_wart|potion|glass_bottle|"        \
    "spider_eye|fermented_spider_eye|blaze_powder|magma_cream|brewing_stand|cauldron|ender_eye|speckled_melon|spawn_"  \
    "egg|"                                                                                                             \
    "experience_bottle|fire_charge|writable_book|written_book|emerald|item_frame|flower_pot|carrot|potato|baked_"      \
    "potato|"                                                                                                          \
    "poisonous_potato|map|golden_carrot|skull|carrot_on_a_stick|nether_star|pumpkin_pie|fireworks|firework_charge|"    \
    "enchanted_book|comparator|netherbrick|quartz|tnt_minecart|hopper_minecart"

static bti_word flatten_name(bti_word name, int32_t number, int32_t damage) {
    if (number >= BT_LEGACY_GAME_IDS)
        name = bti_nth_word("numbered_item|" NUMBERED_ITEMS, number - BT_LEGACY_GAME_IDS + 1);
    __typeof__(&renames[0]) rename = BT_FIND_ROW(renames, name.text);
    if (rename)
        return bti_nth_word(rename->now, damage);
    bti_word out = name;
    if (bti_matches(name.text, "bed|banner")) {
        snprintf(out.text, sizeof out.text, "%s_%.8s", bti_dye_name(name.text[1] == 'e' ? damage : 15 - (damage & 15)),
                 name.text);
    } else if (bti_matches(name.text, "record_*")) {
        snprintf(out.text, sizeof out.text, "music_disc_%.40s", name.text + strlen("record_"));
    } else if (number < BT_LEGACY_GAME_IDS) {
        int id = number > 0 ? number : bti_legacy_id(name.text, strlen(name.text));
        const char *state = id > 0 ? bti_legacy_state((bti_legacy_block)(id << 4 | (damage & 15))) : NULL;
        // The data of a block that is not placed means its kind, but never that it hangs on a wall.
        if (state && !strstr(state, "wall_torch"))
            out = bti_word_of((bti_text){state, strcspn(state, "[")}, "");
    }
    return out;
}

bti_item bti_item_of(const bti_drawing *d, const bti_tag *stack) {
    stack = bti_unwrap(stack);
    const bti_tag *id = bti_tag_is(stack, BT_NBT_STRING) ? stack : bti_tag_get(stack, "id");
    bti_item item = {bti_word_of(bti_tag_text(id), ""), stack, bti_field(stack, "components|tag")};
    if (id && d->entity.data_version < BT_VERSION_FLATTENING && bti_tag_get(stack, "Damage"))
        item.name = flatten_name(item.name, bti_tag_int(id, 0), bti_field_int(stack, "Damage", 0));
    __typeof__(&later_renames[0]) rename = BT_FIND_ROW(later_renames, item.name.text);
    if (rename)
        item.name = bti_nth_word(rename->now, 0);
    return item;
}

const bti_tag *bti_item_component(const bti_item *item, const char *name, const char *old_keys) {
    char keys[BT_NAME_SIZE];
    snprintf(keys, sizeof keys, "minecraft:%s|%s|%s", name, name, old_keys);
    return item->data ? bti_field(item->data, keys) : NULL;
}

bt_color bti_item_dye(const bti_item *item) {
    const bti_tag *dyed = bti_item_component(item, "dyed_color", "display");
    const bti_tag *potion = bti_item_component(item, "potion_contents", "CustomPotionColor");
    const bti_tag *tag = dyed ? dyed : potion;
    double color =
        bt_tag_number(bti_tag_is(tag, BT_NBT_COMPOUND) ? bti_field(tag, "rgb|color|custom_color") : tag, NAN);
    return color >= INT32_MIN && color <= INT32_MAX ? 0xff000000u | (bt_color)(int32_t)color : 0;
}

// What a stack adds to the block that it would place, which faces north.
static void draw_block_details(bti_drawing *d, const bti_item *item, bti_affine at) {
    const char *name = item->name.text;
    const bti_tag *old = bti_tag_get(item->data, "BlockEntityTag");
    const bti_affine turned = bti_rotate(bti_translate(at, 0.5f, 0, 0.5f), BT_Y, 180);
    if (bti_matches(name, "*_banner")) {
        const bti_tag *patterns = bti_item_component(item, "banner_patterns", "");
        bti_draw_flag(d, bti_dye_in(name), patterns ? patterns : bti_tag_get(old, "Patterns"), false, turned);
    } else if (bti_matches(name, "decorated_pot")) {
        const bti_tag *sherds = bti_item_component(item, "pot_decorations", "");
        bti_draw_sherds(d, sherds ? sherds : bti_tag_get(old, "sherds"), turned);
    } else {
        bti_draw_head(d, bti_item_component(item, "profile", "SkullOwner"), turned);
    }
}

static void draw_shield(bti_drawing *d, const bti_item *item, bti_affine at) {
    const bti_tag *old = bti_tag_get(item->data, "BlockEntityTag"), *base = bti_item_component(item, "base_color", "");
    const bti_tag *patterns = old ? bti_tag_get(old, "Patterns") : bti_item_component(item, "banner_patterns", "");
    int dye = bti_dye_of(old ? bti_tag_get(old, "Base") : base, -1);
    dye = dye >= 0 && d->entity.data_version < BT_VERSION_FLATTENING ? 15 - dye : dye;
    bti_draw_model(d, "shield", bti_shield_sheet(d, dye, patterns), bti_stretch(at, 1, -1, -1));
}

void bti_draw_item(bti_drawing *d, const bti_item *item, bti_item_context context, bti_affine at) {
    const bti_item_model *model = *item->name.text ? bti_item_model_get(d, item) : NULL;
    if (!model)
        return;
    at = bti_translate(bti_compose(at, model->contexts[context]), -0.5f, -0.5f, -0.5f);
    const bt_color dye = bti_item_dye(item);
    for (int i = 0; i < model->layer_count; i++)
        bti_draw_piece(d, model->layers[i].geometry, model->layers[i].sheet,
                       model->layers[i].dyed && dye ? dye : model->layers[i].color,
                       bti_translate(at, 0, 0, model->layers[i].shift));
    if (!model->layer_count && !strcmp(item->name.text, "shield"))
        draw_shield(d, item, at);
    else if (item->data && bti_matches(item->name.text, "*_banner|decorated_pot|player_head"))
        draw_block_details(d, item, at);
}
