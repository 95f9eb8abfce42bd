#include "assets/optifine.h"

#include "base/fail.h"
#include "base/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Those that would show in a picture of a world.
static const struct {
    const char *names, *feature;
} features[] = {
    {"ctm/", "connected textures"},
    {"anim/", "custom animations"},
    {"cem/", "entity models"},
    {"colormap/|color.properties", "custom colours"},
    {"lightmap/", "light maps"},
    {"sky/", "custom skies"},
    {"natural.properties", "natural textures"},
    {"bettergrass.properties", "better grass"},
};

static bt_result note_features(bti_packs *packs, const bti_pack_layer *layer, const char *folder, bt_error *error) {
    bti_listing names;
    bt_result result = bti_layer_list(layer, folder, &names, error);
    for (size_t i = 0; i < names.count && result == BT_OK; i++) {
        __typeof__(&features[0]) row = BT_FIND_ROW(features, names.items[i]);
        if (row)
            result = bti_omissions_add(&packs->omissions, BT_OPTIFINE_FEATURE, row->feature, error);
    }
    bti_listing_free(&names);
    return result;
}

static bt_result search_layer(bti_packs *packs, const bti_pack_layer *layer, bt_error *error) {
    enum {
        MAX_NAMESPACES = 256 // Each takes a pass over a zip's names.
    };
    bti_listing spaces;
    bt_result result = bti_layer_list(layer, "assets/", &spaces, error);
    char folder[BT_PATH_SIZE];
    if (result == BT_OK) // Where packs for games before 1.13 have them.
        result = note_features(packs, layer, "assets/minecraft/mcpatcher/", error);
    for (size_t i = 0; i < BT_MIN(spaces.count, MAX_NAMESPACES) && result == BT_OK; i++)
        if (snprintf(folder, sizeof folder, "assets/%soptifine/", spaces.items[i]) < (int)sizeof folder)
            result = note_features(packs, layer, folder, error);
    bti_listing_free(&spaces);
    return result;
}

// The text is a Java properties file, in which the last line for a key counts.
static void find_suffix(const char *text, char out[BT_SUFFIX_SIZE]) {
    for (const char *line = bti_skip_prefix(text, "\xef\xbb\xbf"); *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        const char *value = bti_skip_prefix(line, "suffix.emissive");
        size_t gap = strspn(value, " \t=:");
        if (value != line && gap)
            snprintf(out, BT_SUFFIX_SIZE, "%.*s", (int)strcspn(value + gap, " \t\r\n"), value + gap);
    }
}

bt_result bti_optifine_read(bti_packs *packs, char emissive_suffix[BT_SUFFIX_SIZE], bt_error *error) {
    for (size_t i = packs->has_game; i < packs->layers.count; i++)
        if (packs->layers.items[i].contents & BT_LAYER_ASSETS)
            BT_TRY(search_layer(packs, &packs->layers.items[i], error));
    uint8_t *text;
    size_t layer = BT_ALL_LAYERS, size;
    bt_result result = bti_packs_read(packs, "assets/minecraft/optifine/emissive.properties", BT_MAX_JSON_BYTES, &layer,
                                      &text, &size, error);
    *emissive_suffix = 0;
    if (text)
        find_suffix((char *)text, emissive_suffix);
    free(text);
    return bti_packs_forgive(packs, result, error);
}
