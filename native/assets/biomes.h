// A biome's colours, from its file in a data pack or our table, and from the packs' colour maps. Not thread safe.
#pragma once

#include "assets/png.h"
#include "assets/swamp.h"

#include <bricktrace/assets.h>

typedef struct bti_biome_look {
    bt_biome_colors colors;
    bool swampy; // The grass follows bti_swamp_grass.
    bt_biome_climate climate;
} bti_biome_look;

typedef struct bti_biomes {
    bti_packs *packs;
    bti_png maps[3]; // Grass, foliage and dry foliage. Zero stands for our own.
    bti_swamp_noise noise;
    bti_map looks; // By name.
} bti_biomes;

bt_result bti_biomes_open(bti_biomes *biomes, bti_packs *packs, bt_error *error);
void bti_biomes_free(bti_biomes *biomes);
// An unknown biome looks like plains, and is noted as an omission. `out` is of use even if memory runs out.
bt_result bti_biomes_get(bti_biomes *biomes, const char *name, bti_biome_look *out, bt_error *error);
