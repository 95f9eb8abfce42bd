#include "assets/builtin/skins.h"

#include "assets/builtin/looks.h"
#include "assets/builtin/paint.h"
#include "base/array.h"

#include <stdio.h>
#include <string.h>

#define WOODS "*oak|spruce|birch|jungle|acacia|mangrove|cherry|poplar|bamboo|crimson|warped"

// In a texture's name, '%' stands for the block's, and '~' for that without its last word.
// The top defaults to the side, the bottom to the top, and the front to the side.
static const struct {
    const char *names, *side, *top, *bottom, *front;
} skins[] = {
    {"grass_block|podzol|mycelium|dirt_path", "%_side", "%_top", "dirt"},
    {"*_nylium", "%_side", "%", "netherrack"},
    {"farmland", "dirt", "farmland", "dirt"},
    {"*_log|crimson_stem|warped_stem|stripped_*_stem|*bamboo_block|deepslate|blackstone|*_pillar|chiseled_quartz_block|"
     "chiseled_tuff*|creaking_heart",
     "%", "%_top"},
    {"*_wood", "~_log"},
    {"*_hyphae", "~_stem"},
    {"sandstone|red_sandstone", "%", "%_top", "%_bottom"},
    {"smooth_sandstone", "sandstone_top"},
    {"smooth_red_sandstone", "red_sandstone_top"},
    {"*_red_sandstone", "%", "red_sandstone_top"},
    {"*_sandstone", "%", "sandstone_top"},
    {"smooth_quartz", "quartz_block_bottom"},
    {"quartz_block|basalt|polished_basalt|bone_block|hay_block|melon|pumpkin|ancient_debris|lodestone|"
     "*_froglight|target|*mangrove_roots|*azalea|jukebox|daylight_detector|scaffolding",
     "%_side", "%_top"},
    {"barrel|tnt|cactus|cake|honey_block|composter|enchanting_table|reinforced_deepslate|sculk_catalyst|sculk_sensor|"
     "sculk_shrieker|stonecutter",
     "%_side", "%_top", "%_bottom"},
    {"calibrated_sculk_sensor", "sculk_sensor_side", "%_top", "sculk_sensor_bottom"},
    {"*candle_cake", "cake_side", "cake_top", "cake_bottom"},
    {"dried_kelp_block", "~_side", "~_top"},
    {"*furnace|smoker|crafting_table|fletching_table|smithing_table|loom|bee_nest|observer", "%_side", "%_top", NULL,
     "%_front"},
    {"beehive", "%_side", "%_end", NULL, "%_front"},
    {"cartography_table", "%_side1", "%_top"},
    {"dispenser|dropper", "furnace_side", "furnace_top", NULL, "%_front"},
    {"crafter", "%_east", "%_top", "%_bottom", "%_north"},
    {"carved_pumpkin|jack_o_lantern", "pumpkin_side", "pumpkin_top", NULL, "%"},
    {"bookshelf", "%", "oak_planks"},
    {"chiseled_bookshelf", "%_side", "%_top", NULL, "%_occupied"},
    {"*piston|piston_head", "piston_side", "piston_top", "piston_bottom"},
    {"*command_block|jigsaw", "%_side"},
    {"test_block", "%_start"},
    {"respawn_anchor", "%_side0", "%_top_off", "%_bottom"},
    {"trial_spawner", "%_side_inactive", "%_top_inactive"},
    {"vault", "%_side_off", "%_top"},
    {"end_portal_frame", "%_side", "%_top", "end_stone"},
    {"end_gateway", "end_portal"},
    {"*cauldron", "cauldron_side", "cauldron_top", "cauldron_inner"},
    {"hopper", "hopper_outside"},
    {"*anvil", "anvil"},
    {"heavy_core", "dark_iron"},
    {"grindstone|brewing_stand|lever|tripwire_hook", "stone"},
    {"repeater|comparator", "smooth_stone", "%", "smooth_stone"},
    {"lectern", "oak_planks"},
    {"*_shelf", "~_planks"},
    {"magma_block", "magma"},
    {"snow_block", "snow"},
    {"moss_carpet", "moss_block"},
    {"pale_moss_carpet", "%"},
    {"straw_bed", "%"},
    {"*_carpet|*_bed|*_banner", "~_wool"},
    {"*_pane", "~", "%_top"},
    {"frosted_ice|suspicious_*|fire|soul_fire", "%_0"},
    {"water|lava", "%_still"},
    {"bubble_column", "water_still"},
    {"*campfire", "%_fire"},
    {"redstone_wire", "redstone_dust_dot"},
    {"tripwire", "white_wool"},
    {"wheat", "%_stage7"},
    {"carrots|potatoes|beetroots|sweet_berry_bush", "%_stage3"},
    {"nether_wart", "%_stage2"},
    {"torchflower_crop", "%_stage1"},
    {"pitcher_plant|pitcher_crop", "pitcher_crop_bottom_stage_4", "pitcher_crop_top_stage_4"},
    {"tall_grass|large_fern|tall_seagrass|sunflower|lilac|rose_bush|peony", "%_bottom", "%_top"},
    {"big_dripleaf|small_dripleaf", "big_dripleaf_stem", "big_dripleaf_top"},
    {"bamboo", "%_stalk"},
    {"bamboo_sapling", "bamboo_stage0"},
    {"pointed_dripstone|sulfur_spike", "%_up_middle", "%_up_tip"},
    {"sea_pickle", "pickle"},
    {"turtle_egg", "egg"},
    {"potted_*", "flower_pot"},
    {"decorated_pot", "terracotta"},
    {"*_door", "%_bottom", "%_top"},
    {"bell", "gold_block"},
    {"conduit", "brown_mushroom_block"},
    {"exposed_lightning_rod|exposed_copper_chest|exposed_copper_golem_statue", "exposed_copper"},
    {"weathered_lightning_rod|weathered_copper_chest|weathered_copper_golem_statue", "weathered_copper"},
    {"oxidized_lightning_rod|oxidized_copper_chest|oxidized_copper_golem_statue", "oxidized_copper"},
    {"lightning_rod|copper_chest|copper_golem_statue", "copper_block"},
    {"chest|trapped_chest", "chest_side", "chest"},
    {"skeleton_skull|dried_ghast", "bone", NULL, NULL, "face_on_bone"},
    {"wither_skeleton_skull|dragon_head", "soot", NULL, NULL, "face_on_soot"},
    {"zombie_head|creeper_head", "green_hide", NULL, NULL, "face_on_green_hide"},
    {"player_head|piglin_head", "hide", NULL, NULL, "face_on_hide"},
};

