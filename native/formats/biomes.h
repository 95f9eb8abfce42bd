// Biomes under the names that they have had since 1.18.
#pragma once

#include "formats/arena.h"
#include "formats/nbt.h"

#define BT_DEFAULT_BIOME "minecraft:plains"

// From a number of 1.13 to 1.17. Those of mods and data packs mean nothing outside their game, and give plains.
const char *bti_biome_from_id(int32_t id);
// From a number of 1.12 or before, when more of them were left to mods.
const char *bti_biome_from_byte(uint8_t id);
// From a name in a schematic, which may be from before 1.18. Others are copied to the arena; NULL if that fails.
const char *bti_biome_from_name(bti_text name, bti_arena *arena);

// Gives a section the biomes of its 64 cells, where equal biomes are equal pointers. False when memory runs out.
bool bti_section_set_biomes(bt_source_section *section, const char *const cells[64], bti_arena *arena);
