#include "assets/packs.h"

#include "assets/filter.h"
#include "assets/names.h"
#include "base/fail.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zip.h>

enum {
    NEWEST_FORMAT = 97
}; // Of 26.3.

static bool join(char out[BT_PATH_SIZE], const char *first, const char *second, const char *third) {
    return snprintf(out, BT_PATH_SIZE, "%s%s%s", first, second, third) < BT_PATH_SIZE;
}

bool bt_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void replace_all(char *text, char from, char to) {
    for (char *at = strchr(text, from); at; at = strchr(at, from))
        *at = to;
}

// The absolute path with links followed, for the caller to free.
static char *resolve(const char *path) {
#ifdef _WIN32
    char *real = _fullpath(NULL, path, 0);
    if (real)
        replace_all(real, '\\', '/');
    return real;
#else
    return realpath(path, NULL);
#endif
}

static bool is_plain_path(const char *path) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    return !path[strspn(path, allowed)] && !bt_matches(path, "|/*|*/|*//*|..|../*|*/..|*/../*");
}

bool bt_resource_path(char out[BT_PATH_SIZE], const char *id, const char *folder, const char *extension) {
    if (strlen(id) >= BT_NAME_SIZE)
        return false;
    const char *colon = strchr(id, ':'), *name = colon ? colon + 1 : id;
    if (colon && colon != id)
        snprintf(out, BT_PATH_SIZE, "assets/%.*s/%s/%s.%s", (int)(colon - id), id, folder, name, extension);
    else
        snprintf(out, BT_PATH_SIZE, "assets/minecraft/%s/%s.%s", folder, name, extension);
    return *name && is_plain_path(out);
}

static bt_result allocate(uint64_t size, size_t limit, uint8_t **out, bt_error *error) {
    if (size > limit)
        return bt_fail(error, BT_ERROR_LIMIT, "it is larger than the limit of %zu MiB", limit >> 20);
    *out = malloc(size + 1);
    return *out ? BT_OK : bt_out_of_memory(error);
}

static bt_result read_entry(zip_t *zip, const char *name, size_t limit, uint8_t **out, size_t *size, bt_error *error) {
    zip_stat_t status;
    if (zip_stat(zip, name, 0, &status) != 0)
        return BT_OK;
    BT_TRY(allocate(status.size, limit, out, error));
    *size = status.size;
    zip_file_t *file = zip_fopen_index(zip, status.index, 0);
    if (!file)
        return bt_fail(error, BT_ERROR_FORMAT, "%s", zip_strerror(zip));
    // Asking for one byte more reaches the end of the entry, where libzip compares the checksum.
    bool whole = zip_fread(file, *out, *size) == (zip_int64_t)*size && zip_fread(file, *out + *size, 1) == 0;
    zip_fclose(file);
    return whole ? BT_OK : bt_fail(error, BT_ERROR_FORMAT, "its entry in the zip is damaged");
}

static bt_result check_inside(const char *root, const char *path, bt_error *error) {
    char *real = resolve(path);
    if (!real)
        return bt_fail(error, errno == ENOMEM ? BT_ERROR_MEMORY : BT_ERROR_IO, "%s", strerror(errno));
    bool inside = strncmp(real, root, strlen(root)) == 0;
    free(real);
    return inside ? BT_OK : bt_fail(error, BT_ERROR_FORMAT, "it is a link that leads out of the pack");
}

static bt_result read_file(const char *root, const char *path, size_t limit, uint8_t **out, size_t *size,
                           bt_error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return BT_OK;
    BT_TRY(check_inside(root, path, error));
    BT_TRY(allocate(status.st_size, limit, out, error));
    FILE *file = fopen(path, "rb");
    if (!file)
        return bt_fail(error, BT_ERROR_IO, "%s", strerror(errno));
    *size = fread(*out, 1, status.st_size, file);
    fclose(file);
    return *size == (size_t)status.st_size ? BT_OK : bt_fail(error, BT_ERROR_IO, "it could not be read to its end");
}

static bt_result read_named(const bt_pack_layer *layer, const char *full, size_t limit, uint8_t **out, size_t *size,
                            bt_error *error) {
    return layer->zip ? read_entry(layer->zip, full, limit, out, size, error)
                      : read_file(layer->root, full, limit, out, size, error);
}

