#include "assets/traits.h"

#include "base/map.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *names;
    bti_block_tint tint;
} tints[] = {
    {"spruce_leaves", {.color = 0x619961}},
    {"birch_leaves", {.color = 0x80a755}},
    {"lily_pad", {.color = 0x208030}},
    {"attached_*_stem", {.color = 0xe0c71c}},
    {"cherry_leaves|pale_oak_leaves|*azalea_leaves|*poplar_leaves|*_dry_grass|*seagrass", {0}},
    {"*leaves|vine", {.biome = BT_TINT_FOLIAGE}},
    {"leaf_litter", {.biome = BT_TINT_DRY_FOLIAGE}},
    {"*grass*|*fern|bush|sugar_cane", {.biome = BT_TINT_GRASS}},
    {"pink_petals|wildflowers", {.biome = BT_TINT_GRASS, .first_index = 1}},
    {"water|bubble_column|*cauldron", {.biome = BT_TINT_WATER}},
};

static const struct {
    const char *names;
    float horizontal, vertical;
} offsets[] = {
    {"potted_*", 0, 0},
    {"short_grass|fern|*_dry_grass", 0.25f, 0.2f},
    {"small_dripleaf", 0.25f, 0.1f},
    {"pointed_dripstone|sulfur_spike", 0.125f, 0},
    {"*dandelion|poppy|blue_orchid|allium|azure_bluet|*_tulip|oxeye_daisy|cornflower|wither_rose|lily_of_the_valley|"
     "torchflower|*_eyeblossom|sunflower|lilac|rose_bush|peony|pitcher_plant|tall_grass|large_fern|tall_seagrass|"
     "bamboo|bamboo_sapling|mangrove_propagule|nether_sprouts|crimson_roots|warped_roots|hanging_roots",
     0.25f, 0},
};

// The light of blocks while their `lit` is true.
static const struct {
    const char *names;
    uint8_t level;
} lit_levels[] = {
    {"*redstone_ore", 9},         {"redstone*_torch", 7},          {"soul_campfire", 10},
    {"*candle_cake", 3},          {"*exposed_copper_bulb", 12},    {"*weathered_copper_bulb", 8},
    {"*oxidized_copper_bulb", 4}, {"*campfire|*_lamp|*_bulb", 15}, {"*", 13}, // Furnaces, and modded machines.
};

static bt_color wire_color(int power) {
    float strength = (float)power / 15;
    float red = strength * 0.6f + (power ? 0.4f : 0.3f), green = fmaxf(strength * strength * 0.7f - 0.5f, 0);
    return (bt_color)(red * 255) << 16 | (bt_color)(green * 255) << 8;
}

static bti_block_tint tint_by_name(const bti_state *state) {
    if (bti_state_named(state, "redstone_wire"))
        return (bti_block_tint){.color = wire_color(bti_state_number(state, "power", 0, 15))};
    if (bti_state_named(state, "melon_stem|pumpkin_stem")) {
        bt_color age = bti_state_number(state, "age", 0, 7);
        return (bti_block_tint){.color = age * 32 << 16 | (255 - age * 8) << 8 | age * 4};
    }
    __typeof__(&tints[0]) row = BT_FIND_ROW(tints, state->name);
    return row && !bti_state_named(state, "lava_cauldron|powder_snow_cauldron") ? row->tint : (bti_block_tint){0};
}

bti_block_tint bti_traits_tint(const bti_state *state) {
    bti_block_tint tint = tint_by_name(state);
    tint.guessed = !bti_state_vanilla(state);
    if (tint.guessed && !tint.biome && !tint.color &&
        bti_state_named(state, "*leaves*|*leaf*|*hedge*|*vine*|*ivy*|*bush*"))
        tint.biome = BT_TINT_FOLIAGE;
    return tint;
}

static int light_level(const bti_state *state) {
    if (bti_state_is(state, "lit", "false"))
        return 0;
    if (bti_state_flag(state, "lit"))
        return bti_state_named(state, "*candle") ? 3 * bti_state_number(state, "candles", 1, 4)
                                                 : BT_FIND_ROW(lit_levels, state->name)->level;
    if (bti_state_named(state, "cave_vines*"))
        return bti_state_flag(state, "berries") ? 14 : 0;
    if (bti_state_named(state, "sea_pickle"))
        return bti_state_flag(state, "waterlogged") ? 3 + 3 * bti_state_number(state, "pickles", 1, 4) : 0;
    if (bti_state_named(state, "respawn_anchor"))
        return bti_state_number(state, "charges", 0, 4) * 15 / 4;
    if (state->block && bti_state_named(state, "light"))
        return bti_state_number(state, "level", 0, 15);
    if (bti_state_named(state, "glow_lichen"))
        return 7;
    if (bti_state_named(state, "vault"))
        return bti_state_is(state, "vault_state", "inactive") ? 6 : 12;
    if (bti_state_named(state, "trial_spawner"))
        return bti_state_is(state, "trial_spawner_state", "inactive|cooldown")     ? 0
               : bti_state_is(state, "trial_spawner_state", "waiting_for_players") ? 4
                                                                                   : 8;
    return state->kin && !bti_traits_invisible(state) ? state->kin->light_level : 0;
}

static bt_fluid fluid_in(const bti_state *state) {
    uint8_t level = bti_state_number(state, "level", 0, 15);
    bool vanilla = bti_state_vanilla(state);
    if (vanilla && bti_state_named(state, "lava"))
        return (bt_fluid){.kind = BT_FLUID_LAVA, .level = level};
    if (vanilla && bti_state_named(state, "water"))
        return (bt_fluid){.kind = BT_FLUID_WATER, .level = level, .tint = BT_TINT_WATER};
    if (bti_state_flag(state, "waterlogged") ||
        (vanilla && bti_state_named(state, "seagrass|tall_seagrass|kelp|kelp_plant|bubble_column")))
        return (bt_fluid){.kind = BT_FLUID_WATER, .tint = BT_TINT_WATER};
    return (bt_fluid){0};
}

bt_material_desc bti_traits_describe(const bti_state *state) {
    bt_material_desc desc = {.light_level = light_level(state), .fluid = fluid_in(state)};
    // Signs and the like have no collision box, yet hold water back.
    desc.solid = (state->kin && state->kin->solid) || bti_state_named(state, "*_sign|*_banner|*_pressure_plate|cobweb");
    __typeof__(&offsets[0]) offset = bti_state_vanilla(state) ? BT_FIND_ROW(offsets, state->name) : NULL;
    if (offset) {
        desc.offset_horizontal = offset->horizontal;
        desc.offset_vertical = offset->vertical;
    }
    desc.surface = bt_block_surface(state->name);
    if (bti_state_named(state, "mangrove_roots"))
        desc.cull_sides = 1 << (BT_SIDE_DOWN - 1) | 1 << (BT_SIDE_UP - 1);
    if (desc.cull_sides ||
        bti_state_named(state, "*glass|*_pane|*_bars|*_grate|ice|frosted_ice|slime_block|honey_block|powder_snow"))
        desc.cull_group = (uint32_t)bti_hash(state->name, strlen(state->name)) | 1;
    return desc;
}

bool bti_traits_invisible(const bti_state *state) {
    return state->block && bti_state_named(state, "air|cave_air|void_air|barrier|light|structure_void");
}

bool bti_traits_may_be_empty(const bti_state *state) {
    bool bare_wall = bti_state_is(state, "up", "false") && bti_state_named(state, "*_wall");
    return state->block || bare_wall || bti_state_named(state, "air|*_air");
}
