// Block models by id, resolved through their parents into faces. Not thread safe.
#pragma once

#include "assets/face_list.h"
#include "assets/textures.h"

enum {
    BT_MAX_MODEL_DEPTH = 64,   // Of parents, and of texture variables that name other variables.
    BT_MAX_MODEL_NESTING = 8,  // Of composite models,
    BT_MAX_MODEL_PARTS = 1024, // and their children in all.
};

typedef struct bti_model {
    bti_face_list mesh;
    bool needs_game; // It is, or builds on, one of the game's models, and there is no game. The mesh is then empty.
    bool needs_code; // Its loader is one that only a mod has.
    const char *particle; // The id of the texture that it breaks into, or NULL.
} bti_model;

typedef struct bti_models {
    bti_packs *packs;
    bti_textures *textures;
    bti_map files, baked; // By path, and by id.
} bti_models;

// A faulty model gives one warning that names it, and the missing texture. `*out` lasts as long as `models`.
bt_result bti_models_get(bti_models *models, const char *id, const bti_model **out, bt_error *error);
// One model's file, without its parents. `*out` is NULL if there is no such model.
bt_result bti_models_file(bti_models *models, const char *id, const json_t **out, bt_error *error);
// Adds a cube of the missing texture.
bt_result bti_models_add_missing(bti_models *models, bti_face_list *mesh, bt_error *error);
void bti_models_free(bti_models *models);
