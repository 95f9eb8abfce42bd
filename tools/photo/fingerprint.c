#include "photo/fingerprint.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <jansson.h>
#include <libdeflate.h>

#include "base/files.h"
#include "base/map.h"
#include "base/names.h"
#include "scene_file/files.h"

#define WHOLE_BYTES (2ull << 30) // A larger folder is known by its files' beginnings.

enum {
    BEGINNING_BYTES = 8192, // Of a region file, they say when each of its chunks was saved.
    MOST_DEPTH = 12,
};

// What else is in such a folder may be a picture or a checkpoint of ours.
static const char save_files[] = "*.mca|*.mcc|*.zip",
                  pack_files[] = "*.json|*.mcmeta|*.png|*.zip|*.jar|*.obj|*.mtl|*.properties";

typedef struct folder_walk {
    const char *patterns;
    uint64_t most_bytes; // That are read of each file. With 0, they are only measured.
    uint64_t bytes, sum;
    int depth;
} folder_walk;

uint64_t fingerprint_add(uint64_t hash, uint64_t value) {
    return bti_hash((uint64_t[]){hash, value}, 2 * sizeof value);
}

static uint64_t hash_text(const char *text) {
    return text ? bti_hash(text, strlen(text)) : 0;
}

static uint64_t hash_file(const char *path, uint64_t most_bytes) {
    FILE *file = fopen(path, "rb");
    uint64_t total = 0;
    uint32_t checksum = 0;
    char bytes[BEGINNING_BYTES];
    for (size_t size; file && total < most_bytes && !feof(file) && !ferror(file); total += size) {
        size = fread(bytes, 1, sizeof bytes, file);
        checksum = libdeflate_crc32(checksum, bytes, size);
    }
    if (file)
        fclose(file);
    return fingerprint_add(total, checksum);
}

// A sum, since a folder lists its names in no order.
static bt_result visit(void *user, const char *folder, const char *name, bt_error *error) {
    folder_walk *walk = user;
    char path[BT_PATH_SIZE];
    struct stat status;
    if (bti_path_join(path, folder, name, error) != BT_OK || stat(path, &status) != 0)
        return BT_OK;
    if (S_ISDIR(status.st_mode) && walk->depth < MOST_DEPTH) {
        walk->depth++;
        bti_list_folder(path, visit, walk, NULL);
        walk->depth--;
    } else if (S_ISREG(status.st_mode) && bti_matches(name, walk->patterns)) {
        walk->bytes += status.st_size;
        walk->sum += walk->most_bytes ? fingerprint_add(hash_text(name), hash_file(path, walk->most_bytes)) : 0;
    }
    return BT_OK;
}

// What is not on disk counts by its name.
static uint64_t hash_path(const char *path, const char *patterns) {
    if (!path || !bti_is_folder(path))
        return path && bti_is_file(path) ? hash_file(path, UINT64_MAX) : hash_text(path);
    folder_walk measured = {patterns};
    bti_list_folder(path, visit, &measured, NULL);
    folder_walk walk = {patterns, measured.bytes > WHOLE_BYTES ? BEGINNING_BYTES : UINT64_MAX};
    bti_list_folder(path, visit, &walk, NULL);
    return walk.sum;
}

uint64_t fingerprint_option(const char *name, const char *const *values, size_t count) {
    uint64_t hash = hash_text(name);
    for (size_t i = 0; i < count; i++)
        hash = fingerprint_add(hash, bti_is_file(values[i]) ? hash_file(values[i], UINT64_MAX) : hash_text(values[i]));
    return hash;
}

// Without an `owner`, no text is a path.
static uint64_t hash_json(json_t *value, const char *owner) {
    char path[BT_PATH_SIZE];
    const char *text = json_string_value(value);
    if (text && owner && path_beside(owner, text, path, NULL) == BT_OK && bti_is_file(path))
        return hash_file(path, UINT64_MAX);
    double number = json_number_value(value) + json_is_true(value);
    uint64_t hash = text ? hash_text(text) : bti_hash(&number, sizeof number);
    for (size_t i = 0; i < json_array_size(value); i++)
        hash = fingerprint_add(hash, hash_json(json_array_get(value, i), owner));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        hash += fingerprint_add(hash_text(json_object_iter_key(at)), hash_json(json_object_iter_value(at), owner));
    return hash;
}

bt_result fingerprint_scene(const shot *subject, const input *blocks, const scene *world, uint64_t *out,
                            bt_error *error) {
    const char *owner;
    json_t *document = shot_describe(subject, &owner);
    if (!document)
        return bti_out_of_memory(error);
    uint64_t hash = fingerprint_add(hash_text(bt_version()), hash_json(document, owner));
    json_decref(document);
    const scene_options *options = &subject->scene;
    hash = fingerprint_add(hash, hash_path(blocks->info.save ? blocks->info.save : options->source, save_files));
    hash = fingerprint_add(hash, hash_text(blocks->info.dimension));
    bt_assets_info assets;
    bt_assets_get_info(world->assets, &assets);
    hash = fingerprint_add(hash, hash_path(assets.game, pack_files));
    for (size_t i = 0; i < options->packs.count; i++)
        hash = fingerprint_add(hash, hash_path(options->packs.items[i], pack_files));
    *out = hash;
    return BT_OK;
}

uint64_t fingerprint_finish(const shot_settings *settings) {
    const double numbers[] = {isnan(settings->exposure) ? 0 : settings->exposure,
                              isnan(settings->stops) ? 0 : settings->stops, settings->local_tone_off > 0};
    return fingerprint_add(bti_hash(numbers, sizeof numbers), hash_json((json_t *)settings->effects, NULL));
}
