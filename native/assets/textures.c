#include "assets/textures.h"

#include "assets/builtin/paint.h"
#include "assets/old_packs.h"
#include "base/fail.h"
#include "base/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TICKS = 1 << 18
}; // Of one step, so that a whole animation's fit 31 bits.

#define GREY_SATURATION 0.12 // Up to this, a texture counts as grey.

typedef struct loaded_texture {
    bt_texture from_packs, painted;
} loaded_texture;

// A bitmap with the memory behind it.
typedef struct image {
    bt_bitmap bitmap;
    bti_png png;
    bt_animation_step *steps;
    json_t *metadata;
} image;

static void free_image(image *self) {
    free(self->png.rgba);
    free(self->steps);
    json_decref(self->metadata);
    *self = (image){0};
}

// Frames lie in rows in the file; the library wants them one below another.
static bt_result stack_frames(image *self, bt_error *error) {
    const bt_bitmap *bitmap = &self->bitmap;
    if (bitmap->width == self->png.width)
        return BT_OK;
    size_t row = (size_t)bitmap->width * 4, across = self->png.width / bitmap->width;
    uint8_t *stacked = malloc(row * bitmap->height * bitmap->frame_count);
    if (!stacked)
        return bti_out_of_memory(error);
    for (size_t frame = 0; frame < bitmap->frame_count; frame++)
        for (size_t y = 0; y < bitmap->height; y++)
            memcpy(stacked + (frame * bitmap->height + y) * row,
                   self->png.rgba + (frame / across * bitmap->height + y) * self->png.width * 4 + frame % across * row,
                   row);
    free(self->png.rgba);
    self->png.rgba = stacked;
    return BT_OK;
}

// Steps that name a frame which the image lacks are left out, as in the game.
static bt_result read_steps(image *self, const json_t *animation, bt_error *error) {
    bt_bitmap *bitmap = &self->bitmap;
    const json_t *frames = json_object_get(animation, "frames");
    size_t count = json_array_size(frames) ? json_array_size(frames) : bitmap->frame_count;
    if (count > BT_MAX_ANIMATION_STEPS)
        return bti_fail(error, BT_ERROR_LIMIT, "its animation is past the limit of %d steps", BT_MAX_ANIMATION_STEPS);
    self->steps = malloc(count * sizeof *self->steps);
    if (!self->steps)
        return bti_out_of_memory(error);
    int ticks = bti_json_int(json_object_get(animation, "frametime"), 1, MAX_TICKS, 1);
    for (size_t i = 0; i < count; i++) {
        const json_t *step = json_array_get(frames, i);
        int frame = bti_json_int(json_is_object(step) ? json_object_get(step, "index") : step, -1, INT32_MAX, (int)i);
        if (frame >= 0 && (uint32_t)frame < bitmap->frame_count)
            self->steps[bitmap->step_count++] =
                (bt_animation_step){frame, bti_json_int(json_object_get(step, "time"), 1, MAX_TICKS, ticks)};
    }
    bitmap->steps = bitmap->step_count ? self->steps : NULL;
    bitmap->interpolate = bti_json_flag(json_object_get(animation, "interpolate"));
    return BT_OK;
}

static bt_result cut_frames(image *self, const json_t *animation, bt_error *error) {
    int width = (int)self->png.width, height = (int)self->png.height;
    const json_t *stated_width = json_object_get(animation, "width");
    const json_t *stated_height = json_object_get(animation, "height");
    bool square = animation && !stated_width && !stated_height;
    bt_bitmap *bitmap = &self->bitmap;
    bitmap->width = square ? BT_MIN(width, height) : bti_json_int(stated_width, 1, width, width);
    bitmap->height = square ? BT_MIN(width, height) : bti_json_int(stated_height, 1, height, height);
    bitmap->frame_count = width / bitmap->width * (height / bitmap->height);
    if (BT_MAX(bitmap->width, bitmap->height) > BT_MAX_TEXTURE_SIDE)
        return bti_fail(error, BT_ERROR_LIMIT, "it is past the limit of %d texels a side", BT_MAX_TEXTURE_SIDE);
    if (bitmap->frame_count > 1)
        BT_TRY(read_steps(self, animation, error));
    BT_TRY(stack_frames(self, error));
    bitmap->rgba = self->png.rgba;
    return BT_OK;
}

