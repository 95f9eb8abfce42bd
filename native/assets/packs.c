#include "assets/packs.h"

#include "assets/filter.h"
#include "assets/old_packs.h"
#include "base/fail.h"
#include "base/names.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NEWEST_FORMAT = 97
}; // Of 26.3.

static bool is_plain_path(const char *path) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    return !path[strspn(path, allowed)] && !bti_matches(path, "|/*|*/|*//*|..|../*|*/..|*/../*");
}

static bool path_below(char out[BT_PATH_SIZE], const char *top, const char *id, const char *folder,
                       const char *extension) {
    if (strlen(id) >= BT_NAME_SIZE)
        return false;
    const char *colon = strchr(id, ':'), *name = colon ? colon + 1 : id;
    const char *space = colon && colon != id ? id : "minecraft";
    snprintf(out, BT_PATH_SIZE, "%s/%.*s/%s%s%s%s%s", top, (int)strcspn(space, ":"), space, folder, *folder ? "/" : "",
             name, *extension ? "." : "", extension);
    return *name && is_plain_path(out);
}

bool bti_resource_path(char out[BT_PATH_SIZE], const char *id, const char *folder, const char *extension) {
    return path_below(out, "assets", id, folder, extension);
}

bool bti_data_path(char out[BT_PATH_SIZE], const char *id, const char *folder, const char *extension) {
    return path_below(out, "data", id, folder, extension);
}

// NULL if the layer cannot have it.
static const char *stored_path(const bti_pack_layer *layer, const char *path, char buffer[BT_PATH_SIZE]) {
    return layer->before_1_13 ? bti_old_pack_path(path, buffer) : path;
}

size_t bti_packs_find(const bti_packs *packs, const char *path, size_t above) {
    uint8_t folder = bti_matches(path, "data/*") ? BT_LAYER_DATA : BT_LAYER_ASSETS;
    const bti_pack_layer *layers = packs->layers.items;
    size_t index = above < packs->layers.count ? layers[above].base : packs->layers.count;
    while (index > 0) {
        if (index < packs->layers.count && (layers[index].contents & folder) &&
            bti_filter_hides(layers[index].filter, path))
            break;
        char buffer[BT_PATH_SIZE];
        const char *stored = stored_path(&layers[--index], path, buffer);
        if ((layers[index].contents & folder) && stored && bti_layer_has(&layers[index], stored))
            return index;
    }
    return BT_NO_LAYER;
}

bt_result bti_packs_read(const bti_packs *packs, const char *path, size_t limit, size_t *layer, uint8_t **out,
                         size_t *size, bt_error *error) {
    size_t found = bti_packs_find(packs, path, *layer);
    *out = NULL;
    *layer = found == BT_NO_LAYER ? 0 : found;
    if (found == BT_NO_LAYER)
        return BT_OK;
    char buffer[BT_PATH_SIZE];
    const bti_pack_layer *holder = &packs->layers.items[found];
    return bti_layer_read(holder, stored_path(holder, path, buffer), limit, out, size, error);
}

// Frees `bytes`.
static bt_result parse_json(bti_packs *packs, const bti_pack_layer *layer, const char *path, uint8_t *bytes,
                            size_t size, json_t **out, bt_error *error) {
    // Like the game, stop reading where the object ends.
    const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL;
    bt_result result = bti_json_parse((char *)bytes, size, flags, &packs->json_memory, out, error);
    free(bytes);
    if (result != BT_OK)
        return bti_fail(error, result, "%s in %s: %s", path, layer->label, error->message);
    if (json_is_object(*out))
        return BT_OK;
    json_decref(*out);
    *out = NULL;
    return bti_fail(error, BT_ERROR_FORMAT, "%s in %s is not a JSON object", path, layer->label);
}

bt_result bti_packs_json(bti_packs *packs, const char *path, size_t *layer, json_t **out, bt_error *error) {
    uint8_t *bytes;
    size_t size = 0;
    *out = NULL;
    BT_TRY(bti_packs_read(packs, path, BT_MAX_JSON_BYTES, layer, &bytes, &size, error));
    return bytes ? parse_json(packs, &packs->layers.items[*layer], path, bytes, size, out, error) : BT_OK;
}

