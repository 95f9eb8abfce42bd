// Where a sprite's texels come from, by the sources that the packs list in `atlases/`. Not thread safe.
#pragma once

#include "assets/names.h"
#include "assets/png.h"

enum {
    BT_ATLAS_COUNT = 7,
    BT_MAX_ATLAS_SOURCES = 1 << 16, // Of one atlas, counting each region and each texture of a source too.
};

typedef struct bt_atlases {
    bt_packs *packs;
    json_t *sources[BT_ATLAS_COUNT]; // Of all packs, lowest first. NULL until they are needed.
} bt_atlases;

typedef struct bt_sprite {
    char file[BT_NAME_SIZE]; // The id of its PNG. Empty if there is no such sprite.
    bool cropped;
    double crop[4], divisors[2];       // X, Y, width and height, in a picture whose size is the divisors.
    const char *palette_key, *palette; // Unless NULL, the ids of two PNGs: the first's colours become the second's.
} bt_sprite;

// A sprite that no source mentions is the file of its own name. `out` lasts as long as `atlases`.
bt_result bt_atlases_find(bt_atlases *atlases, const char *id, bt_sprite *out, bt_error *error);
void bt_atlases_free(bt_atlases *atlases);

// These turn the sprite's file into the sprite. A map that goes with it is only cropped.
bt_result bt_sprite_crop(const bt_sprite *sprite, bt_png *image, bt_error *error);
bt_result bt_sprite_recolor(const bt_sprite *sprite, const bt_packs *packs, bt_png *image, bt_error *error);
