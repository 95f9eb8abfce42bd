// The pictures of a save's maps.
#include "assets/entities/drawers.h"

#include "assets/builtin/color.h"

#include <stdio.h>

enum {
    SIDE = 128,
    MAX_MAP_BYTES = 4 << 20,
};

// A byte is one of these, times four, and one of four shades.
static const bt_color colors[64] = {
    0,        0x7fb238, 0xf7e9a3, 0xc7c7c7, 0xff0000, 0xa0a0ff, 0xa7a7a7, 0x007c00, 0xffffff, 0xa4a8b8, 0x976d4d,
    0x707070, 0x4040ff, 0x8f7748, 0xfffcf5, 0xd87f33, 0xb24cd8, 0x6699d8, 0xe5e533, 0x7fcc19, 0xf27fa5, 0x4c4c4c,
    0x999999, 0x4c7f99, 0x7f3fb2, 0x334cb2, 0x664c33, 0x667f33, 0x993333, 0x191919, 0xfaee4d, 0x5cdbd5, 0x4a80ff,
    0x00d93a, 0x815631, 0x700200, 0xd1b1a1, 0x9f5224, 0x95576c, 0x706c8a, 0xba8524, 0x677535, 0xa04d4e, 0x392923,
    0x876b62, 0x575c5c, 0x7a4958, 0x4c3e5c, 0x4c3223, 0x4c522a, 0x8e3c2e, 0x251610, 0xbd3031, 0x943f61, 0x5c191d,
    0x167e86, 0x3a8e8c, 0x562c3e, 0x14b485, 0x646464, 0xd8af93, 0x7fa796,
};
static const bt_color shades[4] = {0xb4b4b4, 0xdcdcdc, 0xffffff, 0x878787};

static const uint8_t *read_colors(bti_drawing *d, int32_t number, bti_document *document) {
    bti_entity_cache *cache = d->cache;
    const bt_assets *assets = cache->assets;
    const bool zipped = bti_is_file(assets->save);
    if (zipped && !cache->zip_sought)
        bti_zip_open(assets->save, &cache->zip, NULL);
    cache->zip_sought = true;
    for (int old = 0; old < 2 && *assets->save && (cache->zip || !zipped); old++) {
        char name[BT_WORD_SIZE], path[BT_PATH_SIZE];
        snprintf(name, sizeof name, "data/%s%d.dat", old ? "map_" : "minecraft/maps/", number);
        if (bti_path_join(path, zipped ? assets->save_prefix : assets->save, name, NULL) != BT_OK ||
            !bti_store_has_file(cache->zip, path))
            continue;
        const bti_tag *root = NULL;
        bt_error why;
        bt_result result = bti_load_nbt_file(cache->zip, path, MAX_MAP_BYTES, document, &root, &why);
        const bti_tag *stored = result == BT_OK ? bti_tag_get(bti_tag_get(root, "data"), "colors") : NULL;
        if (bti_tag_is(stored, BT_NBT_BYTES) && bti_tag_count(stored) == SIDE * SIDE)
            return bti_tag_array(stored, BT_NBT_BYTES);
        if (bti_drawing_check(d, result != BT_ERROR_MEMORY))
            bti_warn(&assets->packs.listener, "%s: skipped: %s", path,
                     result == BT_OK ? "it holds no map of 128 x 128" : why.message);
        return NULL;
    }
    char name[BT_WORD_SIZE];
    snprintf(name, sizeof name, "#%d", number);
    bti_drawing_omit(d, BT_MISSING_MAP, name);
    return NULL;
}

const bti_sheet *bti_map_sheet(bti_drawing *d, int32_t number) {
    char key[BT_WORD_SIZE];
    snprintf(key, sizeof key, "map %d", number);
    bool added;
    const bti_sheet **kept = bti_cached(d, &d->cache->maps, key, sizeof(bti_sheet *), &added);
    if (!added)
        return kept ? *kept : NULL;
    bti_document document = {0};
    const uint8_t *bytes = read_colors(d, number, &document);
    if (bytes) {
        bti_png canvas = bti_canvas(d, SIDE, SIDE);
        for (int i = 0; i < SIDE * SIDE; i++)
            if (colors[bytes[i] / 4])
                bti_set_texel(&canvas, i % SIDE, i / SIDE, bti_multiply(colors[bytes[i] / 4], shades[bytes[i] % 4]));
        *kept = bti_keep_sheet(d, key, &canvas);
    }
    bti_document_free(&document);
    return *kept;
}