static bt_result read_layer(const bt_pack_layer *layer, const char *path, size_t limit, uint8_t **out, size_t *size,
                            bt_error *error) {
    char full[BT_PATH_SIZE];
    *out = NULL;
    if (!join(full, layer->root, path, ""))
        return BT_OK;
    if (layer->backslashes)
        replace_all(full, '/', '\\');
    bt_result result = read_named(layer, full, limit, out, size, error);
    if (result == BT_OK && !*out) { // Some Windows programs save "stone.PNG".
        for (char *letter = strrchr(full, '.'); letter && *letter; letter++)
            *letter = (char)toupper((unsigned char)*letter);
        result = read_named(layer, full, limit, out, size, error);
    }
    if (result == BT_OK)
        return BT_OK;
    free(*out);
    *out = NULL;
    return bt_fail(error, result, "%s in %s: %s", path, layer->label, error->message);
}

bt_result bt_packs_read(const bt_packs *packs, const char *path, size_t limit, size_t *layer, uint8_t **out,
                        size_t *size, bt_error *error) {
    *out = NULL;
    for (*layer = BT_MIN(*layer, packs->layers.count); *layer > 0 && !*out;) {
        if (*layer < packs->layers.count && bt_filter_hides(packs->layers.items[*layer].filter, path))
            *layer = 0;
        else
            BT_TRY(read_layer(&packs->layers.items[--*layer], path, limit, out, size, error));
    }
    return BT_OK;
}

// Frees `bytes`.
static bt_result parse_json(bt_packs *packs, const bt_pack_layer *layer, const char *path, uint8_t *bytes, size_t size,
                            json_t **out, bt_error *error) {
    // Like the game, stop reading where the object ends.
    const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL;
    bt_result result = bt_json_parse((char *)bytes, size, flags, &packs->json_memory, out, error);
    free(bytes);
    if (result != BT_OK)
        return bt_fail(error, result, "%s in %s: %s", path, layer->label, error->message);
    if (json_is_object(*out))
        return BT_OK;
    json_decref(*out);
    *out = NULL;
    return bt_fail(error, BT_ERROR_FORMAT, "%s in %s is not a JSON object", path, layer->label);
}

bt_result bt_packs_json(bt_packs *packs, const char *path, size_t *layer, json_t **out, bt_error *error) {
    uint8_t *bytes;
    size_t size = 0;
    *out = NULL;
    BT_TRY(bt_packs_read(packs, path, BT_MAX_JSON_BYTES, layer, &bytes, &size, error));
    return bytes ? parse_json(packs, &packs->layers.items[*layer], path, bytes, size, out, error) : BT_OK;
}

static bt_result layer_json(bt_packs *packs, const bt_pack_layer *layer, const char *path, json_t **out,
                            bt_error *error) {
    uint8_t *bytes;
    size_t size = 0;
    *out = NULL;
    BT_TRY(read_layer(layer, path, BT_MAX_JSON_BYTES, &bytes, &size, error));
    return bytes ? parse_json(packs, layer, path, bytes, size, out, error) : BT_OK;
}

bt_result bt_packs_forgive(const bt_packs *packs, bt_result result, const bt_error *error) {
    if (result == BT_OK || result == BT_ERROR_MEMORY)
        return result;
    bt_warn(&packs->listener, "%s", error->message);
    return BT_OK;
}

// Counts the places that could be the pack's root, and leaves one in `layer->root`: the top, or a folder in it.
static int find_zip_root(bt_pack_layer *layer) {
    int found = 0;
    bool at_top = false, slashes = false;
    for (zip_int64_t i = 0, count = zip_get_num_entries(layer->zip, 0); i < count; i++) {
        const char *stored = zip_get_name(layer->zip, i, 0);
        char name[BT_PATH_SIZE];
        if (!stored || !join(name, stored, "", ""))
            continue;
        slashes |= strchr(name, '/') != NULL;
        replace_all(name, '\\', '/');
        at_top |= bt_matches(name, "assets/*|pack.mcmeta");
        if (at_top && slashes)
            break;
        size_t top = strcspn(name, "/") + 1;
        if (!name[top - 1] || bt_matches(name, "__MACOSX/*") || !bt_matches(name + top, "assets/*|pack.mcmeta"))
            continue;
        found += strncmp(layer->root, name, top) != 0;
        snprintf(layer->root, sizeof layer->root, "%.*s", (int)top, name);
    }
    layer->backslashes = !slashes;
    if (at_top)
        layer->root[0] = 0;
    return at_top ? 1 : found;
}

