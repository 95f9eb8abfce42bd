#include "formats/biomes.h"

#include "formats/states.h"

// By number: the biome that 1.18 turned each into, and its name before that where it differs.
static const struct {
    const char *name, *old_name;
} numbered[] = {
    [0] = {"minecraft:ocean"},
    [1] = {"minecraft:plains"},
    [2] = {"minecraft:desert"},
    [3] = {"minecraft:windswept_hills", "mountains"},
    [4] = {"minecraft:forest"},
    [5] = {"minecraft:taiga"},
    [6] = {"minecraft:swamp"},
    [7] = {"minecraft:river"},
    [8] = {"minecraft:nether_wastes", "nether"},
    [9] = {"minecraft:the_end"},
    [10] = {"minecraft:frozen_ocean"},
    [11] = {"minecraft:frozen_river"},
    [12] = {"minecraft:snowy_plains", "snowy_tundra"},
    [13] = {"minecraft:snowy_plains", "snowy_mountains"},
    [14] = {"minecraft:mushroom_fields"},
    [15] = {"minecraft:mushroom_fields", "mushroom_field_shore"},
    [16] = {"minecraft:beach"},
    [17] = {"minecraft:desert", "desert_hills"},
    [18] = {"minecraft:forest", "wooded_hills"},
    [19] = {"minecraft:taiga", "taiga_hills"},
    [20] = {"minecraft:windswept_hills", "mountain_edge"},
    [21] = {"minecraft:jungle"},
    [22] = {"minecraft:jungle", "jungle_hills"},
    [23] = {"minecraft:sparse_jungle", "jungle_edge"},
    [24] = {"minecraft:deep_ocean"},
    [25] = {"minecraft:stony_shore", "stone_shore"},
    [26] = {"minecraft:snowy_beach"},
    [27] = {"minecraft:birch_forest"},
    [28] = {"minecraft:birch_forest", "birch_forest_hills"},
    [29] = {"minecraft:dark_forest"},
    [30] = {"minecraft:snowy_taiga"},
    [31] = {"minecraft:snowy_taiga", "snowy_taiga_hills"},
    [32] = {"minecraft:old_growth_pine_taiga", "giant_tree_taiga"},
    [33] = {"minecraft:old_growth_pine_taiga", "giant_tree_taiga_hills"},
    [34] = {"minecraft:windswept_forest", "wooded_mountains"},
    [35] = {"minecraft:savanna"},
    [36] = {"minecraft:savanna_plateau"},
    [37] = {"minecraft:badlands"},
    [38] = {"minecraft:wooded_badlands", "wooded_badlands_plateau"},
    [39] = {"minecraft:badlands", "badlands_plateau"},
    [40] = {"minecraft:small_end_islands"},
    [41] = {"minecraft:end_midlands"},
    [42] = {"minecraft:end_highlands"},
    [43] = {"minecraft:end_barrens"},
    [44] = {"minecraft:warm_ocean"},
    [45] = {"minecraft:lukewarm_ocean"},
    [46] = {"minecraft:cold_ocean"},
    [47] = {"minecraft:warm_ocean", "deep_warm_ocean"},
    [48] = {"minecraft:deep_lukewarm_ocean"},
    [49] = {"minecraft:deep_cold_ocean"},
    [50] = {"minecraft:deep_frozen_ocean"},
    [127] = {"minecraft:the_void"},
    [129] = {"minecraft:sunflower_plains"},
    [130] = {"minecraft:desert", "desert_lakes"},
    [131] = {"minecraft:windswept_gravelly_hills", "gravelly_mountains"},
    [132] = {"minecraft:flower_forest"},
    [133] = {"minecraft:taiga", "taiga_mountains"},
    [134] = {"minecraft:swamp", "swamp_hills"},
    [140] = {"minecraft:ice_spikes"},
    [149] = {"minecraft:jungle", "modified_jungle"},
    [151] = {"minecraft:sparse_jungle", "modified_jungle_edge"},
    [155] = {"minecraft:old_growth_birch_forest", "tall_birch_forest"},
    [156] = {"minecraft:old_growth_birch_forest", "tall_birch_hills"},
    [157] = {"minecraft:dark_forest", "dark_forest_hills"},
    [158] = {"minecraft:snowy_taiga", "snowy_taiga_mountains"},
    [160] = {"minecraft:old_growth_spruce_taiga", "giant_spruce_taiga"},
    [161] = {"minecraft:old_growth_spruce_taiga", "giant_spruce_taiga_hills"},
    [162] = {"minecraft:windswept_gravelly_hills", "modified_gravelly_mountains"},
    [163] = {"minecraft:windswept_savanna", "shattered_savanna"},
    [164] = {"minecraft:windswept_savanna", "shattered_savanna_plateau"},
    [165] = {"minecraft:eroded_badlands"},
    [166] = {"minecraft:wooded_badlands", "modified_wooded_badlands_plateau"},
    [167] = {"minecraft:badlands", "modified_badlands_plateau"},
    [168] = {"minecraft:bamboo_jungle"},
    [169] = {"minecraft:bamboo_jungle", "bamboo_jungle_hills"},
    [170] = {"minecraft:soul_sand_valley"},
    [171] = {"minecraft:crimson_forest"},
    [172] = {"minecraft:warped_forest"},
    [173] = {"minecraft:basalt_deltas"},
    [174] = {"minecraft:dripstone_caves"},
    [175] = {"minecraft:lush_caves"},
};

const char *bti_biome_from_id(int32_t id) {
    return (uint32_t)id < BT_COUNT(numbered) && numbered[id].name ? numbered[id].name : BT_DEFAULT_BIOME;
}

const char *bti_biome_from_byte(uint8_t id) {
    return id < 40 || (id >= 127 && id < 168) ? bti_biome_from_id(id) : BT_DEFAULT_BIOME;
}

const char *bti_biome_from_name(bti_text name, bti_arena *arena) {
    for (size_t id = 0; id < BT_COUNT(numbered); id++)
        if (numbered[id].old_name && bti_text_is(bti_without_namespace(name), numbered[id].old_name))
            return numbered[id].name;
    return bti_is_identifier(name) ? bti_arena_string(arena, name.chars, name.length) : BT_DEFAULT_BIOME;
}

bool bti_section_set_biomes(bt_source_section *section, const char *const cells[64], bti_arena *arena) {
    const char **names = bti_arena_take(arena, 64 * sizeof *names);
    uint8_t *indices = bti_arena_take(arena, 64), count = 0;
    if (!names || !indices)
        return false;
    for (int cell = 0; cell < 64; cell++) {
        uint8_t index = 0;
        while (index < count && names[index] != cells[cell])
            index++;
        if (index == count)
            names[count++] = cells[cell];
        indices[cell] = index;
    }
    section->biomes = names;
    section->biome_count = count;
    section->biome_cells = count > 1 ? indices : NULL;
    return true;
}
