#include "assets/biomes.h"

#include "assets/builtin/color.h"
#include "base/fail.h"
#include "base/names.h"
#include "blocks/blocks.h"

#include <stdlib.h>
#include <string.h>

enum {
    GRASS,
    FOLIAGE,
    DRY_FOLIAGE,
    WATER,
    COLOR_COUNT,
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

typedef struct definition {
    float temperature, downfall;
    bt_color colors[COLOR_COUNT]; // 0 where the climate decides.
    bool dark, swampy;            // The game's two modifiers of grass.
    bool foreign_modifier;
    bt_color fog;
} definition;

bt_result bti_biomes_open(bti_biomes *biomes, bti_packs *packs, bt_error *error) {
    biomes->packs = packs;
    bti_swamp_noise_init(&biomes->noise);
    for (size_t i = 0; i < BT_COUNT(kinds); i++)
        BT_TRY(bti_packs_forgive(packs, bti_png_read(packs, kinds[i].path, &biomes->maps[i], error), error));
    return BT_OK;
}

void bti_biomes_free(bti_biomes *biomes) {
    for (size_t i = 0; i < BT_COUNT(kinds); i++)
        free(biomes->maps[i].rgba);
    bti_map_free(&biomes->looks);
    *biomes = (bti_biomes){0};
}

static bt_color look_up(const bti_biomes *biomes, int kind, const definition *biome) {
    if (biome->colors[kind])
        return biome->colors[kind];
    double warmth = BT_CLAMP(biome->temperature, 0, 1), wetness = BT_CLAMP(biome->downfall, 0, 1);
    const bti_png *map = &biomes->maps[kind];
    if (!map->rgba)
        return bti_mix(kinds[kind].cold, bti_mix(kinds[kind].dry, kinds[kind].wet, (float)wetness), (float)warmth);
    size_t x = (size_t)((1 - warmth) * 255) * map->width / 256;
    size_t y = (size_t)((1 - wetness * warmth) * 255) * map->height / 256;
    const uint8_t *texel = map->rgba + (y * map->width + x) * 4;
    return texel[0] << 16 | texel[1] << 8 | texel[2];
}

static bti_biome_look look_of(const bti_biomes *biomes, const definition *biome) {
    bt_color grass = biome->swampy ? bti_swamp_grass(&biomes->noise, 0, 0) : look_up(biomes, GRASS, biome);
    if (biome->dark)
        grass = ((grass & 0xfefefe) + 0x28340a) >> 1;
    return (bti_biome_look){{BT_OPAQUE | grass, BT_OPAQUE | look_up(biomes, FOLIAGE, biome),
                             BT_OPAQUE | look_up(biomes, DRY_FOLIAGE, biome), BT_OPAQUE | biome->colors[WATER]},
                            biome->swampy,
                            {biome->temperature, biome->fog}};
}

static definition from_table(const bti_biome *biome) {
    static const struct {
        const char *names;
        bt_color color;
    } fogs[] = {
        {"nether_wastes", 0xff330808},    {"crimson_forest", 0xff330303}, {"warped_forest", 0xff1a051a},
        {"soul_sand_valley", 0xff1b4745}, {"basalt_deltas", 0xff685f70},  {"*", 0},
    };
    bool dark = bti_matches(biome->name, "dark_forest*"), swampy = bti_matches(biome->name, "*swamp*");
    bt_color dry = dark || swampy ? 0x7b5334 : bti_matches(biome->name, "pale_garden") ? 0xa0a69c : 0;
    return (definition){biome->temperature,
                        biome->downfall,
                        {biome->grass, biome->foliage, dry, biome->water},
                        dark,
                        swampy,
                        .fog = BT_FIND_ROW(fogs, biome->name)->color};
}

// A number, "#rrggbb", or red, green and blue from 0 to 1.
static bool read_color(const json_t *value, bt_color *out) {
    const char *text = json_string_value(value);
    double number, channels[3];
    if (text && *text == '#') {
        size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
        *out = BT_OPAQUE | (bt_color)strtoul(text + 1, NULL, 16);
        return !text[1 + digits] && (digits == 6 || digits == 8);
    }
    if (bti_json_number(value, &number) && number >= INT32_MIN && number <= UINT32_MAX) {
        *out = BT_OPAQUE | (bt_color)(int64_t)number;
        return true;
    }
    *out = 255;
    for (size_t i = 0; i < 3; i++) {
        if (json_array_size(value) != 3 || !bti_json_number(json_array_get(value, i), &channels[i]))
            return false;
        *out = *out << 8 | (bt_color)(BT_CLAMP(channels[i], 0, 1) * 255);
    }
    return true;
}

// What the file leaves out is as in plains.
static bt_result read_definition(const json_t *file, definition *out, bt_error *error) {
    static const char *const keys[COLOR_COUNT] = {"grass_color", "foliage_color", "dry_foliage_color", "water_color"};
    *out = from_table(bti_biome_find("plains"));
    BT_TRY(bti_json_check_numbers(file, (const char *[]){"temperature", "downfall", NULL}, error));
    double number;
    if (bti_json_number(json_object_get(file, "temperature"), &number))
        out->temperature = (float)BT_CLAMP(number, -100, 100);
    if (bti_json_number(json_object_get(file, "downfall"), &number))
        out->downfall = (float)BT_CLAMP(number, 0, 1);
    const json_t *effects = json_object_get(file, "effects");
    for (int kind = 0; kind < COLOR_COUNT; kind++) {
        const json_t *value = json_object_get(effects, keys[kind]);
        if (value && !json_is_null(value) && !read_color(value, &out->colors[kind]))
            return bti_fail(error, BT_ERROR_FORMAT, "it needs a number or \"#rrggbb\" in \"%s\"", keys[kind]);
    }
    const json_t *fog = json_object_get(json_object_get(file, "attributes"), "minecraft:visual/fog_color");
    if (!read_color(fog ? fog : json_object_get(effects, "fog_color"), &out->fog))
        out->fog = 0;
    const char *modifier = json_string_value(json_object_get(effects, "grass_color_modifier"));
    modifier = bti_skip_prefix(modifier ? modifier : "none", "minecraft:");
    out->dark = bti_matches(modifier, "dark_forest");
    out->swampy = bti_matches(modifier, "swamp");
    out->foreign_modifier = !bti_matches(modifier, "none|dark_forest|swamp");
    return BT_OK;
}

// A faulty file is warned of, and gives way to those below it.
static bt_result find_definition(bti_packs *packs, const char *name, definition *out, bool *found, bt_error *error) {
    char path[BT_PATH_SIZE];
    *found = false;
    size_t layer = bti_data_path(path, name, "worldgen/biome", "json") ? packs->layers.count : 0;
    while (layer > 0 && !*found) {
        json_t *file;
        bt_result result = bti_packs_json(packs, path, &layer, &file, error);
        if (file && (result = read_definition(file, out, error)) != BT_OK)
            bti_error_set(error, result, "%s in %s: %s", path, packs->layers.items[layer].label, error->message);
        *found = file && result == BT_OK;
        json_decref(file);
        BT_TRY(bti_packs_forgive(packs, result, error));
    }
    return BT_OK;
}

static bt_result find_look(bti_biomes *biomes, const char *name, bti_biome_look *out, bt_error *error) {
    const bti_biome *row = bti_biome_find(name);
    definition biome = from_table(row ? row : bti_biome_find("plains"));
    *out = look_of(biomes, &biome);
    bool found;
    BT_TRY(find_definition(biomes->packs, name, &biome, &found, error));
    if (!found)
        return row ? BT_OK : bti_omissions_add(&biomes->packs->omissions, BT_UNKNOWN_BIOME, name, error);
    *out = look_of(biomes, &biome);
    return biome.foreign_modifier ? bti_omissions_add(&biomes->packs->omissions, BT_GRASS_IN_CODE, name, error) : BT_OK;
}

bt_result bti_biomes_get(bti_biomes *biomes, const char *name, bti_biome_look *out, bt_error *error) {
    const char *key = bti_skip_prefix(name, "minecraft:");
    bti_biome_look *kept = bti_map_find(&biomes->looks, key, strlen(key));
    if (kept) {
        *out = *kept;
        return BT_OK;
    }
    BT_TRY(find_look(biomes, name, out, error));
    kept = bti_map_add(&biomes->looks, key, strlen(key), sizeof *kept);
    if (!kept)
        return bti_out_of_memory(error);
    *kept = *out;
    return BT_OK;
}
