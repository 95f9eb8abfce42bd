#include "assets/layer.h"

#include "base/fail.h"
#include "base/map.h"
#include "base/names.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <zip.h>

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

static bt_result allocate(uint64_t size, size_t limit, uint8_t **out, bt_error *error) {
    if (size > limit)
        return bti_fail(error, BT_ERROR_LIMIT, "it is larger than the limit of %zu MiB", limit >> 20);
    *out = malloc(size + 1);
    if (!*out)
        return bti_out_of_memory(error);
    (*out)[size] = 0;
    return BT_OK;
}

static bt_result read_entry(zip_t *zip, const char *name, size_t limit, uint8_t **out, size_t *size, bt_error *error) {
    zip_stat_t status;
    if (zip_stat(zip, name, 0, &status) != 0)
        return BT_OK;
    BT_TRY(allocate(status.size, limit, out, error));
    *size = status.size;
    zip_file_t *file = zip_fopen_index(zip, status.index, 0);
    if (!file)
        return bti_fail(error, BT_ERROR_FORMAT, "%s", zip_strerror(zip));
    // Asking for one byte more reaches the end of the entry, where libzip compares the checksum.
    bool whole = zip_fread(file, *out, *size) == (zip_int64_t)*size && zip_fread(file, *out + *size, 1) == 0;
    zip_fclose(file);
    return whole ? BT_OK : bti_fail(error, BT_ERROR_FORMAT, "its entry in the zip is damaged");
}

static bt_result check_inside(const char *root, const char *path, bt_error *error) {
    char *real = resolve(path);
    if (!real)
        return bti_fail(error, errno == ENOMEM ? BT_ERROR_MEMORY : BT_ERROR_IO, "%s", strerror(errno));
    bool inside = strncmp(real, root, strlen(root)) == 0;
    free(real);
    return inside ? BT_OK : bti_fail(error, BT_ERROR_FORMAT, "it is a link that leads out of the pack");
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
        return bti_fail(error, BT_ERROR_IO, "%s", strerror(errno));
    *size = fread(*out, 1, status.st_size, file);
    fclose(file);
    return *size == (size_t)status.st_size ? BT_OK : bti_fail(error, BT_ERROR_IO, "it could not be read to its end");
}

static bool exists(const bti_pack_layer *layer, const char *full) {
    return layer->zip ? zip_name_locate(layer->zip, full, 0) >= 0 : bti_is_file(full);
}

// Gives the name under which the file is stored. False if there is none.
static bool locate(const bti_pack_layer *layer, const char *path, char full[BT_PATH_SIZE]) {
    if (bti_path_join(full, layer->root, path, NULL) != BT_OK)
        return false;
    if (layer->backslashes)
        replace_all(full, '/', '\\');
    if (exists(layer, full))
        return true;
    for (char *letter = strrchr(full, '.'); letter && *letter; letter++) // Some Windows programs save "stone.PNG".
        *letter = (char)toupper((unsigned char)*letter);
    return exists(layer, full);
}

bool bti_layer_has(const bti_pack_layer *layer, const char *path) {
    char full[BT_PATH_SIZE];
    return locate(layer, path, full);
}

bt_result bti_layer_read(const bti_pack_layer *layer, const char *path, size_t limit, uint8_t **out, size_t *size,
                         bt_error *error) {
    char full[BT_PATH_SIZE];
    *out = NULL;
    if (!locate(layer, path, full))
        return BT_OK;
    bt_result result = layer->zip ? read_entry(layer->zip, full, limit, out, size, error)
                                  : read_file(layer->root, full, limit, out, size, error);
    if (result == BT_OK)
        return BT_OK;
    free(*out);
    *out = NULL;
    return bti_fail(error, result, "%s in %s: %s", path, layer->label, error->message);
}

// Writes the name of a zip's entry below `folder`, with forward slashes. False if it lies elsewhere.
static bool entry_below(const bti_pack_layer *layer, zip_int64_t index, const char *folder, char out[BT_PATH_SIZE]) {
    const char *stored = zip_get_name(layer->zip, index, 0);
    if (!stored)
        return false;
    for (; *folder; folder++, stored++)
        if ((*stored == '\\' ? '/' : *stored) != *folder)
            return false;
    if (bti_path_join(out, stored, "", NULL) != BT_OK)
        return false;
    replace_all(out, '\\', '/');
    return true;
}

static bool add_name(bti_listing *listing, const char *name) {
    if (bti_matches(name, "|/|.*|__MACOSX/") || (listing->count && !strcmp(listing->items[listing->count - 1], name)))
        return true;
    size_t size = strlen(name) + 1;
    char *copy = BT_RESERVE(*listing, listing->count + 1) ? malloc(size) : NULL;
    if (copy)
        listing->items[listing->count++] = memcpy(copy, name, size);
    return copy != NULL;
}

