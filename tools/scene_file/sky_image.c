#include "scene_file/sky_image.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/fail.h"
#include "scene_file/files.h"

#define STB_IMAGE_STATIC // A program may hold another copy.
#define STBI_ONLY_HDR
#define STBI_FAILURE_USERMSG
#ifndef __clang_analyzer__ // It would report on stb's code as if it were ours.
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

// stb reads zeros past the end of a file, and would give a cut one black rows.
typedef struct reader {
    FILE *file;
    bool starved;
} reader;

static int read_bytes(void *user, char *data, int size) {
    reader *self = user;
    int got = (int)fread(data, 1, (size_t)size, self->file);
    self->starved |= got == 0;
    return got;
}

static void skip_bytes(void *user, int count) {
    fseek(((reader *)user)->file, count, SEEK_CUR);
}

static int has_ended(void *user) {
    return ((reader *)user)->starved;
}

static bt_result decode(FILE *file, const char *path, bt_sky_image **out, bt_error *error) {
    int width = 0, height = 0;
    if (!stbi_info_from_file(file, &width, &height, NULL) || width < 1 || height < 1)
        return bti_fail(error, BT_ERROR_FORMAT, "%s is not a Radiance .hdr picture", path);
    if (width > BT_MAX_SKY_IMAGE_WIDTH || height > BT_MAX_SKY_IMAGE_HEIGHT)
        return bti_fail(error, BT_ERROR_LIMIT, "%s is %dx%d, past the limit of %dx%d for a sky", path, width, height,
                        BT_MAX_SKY_IMAGE_WIDTH, BT_MAX_SKY_IMAGE_HEIGHT);
    reader from = {file};
    const stbi_io_callbacks calls = {read_bytes, skip_bytes, has_ended};
    float *rgb = stbi_loadf_from_callbacks(&calls, &from, &width, &height, &(int){0}, 3);
    bt_result result = from.starved ? bti_fail(error, BT_ERROR_FORMAT, "%s ends before its last row", path)
                       : !rgb       ? bti_fail(error, BT_ERROR_FORMAT, "%s: %s", path, stbi_failure_reason())
                                    : BT_OK;
    if (result == BT_OK && (result = bt_sky_image_create(rgb, (uint32_t)width, (uint32_t)height, out, error)) != BT_OK)
        result = bti_fail(error, result, "%s: %s", path, error->message);
    stbi_image_free(rgb);
    return result;
}

bt_result sky_image_read(const char *path, bt_sky_image **out, bt_error *error) {
    BT_TRY(file_size(path, &(size_t){0}, error));
    FILE *file = fopen(path, "rb");
    if (!file)
        return bti_fail(error, BT_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
    bt_result result = decode(file, path, out, error);
    fclose(file);
    return result;
}