static bool is_pack_folder(const char *root) {
    char path[BT_PATH_SIZE];
    struct stat status;
    return (join(path, root, "assets", "") && bt_is_folder(path)) ||
           (join(path, root, "pack.mcmeta", "") && stat(path, &status) == 0);
}

static int find_folder_root(bt_pack_layer *layer) {
    if (is_pack_folder(layer->root))
        return 1;
    DIR *folder = opendir(layer->root);
    if (!folder)
        return 0;
    char candidate[BT_PATH_SIZE], root[BT_PATH_SIZE];
    int found = 0;
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (!bt_matches(entry->d_name, ".*|__MACOSX") && join(candidate, layer->root, entry->d_name, "/") &&
            is_pack_folder(candidate) && ++found)
            memcpy(root, candidate, sizeof root);
    closedir(folder);
    if (found)
        memcpy(layer->root, root, sizeof root);
    return found;
}

static bt_result open_folder(bt_pack_layer *layer, bt_error *error) {
    char *real = resolve(layer->label);
    if (!real)
        return bt_fail(error, BT_ERROR_IO, "cannot open %s: %s", layer->label, strerror(errno));
    bool fits = join(layer->root, real, bt_matches(real, "*/") ? "" : "/", "");
    free(real);
    return fits ? BT_OK : bt_fail(error, BT_ERROR_LIMIT, "the path of %s is too long", layer->label);
}

static bt_result open_zip(bt_pack_layer *layer, bt_error *error) {
    int code = 0;
    layer->zip = zip_open(layer->label, ZIP_RDONLY, &code);
    layer->owns_zip = layer->zip != NULL;
    if (layer->zip)
        return BT_OK;
    zip_error_t why;
    zip_error_init_with_code(&why, code);
    bt_result result = code == ZIP_ER_MEMORY                         ? BT_ERROR_MEMORY
                       : code == ZIP_ER_NOENT || code == ZIP_ER_OPEN ? BT_ERROR_IO
                                                                     : BT_ERROR_FORMAT;
    bt_error_set(error, result, "cannot open %s: %s", layer->label, zip_error_strerror(&why));
    zip_error_fini(&why);
    return result;
}

static bt_result open_layer(bt_pack_layer *layer, const char *path, const char *what, bt_error *error) {
    if (!join(layer->label, path, "", ""))
        return bt_fail(error, BT_ERROR_LIMIT, "the path of %s is too long", what);
    BT_TRY(bt_is_folder(path) ? open_folder(layer, error) : open_zip(layer, error));
    int roots = layer->zip ? find_zip_root(layer) : find_folder_root(layer);
    if (roots > 1)
        return bt_fail(error, BT_ERROR_FORMAT, "%s holds several packs: name one of them", path);
    if (!roots)
        return bt_fail(error, BT_ERROR_FORMAT, "%s is not %s: it has no assets folder", path, what);
    return BT_OK;
}

static void drop_layers(bt_packs *packs, size_t keep) {
    while (packs->layers.count > keep) {
        bt_pack_layer *layer = &packs->layers.items[--packs->layers.count];
        if (layer->owns_zip)
            zip_discard(layer->zip);
        json_decref(layer->filter);
    }
}

static bt_result push_layer(bt_packs *packs, const char *path, const char *what, bt_error *error) {
    if (!BT_PUSH(packs->layers, (bt_pack_layer){0}))
        return bt_out_of_memory(error);
    return open_layer(&packs->layers.items[packs->layers.count - 1], path, what, error);
}

static bt_result read_game_version(bt_packs *packs, bt_error *error) {
    const bt_pack_layer *game = &packs->layers.items[0];
    uint8_t *old_stone;
    size_t size;
    BT_TRY(read_layer(game, "assets/minecraft/textures/blocks/stone.png", BT_MAX_PNG_BYTES, &old_stone, &size, error));
    bool too_old = old_stone != NULL;
    free(old_stone);
    if (too_old)
        return bt_fail(error, BT_ERROR_UNSUPPORTED, "%s is from before Minecraft 1.13, the oldest that is supported",
                       game->label);
    json_t *version;
    BT_TRY(bt_packs_forgive(packs, layer_json(packs, game, "version.json", &version, error), error));
    const json_t *formats = json_object_get(version, "pack_version");
    packs->format = bt_json_int(formats, 0, INT_MAX, 0);
    packs->format = bt_json_int(json_object_get(formats, "resource"), 0, INT_MAX, packs->format);
    packs->format = bt_json_int(json_object_get(formats, "resource_major"), 0, INT_MAX, packs->format);
    json_decref(version);
    return BT_OK;
}

