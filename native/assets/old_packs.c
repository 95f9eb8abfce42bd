#include "assets/old_packs.h"

#include <stdio.h>
#include <string.h>

#include "base/fail.h"

#define GAME "assets/minecraft/"

enum {
    FIRST_FLATTENED_FORMAT = 4
};

typedef enum naming {
    NEW_NAMES,
    OLD_NAMES,
} naming;

// Read in both directions. The first that matches counts, and what '*' stands for carries over.
static const char *const renames[][2] = {
    {"glass_pane_top", "glass_pane_top"},
    {"*_stained_glass_pane_top", "glass_pane_top_*"},
    {"*_stained_glass", "glass_*"},
    {"*_concrete_powder", "concrete_powder_*"},
    {"*_concrete", "concrete_*"},
    {"*_glazed_terracotta", "glazed_terracotta_*"},
    {"terracotta", "hardened_clay"},
    {"*_terracotta", "hardened_clay_stained_*"},
    {"*_wool", "wool_colored_*"},
    {"*_shulker_box", "shulker_top_*"},
    {"dark_oak_planks", "planks_big_oak"},
    {"dark_oak_leaves", "leaves_big_oak"},
    {"dark_oak_log", "log_big_oak"},
    {"dark_oak_log_top", "log_big_oak_top"},
    {"dark_oak_sapling", "sapling_roofed_oak"},
    {"oak_door_bottom", "door_wood_lower"},
    {"oak_door_top", "door_wood_upper"},
    {"oak_trapdoor", "trapdoor"},
    {"*_planks", "planks_*"},
    {"*_leaves", "leaves_*"},
    {"*_log_top", "log_*_top"},
    {"*_log", "log_*"},
    {"*_sapling", "sapling_*"},
    {"*_door_bottom", "door_*_lower"},
    {"*_door_top", "door_*_upper"},
    {"beetroots_stage*", "beetroots_stage_*"},
    {"carrots_stage*", "carrots_stage_*"},
    {"cocoa_stage*", "cocoa_stage_*"},
    {"nether_wart_stage*", "nether_wart_stage_*"},
    {"potatoes_stage*", "potatoes_stage_*"},
    {"wheat_stage*", "wheat_stage_*"},
    {"attached_*_stem", "*_stem_connected"},
    {"melon_stem", "melon_stem_disconnected"},
    {"pumpkin_stem", "pumpkin_stem_disconnected"},
    {"large_fern_*", "double_plant_fern_*"},
    {"tall_grass_*", "double_plant_grass_*"},
    {"peony_*", "double_plant_paeonia_*"},
    {"rose_bush_*", "double_plant_rose_*"},
    {"sunflower_*", "double_plant_sunflower_*"},
    {"lilac_*", "double_plant_syringa_*"},
    {"*_tulip", "flower_tulip_*"},
    {"allium", "flower_allium"},
    {"blue_orchid", "flower_blue_orchid"},
    {"dandelion", "flower_dandelion"},
    {"azure_bluet", "flower_houstonia"},
    {"oxeye_daisy", "flower_oxeye_daisy"},
    {"poppy", "flower_rose"},
    {"short_grass", "tallgrass"},
    {"grass", "tallgrass"},
    {"dead_bush", "deadbush"},
    {"lily_pad", "waterlily"},
    {"sugar_cane", "reeds"},
    {"mushroom_stem", "mushroom_block_skin_stem"},
    {"*_mushroom_block", "mushroom_block_skin_*"},
    {"brown_mushroom", "mushroom_brown"},
    {"red_mushroom", "mushroom_red"},
    {"carved_pumpkin", "pumpkin_face_off"},
    {"jack_o_lantern", "pumpkin_face_on"},
    {"dirt_path_*", "grass_path_*"},
    {"grass_path_*", "grass_path_*"},
    {"grass_block_snow", "grass_side_snowed"},
    {"grass_block_*", "grass_*"},
    {"podzol_*", "dirt_podzol_*"},
    {"farmland", "farmland_dry"},
    {"farmland_moist", "farmland_wet"},
    {"packed_ice", "ice_packed"},
    {"smooth_stone", "stone_slab_top"},
    {"smooth_stone_slab_side", "stone_slab_side"},
    {"polished_*", "stone_*_smooth"},
    {"andesite", "stone_andesite"},
    {"diorite", "stone_diorite"},
    {"granite", "stone_granite"},
    {"stone_bricks", "stonebrick"},
    {"chiseled_stone_bricks", "stonebrick_carved"},
    {"cracked_stone_bricks", "stonebrick_cracked"},
    {"mossy_stone_bricks", "stonebrick_mossy"},
    {"mossy_cobblestone", "cobblestone_mossy"},
    {"bricks", "brick"},
    {"nether_bricks", "nether_brick"},
    {"red_nether_bricks", "red_nether_brick"},
    {"end_stone_bricks", "end_bricks"},
    {"chiseled_*sandstone", "*sandstone_carved"},
    {"cut_*sandstone", "*sandstone_smooth"},
    {"*sandstone", "*sandstone_normal"},
    {"prismarine", "prismarine_rough"},
    {"dark_prismarine", "prismarine_dark"},
    {"chiseled_quartz_block*", "quartz_block_chiseled*"},
    {"quartz_pillar*", "quartz_block_lines*"},
    {"nether_quartz_ore", "quartz_ore"},
    {"rail", "rail_normal"},
    {"rail_corner", "rail_normal_turned"},
    {"powered_rail_on", "rail_golden_powered"},
    {"powered_rail", "rail_golden"},
    {"*_rail_on", "rail_*_powered"},
    {"*_rail", "rail_*"},
    {"comparator", "comparator_off"},
    {"repeater", "repeater_off"},
    {"redstone_lamp", "redstone_lamp_off"},
    {"redstone_torch", "redstone_torch_on"},
    {"torch", "torch_on"},
    {"furnace_front", "furnace_front_off"},
    {"dispenser_front", "dispenser_front_horizontal"},
    {"dropper_front", "dropper_front_horizontal"},
    {"observer_back_on", "observer_back_lit"},
    {"piston_top", "piston_top_normal"},
    {"tripwire", "trip_wire"},
    {"tripwire_hook", "trip_wire_source"},
    {"note_block", "noteblock"},
    {"anvil", "anvil_base"},
    {"anvil_top", "anvil_top_damaged_0"},
    {"chipped_anvil_top", "anvil_top_damaged_1"},
    {"damaged_anvil_top", "anvil_top_damaged_2"},
    {"end_portal_frame_*", "endframe_*"},
    {"fire_0", "fire_layer_0"},
    {"fire_1", "fire_layer_1"},
    {"nether_portal", "portal"},
    {"spawner", "mob_spawner"},
    {"slime_block", "slime"},
    {"wet_sponge", "sponge_wet"},
    {"cobweb", "web"},
};

