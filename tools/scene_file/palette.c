#include "scene_file/palette.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "scene_file/files.h"
#include "scene_file/values.h"

enum {
    MAX_ENTRIES = 1 << 17,
    MAX_TEXELS = 3 << 26, // With their mipmaps, these fill a world's 1 GiB.
};

#include "base/image_memory.h"
#define STB_IMAGE_STATIC // A program may hold another copy.
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#ifndef __clang_analyzer__ // It would report on stb's code as if it were ours.
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

void palette_destroy(palette *self) {
    size_t cursor = 0;
    for (palette_image *image; (image = bti_map_next(&self->images, &cursor));)
        stbi_image_free(image->rgba);
    bti_map_free(&self->images);
    free(self->entries.items);
    *self = (palette){0};
}

static bt_result count_texels(palette *self, const char *name, uint64_t count, bt_error *error) {
    if (self->texels + count > MAX_TEXELS)
        return bti_fail(error, BT_ERROR_LIMIT, "with %.800s, the textures are past the limit of %d pixels in all", name,
                        MAX_TEXELS);
    self->texels += count;
    return BT_OK;
}

static bt_result decode(palette *self, FILE *file, const char *path, palette_image *out, bt_error *error) {
    if (!stbi_info_from_file(file, &out->width, &out->height, NULL))
        return bti_fail(error, BT_ERROR_FORMAT, "%s is not a PNG, JPEG, BMP or TGA picture of up to %d pixels a side",
                        path, BT_MAX_TEXTURE_SIDE);
    int64_t width = out->width, height = llabs(out->height); // A BMP's is negative if it starts at the top.
    if (width < 1 || height < 1)
        return bti_fail(error, BT_ERROR_FORMAT, "%s has no pixels", path);
    if (width > BT_MAX_TEXTURE_SIDE || height > BT_MAX_TEXTURE_SIDE)
        return bti_fail(error, BT_ERROR_LIMIT, "%s is %dx%d, past the limit of %d a side", path, out->width,
                        out->height, BT_MAX_TEXTURE_SIDE);
    BT_TRY(count_texels(self, path, width * height, error));
    errno = 0;
    out->rgba = stbi_load_from_file(file, &out->width, &out->height, &(int){0}, 4);
    if (!out->rgba && errno == EFBIG)
        return bti_fail(error, BT_ERROR_LIMIT, "%s inflates past the limit of %d MiB", path, MAX_GROWTH_MIB);
    return out->rgba ? BT_OK : bti_fail(error, BT_ERROR_FORMAT, "cannot decode %s: %s", path, stbi_failure_reason());
}

bt_result palette_load_image(palette *self, const char *path, palette_image **out, bt_error *error) {
    char key[BT_PATH_SIZE];
    BT_TRY(file_size(path, &(size_t){0}, error));
    if (!bti_path_absolute(path, key))
        BT_TRY(bti_path_join(key, path, "", error));
    palette_image *image = bti_map_find(&self->images, key, strlen(key));
    if (!image) {
        FILE *file = fopen(path, "rb");
        if (!file)
            return bti_fail(error, BT_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
        image = bti_map_add(&self->images, key, strlen(key), sizeof *image);
        if (image)
            decode(self, file, path, image, &image->problem);
        fclose(file);
    }
    if (!image)
        return bti_out_of_memory(error);
    if (!image->rgba)
        return bti_fail(error, image->problem.code, "%s", image->problem.message);
    *out = image;
    return BT_OK;
}

bt_result palette_make_image(palette *self, const char *name, const int size[2], palette_image **out, bool *fresh,
                             bt_error *error) {
    *out = bti_map_find(&self->images, name, strlen(name));
    if (*out)
        return BT_OK;
    BT_TRY(count_texels(self, name, (uint64_t)size[0] * size[1], error));
    uint8_t *rgba = calloc((size_t)size[0] * size[1], 4);
    *out = rgba ? bti_map_add(&self->images, name, strlen(name), sizeof **out) : NULL;
    if (!*out) {
        free(rgba);
        return bti_out_of_memory(error);
    }
    **out = (palette_image){rgba, size[0], size[1]};
    *fresh = true;
    return BT_OK;
}

bt_result palette_add(palette *self, const palette_entry *entry, bt_finish *out, bt_error *error) {
    if (self->entries.count == MAX_ENTRIES)
        return bti_fail(error, BT_ERROR_LIMIT, "the scene is past the limit of %d materials in all", MAX_ENTRIES);
    *out = (bt_finish)self->entries.count;
    return BT_PUSH(self->entries, *entry) ? BT_OK : bti_out_of_memory(error);
}

bt_result palette_read(palette *self, const json_t *material, const char *owner, bt_finish *out, bt_error *error) {
    const char *texture = get_text(material, "texture");
    bool glass = text_is(material, "type", "glass"), emissive = text_is(material, "type", "emissive");
    double plain = glass || emissive || texture ? 1 : 0.8, color[3] = {plain, plain, plain};
    get_color(material, "color", color);
    palette_entry entry = {.finish.color = color_from_linear(color)};
    if (glass) {
        entry.finish.kind = BT_FINISH_GLASS;
        entry.finish.index = (float)get_number(material, "index", 1.5);
        entry.finish.roughness = (float)get_number(material, "frost", 0);
    } else if (text_is(material, "type", "metal")) {
        entry.finish.kind = BT_FINISH_METAL;
        entry.finish.roughness = (float)get_number(material, "fuzz", 0);
    } else if (emissive) {
        entry.finish.color = 0xff000000;
        for (int channel = 0; channel < 3; channel++)
            entry.finish.emission[channel] = (float)(color[channel] * get_number(material, "strength", 1));
    }
    if (texture) {
        char path[BT_PATH_SIZE];
        bt_result result = path_beside(owner, texture, path, error);
        if (result == BT_OK)
            result = palette_load_image(self, path, &entry.image, error);
        if (result != BT_OK)
            return bti_fail(error, result, "texture: %s", error->message);
    }
    bt_result result = palette_add(self, &entry, out, error);
    return result == BT_OK ? BT_OK : bti_fail(error, result, "type: %s", error->message);
}

static bt_result upload_image(palette_image *image, bt_world *world, bt_error *error) {
    bt_texture_desc desc = {.color = {image->rgba, (uint32_t)image->width, (uint32_t)image->height}};
    bt_result result = bt_world_add_texture(world, &desc, &image->texture, error);
    return result == BT_OK ? BT_OK
                           : bti_fail(error, result, "%s: %s", (const char *)bti_map_key(image), error->message);
}

// Images that only went into others are left out.
bt_result palette_upload(palette *self, bt_world *world, bt_finish *finishes, bt_error *error) {
    size_t cursor = 0;
    for (palette_image *image; (image = bti_map_next(&self->images, &cursor));)
        image->texture = 0;
    for (size_t i = 0; i < self->entries.count; i++) {
        palette_entry entry = self->entries.items[i];
        if (entry.image && !entry.image->texture)
            BT_TRY(upload_image(entry.image, world, error));
        entry.finish.texture = entry.image ? entry.image->texture : 0;
        BT_TRY(bt_world_add_finish(world, &entry.finish, &finishes[i], error));
    }
    return BT_OK;
}
