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

typedef struct bt_texture_facts {
    bt_texture emissive; // OptiFine's overlay that glows, or 0.
    bool colored;        // Not grey, as a texture is that was drawn to be tinted.
} bt_texture_facts;

typedef struct bt_textures {
    bt_packs *packs;
    bt_world *world;
    bt_atlases atlases;
    char emissive_suffix[BT_SUFFIX_SIZE];
    bt_map loaded; // By path.
    bt_map facts;  // By handle.
    bt_texture missing;
} bt_textures;

typedef enum bt_texture_source {
    BT_FROM_PACKS,
    BT_FROM_PACKS_OR_PAINTED,
} bt_texture_source;

// `*out` is 0 if there is no such texture. A damaged one gives a warning, once, and the missing texture.
bt_result bt_textures_get(bt_textures *textures, const char *id, bt_texture_source source, bt_texture *out,
                          bt_error *error);
bt_texture_facts bt_textures_facts(const bt_textures *textures, bt_texture texture);
// The magenta and black one.
bt_result bt_textures_missing(bt_textures *textures, bt_texture *out, bt_error *error);
void bt_textures_free(bt_textures *textures);