static bool list_zip(const bti_pack_layer *layer, const char *folder, bti_listing *out) {
    for (zip_int64_t i = 0, count = zip_get_num_entries(layer->zip, 0); i < count; i++) {
        char name[BT_PATH_SIZE];
        if (!entry_below(layer, i, folder, name))
            continue;
        char *slash = strchr(name, '/');
        if (slash)
            slash[1] = 0;
        if (!add_name(out, name))
            return false;
    }
    return true;
}

static bool list_folder(const char *path, bti_listing *out) {
    DIR *folder = opendir(path);
    if (!folder)
        return true;
    bool good = true;
    char name[BT_PATH_SIZE];
    for (struct dirent *entry; good && (entry = readdir(folder));) {
        if (bti_path_join(name, path, entry->d_name, NULL) != BT_OK)
            continue;
        bool is_folder = bti_is_folder(name);
        if (bti_path_join(name, entry->d_name, "", NULL) == BT_OK && (!is_folder || bti_path_add_slash(name)))
            good = add_name(out, name);
    }
    closedir(folder);
    return good;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

bt_result bti_layer_list(const bti_pack_layer *layer, const char *folder, bti_listing *out, bt_error *error) {
    *out = (bti_listing){0};
    char full[BT_PATH_SIZE];
    if (bti_path_join(full, layer->root, folder, NULL) == BT_OK &&
        !(layer->zip ? list_zip(layer, full, out) : list_folder(full, out)))
        return bti_out_of_memory(error);
    if (!out->count)
        return BT_OK;
    qsort(out->items, out->count, sizeof *out->items, compare_names);
    size_t kept = 1;
    for (size_t i = 1; i < out->count; i++) {
        if (strcmp(out->items[i], out->items[kept - 1]) == 0)
            free(out->items[i]);
        else
            out->items[kept++] = out->items[i];
    }
    out->count = kept;
    return BT_OK;
}

void bti_listing_free(bti_listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        free(listing->items[i]);
    free(listing->items);
    *listing = (bti_listing){0};
}

static int find_zip_root(bti_pack_layer *layer) {
    char name[BT_PATH_SIZE], root[BT_PATH_SIZE] = "";
    int found = 0;
    for (zip_int64_t i = 0, count = zip_get_num_entries(layer->zip, 0); i < count; i++) {
        if (!entry_below(layer, i, layer->root, name))
            continue;
        if (bti_matches(name, "assets/*|pack.mcmeta"))
            return 1;
        size_t top = strcspn(name, "/") + 1;
        if (!name[top - 1] || bti_matches(name, "__MACOSX/*") || !bti_matches(name + top, "assets/*|pack.mcmeta"))
            continue;
        found += strncmp(root, name, top) != 0;
        snprintf(root, sizeof root, "%.*s", (int)top, name);
    }
    if (found == 1 && bti_path_join(name, layer->root, root, NULL) == BT_OK)
        memcpy(layer->root, name, sizeof name);
    return found;
}

static bool is_pack_folder(const char *root) {
    char path[BT_PATH_SIZE];
    return (bti_path_join(path, root, "assets", NULL) == BT_OK && bti_is_folder(path)) ||
           (bti_path_join(path, root, "pack.mcmeta", NULL) == BT_OK && bti_is_file(path));
}

static int find_folder_root(bti_pack_layer *layer) {
    if (is_pack_folder(layer->root))
        return 1;
    DIR *folder = opendir(layer->root);
    if (!folder)
        return 0;
    char candidate[BT_PATH_SIZE], root[BT_PATH_SIZE];
    int found = 0;
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (!bti_matches(entry->d_name, ".*|__MACOSX") &&
            bti_path_join(candidate, layer->root, entry->d_name, NULL) == BT_OK && bti_path_add_slash(candidate) &&
            is_pack_folder(candidate) && ++found)
            memcpy(root, candidate, sizeof root);
    closedir(folder);
    if (found == 1)
        memcpy(layer->root, root, sizeof root);
    return found;
}

int bti_layer_find_root(bti_pack_layer *layer) {
    return layer->zip ? find_zip_root(layer) : find_folder_root(layer);
}

static bt_result open_folder(bti_pack_layer *layer, bt_error *error) {
    char *real = resolve(layer->label);
    if (!real)
        return bti_fail(error, BT_ERROR_IO, "cannot open %s: %s", layer->label, strerror(errno));
    bool fits = bti_path_join(layer->root, real, "", NULL) == BT_OK && bti_path_add_slash(layer->root);
    free(real);
    return fits ? BT_OK : bti_fail(error, BT_ERROR_LIMIT, "the path of %s is too long", layer->label);
}

// Takes the outcome of opening a zip, and ends `why`.
static bt_result adopt_zip(bti_pack_layer *layer, zip_t *zip, zip_error_t *why, bt_error *error) {
    int code = zip_error_code_zip(why);
    bt_result result = zip                                           ? BT_OK
                       : code == ZIP_ER_MEMORY                       ? BT_ERROR_MEMORY
                       : code == ZIP_ER_NOENT || code == ZIP_ER_OPEN ? BT_ERROR_IO
                                                                     : BT_ERROR_FORMAT;
    if (!zip)
        bti_error_set(error, result, "cannot open %s: %s", layer->label, zip_error_strerror(why));
    zip_error_fini(why);
    layer->zip = zip;
    layer->owns_zip = layer->backslashes = zip != NULL;
    for (zip_int64_t i = 0; layer->backslashes && i < zip_get_num_entries(zip, 0); i++) {
        const char *name = zip_get_name(zip, i, 0);
        layer->backslashes = !name || !strchr(name, '/');
    }
    return result;
}

bt_result bti_layer_open(bti_pack_layer *out, const char *path, bt_error *error) {
    *out = (bti_pack_layer){0};
    if (bti_path_join(out->label, path, "", NULL) != BT_OK)
        return bti_fail(error, BT_ERROR_LIMIT, "a pack's path is longer than the limit of %d bytes", BT_PATH_SIZE - 1);
    if (bti_is_folder(path))
        return open_folder(out, error);
    int code = 0;
    zip_t *zip = zip_open(path, ZIP_RDONLY, &code);
    zip_error_t why;
    zip_error_init_with_code(&why, code);
    return adopt_zip(out, zip, &why, error);
}

// libzip cannot seek in a compressed entry, so the inner zip is held in memory.
static bt_result open_inner_zip(bti_pack_layer *out, const bti_pack_layer *parent, const char *name, bt_error *error) {
    uint8_t *bytes;
    BT_TRY(bti_layer_read(parent, name, BT_MAX_INNER_ZIP_BYTES, &bytes, &out->memory, error));
    zip_error_t why;
    zip_error_init(&why);
    zip_source_t *source = zip_source_buffer_create(bytes, out->memory, true, &why);
    if (!source)
        free(bytes);
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the source frees the bytes
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &why) : NULL;
    if (!zip)
        zip_source_free(source);
    return adopt_zip(out, zip, &why, error);
}

