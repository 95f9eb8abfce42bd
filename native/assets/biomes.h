// A biome's colours, from its climate and the packs' colour maps.
#pragma once

#include "assets/png.h"

#include <bricktrace/world.h>

// Grass, foliage and dry foliage. Zero stands for our own maps.
typedef struct bt_colormaps {
    bt_png maps[3];
} bt_colormaps;

bt_result bt_colormaps_load(bt_colormaps *colormaps, const bt_packs *packs, bt_error *error);
void bt_colormaps_free(bt_colormaps *colormaps);
bt_biome_colors bt_colormaps_biome(const bt_colormaps *colormaps, const char *name);
