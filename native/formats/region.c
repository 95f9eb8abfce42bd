#include "formats/region.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include <bricktrace/world.h>

#include "base/fail.h"
#include "formats/signature.h"

bool bti_parse_file_name(const char *name, char letter, const char *extension, int32_t out[2]) {
    if (!name[0] || name[1] != '.')
        return false;
    char *end, canonical[64];
    out[0] = (int32_t)strtol(name + 2, &end, 10);
    out[1] = *end ? (int32_t)strtol(end + 1, NULL, 10) : 0;
    // Only the game's own spelling counts, so that a backup such as "r.0.0 (1).mca" is a stray file.
    snprintf(canonical, sizeof canonical, "%c.%d.%d%s", letter, out[0], out[1], extension);
    return strcasecmp(name, canonical) == 0;
}

bool bti_region_in_reach(int32_t x, int32_t z) {
    return BT_MIN(x, z) > -BT_MAX_SECTION_XZ / 32 && BT_MAX(x, z) < BT_MAX_SECTION_XZ / 32;
}

bool bti_parse_region_name(const char *name, int32_t out[2]) {
    return bti_parse_file_name(name, 'r', ".mca", out) && bti_region_in_reach(out[0], out[1]);
}

bool bti_parse_linear_name(const char *name, int32_t out[2]) {
    return bti_parse_file_name(name, 'r', ".linear", out) || bti_parse_file_name(name, 'r', ".b_linear", out);
}

bt_result bti_region_open(bti_zip *zip, const char *path, bool table_only, bti_region *region, bt_error *error) {
    *region = (bti_region){0};
    uint8_t table[BT_REGION_SECTOR];
    BT_TRY(bti_file_open(zip, path, table_only ? sizeof table : UINT64_MAX, &region->file, error));
    size_t size = BT_MIN(bti_file_size(region->file), sizeof table);
    bt_result result = bti_file_read(region->file, 0, size, table, error);
    if (result == BT_OK && bti_signature_of(table, size) == BT_SIGNATURE_LINEAR)
        result = bti_fail(error, BT_ERROR_UNSUPPORTED, "it is " BT_LINEAR_TEXT);
    if (result != BT_OK) {
        bti_region_close(region);
        return result;
    }
    for (size_t slot = 0; slot < size / 4; slot++)
        region->slots[slot] = bti_big32(table + 4 * slot);
    return BT_OK;
}

void bti_region_close(bti_region *region) {
    bti_file_close(&region->file);
}

bt_result bti_region_entry(const bti_region *region, uint32_t slot, uint32_t *entry, bt_error *error) {
    uint8_t bytes[4];
    BT_TRY(bti_file_read(region->file, slot * sizeof bytes, sizeof bytes, bytes, error));
    *entry = bti_big32(bytes);
    return BT_OK;
}

bt_result bti_region_read(const bti_region *region, uint32_t entry, bti_bytes *packed, int *compression, bool *external,
                          bt_error *error) {
    enum {
        HEADER = 5
    };
    uint64_t offset = (uint64_t)(entry >> 8) * BT_REGION_SECTOR;
    if (offset < 2 * BT_REGION_SECTOR)
        return bti_fail(error, BT_ERROR_FORMAT, "its place in the file is inside the header");
    // The sector count is only a guess: it stops at 255, and some servers write larger chunks in place.
    size_t guess = BT_MAX(entry & 255, 1) * (size_t)BT_REGION_SECTOR, count;
    if (!BT_RESERVE(*packed, guess))
        return bti_out_of_memory(error);
    BT_TRY(bti_file_read_some(region->file, offset, guess, packed->items, &count, error));
    if (count < HEADER)
        return bti_fail(error, BT_ERROR_FORMAT, "the file is cut short");
    uint32_t length = bti_big32(packed->items); // Counts the compression byte.
    if (length == 0)
        return bti_fail(error, BT_ERROR_FORMAT, "its length is 0");
    if (length > BT_MAX_CHUNK_BYTES)
        return bti_fail(error, BT_ERROR_LIMIT, "its length is past the limit of %d MiB", BT_MAX_CHUNK_BYTES >> 20);
    if (!BT_RESERVE(*packed, length))
        return bti_out_of_memory(error);
    *compression = packed->items[4] & 127;
    *external = packed->items[4] & 128;
    packed->count = length - 1;
    count = BT_MIN(count - HEADER, packed->count);
    memmove(packed->items, packed->items + HEADER, count);
    size_t rest = packed->count - count;
    return rest ? bti_file_read(region->file, offset + HEADER + count, rest, packed->items + count, error) : BT_OK;
}
