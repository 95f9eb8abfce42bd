#include "formats/legacy_names.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/fail.h"
#include "formats/states.h"

#define WOODS "oak|spruce|birch|jungle|acacia|dark_oak"

// The properties of 1.12 that 1.13 spells otherwise. A value's place in the list goes into those bits of the data.
static const struct {
    const char *blocks; // NULL: any.
    const char *property, *values;
    uint8_t bits;
} old_properties[] = {
    {NULL, "color",
     "white|orange|magenta|light_blue|yellow|lime|pink|gray|silver|cyan|purple|blue|brown|green|red|black", 15},
    {NULL, "half", "lower|upper", 8},
    {NULL, "seamless", "false|true", 8},
    {NULL, "decayable", "true|false", 4},
    {"stone", "variant", "stone|granite|smooth_granite|diorite|smooth_diorite|andesite|smooth_andesite", 7},
    {"dirt", "variant", "dirt|coarse_dirt|podzol", 3},
    {"planks|wooden_slab|double_wooden_slab", "variant", WOODS, 7},
    {"sapling", "type", WOODS, 7},
    {"log|leaves", "variant", WOODS, 3},
    {"log2|leaves2", "variant", "acacia|dark_oak", 3},
    {"log|log2", "axis", "y|x|z|none", 12},
    {"sand", "variant", "sand|red_sand", 1},
    {"sponge", "wet", "false|true", 1},
    {"sandstone", "type", "sandstone|chiseled_sandstone|smooth_sandstone", 3},
    {"red_sandstone", "type", "red_sandstone|chiseled_red_sandstone|smooth_red_sandstone", 3},
    {"tallgrass", "type", "dead_bush|tall_grass|fern", 3},
    {"red_flower", "type",
     "poppy|blue_orchid|allium|houstonia|red_tulip|orange_tulip|white_tulip|pink_tulip|oxeye_daisy", 15},
    {"stone_slab|double_stone_slab", "variant",
     "stone|sandstone|wood_old|cobblestone|brick|stone_brick|nether_brick|quartz", 7},
    {"stone_slab|stone_slab2|wooden_slab|purpur_slab", "half", "bottom|top", 8},
    {"torch|redstone_torch|unlit_redstone_torch|stone_button|wooden_button", "facing", "down|east|west|south|north|up",
     7},
    {"lever", "facing", "down_x|east|west|south|north|up_z|up_x|down_z", 7},
    {"monster_egg", "variant", "stone|cobblestone|stone_brick|mossy_brick|cracked_brick|chiseled_brick", 7},
    {"stonebrick", "variant", "stonebrick|mossy_stonebrick|cracked_stonebrick|chiseled_stonebrick", 3},
    {"brown_mushroom_block|red_mushroom_block", "variant",
     "all_inside|north_west|north|north_east|west|center|east|south_west|south|south_east|stem||||all_outside|all_stem",
     15},
    {"cobblestone_wall", "variant", "cobblestone|mossy_cobblestone", 1},
    {"skull", "facing", "down|up|north|south|west|east", 7},
    {"anvil", "damage", "0|1|2", 12},
    {"quartz_block", "variant", "default|chiseled|lines_y|lines_x|lines_z", 7},
    {"prismarine", "variant", "prismarine|prismarine_bricks|dark_prismarine", 3},
    {"double_plant", "variant", "sunflower|syringa|double_grass|double_fern|double_rose|paeonia", 7},
};

static bool add_mod_block(bti_mod_blocks *mods, bti_text name, int32_t id) {
    if (id <= 0 || id >= BT_LEGACY_IDS || !bti_is_identifier(name) || bti_without_namespace(name).chars != name.chars)
        return true;
    mods->states[id] = bti_arena_string(&mods->strings, name.chars, name.length);
    return mods->states[id];
}

bool bti_mod_blocks_from_level(bti_mod_blocks *mods, const bti_tag *root) {
    const bti_tag *forge = bti_tag_get(root, "FML"), *registries = bti_tag_get(forge, "Registries");
    const bti_tag *const lists[] = {bti_tag_get(forge, "ItemData"),
                                    bti_tag_get(bti_tag_get(registries, "fml:blocks"), "ids"),
                                    bti_tag_get(bti_tag_get(registries, "minecraft:blocks"), "ids")};
    for (size_t i = 0; i < BT_COUNT(lists); i++) {
        BT_EACH_TAG (entry, lists[i]) {
            bti_text name = bti_tag_text(bti_tag_get(entry, "K"));
            // In the list of 1.7, a block's name starts with the byte 1. An item's starts with 2, and is passed over.
            if (name.length && name.chars[0] == 1)
                name = (bti_text){name.chars + 1, name.length - 1};
            if (!add_mod_block(mods, name, bti_tag_int(bti_tag_get(entry, "V"), 0)))
                return false;
        }
    }
    return true;
}

