// The materials of a shot and their textures, held until there is a world to give them to.
#pragma once

#include <jansson.h>

#include <bricktrace/mesh.h>

#include "base/array.h"
#include "base/map.h"

typedef struct palette_image {
    uint8_t *rgba; // NULL if it cannot be decoded.
    int width, height;
    bt_error problem;   // Why not.
    bt_color tint;      // Of an image of glow: what gives it the mean colour of the surface that it stands for.
    bt_texture texture; // During an upload.
} palette_image;

typedef struct palette_entry {
    bt_finish_desc finish;
    palette_image *image; // Or NULL.
} palette_entry;

// Zero is empty. Until it is uploaded, a mesh's finishes are indices of the entries.
typedef struct palette {
    BT_ARRAY(palette_entry) entries;
    bti_map images; // By absolute path, or by what they were made from.
    uint64_t texels;
} palette;

void palette_destroy(palette *self);

// Decodes each file once. Sets `*out` only on success.
bt_result palette_load_image(palette *self, const char *path, palette_image **out, bt_error *error);
// Finds the image of this name, or adds a clear one for the caller to fill and sets `*fresh`.
bt_result palette_make_image(palette *self, const char *name, const int size[2], palette_image **out, bool *fresh,
                             bt_error *error);
bt_result palette_add(palette *self, const palette_entry *entry, bt_finish *out, bt_error *error);
// Adds a material of the scene file `owner`; NULL is the default one.
bt_result palette_read(palette *self, const json_t *material, const char *owner, bt_finish *out, bt_error *error);

// Fills `finishes`, which has room for one for each entry.
bt_result palette_upload(palette *self, bt_world *world, bt_finish *finishes, bt_error *error);
