#include "assets/atlases.h"

#include "assets/filter.h"
#include "base/fail.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *names, *atlas;
} atlas_names[BT_ATLAS_COUNT] = {
    {"entity/chest/*", "chests"},
    {"entity/bed/*", "beds"},
    {"entity/signs/*", "signs"},
    {"entity/shulker/*", "shulker_boxes"},
    {"entity/banner*", "banner_patterns"},
    {"entity/decorated_pot/*", "decorated_pot"},
    {"*", "blocks"},
};

// An id without "minecraft:".
static const char *shortest(const char *id) {
    return bti_skip_prefix(bti_skip_prefix(id, "minecraft:"), ":");
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static bool has_file(const bti_packs *packs, const char *id) {
    char path[BT_PATH_SIZE];
    return bti_resource_path(path, id, "textures", "png") && bti_packs_find(packs, path, BT_ALL_LAYERS) != BT_NO_LAYER;
}

// As in the game, a source whose file is missing leaves the sprite to the sources before it.
static bool take_file(const bti_packs *packs, const char *id, bti_sprite *out) {
    if (!has_file(packs, id))
        return false;
    snprintf(out->file, sizeof out->file, "%s", id);
    return true;
}

// Each of these returns whether the source decides the sprite `id`, and fills `out` only then.
typedef bool sprite_finder(const bti_packs *packs, const json_t *source, const char *id, bti_sprite *out);

static bool find_single(const bti_packs *packs, const json_t *source, const char *id, bti_sprite *out) {
    const char *resource = text_at(source, "resource"), *sprite = text_at(source, "sprite");
    return strcmp(shortest(sprite ? sprite : resource), id) == 0 && take_file(packs, resource, out);
}

static const char *path_of(const char *id) {
    const char *colon = strchr(id, ':');
    return colon ? colon + 1 : id;
}

static bool find_in_directory(const bti_packs *packs, const json_t *source, const char *id, bti_sprite *out) {
    const char *path = path_of(id), *prefix = text_at(source, "prefix"), *folder = text_at(source, "source");
    if (strncmp(path, prefix, strlen(prefix)) != 0)
        return false;
    char file[BT_NAME_SIZE];
    int length = snprintf(file, sizeof file, "%.*s%s%s%s", (int)(path - id), id, folder,
                          bti_matches(folder, "|*/") ? "" : "/", path + strlen(prefix));
    return length < BT_NAME_SIZE && take_file(packs, file, out);
}

static bool find_filtered(const bti_packs *packs, const json_t *source, const char *id, bti_sprite *out) {
    (void)packs;
    (void)out;
    char space[BT_NAME_SIZE] = "minecraft";
    if (strchr(id, ':'))
        snprintf(space, sizeof space, "%.*s", (int)strcspn(id, ":"), id);
    return bti_filter_matches(json_object_get(source, "pattern"), space, path_of(id));
}

static bool find_unstitched(const bti_packs *packs, const json_t *source, const char *id, bti_sprite *out) {
    static const char *const keys[] = {"x", "y", "width", "height"};
    const json_t *regions = json_object_get(source, "regions");
    for (size_t i = json_array_size(regions); i > 0; i--) {
        const json_t *region = json_array_get(regions, i - 1);
        const char *sprite = text_at(region, "sprite");
        if (!sprite || strcmp(shortest(sprite), id) != 0 || !take_file(packs, text_at(source, "resource"), out))
            continue;
        out->cropped = true;
        for (size_t k = 0; k < BT_COUNT(keys); k++)
            bti_json_number(json_object_get(region, keys[k]), &out->crop[k]);
        out->divisors[0] = out->divisors[1] = 1;
        bti_json_number(json_object_get(source, "divisor_x"), &out->divisors[0]);
        bti_json_number(json_object_get(source, "divisor_y"), &out->divisors[1]);
        return true;
    }
    return false;
}

static bool find_permutation(const bti_packs *packs, const json_t *source, const char *id, bti_sprite *out) {
    const json_t *textures = json_object_get(source, "textures");
    const char *separator = text_at(source, "separator") ? text_at(source, "separator") : "_";
    for (size_t i = json_array_size(textures); i > 0; i--) {
        const char *texture = json_string_value(json_array_get(textures, i - 1));
        const char *rest = texture ? bti_skip_prefix(id, shortest(texture)) : id;
        if (rest == id || strncmp(rest, separator, strlen(separator)) != 0)
            continue;
        const char *palette = text_at(json_object_get(source, "permutations"), rest + strlen(separator));
        if (palette && take_file(packs, texture, out)) {
            out->palette_key = text_at(source, "palette_key");
            out->palette = palette;
            return true;
        }
    }
    return false;
}

typedef struct source_kind {
    const char *names;
    sprite_finder *find;
    const char *texts[2], *list; // The keys that it must have.
} source_kind;

static const source_kind kinds[] = {
    {"single", find_single, {"resource"}},
    {"directory", find_in_directory, {"source", "prefix"}},
    {"filter", find_filtered},
    {"unstitch", find_unstitched, {"resource"}, "regions"},
    {"paletted_permutations", find_permutation, {"palette_key"}, "textures"},
};

static const source_kind *kind_of(const json_t *source) {
    return BT_FIND_ROW(kinds, shortest(text_at(source, "type")));
}

// `*size` counts towards BT_MAX_ATLAS_SOURCES.
static bt_result keep_source(bti_packs *packs, json_t *source, json_t *kept, size_t *size, bt_error *error) {
    if (!text_at(source, "type"))
        return bti_fail(error, BT_ERROR_FORMAT, "it needs a text in \"type\"");
    const source_kind *kind = kind_of(source);
    if (!kind)
        return bti_omissions_add(&packs->omissions, BT_UNKNOWN_ATLAS_SOURCE, text_at(source, "type"), error);
    for (size_t i = 0; i < BT_COUNT(kind->texts); i++)
        if (kind->texts[i] && !text_at(source, kind->texts[i]))
            return bti_fail(error, BT_ERROR_FORMAT, "it needs a text in \"%s\"", kind->texts[i]);
    const json_t *list = kind->list ? json_object_get(source, kind->list) : NULL;
    if (kind->list && !json_is_array(list))
        return bti_fail(error, BT_ERROR_FORMAT, "it needs a list in \"%s\"", kind->list);
    if (kind->find == find_filtered && !bti_filter_is_understood(json_object_get(source, "pattern")))
        return bti_fail(error, BT_ERROR_FORMAT,
                        "its \"pattern\" is missing, or its regular expression is not supported");
    *size += 1 + json_array_size(list);
    if (*size > BT_MAX_ATLAS_SOURCES)
        return bti_fail(error, BT_ERROR_LIMIT, "the atlas is past the limit of %d sources", BT_MAX_ATLAS_SOURCES);
    return json_array_insert(kept, 0, source) == 0 ? BT_OK : bti_out_of_memory(error);
}

// Puts the file's sources before those that are kept. Only its first fault is warned of.
static bt_result keep_sources(bti_packs *packs, const char *path, size_t layer, const json_t *file, json_t *kept,
                              size_t *size, bt_error *error) {
    const json_t *sources = json_object_get(file, "sources");
    const char *label = packs->layers.items[layer].label;
    if (!json_is_array(sources))
        return bti_fail(error, BT_ERROR_FORMAT, "%s in %s: it needs a list in \"sources\"", path, label);
    bt_result result = BT_OK;
    for (size_t i = json_array_size(sources); i > 0 && result != BT_ERROR_MEMORY; i--) {
        bt_error why;
        if (keep_source(packs, json_array_get(sources, i - 1), kept, size, &why) != BT_OK)
            result = bti_fail(error, why.code, "%s in %s: source %zu is left out: %s", path, label, i, why.message);
    }
    return result;
}

// Unlike other files, an atlas does not replace those below it: the game joins their sources.
static bt_result load_sources(bti_packs *packs, const char *atlas, json_t *kept, bt_error *error) {
    char path[BT_PATH_SIZE];
    bti_resource_path(path, atlas, "atlases", "json");
    for (size_t layer = packs->layers.count, size = 0; layer > 0;) {
        json_t *file;
        bt_result result = bti_packs_json(packs, path, &layer, &file, error);
        if (file)
            result = keep_sources(packs, path, layer, file, kept, &size, error);
        json_decref(file);
        BT_TRY(bti_packs_forgive(packs, result, error));
    }
    return BT_OK;
}

bt_result bti_atlases_find(bti_atlases *atlases, const char *id, bti_sprite *out, bt_error *error) {
    id = shortest(id);
    *out = (bti_sprite){0};
    size_t atlas = BT_FIND_ROW(atlas_names, id) - atlas_names;
    if (!atlases->sources[atlas]) {
        json_t *kept = json_array();
        bt_result result =
            kept ? load_sources(atlases->packs, atlas_names[atlas].atlas, kept, error) : bti_out_of_memory(error);
        if (result != BT_OK) {
            json_decref(kept);
            return result;
        }
        atlases->sources[atlas] = kept;
    }
    for (size_t i = json_array_size(atlases->sources[atlas]); i > 0; i--) {
        const json_t *source = json_array_get(atlases->sources[atlas], i - 1);
        if (kind_of(source)->find(atlases->packs, source, id, out))
            return BT_OK;
    }
    snprintf(out->file, sizeof out->file, "%s", id);
    return BT_OK;
}

void bti_atlases_free(bti_atlases *atlases) {
    for (size_t i = 0; i < BT_ATLAS_COUNT; i++)
        json_decref(atlases->sources[i]);
}

bt_result bti_sprite_crop(const bti_sprite *sprite, bti_png *image, bt_error *error) {
    if (!sprite->cropped)
        return BT_OK;
    const double sides[2] = {image->width, image->height};
    size_t start[2], size[2];
    for (int axis = 0; axis < 2; axis++) {
        double scale = sides[axis] / sprite->divisors[axis];
        double first = floor(sprite->crop[axis] * scale), length = floor(sprite->crop[axis + 2] * scale);
        if (!(first >= 0 && length >= 1 && first + length <= sides[axis]))
            return bti_fail(error, BT_ERROR_FORMAT, "an atlas cuts a region from it that is empty or lies outside it");
        start[axis] = (size_t)first;
        size[axis] = (size_t)length;
    }
    for (size_t y = 0; y < size[1]; y++)
        memmove(image->rgba + y * size[0] * 4, image->rgba + ((start[1] + y) * image->width + start[0]) * 4,
                size[0] * 4);
    image->width = (uint32_t)size[0];
    image->height = (uint32_t)size[1];
    return BT_OK;
}

// From 26.3 the game keeps palettes in a folder of their own.
static bt_result read_palette(const bti_packs *packs, const char *id, bti_png *out, bt_error *error) {
    static const char *const folders[] = {"textures", "textures/palettes"};
    char path[BT_PATH_SIZE];
    for (size_t i = 0; i < BT_COUNT(folders) && !out->rgba; i++)
        if (bti_resource_path(path, id, folders[i], "png"))
            BT_TRY(bti_png_read(packs, path, out, error));
    return out->rgba ? BT_OK : bti_fail(error, BT_ERROR_FORMAT, "its palette %s is missing", id);
}

static bt_result swap_colors(const bti_png *key, const bti_png *palette, bti_png *image, bt_error *error) {
    enum {
        MAX_COLORS = 1 << 16
    };
    size_t count = (size_t)key->width * key->height;
    if (count != (size_t)palette->width * palette->height)
        return bti_fail(error, BT_ERROR_FORMAT, "its palette and its palette key differ in size");
    if (count > MAX_COLORS)
        return bti_fail(error, BT_ERROR_LIMIT, "its palette is past the limit of %d colours", MAX_COLORS);
    bti_map places = {0}; // By colour.
    bool good = true;
    for (size_t i = 0; i < count && good; i++) {
        const uint8_t *color = key->rgba + i * 4;
        if (!color[3])
            continue;
        size_t *place = bti_map_find(&places, color, 3);
        good = place || (place = bti_map_add(&places, color, 3, sizeof *place));
        if (good)
            *place = i;
    }
    for (size_t i = 0; i < (size_t)image->width * image->height && good; i++) {
        uint8_t *texel = image->rgba + i * 4;
        const size_t *place = bti_map_find(&places, texel, 3);
        if (!place)
            continue;
        memcpy(texel, palette->rgba + *place * 4, 3);
        texel[3] = (uint8_t)(texel[3] * palette->rgba[*place * 4 + 3] / 255);
    }
    bti_map_free(&places);
    return good ? BT_OK : bti_out_of_memory(error);
}

bt_result bti_sprite_recolor(const bti_sprite *sprite, const bti_packs *packs, bti_png *image, bt_error *error) {
    if (!sprite->palette)
        return BT_OK;
    bti_png key = {0}, palette = {0};
    bt_result result = read_palette(packs, sprite->palette_key, &key, error);
    if (result == BT_OK)
        result = read_palette(packs, sprite->palette, &palette, error);
    if (result == BT_OK)
        result = swap_colors(&key, &palette, image, error);
    free(key.rgba);
    free(palette.rgba);
    return result;
}
