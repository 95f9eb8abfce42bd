// Which surface goes with a block's name, for the pack reader and the mod alike.
#include <stdio.h>
#include <string.h>

#include <bricktrace/material.h>

#include "base/array.h"
#include "base/names.h"

// The first that matches counts. The name is matched with '_' on both sides, so "*_tin_*" is the word "tin" anywhere in
// it. Going by words lets the blocks of mods fit too.
static const struct {
    const char *names;
    bt_surface surface;
} rules[] = {
    {"_potted_*", BT_SURFACE_MATTE},
    {"_end_portal_|_end_gateway_", BT_SURFACE_STARFIELD},
    {"*leaves_|*_sapling_", BT_SURFACE_FOLIAGE},
    {"*glass_|*glass_pane_|*_glass_*|_beacon_", BT_SURFACE_GLASS},
    {"*_packed_ice_*|*_blue_ice_*", BT_SURFACE_POLISHED},
    {"*_ice_", BT_SURFACE_ICE},
    {"*_slime_block_|*_honey_block_", BT_SURFACE_FROSTED},
    {"*_ore_*|*_raw_*|*torch_|*lantern_|*_bulb_*|*_oxidized_*|*_weathered_*", BT_SURFACE_MATTE},
    {"*_iron_*|*_gold_*|*copper*|*_netherite_*|*_lightning_rod_|*_weighted_pressure_plate_|_heavy_core_|"
     "*_steel_*|*_bronze_*|*_brass_*|*_silver_block_|*_tin_*",
     BT_SURFACE_METAL},
    {"*_polished_*|*quartz*|*_glazed_*|*obsidian*|*amethyst*|*prismarine*|*_diamond_*|*_emerald_*|*_lapis_*|*anvil_|"
     "*_hopper_",
     BT_SURFACE_POLISHED},
    {"*vine_|*vines_|*vines_plant_|*grass_|*fern_|*bush_|*_shrub_|*azalea_|*_dripleaf_|_sugar_cane_|_kelp_*|_bamboo_|"
     "_wheat_|_carrots_|_potatoes_|_beetroots_|*_crop_|*melon_stem_|*pumpkin_stem_|_lily_pad_|_pale_hanging_moss_|"
     "_mangrove_propagule_|_nether_sprouts_|_crimson_roots_|_warped_roots_|_hanging_roots_",
     BT_SURFACE_FOLIAGE},
    {"*dandelion_|_poppy_|*_orchid_|_allium_|_azure_bluet_|*_tulip_|*_daisy_|_cornflower_|*_rose_|_lily_of_the_valley_|"
     "_torchflower_|*_eyeblossom_|_sunflower_|_lilac_|_peony_|_pitcher_plant_|_pink_petals_|_wildflowers_|"
     "_spore_blossom_",
     BT_SURFACE_FOLIAGE},
};

bt_surface bt_block_surface(const char *block) {
    if (!block)
        return BT_SURFACE_MATTE;
    const char *colon = memchr(block, ':', strcspn(block, "[")), *name = colon ? colon + 1 : block;
    char words[BT_NAME_SIZE + 2];
    snprintf(words, sizeof words, "_%.*s_", (int)BT_MIN(strcspn(name, "["), BT_NAME_SIZE - 1), name);
    __typeof__(&rules[0]) rule = BT_FIND_ROW(rules, words);
    return rule ? rule->surface : BT_SURFACE_MATTE;
}
