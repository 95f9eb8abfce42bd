#include "assets/entities/font.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BASELINE = 7, // Below the top of a line.
    MAX_REFERENCES = 64,
    MAX_GLYPH_HEIGHT = 512,
    REPLACEMENT = 0xfffd,
};

// Where a character is in a font's definition.
typedef struct glyph_source {
    const char *file; // NULL for a space.
    uint32_t column, columns, row, rows;
    float height, ascent, advance;
} glyph_source;

typedef struct font_loader {
    bti_drawing *d;
    bti_map *sources; // By character.
    int references;
} font_loader;

// The first provider that has a character gives it.
static void add_source(font_loader *l, uint32_t character, glyph_source source) {
    if (!character || bti_map_find(l->sources, &character, sizeof character))
        return;
    glyph_source *kept = bti_map_add(l->sources, &character, sizeof character, sizeof *kept);
    if (bti_drawing_check(l->d, kept))
        *kept = source;
}

static void add_bitmap(font_loader *l, const json_t *provider) {
    const json_t *rows = json_object_get(provider, "chars");
    const char *file = json_string_value(json_object_get(provider, "file"));
    if (!file || !bti_matches(file, "*.png"))
        return;
    glyph_source source = {
        bti_arena_string(&l->d->cache->strings, file, strlen(file) - strlen(".png")),
        .rows = (uint32_t)json_array_size(rows),
        .height = (float)bti_json_int(json_object_get(provider, "height"), -MAX_GLYPH_HEIGHT, MAX_GLYPH_HEIGHT, 8),
        .ascent = (float)bti_json_int(json_object_get(provider, "ascent"), -32768, 32768, BASELINE)};
    for (; bti_drawing_check(l->d, source.file) && source.row < source.rows; source.row++) {
        const json_t *row = json_array_get(rows, source.row);
        bti_text text = {json_string_value(row), json_string_length(row)};
        source.columns = 0;
        for (bti_text rest = text; rest.length; source.columns++)
            bti_next_character(&rest);
        for (source.column = 0; text.length; source.column++)
            add_source(l, bti_next_character(&text), source);
    }
}

static void add_spaces(font_loader *l, json_t *advances) {
    for (void *at = json_object_iter(advances); at; at = json_object_iter_next(advances, at)) {
        bti_text key = {json_object_iter_key(at), strlen(json_object_iter_key(at))};
        double advance = json_number_value(json_object_iter_value(at));
        if (key.length)
            add_source(l, bti_next_character(&key), (glyph_source){.advance = (float)BT_CLAMP(advance, -32768, 32768)});
    }
}

// The definitions of all packs count, the topmost first.
static void add_font(font_loader *l, const char *id) {
    bti_packs *packs = &l->d->cache->assets->packs;
    char path[BT_PATH_SIZE];
    if (!id || l->references++ > MAX_REFERENCES || !bti_resource_path(path, id, "font", "json"))
        return;
    for (size_t layer = packs->layers.count; layer > 0 && layer != BT_NO_LAYER && !l->d->error.code;) {
        json_t *file = NULL;
        bt_error why;
        if (bti_packs_find(packs, path, layer) == BT_NO_LAYER)
            break;
        bti_drawing_forgive(l->d, bti_packs_json(packs, path, &layer, &file, &why), &why);
        const json_t *providers = json_object_get(file, "providers");
        for (size_t i = 0; i < json_array_size(providers); i++) {
            const json_t *provider = json_array_get(providers, i), *filter = json_object_get(provider, "filter");
            if (bti_json_flag(json_object_get(filter, "uniform")) || bti_json_flag(json_object_get(filter, "jp")))
                continue;
            add_bitmap(l, provider);
            add_spaces(l, json_object_get(provider, "advances"));
            add_font(l, json_string_value(json_object_get(provider, "id")));
        }
        json_decref(file);
    }
}

static const glyph_source *find_source(bti_drawing *d, const char *font, uint32_t character) {
    bool added;
    font_loader l = {d, bti_cached(d, &d->cache->fonts, font, sizeof(bti_map), &added)};
    if (added) {
        add_font(&l, font);
        add_source(&l, ' ', (glyph_source){.advance = 4});
        // A game from before 1.13 has the sheet, but no definition.
        for (uint32_t code = '!'; code <= '~' && !strcmp(font, "default"); code++)
            add_source(&l, code, (glyph_source){"font/ascii", code % 16, 16, code / 16, 16, 8, BASELINE});
    }
    return l.sources ? bti_map_find(l.sources, &character, sizeof character) : NULL;
}

