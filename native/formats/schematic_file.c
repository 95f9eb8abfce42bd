#include "formats/schematic_file.h"

#include <strings.h>

#include "base/fail.h"
#include "formats/region.h"
#include "formats/schematic.h"
#include "formats/signature.h"

enum {
    MAX_LAYERS = 3 // Web servers compress a file once more, and browsers may save it that way.
};

bool bti_has_schematic_ending(const char *path) {
    static const char *const endings[] = {".schem", ".schematic", ".litematic", ".nbt"};
    for (size_t i = 0; i < BT_COUNT(endings); i++)
        if (bti_path_ends_with(path, endings[i]))
            return true;
    return false;
}

// 0 for what is not compressed in a way that can be read.
static int compression_of(bti_signature signature) {
    return signature == BT_SIGNATURE_GZIP   ? BT_COMPRESSION_GZIP
           : signature == BT_SIGNATURE_ZLIB ? BT_COMPRESSION_ZLIB
           : signature == BT_SIGNATURE_LZ4  ? BT_COMPRESSION_LZ4
                                            : 0;
}

static bool holds_save(const bti_zip *zip) {
    const char *path;
    for (size_t i = 0; (path = bti_zip_path(zip, i)); i++) {
        const char *name = bti_path_name(path);
        int32_t position[2];
        if (strcasecmp(name, "level.dat") == 0 || bti_parse_region_name(name, position) ||
            bti_parse_linear_name(name, position))
            return true;
    }
    return false;
}

static bool may_hold_schematic(bti_zip *zip, const char *path) {
    bti_signature signature;
    return bti_file_signature(zip, path, &signature, NULL) == BT_OK &&
           (compression_of(signature) || signature == BT_SIGNATURE_NBT || signature == BT_SIGNATURE_ZIP);
}

const char *bti_schematic_in_zip(bti_zip *zip, const char *zip_path, const bt_listener *listener) {
    if (holds_save(zip))
        return NULL;
    const char *first = NULL, *path;
    size_t count = 0;
    for (int by_content = 0; by_content < 2 && !count; by_content++) {
        for (size_t i = 0; (path = bti_zip_path(zip, i)); i++) {
            // macOS adds a hidden twin for each file.
            if (*bti_path_name(path) != '.' &&
                (by_content ? may_hold_schematic(zip, path) : bti_has_schematic_ending(path)))
                first = count++ ? first : path;
        }
    }
    if (count > 1)
        bti_warn(listener, "%s: reading %s, the first of %zu schematics; unpack the zip to choose another", zip_path,
                 first, count);
    return first;
}

static bt_result unwrap(bti_document *document, bt_error *error) {
    const bti_bytes *bytes = &document->packed;
    for (int layer = 0, compression; (compression = compression_of(bti_signature_of(bytes->items, bytes->count)));
         layer++) {
        if (layer == MAX_LAYERS)
            return bti_fail(error, BT_ERROR_LIMIT, "it is past the limit of %d layers of compression", MAX_LAYERS);
        BT_TRY(bti_document_unwrap(document, compression, BT_MAX_SCHEMATIC_BYTES, error));
    }
    const char *what = bti_describe_signature(bytes->items, bytes->count);
    return what ? bti_fail(error, BT_ERROR_UNSUPPORTED, "this is %s. " BT_SUPPORTED_TEXT, what) : BT_OK;
}

bt_result bti_schematic_parse(bti_zip *zip, const char *path, bti_document *document, bt_error *error) {
    const bti_tag *root = NULL;
    BT_TRY(bti_load_file(zip, path, BT_MAX_SCHEMATIC_BYTES, &document->packed, error));
    BT_TRY(unwrap(document, error));
    return bti_document_parse(document, BT_COMPRESSION_NONE, BT_MAX_SCHEMATIC_BYTES, &root, error);
}

bt_result bti_schematic_load(bti_zip *zip, const char *path, bti_volume *volume, bt_source_info *info,
                             bt_error *error) {
    bti_document document = {0};
    bt_result result = bti_schematic_parse(zip, path, &document, error);
    if (result == BT_OK)
        result = bti_schematic_decode(document.tags.items, volume, info, error);
    bti_document_free(&document);
    return result;
}