bt_result bt_packs_add_game(bt_packs *packs, const char *path, bt_error *error) {
    bt_result result = push_layer(packs, path, "the game's client jar", error);
    if (result == BT_OK)
        result = read_game_version(packs, error);
    packs->has_game = result == BT_OK;
    drop_layers(packs, packs->has_game);
    return result;
}

// A format is a number, or since 1.21.9 also [major, minor].
static int major_format(const json_t *value, int fallback) {
    return bt_json_int(json_is_array(value) ? json_array_get(value, 0) : value, 0, INT_MAX, fallback);
}

static bool overlay_applies(const json_t *entry, int format) {
    const json_t *range = json_object_get(entry, "formats");
    int low = major_format(range, major_format(json_object_get(range, "min_inclusive"), 0));
    int high = major_format(json_is_array(range) ? json_array_get(range, 1) : range,
                            major_format(json_object_get(range, "max_inclusive"), 0));
    return format >= major_format(json_object_get(entry, "min_format"), low) &&
           format <= major_format(json_object_get(entry, "max_format"), high);
}

static bt_result push_overlays(bt_packs *packs, const json_t *entries, bt_error *error) {
    const bt_pack_layer pack = packs->layers.items[packs->layers.count - 1];
    if (json_array_size(entries) > BT_MAX_OVERLAYS)
        return bt_fail(error, BT_ERROR_LIMIT, "%s has more overlays than the limit of %d", pack.label, BT_MAX_OVERLAYS);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        const char *folder = json_string_value(json_object_get(entry, "directory"));
        bt_pack_layer overlay = pack;
        overlay.owns_zip = false;
        overlay.filter = NULL;
        if (!folder || !is_plain_path(folder) || !join(overlay.root, pack.root, folder, "/"))
            bt_warn(&packs->listener, "overlay %zu of %s does not name a folder inside the pack", i + 1, pack.label);
        else if (overlay_applies(entry, packs->format ? packs->format : NEWEST_FORMAT) &&
                 !BT_PUSH(packs->layers, overlay))
            return bt_out_of_memory(error);
    }
    return BT_OK;
}

static bt_result keep_filter(const bt_packs *packs, bt_pack_layer *pack, json_t *entries, bt_error *error) {
    if (json_array_size(entries) > BT_MAX_FILTERS)
        return bt_fail(error, BT_ERROR_LIMIT, "%s has more filters than the limit of %d", pack->label, BT_MAX_FILTERS);
    for (size_t i = json_array_size(entries); i > 0; i--) {
        if (bt_filter_is_understood(json_array_get(entries, i - 1)))
            continue;
        bt_warn(&packs->listener, "filter %zu of %s is left out: its regular expression is not supported", i,
                pack->label);
        json_array_remove(entries, i - 1);
    }
    pack->filter = json_incref(entries);
    return BT_OK;
}

static bt_result read_pack_metadata(bt_packs *packs, bt_error *error) {
    bt_pack_layer *pack = &packs->layers.items[packs->layers.count - 1];
    json_t *metadata;
    BT_TRY(bt_packs_forgive(packs, layer_json(packs, pack, "pack.mcmeta", &metadata, error), error));
    if (major_format(json_object_get(json_object_get(metadata, "pack"), "pack_format"), NEWEST_FORMAT) < 4)
        bt_warn(&packs->listener, "%s says that it is for a game before 1.13, whose texture names are not read",
                pack->label);
    bt_result result = keep_filter(packs, pack, json_object_get(json_object_get(metadata, "filter"), "block"), error);
    if (result == BT_OK)
        result = push_overlays(packs, json_object_get(json_object_get(metadata, "overlays"), "entries"), error);
    json_decref(metadata);
    return result;
}

bt_result bt_packs_add(bt_packs *packs, const char *path, bt_error *error) {
    size_t before = packs->layers.count;
    bt_result result = push_layer(packs, path, "a Java Edition resource pack", error);
    if (result == BT_OK)
        result = read_pack_metadata(packs, error);
    if (result != BT_OK)
        drop_layers(packs, before);
    return result;
}

void bt_packs_free(bt_packs *packs) {
    drop_layers(packs, 0);
    free(packs->layers.items);
    *packs = (bt_packs){0};
}