bool bti_mod_blocks_from_schematic(bti_mod_blocks *mods, const bti_tag *root) {
    const bti_tag *by_name = bti_tag_get(root, "SchematicaMapping"), *by_id = bti_tag_get(root, "BlockIDs");
    BT_EACH_TAG (entry, by_name)
        if (!add_mod_block(mods, bti_tag_name(entry), bti_tag_int(entry, 0)))
            return false;
    BT_EACH_TAG (entry, by_id) {
        char digits[8];
        snprintf(digits, sizeof digits, "%.*s", (int)entry->name_length, bti_tag_name(entry).chars);
        if (!add_mod_block(mods, bti_tag_text(entry), (int32_t)strtol(digits, NULL, 10)))
            return false;
    }
    return true;
}

// The place of a word in "a|b|c", or -1.
static int place_in(const char *list, bti_text word) {
    for (int place = 0; word.length; place++) {
        size_t length = strcspn(list, "|");
        if (length == word.length && memcmp(list, word.chars, length) == 0)
            return place;
        if (!list[length])
            break;
        list += length + 1;
    }
    return -1;
}

static int count_shared_properties(const char *state, const char *other) {
    int count = 0;
    for (const char *at = strchr(state, '['); at && *at != ']';) {
        size_t length = strcspn(++at, ",]");
        for (const char *there = strchr(other, '['); there; there = strchr(there + 1, ','))
            count += strncmp(there + 1, at, length) == 0 && (there[length + 1] == ',' || there[length + 1] == ']');
        at += length;
    }
    return count;
}

static bt_result take_free_id(const char *state, bti_mod_blocks *mods, bti_legacy_block *out, bt_error *error) {
    int id = BT_LEGACY_GAME_IDS;
    while (id < BT_LEGACY_IDS && mods->states[id] && strcmp(mods->states[id], state) != 0)
        id++;
    if (id == BT_LEGACY_IDS)
        return bti_fail(error, BT_ERROR_LIMIT, "it is past the limit of %d states of mods from before 1.13",
                        BT_LEGACY_IDS - BT_LEGACY_GAME_IDS);
    if (!mods->states[id])
        mods->states[id] = bti_arena_string(&mods->strings, state, strlen(state));
    *out = (bti_legacy_block)(id << 4);
    return mods->states[id] ? BT_OK : bti_out_of_memory(error);
}

bt_result bti_legacy_from_old_state(const char *state, bti_mod_blocks *mods, bti_legacy_block *out, bt_error *error) {
    bti_text name = bti_without_namespace((bti_text){state, strcspn(state, "[")});
    int id = bti_legacy_id(name.chars, name.length);
    if (id < 0)
        return take_free_id(state, mods, out, error);
    unsigned known_bits = 0, known_data = 0;
    for (size_t i = 0; i < BT_COUNT(old_properties); i++) {
        unsigned bits = old_properties[i].bits;
        int place = place_in(old_properties[i].values, bti_state_property(state, old_properties[i].property));
        if (place >= 0 && (!old_properties[i].blocks || place_in(old_properties[i].blocks, name) >= 0)) {
            known_bits |= bits;
            known_data |= (unsigned)place << __builtin_ctz(bits) & bits;
        }
    }
    // The other bits hold properties that 1.13 kept.
    int best = -1;
    for (unsigned data = 0; data < 16; data++) {
        bti_legacy_block block = (bti_legacy_block)(id << 4 | data);
        int shared = (data & known_bits) == known_data ? count_shared_properties(state, bti_legacy_state(block)) : -1;
        if (shared > best) {
            best = shared;
            *out = block;
        }
    }
    return BT_OK;
}

bti_legacy_block bti_legacy_from_state(const char *state) {
    size_t length = strcspn(state, "[");
    bti_legacy_block found = 0;
    for (int block = 0, best = -1; block < BT_LEGACY_GAME_IDS << 4; block++) {
        const char *other = bti_legacy_state((bti_legacy_block)block);
        if (!other || strncmp(other, state, length) != 0 || (other[length] && other[length] != '['))
            continue;
        int shared = count_shared_properties(state, other);
        if (shared > best) {
            best = shared;
            found = (bti_legacy_block)block;
        }
    }
    return found;
}
