// Textures by id: from the packs, with their animation, LabPBR maps and glowing overlay, or painted by us.
// Not thread safe.
#pragma once

#include "assets/atlases.h"
#include "assets/optifine.h"
#include "base/map.h"

#include <bricktrace/material.h>

enum {
    BT_MAX_ANIMATION_STEPS = 4096
};

typedef struct bti_texture_facts {
    bt_texture emissive; // OptiFine's overlay that glows, or 0.
    bool colored;        // Not grey, as a texture is that was drawn to be tinted.
} bti_texture_facts;

typedef struct bti_textures {
    bti_packs *packs;
    bt_world *world;
    bti_atlases atlases;
    char emissive_suffix[BT_SUFFIX_SIZE];
    bti_map loaded; // By path.
    bti_map facts;  // By handle.
    bt_texture missing;
} bti_textures;

typedef enum bti_texture_source {
    BT_FROM_PACKS,
    BT_FROM_PACKS_OR_PAINTED,
} bti_texture_source;

// `*out` is 0 if there is no such texture. A damaged one gives a warning, once, and the missing texture.
bt_result bti_textures_get(bti_textures *textures, const char *id, bti_texture_source source, bt_texture *out,
                           bt_error *error);
bti_texture_facts bti_textures_facts(const bti_textures *textures, bt_texture texture);
// The magenta and black one.
bt_result bti_textures_missing(bti_textures *textures, bt_texture *out, bt_error *error);
void bti_textures_free(bti_textures *textures);
