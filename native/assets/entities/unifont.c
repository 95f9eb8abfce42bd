// The game's font of last resort, which its launcher keeps outside the jar.
#include "assets/entities/font.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_HEX_BYTES = 64 << 20,
    HASH_LENGTH = 40,
};

// Each index lists the files of one version. Any that has the font will do.
static bt_result try_index(void *user, const char *folder, const char *name, bt_error *error) {
    bti_entity_cache *cache = user;
    char path[BT_PATH_SIZE], object[BT_NAME_SIZE];
    bti_bytes bytes = {0};
    json_t *index = NULL;
    bti_zip *zip = NULL;
    if (!cache->unifont.count && bti_path_join(path, folder, name, error) == BT_OK &&
        bti_load_file(NULL, path, BT_MAX_JSON_BYTES, &bytes, error) == BT_OK)
        bti_json_parse((const char *)bytes.items, bytes.count, 0, &(size_t){0}, &index, error);
    const char *hash = json_string_value(
        json_object_get(json_object_get(json_object_get(index, "objects"), "minecraft/font/unifont.zip"), "hash"));
    if (hash && strspn(hash, "0123456789abcdef") == HASH_LENGTH) {
        snprintf(object, sizeof object, "objects/%.2s/%.40s", hash, hash);
        if (bti_path_join(path, cache->launcher, object, error) == BT_OK)
            bti_zip_open(path, &zip, error);
    }
    const char *entry;
    for (size_t i = 0; zip && !cache->unifont.count && (entry = bti_zip_path(zip, i)); i++)
        if (bti_path_ends_with(entry, ".hex") &&
            bti_load_file(zip, entry, MAX_HEX_BYTES, &cache->unifont, error) != BT_OK)
            cache->unifont.count = 0;
    bti_zip_close(&zip);
    json_decref(index);
    free(bytes.items);
    return BT_OK;
}

// Reads at most `limit` digits.
static uint32_t read_hex(const uint8_t **at, const uint8_t *end, size_t limit) {
    uint32_t value = 0;
    for (; limit-- && *at < end && isxdigit(**at); ++*at)
        value = value << 4 | (isdigit(**at) ? **at - '0' : (**at | 32) - 'a' + 10);
    return value;
}

// Its lines are "CODE:ROWS", in the order of the codes.
bti_glyph_bits bti_unifont_glyph(bti_drawing *d, uint32_t character) {
    bti_entity_cache *cache = d->cache;
    char folder[BT_PATH_SIZE];
    bt_error why;
    if (!cache->unifont_sought && *cache->launcher && bti_path_join(folder, cache->launcher, "indexes", &why) == BT_OK)
        bti_list_folder(folder, try_index, cache, &why);
    cache->unifont_sought = true;
    bti_glyph_bits bits = {.height = 16};
    const uint8_t *text = cache->unifont.items;
    for (size_t low = 0, high = cache->unifont.count; low < high;) {
        size_t start = (low + high) / 2, end = start;
        while (start > low && text[start - 1] != '\n')
            start--;
        while (end < high && text[end] != '\n')
            end++;
        const uint8_t *at = text + start;
        uint32_t code = read_hex(&at, text + end, 6);
        if (code == character && at < text + end) {
            at++;
            bits.width = BT_MIN((int)(text + end - at) / 16 * 4, 32);
            for (int row = 0; row < 16; row++)
                bits.rows[row] = read_hex(&at, text + end, bits.width / 4);
            break;
        }
        low = code < character ? end + 1 : low;
        high = code < character ? high : start;
    }
    return bits;
}