static bt_result layer_json(bti_packs *packs, const bti_pack_layer *layer, const char *path, json_t **out,
                            bt_error *error) {
    uint8_t *bytes;
    size_t size = 0;
    *out = NULL;
    BT_TRY(bti_layer_read(layer, path, BT_MAX_JSON_BYTES, &bytes, &size, error));
    return bytes ? parse_json(packs, layer, path, bytes, size, out, error) : BT_OK;
}

bt_result bti_packs_forgive(const bti_packs *packs, bt_result result, const bt_error *error) {
    if (result == BT_OK || result == BT_ERROR_MEMORY)
        return result;
    bti_warn(&packs->listener, "%s", error->message);
    return BT_OK;
}

void bti_packs_drop(bti_packs *packs, size_t keep) {
    while (packs->layers.count > keep)
        bti_layer_close(&packs->layers.items[--packs->layers.count]);
}

bt_result bti_packs_need_root(bti_pack_layer *layer, const char *what, bt_error *error) {
    int roots = bti_layer_find_root(layer);
    if (roots > 1)
        return bti_fail(error, BT_ERROR_FORMAT, "%s holds several packs: name one of them", layer->label);
    if (!roots)
        return bti_fail(error, BT_ERROR_FORMAT, "%s is not %s: it has no assets folder", layer->label, what);
    return BT_OK;
}

static bt_result push_layer(bti_packs *packs, bti_pack_layer *layer, uint8_t contents, bt_error *error) {
    layer->contents = contents;
    layer->base = packs->layers.count;
    if (!BT_PUSH(packs->layers, *layer))
        return bti_out_of_memory(error);
    layer->owns_zip = false;
    return BT_OK;
}

static bt_result read_game_version(bti_packs *packs, bt_error *error) {
    const bti_pack_layer *game = &packs->layers.items[0];
    if (bti_layer_has(game, "assets/minecraft/textures/blocks/stone.png"))
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "%s is from before Minecraft 1.13, the oldest that is supported",
                        game->label);
    json_t *version;
    BT_TRY(bti_packs_forgive(packs, layer_json(packs, game, "version.json", &version, error), error));
    const json_t *formats = json_object_get(version, "pack_version");
    packs->format = bti_json_int(formats, 0, INT_MAX, 0);
    packs->format = bti_json_int(json_object_get(formats, "resource"), 0, INT_MAX, packs->format);
    packs->format = bti_json_int(json_object_get(formats, "resource_major"), 0, INT_MAX, packs->format);
    packs->data_format = bti_json_int(json_object_get(formats, "data"), 0, INT_MAX, 0);
    packs->data_format = bti_json_int(json_object_get(formats, "data_major"), 0, INT_MAX, packs->data_format);
    json_decref(version);
    return BT_OK;
}

bt_result bti_packs_add_game(bti_packs *packs, const char *path, bt_error *error) {
    bti_pack_layer game;
    BT_TRY(bti_layer_open(&game, path, error));
    bt_result result = bti_packs_need_root(&game, "the game's client jar", error);
    if (result == BT_OK)
        result = push_layer(packs, &game, BT_LAYER_ASSETS | BT_LAYER_DATA, error);
    bti_layer_close(&game);
    if (result == BT_OK)
        result = read_game_version(packs, error);
    packs->has_game = result == BT_OK;
    bti_packs_drop(packs, packs->has_game);
    return result;
}

// A format is a number, or since 1.21.9 also [major, minor].
static int major_format(const json_t *value, int fallback) {
    return bti_json_int(json_is_array(value) ? json_array_get(value, 0) : value, 0, INT_MAX, fallback);
}

typedef struct format_range {
    int low, high;
} format_range;

// From "min_format" and "max_format", or else from the older key `name`, or else `fallback` alone.
static format_range read_range(const json_t *owner, const char *name, int fallback) {
    const json_t *range = json_object_get(owner, name);
    int low = major_format(range, major_format(json_object_get(range, "min_inclusive"), fallback));
    int high = major_format(json_is_array(range) ? json_array_get(range, 1) : range,
                            major_format(json_object_get(range, "max_inclusive"), fallback));
    return (format_range){major_format(json_object_get(owner, "min_format"), low),
                          major_format(json_object_get(owner, "max_format"), high)};
}