static const struct {
    const char *names, *block;
} sources[] = {
    {"petrified_oak", "oak_planks"},  {WOODS, "%_planks"},
    {"*brick|*_tile", "%s"},          {"quartz|purpur", "%_block"},
    {"light_weighted", "gold_block"}, {"heavy_weighted", "iron_block"},
};

static void expand(char out[BT_NAME_SIZE], const char *pattern, const char *name) {
    const char *last_word = strrchr(name, '_');
    int length = *pattern == '%' ? (int)strlen(name) : *pattern == '~' && last_word ? (int)(last_word - name) : 0;
    snprintf(out, BT_NAME_SIZE, "%.*s%s", length, name, pattern + (*pattern == '%' || *pattern == '~'));
}

// The block whose textures this one wears.
static void source_block(const char *block, char out[BT_NAME_SIZE]) {
    static const char *const forms[] = {"_stairs", "_slab",           "_wall",         "_fence", "_fence_gate",
                                        "_button", "_pressure_plate", "_hanging_sign", "_sign"};
    char name[BT_NAME_SIZE];
    snprintf(name, sizeof name, "%s", bti_skip_prefix(bti_skip_prefix(block, "waxed_"), "infested_"));
    char *wall = strstr(name, "wall_"); // A wall torch looks like a torch.
    if (wall)
        memmove(wall, wall + strlen("wall_"), strlen(wall) - strlen("wall_") + 1);
    bool cut = false;
    for (size_t i = 0; i < BT_COUNT(forms) && !cut; i++)
        cut = bti_cut_suffix(name, forms[i]);
    __typeof__(&sources[0]) source = cut ? BT_FIND_ROW(sources, name) : NULL;
    expand(out, source ? source->block : "%", name);
}

static void append(char name[BT_NAME_SIZE], const char *suffix) {
    size_t length = strlen(name);
    snprintf(name + length, BT_NAME_SIZE - length, "%s", suffix);
}

static void follow_state(const bti_state *state, bti_skin *skin) {
    if (bti_state_flag(state, "snowy")) {
        expand(skin->side, "grass_block_snow", "");
        expand(skin->front, "grass_block_snow", "");
    } else if (bti_state_flag(state, "lit") && bti_state_named(state, "*furnace|smoker")) {
        append(skin->front, "_on");
    } else if (bti_state_is(state, "moisture", "7")) {
        append(skin->top, "_moist");
    } else if (bti_state_named(state, "sticky_piston") || bti_state_is(state, "type", "sticky")) {
        append(skin->top, "_sticky");
    } else if (bti_state_number(state, "charges", 0, 1)) {
        bti_cut_suffix(skin->top, "_off");
    }
}

// Some blocks change their one texture with their state.
static const char *state_suffix(const bti_state *state) {
    if (bti_state_flag(state, "lit"))
        return bti_state_named(state, "redstone_lamp") ? "_on" : bti_state_named(state, "*_bulb") ? "_lit" : "";
    if (bti_state_named(state, "redstone*_torch"))
        return "_off";
    if (bti_state_flag(state, "powered") && bti_state_named(state, "*_rail"))
        return "_on";
    return bti_state_flag(state, "berries") ? "_lit" : "";
}

void bti_skin_of(const bti_state *state, bti_skin *out) {
    char name[BT_NAME_SIZE];
    source_block(state->name, name);
    __typeof__(&skins[0]) row = BT_FIND_ROW(skins, name);
    append(name, state_suffix(state));
    const char *side = row ? row->side : "%", *top = row && row->top ? row->top : side;
    expand(out->side, side, name);
    expand(out->top, top, name);
    expand(out->bottom, row && row->bottom ? row->bottom : top, name);
    expand(out->front, row && row->front ? row->front : side, name);
    follow_state(state, out);
}

bool bti_skin_takes_tint(const char *texture) {
    return bti_matches(texture,
                       "grass_block_top|*_overlay|short_grass|tall_grass_*|*fern*|bush|sugar_cane|*_leaves|vine|"
                       "lily_pad|leaf_litter|*melon_stem|*pumpkin_stem|redstone_dust_*|water_still");
}

bool bti_skin_color(const bti_state *state, bt_color *color, bool *tinted) {
    bti_skin skin;
    bti_skin_of(state, &skin);
    bool seen_from_above = bti_matches(skin.bottom, "dirt|netherrack") || bti_state_is(state, "half", "upper");
    const char *texture = bti_state_flag(state, "snowy") ? "snow" : seen_from_above ? skin.top : skin.side;
    *tinted = bti_skin_takes_tint(texture);
    bti_painting painting;
    bt_color accent;
    if (!bti_paint(texture, &painting))
        return bti_substance_find(state->name, color, &accent);
    *color = bti_painting_average(&painting);
    return true;
}
