#include "assets/entities/sheets.h"

#include "assets/builtin/color.h"
#include "assets/builtin/paint.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_LAYERED_SIDE = 2048
};

typedef struct found_image {
    bti_png png;
    char id[BT_NAME_SIZE];
} found_image;

bti_layer bti_layer_named(const char *path, const char *id) {
    bti_layer layer = {0};
    const char *colon = strchr(id, ':'), *name = colon ? colon + 1 : id;
    const size_t id_length = strlen(id);
    char *out = layer.names;
    for (const char *at = path; *at && out + id_length + 2 < layer.names + sizeof layer.names; at++) {
        size_t space = at == path || at[-1] == '|' ? (size_t)(name - id) : 0, length = *at == '$' ? strlen(name) : 1;
        memcpy(out, id, space);
        memcpy(out + space, *at == '$' ? name : at, length);
        out += space + length;
    }
    return layer;
}

bti_png bti_canvas(bti_drawing *d, uint32_t width, uint32_t height) {
    uint8_t *rgba = calloc((size_t)width * height, 4);
    bti_drawing_check(d, rgba);
    return rgba ? (bti_png){rgba, width, height} : (bti_png){0};
}

static uint8_t *texel_at(const bti_png *image, int x, int y) {
    bool inside = image->rgba && (uint32_t)x < image->width && (uint32_t)y < image->height;
    return inside ? image->rgba + ((size_t)y * image->width + x) * 4 : NULL;
}

bt_color bti_texel(const bti_png *image, int x, int y) {
    const uint8_t *at = texel_at(image, x, y);
    return at ? (bt_color)at[3] << 24 | at[0] << 16 | at[1] << 8 | at[2] : BT_CLEAR;
}

void bti_set_texel(bti_png *canvas, int x, int y, bt_color color) {
    uint8_t *at = texel_at(canvas, x, y);
    if (at)
        memcpy(at, (uint8_t[]){color >> 16, color >> 8, color, color >> 24}, 4);
}

void bti_blend_texel(bti_png *canvas, int x, int y, bt_color color) {
    uint32_t alpha = color >> 24;
    if (!alpha)
        return;
    bt_color under = bti_texel(canvas, x, y);
    if (alpha < 255 && under >> 24)
        color = bti_with_alpha(bti_mix(under, color, (float)alpha / 255), BT_MAX(alpha, under >> 24));
    bti_set_texel(canvas, x, y, color);
}

float bti_grain(uint64_t seed, int x, int y) {
    seed += (uint64_t)x * 0x632be59bd9b4e019u + (uint64_t)y * 0x2545f4914f6cdd1du;
    return bti_random_float(&seed);
}

static void paint_block_texture(bti_drawing *d, const char *name, bti_png *out) {
    bti_painting *painting = malloc(sizeof *painting);
    if (bti_drawing_check(d, painting) && bti_paint(name, painting)) {
        *out = bti_canvas(d, painting->side, painting->side);
        if (out->rgba)
            memcpy(out->rgba, painting->rgba, (size_t)out->width * out->height * 4);
    }
    free(painting);
}

static const found_image *find_image(bti_drawing *d, const char *names) {
    bool added;
    found_image *found = bti_cached(d, &d->cache->images, names, sizeof *found, &added);
    bti_packs *packs = &d->cache->assets->packs;
    for (size_t length; added && *names && !found->png.rgba; names += length + (names[length] == '|')) {
        char path[BT_PATH_SIZE];
        bt_error why;
        length = strcspn(names, "|");
        snprintf(found->id, sizeof found->id, "%.*s", (int)length, names);
        if (!bti_resource_path(path, found->id, "textures", "png"))
            continue;
        bti_drawing_forgive(d, bti_png_read(packs, path, &found->png, &why), &why);
        if (!found->png.rgba && !packs->has_game && bti_matches(found->id, "block/*"))
            paint_block_texture(d, found->id + strlen("block/"), &found->png);
        // Of an animation, the first frame.
        if (bti_resource_path(path, found->id, "textures", "png.mcmeta") &&
            bti_packs_find(packs, path, BT_ALL_LAYERS) != BT_NO_LAYER && !bti_matches(found->id, "*painting/*"))
            found->png.height = BT_MIN(found->png.height, found->png.width);
    }
    return found && found->png.rgba ? found : NULL;
}

const bti_png *bti_find_image(bti_drawing *d, const char *names) {
    const found_image *found = find_image(d, names);
    return found ? &found->png : NULL;
}

const bti_sheet *bti_find_sheet(bti_drawing *d, const char *names) {
    bool added;
    bti_sheet *sheet = bti_cached(d, &d->cache->sheets, names, sizeof *sheet, &added);
    const found_image *found = added ? find_image(d, names) : NULL;
    bt_error why;
    if (found && bti_drawing_forgive(d,
                                     bti_textures_get(&d->cache->assets->textures, found->id, BT_FROM_PACKS_OR_PAINTED,
                                                      &sheet->texture, &why),
                                     &why)) {
        sheet->finish = bti_finish_for(d, sheet->texture, 0, 0);
        sheet->image = &found->png;
    }
    return sheet && sheet->texture ? sheet : NULL;
}