// As in the game, the metadata must come from the image's own pack or from one above it.
static bt_result load_metadata(bti_packs *packs, const char *name, image *out, bt_error *error) {
    char path[BT_PATH_SIZE];
    bti_resource_path(path, name, "textures", "png.mcmeta");
    size_t layer = bti_packs_find(packs, path, BT_ALL_LAYERS);
    if (layer == BT_NO_LAYER || layer < packs->layers.items[out->png.layer].base)
        return BT_OK;
    bt_result result = bti_packs_json(packs, path, &(size_t){BT_ALL_LAYERS}, &out->metadata, error);
    BT_TRY(bti_packs_forgive(packs, result, error));
    const json_t *animation = json_object_get(out->metadata, "animation");
    if (bti_json_check_numbers(animation, (const char *[]){"width", "height", "frametime", NULL}, error) != BT_OK)
        bti_warn(&packs->listener, "%s in %s: %s", path, packs->layers.items[layer].label, error->message);
    return BT_OK;
}

// A map without an animation of its own follows that of `color`, which is NULL for the sprite itself.
static bt_result load_image(bti_packs *packs, const bti_sprite *sprite, const char *suffix, const image *color,
                            image *out, bt_error *error) {
    char path[BT_PATH_SIZE], name[BT_NAME_SIZE + BT_SUFFIX_SIZE];
    snprintf(name, sizeof name, "%s%s", sprite->file, suffix);
    if (!*sprite->file || !bti_resource_path(path, name, "textures", "png"))
        return BT_OK;
    BT_TRY(bti_png_read(packs, path, &out->png, error));
    if (!out->png.rgba)
        return BT_OK;
    if (!sprite->cropped)
        BT_TRY(load_metadata(packs, name, out, error));
    const json_t *animation = json_object_get(out->metadata, "animation");
    if (!animation && color && !json_object_get(json_object_get(color->metadata, "animation"), "height"))
        animation = json_object_get(color->metadata, "animation");
    bt_result result = bti_sprite_crop(sprite, &out->png, error);
    if (result == BT_OK && !color)
        result = bti_sprite_recolor(sprite, packs, &out->png, error);
    if (result == BT_OK)
        result = cut_frames(out, animation, error);
    if (result != BT_OK)
        return bti_fail(error, result, "%s in %s: %s", path, packs->layers.items[out->png.layer].label, error->message);
    return BT_OK;
}

static bool is_colored(const bt_bitmap *bitmap) {
    uint64_t spread = 0, brightness = 0;
    for (size_t i = 0; i < (size_t)bitmap->width * bitmap->height; i++) {
        const uint8_t *texel = bitmap->rgba + i * 4;
        uint64_t most = BT_MAX(texel[0], BT_MAX(texel[1], texel[2]));
        spread += (most - BT_MIN(texel[0], BT_MIN(texel[1], texel[2]))) * texel[3];
        brightness += most * texel[3];
    }
    return (double)spread > GREY_SATURATION * (double)brightness;
}

// A world that has no room left is no fault of one file, so it must stop the bake as a lack of memory does.
static bt_result add_to_world(bti_textures *textures, const bt_texture_desc *desc, bt_texture *out, bt_error *error) {
    bt_result result = bt_world_add_texture(textures->world, desc, out, error);
    return result == BT_ERROR_LIMIT ? bti_fail(error, BT_ERROR_MEMORY, "%s", error->message) : result;
}