bt_result bti_layer_open_inside(bti_pack_layer *out, const bti_pack_layer *parent, const char *name, bt_error *error) {
    char path[BT_PATH_SIZE];
    *out = (bti_pack_layer){0};
    if (bti_path_join(path, parent->root, name, NULL) != BT_OK ||
        bti_path_join(out->label, parent->label, name, NULL) != BT_OK)
        return bti_fail(error, BT_ERROR_LIMIT, "the path of %s in %s is too long", name, parent->label);
    if (!parent->zip)
        return bti_layer_open(out, path, error);
    if (!bti_cut_suffix(out->label, "/"))
        return open_inner_zip(out, parent, name, error);
    out->zip = parent->zip;
    out->backslashes = parent->backslashes;
    memcpy(out->root, path, sizeof path);
    return BT_OK;
}

void bti_layer_close(bti_pack_layer *layer) {
    if (layer->owns_zip)
        zip_discard(layer->zip);
    json_decref(layer->filter);
    *layer = (bti_pack_layer){0};
}

typedef struct stamping {
    uint64_t sum;
    int depth;
    uint32_t files; // Links can make a tree endless.
} stamping;

static bt_result stamp_file(void *user, const char *folder, const char *name, bt_error *error) {
    enum {
        MAX_DEPTH = 16,
        MAX_FILES = 1 << 18,
    };
    stamping *self = user;
    char path[BT_PATH_SIZE];
    if (self->files++ > MAX_FILES || bti_path_join(path, folder, name, NULL) != BT_OK)
        return BT_OK;
    if (!bti_is_folder(path)) {
        self->sum += bti_hash(path, strlen(path)) ^ bti_file_stamp(path);
    } else if (self->depth < MAX_DEPTH) {
        self->depth++;
        bti_list_folder(path, stamp_file, self, error);
        self->depth--;
    }
    return BT_OK;
}

uint64_t bti_layer_stamp(const bti_pack_layer *layer) {
    stamping made = {bti_hash(layer->root, strlen(layer->root))};
    if (!layer->zip) {
        stamp_file(&made, layer->root, "assets", NULL);
        stamp_file(&made, layer->root, "data", NULL);
    }
    for (zip_int64_t i = 0; layer->zip && i < zip_get_num_entries(layer->zip, 0); i++) {
        zip_stat_t status;
        if (zip_stat_index(layer->zip, i, ZIP_FL_ENC_RAW, &status) == 0)
            made.sum += bti_hash(status.name, strlen(status.name)) * (2 * (uint64_t)status.crc + 1);
    }
    return made.sum;
}