const bti_sheet *bti_known_sheet(bti_drawing *d, const char *key) {
    return bti_map_find(&d->cache->sheets, key, strlen(key));
}

const bti_sheet *bti_keep_sheet(bti_drawing *d, const char *key, bti_png *canvas) {
    bt_texture texture = 0;
    bt_error why;
    const bt_texture_desc desc = {{canvas->rgba, canvas->width, canvas->height}};
    if (canvas->rgba && bt_world_add_texture(d->cache->assets->world, &desc, &texture, &why) != BT_OK)
        bti_drawing_fail(d, why.code, "%s", why.message);
    struct {
        bti_sheet sheet;
        bti_png image;
    } *kept = texture ? bti_map_add(&d->cache->sheets, key, strlen(key), sizeof *kept) : NULL;
    if (!kept) {
        bti_drawing_check(d, !texture);
        free(canvas->rgba);
        return NULL;
    }
    kept->image = *canvas;
    kept->sheet = (bti_sheet){texture, bti_finish_for(d, texture, 0, 0), &kept->image, true};
    return &kept->sheet;
}

const bti_sheet *bti_glowing_sheet(bti_drawing *d, const bti_sheet *sheet, bt_color color, float glow) {
    const bt_finish finish = bti_finish_for(d, sheet ? sheet->texture : 0, color, glow);
    const uint32_t key[] = {0, finish}; // No name starts with a zero.
    bti_sheet *glowing = bti_map_find(&d->cache->sheets, key, sizeof key);
    if (!glowing &&
        bti_drawing_check(d, (glowing = bti_map_add(&d->cache->sheets, key, sizeof key, sizeof *glowing)) != NULL))
        *glowing = (bti_sheet){sheet ? sheet->texture : 0, finish, sheet ? sheet->image : NULL};
    return glowing;
}

// The hat and its brim, on a sheet of 64 texels.
static bool is_hat(uint32_t x, uint32_t y) {
    return y < 18 || (x >= 30 && y >= 47);
}

static void paint_layer(bti_drawing *d, bti_png *canvas, const bti_layer *layer) {
    const bti_png *image = bti_find_image(d, layer->names), *from = NULL, *to = NULL;
    if (*layer->palette.text) {
        from = bti_find_image(d, "trims/color_palettes/trim_palette");
        to = bti_find_image(d, bti_layer_named("trims/color_palettes/$", layer->palette.text).names);
    }
    for (uint32_t i = 0; image && i < canvas->width * canvas->height; i++) {
        const uint32_t x = i % canvas->width, y = i / canvas->width;
        bt_color color = bti_texel(image, (int)((uint64_t)x * image->width / canvas->width),
                                   (int)((uint64_t)y * image->width / canvas->width));
        if (!(color >> 24) || (layer->hatless && is_hat(x * 64 / canvas->width, y * 64 / canvas->width)))
            continue;
        int shade = 0;
        while (from && to && shade < (int)from->width && shade < 256 && bti_texel(from, shade, 0) != color)
            shade++;
        color = to && from && bti_texel(to, shade, 0) ? bti_texel(to, shade, 0) : color;
        bti_blend_texel(canvas, (int)x, (int)y,
                        layer->tint ? bti_with_alpha(bti_multiply(color, layer->tint), color >> 24) : color);
    }
}

const bti_sheet *bti_layered_sheet(bti_drawing *d, const bti_layer *layers, size_t count) {
    if (count == 1 && !layers->tint)
        return bti_find_sheet(d, layers->names);
    uint64_t hash = count;
    for (const bti_layer *layer = layers; layer < layers + count; layer++)
        hash = bti_random(&hash) ^
               (bti_hash(layer->names, strlen(layer->names)) + 2 * (uint64_t)layer->tint + layer->hatless) ^
               3 * bti_hash(layer->palette.text, strlen(layer->palette.text));
    char key[32];
    snprintf(key, sizeof key, "layers %" PRIx64, hash);
    const bti_sheet *known = bti_known_sheet(d, key);
    const bti_png *base = known ? NULL : bti_find_image(d, layers->names);
    if (!base)
        return known;
    uint32_t width = base->width;
    for (size_t i = 1; i < count; i++) {
        const bti_png *image = bti_find_image(d, layers[i].names);
        width = image ? BT_MAX(width, image->width) : width;
    }
    width = BT_MIN(width, MAX_LAYERED_SIDE);
    bti_png canvas =
        bti_canvas(d, width, (uint32_t)BT_CLAMP((uint64_t)base->height * width / base->width, 1, MAX_LAYERED_SIDE));
    for (size_t i = 0; i < count; i++)
        paint_layer(d, &canvas, &layers[i]);
    return bti_keep_sheet(d, key, &canvas);
}

void bti_sheets_free(bti_entity_cache *cache) {
    size_t cursor = 0;
    for (found_image *found; (found = bti_map_next(&cache->images, &cursor));)
        free(found->png.rgba);
    cursor = 0;
    for (bti_sheet *sheet; (sheet = bti_map_next(&cache->sheets, &cursor));)
        if (sheet->owns_image)
            free(sheet->image->rgba);
    bti_map_free(&cache->images);
    bti_map_free(&cache->sheets);
}
