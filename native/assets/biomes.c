#include "assets/biomes.h"

#include "assets/names.h"
#include "assets/own/color.h"
#include "base/fail.h"
#include "blocks/blocks.h"

#include <stdlib.h>

enum {
    GRASS,
    FOLIAGE,
    DRY_FOLIAGE
};

// A colour map is a triangle. Without the game we blend between colours of our own at its corners.
static const struct {
    const char *path;
    bt_color wet, dry, cold;
} kinds[] = {
    [GRASS] = {"assets/minecraft/textures/colormap/grass.png", 0x62c83c, 0xc0bc54, 0x86b486},
    [FOLIAGE] = {"assets/minecraft/textures/colormap/foliage.png", 0x54b82c, 0xb0b03c, 0x6ca46c},
    [DRY_FOLIAGE] = {"assets/minecraft/textures/colormap/dry_foliage.png", 0xa8643c, 0xa88048, 0x8e7a5c},
};

bt_result bt_colormaps_load(bt_colormaps *colormaps, const bt_packs *packs, bt_error *error) {
    for (size_t i = 0; i < BT_COUNT(kinds); i++)
        BT_TRY(bt_packs_forgive(packs, bt_png_read(packs, kinds[i].path, &colormaps->maps[i], error), error));
    return BT_OK;
}

void bt_colormaps_free(bt_colormaps *colormaps) {
    for (size_t i = 0; i < BT_COUNT(kinds); i++)
        free(colormaps->maps[i].rgba);
    *colormaps = (bt_colormaps){0};
}

static bt_color look_up(const bt_colormaps *colormaps, int kind, const bt_biome *biome) {
    double warmth = BT_CLAMP(biome->temperature, 0, 1), wetness = BT_CLAMP(biome->downfall, 0, 1);
    const bt_png *map = &colormaps->maps[kind];
    if (!map->rgba)
        return bt_mix(kinds[kind].cold, bt_mix(kinds[kind].dry, kinds[kind].wet, (float)wetness), (float)warmth);
    size_t x = (size_t)((1 - warmth) * 255) * map->width / 256;
    size_t y = (size_t)((1 - wetness * warmth) * 255) * map->height / 256;
    const uint8_t *texel = map->rgba + (y * map->width + x) * 4;
    return texel[0] << 16 | texel[1] << 8 | texel[2];
}

bt_biome_colors bt_colormaps_biome(const bt_colormaps *colormaps, const char *name) {
    const bt_biome *biome = bt_biome_find(name);
    if (!biome)
        biome = bt_biome_find("plains");
    bt_color grass = biome->grass ? biome->grass : look_up(colormaps, GRASS, biome);
    bt_color foliage = biome->foliage ? biome->foliage : look_up(colormaps, FOLIAGE, biome);
    if (bt_matches(biome->name, "dark_forest*"))
        grass = ((grass & 0xfefefe) + 0x28340a) >> 1;
    bt_color dry = bt_matches(biome->name, "dark_forest*|*swamp*") ? 0x7b5334
                   : bt_matches(biome->name, "pale_garden")        ? 0xa0a69c
                                                                   : look_up(colormaps, DRY_FOLIAGE, biome);
    return (bt_biome_colors){BT_OPAQUE | grass, BT_OPAQUE | foliage, BT_OPAQUE | dry, BT_OPAQUE | biome->water};
}
