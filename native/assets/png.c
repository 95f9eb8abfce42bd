#include "assets/png.h"

#include "base/fail.h"

#include <bricktrace/material.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-function"

#include "base/image_memory.h"
#define STB_IMAGE_STATIC // A program may hold another copy.
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#ifndef __clang_analyzer__ // It would report on stb's code as if it were ours.
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

bt_result bti_png_decode(const uint8_t *file, size_t size, bti_png *out, bt_error *error) {
    if (size < 24 || memcmp(file, "\x89PNG", 4) != 0 || memcmp(file + 12, "IHDR", 4) != 0)
        return bti_fail(error, BT_ERROR_FORMAT, "it is not a PNG image");
    uint32_t width = big_endian(file + 16), height = big_endian(file + 20);
    if ((uint64_t)width * height > BT_MAX_TEXTURE_TEXELS)
        return bti_fail(error, BT_ERROR_LIMIT, "%u x %u is past the limit of %d texels", width, height,
                        BT_MAX_TEXTURE_TEXELS);
    int columns = 0, rows = 0;
    errno = 0;
    out->rgba = stbi_load_from_memory(file, (int)size, &columns, &rows, NULL, 4);
    if (!out->rgba && errno == ENOMEM)
        return bti_out_of_memory(error);
    if (!out->rgba && errno == EFBIG)
        return bti_fail(error, BT_ERROR_LIMIT, "it inflates past the limit of %d MiB", MAX_GROWTH_MIB);
    if (!out->rgba)
        return bti_fail(error, BT_ERROR_FORMAT, "the image cannot be decoded (%s)",
                        stbi_failure_reason() ? stbi_failure_reason() : "damaged");
    out->width = columns;
    out->height = rows;
    return BT_OK;
}

bt_result bti_png_read(const bti_packs *packs, const char *path, bti_png *out, bt_error *error) {
    *out = (bti_png){.layer = BT_ALL_LAYERS};
    uint8_t *file;
    size_t size;
    BT_TRY(bti_packs_read(packs, path, BT_MAX_PNG_BYTES, &out->layer, &file, &size, error));
    bt_result result = file ? bti_png_decode(file, size, out, error) : BT_OK;
    free(file);
    if (result != BT_OK)
        return bti_fail(error, result, "%s in %s: %s", path, packs->layers.items[out->layer].label, error->message);
    return BT_OK;
}