static bt_result add_with_maps(bti_textures *textures, const bti_sprite *sprite, const image *color, bt_texture *out,
                               bt_error *error) {
    bti_packs *packs = textures->packs;
    image normal = {0}, specular = {0}, emissive = {0};
    bt_result result = bti_packs_forgive(packs, load_image(packs, sprite, "_n", color, &normal, error), error);
    if (result == BT_OK)
        result = bti_packs_forgive(packs, load_image(packs, sprite, "_s", color, &specular, error), error);
    if (result == BT_OK && *textures->emissive_suffix)
        result = bti_packs_forgive(packs, load_image(packs, sprite, textures->emissive_suffix, color, &emissive, error),
                                   error);
    bti_texture_facts facts = {.colored = is_colored(&color->bitmap)};
    if (result == BT_OK && emissive.bitmap.rgba)
        result = add_to_world(textures, &(bt_texture_desc){emissive.bitmap}, &facts.emissive, error);
    if (result == BT_OK) {
        bt_texture_desc desc = {.color = color->bitmap};
        if (normal.bitmap.rgba)
            desc.normal = normal.bitmap;
        if (specular.bitmap.rgba)
            desc.specular = specular.bitmap;
        result = add_to_world(textures, &desc, out, error);
    }
    free_image(&normal);
    free_image(&specular);
    free_image(&emissive);
    BT_TRY(result);
    bti_texture_facts *kept = bti_map_add(&textures->facts, out, sizeof *out, sizeof *kept);
    if (!kept)
        return bti_out_of_memory(error);
    *kept = facts;
    return BT_OK;
}

static bt_result add_from_packs(bti_textures *textures, const char *id, bt_texture *out, bt_error *error) {
    bti_sprite sprite;
    BT_TRY(bti_atlases_find(&textures->atlases, id, &sprite, error));
    image color = {0};
    bt_result result = load_image(textures->packs, &sprite, "", NULL, &color, error);
    if (result == BT_OK && color.bitmap.rgba)
        result = add_with_maps(textures, &sprite, &color, out, error);
    else if (result != BT_OK && (result = bti_packs_forgive(textures->packs, result, error)) == BT_OK)
        result = bti_textures_missing(textures, out, error);
    free_image(&color);
    return result;
}

static bt_result add_painted(bti_textures *textures, const char *id, bt_texture *out, bt_error *error) {
    const char *path = bti_skip_prefix(id, "minecraft:"), *name = bti_skip_prefix(path, "block/");
    bti_painting painting;
    if (name == path || !bti_paint(name, &painting))
        return BT_OK;
    bti_sprite sprite = {0};
    snprintf(sprite.file, sizeof sprite.file, "%s", id);
    return add_with_maps(textures, &sprite, &(image){.bitmap = bti_painting_bitmap(&painting)}, out, error);
}

bt_result bti_textures_get(bti_textures *textures, const char *id, bti_texture_source source, bt_texture *out,
                           bt_error *error) {
    char path[BT_PATH_SIZE], renamed[BT_NAME_SIZE];
    *out = 0;
    if (!bti_resource_path(path, id, "textures", "png"))
        return BT_OK;
    loaded_texture *loaded = bti_map_find(&textures->loaded, path, strlen(path));
    if (!loaded) {
        BT_TRY(add_from_packs(textures, id, out, error));
        loaded = bti_map_add(&textures->loaded, path, strlen(path), sizeof *loaded);
        if (!loaded)
            return bti_out_of_memory(error);
        loaded->from_packs = *out;
    }
    *out = loaded->from_packs;
    if (!*out && bti_old_texture_id(id, renamed)) // In the model of an old mod.
        return bti_textures_get(textures, renamed, source, out, error);
    if (*out || source == BT_FROM_PACKS)
        return BT_OK;
    *out = loaded->painted;
    if (!*out)
        BT_TRY(add_painted(textures, id, out, error));
    loaded->painted = *out;
    return BT_OK;
}

bti_texture_facts bti_textures_facts(const bti_textures *textures, bt_texture texture) {
    const bti_texture_facts *facts = bti_map_find(&textures->facts, &texture, sizeof texture);
    return facts ? *facts : (bti_texture_facts){0};
}

bt_result bti_textures_missing(bti_textures *textures, bt_texture *out, bt_error *error) {
    static const uint8_t checks[] = {0, 0, 0, 255, 248, 0, 248, 255, 248, 0, 248, 255, 0, 0, 0, 255};
    if (!textures->missing) {
        bt_texture_desc desc = {.color = {.rgba = checks, .width = 2, .height = 2}};
        BT_TRY(add_to_world(textures, &desc, &textures->missing, error));
    }
    *out = textures->missing;
    return BT_OK;
}

void bti_textures_free(bti_textures *textures) {
    bti_atlases_free(&textures->atlases);
    bti_map_free(&textures->loaded);
    bti_map_free(&textures->facts);
}