static void give_quad(bti_drawing *d, bti_glyph *glyph, const char *key, bti_mesh_quad quad) {
    bool added;
    bti_geometry *geometry = bti_cached(d, &d->cache->geometries, key, sizeof *geometry, &added);
    if (added)
        bti_geometry_add(d, geometry, &quad);
    glyph->geometry = geometry;
}

static bool from_source(bti_drawing *d, const glyph_source *source, const char *key, bti_glyph *out) {
    out->advance = source->advance;
    out->sheet = source->file ? bti_find_sheet(d, source->file) : NULL;
    if (!out->sheet)
        return !source->file;
    const bti_png *image = out->sheet->image;
    const uint32_t width = image->width / source->columns, height = image->height / source->rows;
    const uint32_t left = source->column * width, top = source->row * height;
    uint32_t used = 0;
    for (uint32_t i = 0; i < width * height; i++)
        if (bti_texel(image, (int)(left + i % width), (int)(top + i / width)) >> 24)
            used = BT_MAX(used, i % width + 1);
    const float scale = source->height / (float)BT_MAX(height, 1), rise = source->ascent - BASELINE;
    const float uv[] = {(float)left / (float)image->width, (float)top / (float)image->height,
                        (float)(left + used) / (float)image->width, (float)(top + height) / (float)image->height};
    out->advance = truncf(0.5f + (float)used * scale) + 1;
    if (scale > 0)
        give_quad(d, out, key, bti_upright_quad(0, rise - source->height, (float)used * scale, rise, 0, uv));
    return true;
}

static bool from_bits(bti_drawing *d, bti_glyph_bits bits, const char *key, bti_glyph *out) {
    uint32_t columns = 0;
    for (int row = 0; row < bits.height; row++)
        columns |= bits.rows[row];
    if (!bits.width || !columns)
        return false;
    const int right = __builtin_ctz(columns), width = 32 - __builtin_clz(columns) - right;
    bti_png canvas = bti_canvas(d, width, bits.height);
    for (int i = 0; i < width * bits.height; i++)
        bti_set_texel(&canvas, i % width, i / width,
                      bits.rows[i / width] >> (right + width - 1 - i % width) & 1 ? 0xffffffff : 0xffffff);
    out->bold_offset = 8 / (float)bits.height;
    out->advance = floorf((float)width * out->bold_offset) + 1;
    out->sheet = bti_keep_sheet(d, key, &canvas);
    give_quad(d, out, key, bti_upright_quad(0, -8, (float)width * out->bold_offset, 0, 0, (float[]){0, 0, 1, 1}));
    return true;
}

static bool from_plain_letter(bti_drawing *d, const char *font, uint32_t character, bti_glyph *out) {
    uint32_t mark, plain = bti_plain_letter(character, &mark);
    if (!plain)
        return false;
    *out = *bti_font_glyph(d, font, plain);
    if (!mark)
        return true;
    const bti_glyph_bits bits = bti_own_glyph(plain);
    out->mark = bti_font_glyph(d, "", mark);
    out->mark_at[0] = floorf((out->advance - out->mark->advance + 1) / 2);
    out->mark_at[1] = mark >= 0x327 ? -BASELINE : bits.rows[0] ? 3 : 1;
    return true;
}

const bti_glyph *bti_font_glyph(bti_drawing *d, const char *font, uint32_t character) {
    static const bti_glyph none = {0};
    char key[BT_NAME_SIZE];
    snprintf(key, sizeof key, "glyph %s %x", font, character);
    bool added;
    bti_glyph *glyph = bti_cached(d, &d->cache->glyphs, key, sizeof *glyph, &added);
    if (!added)
        return glyph ? glyph : &none;
    glyph->bold_offset = 1;
    const glyph_source *source = *font ? find_source(d, font, character) : NULL;
    if (source && from_source(d, source, key, glyph))
        return glyph;
    if (*font && strcmp(font, "default") != 0) {
        *glyph = *bti_font_glyph(d, "default", character);
        return glyph;
    }
    if (from_bits(d, bti_own_glyph(character), key, glyph) || from_plain_letter(d, font, character, glyph) ||
        from_bits(d, bti_unifont_glyph(d, character), key, glyph))
        return glyph;
    snprintf(key, sizeof key, "U+%04X", character);
    bti_drawing_omit(d, BT_MISSING_GLYPH, key);
    *glyph = *bti_font_glyph(d, "", REPLACEMENT);
    return glyph;
}

void bti_fonts_free(bti_entity_cache *cache) {
    size_t cursor = 0;
    for (bti_map *sources; (sources = bti_map_next(&cache->fonts, &cursor));)
        bti_map_free(sources);
    bti_map_free(&cache->fonts);
    bti_map_free(&cache->glyphs);
    free(cache->unifont.items);
    json_decref(cache->language);
}