// A save's data pack was in use in a game that it supports, which may be older than the one that gives the assets.
static int choose_data_format(const bti_packs *packs, const json_t *description) {
    int stated = major_format(json_object_get(description, "pack_format"), 0);
    format_range supported = read_range(description, "supported_formats", stated);
    if (!supported.high)
        return packs->data_format;
    return packs->data_format ? BT_CLAMP(packs->data_format, supported.low, supported.high) : supported.high;
}

static bt_result push_overlays(bti_packs *packs, const json_t *entries, int data_format, bt_error *error) {
    const bti_pack_layer pack = packs->layers.items[packs->layers.count - 1];
    if (json_array_size(entries) > BT_MAX_OVERLAYS)
        return bti_fail(error, BT_ERROR_LIMIT, "%s has more overlays than the limit of %d", pack.label,
                        BT_MAX_OVERLAYS);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *folder = json_string_value(json_object_get(entry, "directory"));
        bti_pack_layer overlay = pack;
        overlay.owns_zip = false;
        overlay.filter = NULL;
        format_range range = read_range(entry, "formats", 0);
        int format = packs->format ? packs->format : NEWEST_FORMAT;
        overlay.contents &= (format >= range.low && format <= range.high ? BT_LAYER_ASSETS : 0) |
                            (data_format >= range.low && data_format <= range.high ? BT_LAYER_DATA : 0);
        if (!folder || !is_plain_path(folder) || bti_path_join(overlay.root, pack.root, folder, NULL) != BT_OK ||
            !bti_path_add_slash(overlay.root))
            bti_warn(&packs->listener, "overlay %zu of %s does not name a folder inside the pack", i + 1, pack.label);
        else if (overlay.contents && !BT_PUSH(packs->layers, overlay))
            return bti_out_of_memory(error);
    }
    return BT_OK;
}

static bt_result keep_filter(const bti_packs *packs, bti_pack_layer *pack, json_t *entries, bt_error *error) {
    if (json_array_size(entries) > BT_MAX_FILTERS)
        return bti_fail(error, BT_ERROR_LIMIT, "%s has more filters than the limit of %d", pack->label, BT_MAX_FILTERS);
    for (size_t i = json_array_size(entries); i > 0; i--) {
        if (bti_filter_is_understood(json_array_get(entries, i - 1)))
            continue;
        bti_warn(&packs->listener, "filter %zu of %s is left out: its regular expression is not supported", i,
                 pack->label);
        json_array_remove(entries, i - 1);
    }
    pack->filter = json_incref(entries);
    return BT_OK;
}

static bt_result read_pack_metadata(bti_packs *packs, bt_error *error) {
    bti_pack_layer *pack = &packs->layers.items[packs->layers.count - 1];
    json_t *metadata;
    BT_TRY(bti_packs_forgive(packs, layer_json(packs, pack, "pack.mcmeta", &metadata, error), error));
    const json_t *description = json_object_get(metadata, "pack");
    int format = major_format(json_object_get(description, "pack_format"), NEWEST_FORMAT);
    bt_result result =
        pack->contents & BT_LAYER_ASSETS ? bti_old_pack_detect(pack, format, &packs->listener, error) : BT_OK;
    if (result == BT_OK)
        result = keep_filter(packs, pack, json_object_get(json_object_get(metadata, "filter"), "block"), error);
    if (result == BT_OK)
        result = push_overlays(packs, json_object_get(json_object_get(metadata, "overlays"), "entries"),
                               choose_data_format(packs, description), error);
    json_decref(metadata);
    return result;
}

bt_result bti_packs_push(bti_packs *packs, bti_pack_layer *layer, uint8_t contents, bt_error *error) {
    size_t before = packs->layers.count;
    bt_result result = push_layer(packs, layer, contents, error);
    if (result == BT_OK && contents)
        result = read_pack_metadata(packs, error);
    if (result != BT_OK)
        bti_packs_drop(packs, before);
    return result;
}

void bti_packs_free(bti_packs *packs) {
    bti_packs_drop(packs, 0);
    free(packs->layers.items);
    bti_omissions_free(&packs->omissions);
    *packs = (bti_packs){0};
}
