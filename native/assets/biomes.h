// A biome's colours, from its file in a data pack or our table, and from the packs' colour maps. Not thread safe.
#pragma once

#include "assets/png.h"
#include "assets/swamp.h"

#include <bricktrace/world.h>

typedef struct bt_biome_look {
    bt_biome_colors colors;
    bool swampy; // The grass follows bt_swamp_grass.
} bt_biome_look;

typedef struct bt_biomes {
    bt_packs *packs;
    bt_png maps[3]; // Grass, foliage and dry foliage. Zero stands for our own.
    bt_swamp_noise noise;
    bt_map looks; // By name.
} bt_biomes;

bt_result bt_biomes_open(bt_biomes *biomes, bt_packs *packs, bt_error *error);
void bt_biomes_free(bt_biomes *biomes);
// An unknown biome looks like plains, and is noted as an omission. `out` is of use even if memory runs out.
bt_result bt_biomes_get(bt_biomes *biomes, const char *name, bt_biome_look *out, bt_error *error);