// What '*' stands for. Its length is negative if the name does not match.
typedef struct wildcard_text {
    const char *start;
    int length;
} wildcard_text;

static wildcard_text match_name(const char *name, const char *pattern) {
    const char *star = strchr(pattern, '*');
    if (!bti_matches(name, pattern))
        return (wildcard_text){name, -1};
    return (wildcard_text){name + (star ? star - pattern : 0), star ? (int)(strlen(name) - strlen(pattern) + 1) : 0};
}

static void rename_texture(const char *name, naming from, char out[BT_NAME_SIZE]) {
    static const char *const light_gray[] = {"light_gray", "silver"};
    for (size_t i = 0; i < BT_COUNT(renames); i++) {
        wildcard_text found = match_name(name, renames[i][from]);
        if (found.length < 0)
            continue;
        if (bti_find_choice(light_gray[from], found.start, found.length) == 0)
            found = (wildcard_text){light_gray[!from], (int)strlen(light_gray[!from])};
        const char *pattern = renames[i][!from];
        int before = (int)strcspn(pattern, "*");
        snprintf(out, BT_NAME_SIZE, "%.*s%.*s%s", before, pattern, found.length, found.start,
                 bti_skip_prefix(pattern + before, "*"));
        return;
    }
    snprintf(out, BT_NAME_SIZE, "%s", name);
}

const char *bti_old_pack_path(const char *path, char buffer[BT_PATH_SIZE]) {
    // Blocks were split and renamed, chests were laid out anew, and water, now tinted, was painted blue.
    if (bti_matches(path, GAME "blockstates/*|" GAME "models/*|" GAME "textures/entity/chest/*|" GAME
                               "textures/block/water_*"))
        return NULL;
    const char *file = bti_skip_prefix(path, GAME "textures/block/");
    if (file == path)
        return path;
    size_t length = strcspn(file, ".");
    char name[BT_NAME_SIZE], old[BT_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)BT_MIN(length, sizeof name - 1), file);
    if (bti_cut_suffix(name, "_n") || bti_cut_suffix(name, "_s") || bti_cut_suffix(name, "_e")) // A map of a texture.
        length -= 2;
    rename_texture(name, NEW_NAMES, old);
    snprintf(buffer, BT_PATH_SIZE, GAME "textures/blocks/%s%s", old, file + length);
    return buffer;
}

bool bti_old_texture_id(const char *id, char out[BT_NAME_SIZE]) {
    const char *path = bti_skip_prefix(id, "minecraft:"), *old = bti_skip_prefix(path, "blocks/");
    if (old == path)
        return false;
    char name[BT_NAME_SIZE];
    rename_texture(old, OLD_NAMES, name);
    return snprintf(out, BT_NAME_SIZE, "block/%s", name) < BT_NAME_SIZE;
}

static bt_result has_files(const bti_pack_layer *pack, const char *folder, bool *out, bt_error *error) {
    bti_listing names;
    bt_result result = bti_layer_list(pack, folder, &names, error);
    *out = names.count;
    bti_listing_free(&names);
    return result;
}

bt_result bti_old_pack_detect(bti_pack_layer *pack, int format, const bt_listener *listener, bt_error *error) {
    if (format >= FIRST_FLATTENED_FORMAT)
        return BT_OK;
    // Later packs often keep an old number, since the game loads them all the same.
    bool old_textures, new_textures, blockstates, models;
    BT_TRY(has_files(pack, GAME "textures/blocks/", &old_textures, error));
    BT_TRY(has_files(pack, GAME "textures/block/", &new_textures, error));
    pack->before_1_13 = old_textures && !new_textures;
    if (!pack->before_1_13)
        return BT_OK;
    BT_TRY(has_files(pack, GAME "blockstates/", &blockstates, error));
    BT_TRY(has_files(pack, GAME "models/block/", &models, error));
    bool chests = bti_layer_has(pack, GAME "textures/entity/chest/normal.png");
    if (blockstates || models || chests || bti_layer_has(pack, GAME "textures/blocks/water_still.png"))
        bti_warn(listener,
                 "%s is for a game before 1.13, so its block models, chests and water are left out (a copy that is "
                 "converted to a later version can be given as a pack)",
                 pack->label);
    return BT_OK;
}
