// Where a sprite's texels come from, by the sources that the packs list in `atlases/`. Not thread safe.
#pragma once

#include "assets/png.h"
#include "base/names.h"

enum {
    BT_ATLAS_COUNT = 7,
    BT_MAX_ATLAS_SOURCES = 1 << 16, // Of one atlas, counting each region and each texture of a source too.
};

typedef struct bti_atlases {
    bti_packs *packs;
    json_t *sources[BT_ATLAS_COUNT]; // Of all packs, lowest first. NULL until they are needed.
} bti_atlases;

typedef struct bti_sprite {
    char file[BT_NAME_SIZE]; // The id of its PNG. Empty if there is no such sprite.
    bool cropped;
    double crop[4], divisors[2];       // X, Y, width and height, in a picture whose size is the divisors.
    const char *palette_key, *palette; // Unless NULL, the ids of two PNGs: the first's colours become the second's.
} bti_sprite;

// A sprite that no source mentions is the file of its own name. `out` lasts as long as `atlases`.
bt_result bti_atlases_find(bti_atlases *atlases, const char *id, bti_sprite *out, bt_error *error);
void bti_atlases_free(bti_atlases *atlases);

// These turn the sprite's file into the sprite. A map that goes with it is only cropped.
bt_result bti_sprite_crop(const bti_sprite *sprite, bti_png *image, bt_error *error);
bt_result bti_sprite_recolor(const bti_sprite *sprite, const bti_packs *packs, bti_png *image, bt_error *error);
