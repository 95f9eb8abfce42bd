// What the loader and the entities need of the assets beyond their public calls.
#pragma once

#include "assets/biomes.h"
#include "assets/blockstates.h"

#include <bricktrace/assets.h>

#include <pthread.h>

struct bt_assets {
    bt_world *world;
    bool untextured;
    char save[BT_PATH_SIZE], save_prefix[BT_PATH_SIZE]; // As in the parameters, or empty.

    pthread_mutex_t lock; // Guards the rest.
    bti_packs packs;
    bti_biomes biomes;
    bti_textures textures;
    bti_models models;
    bti_blockstates blockstates;
    bti_map materials; // By era and state text.
    bti_map states;    // By material: the text of its first key in `materials`.
    double bake_ms;
};

bt_world *bti_assets_world(const bt_assets *assets);

// A block as it looks by itself, in the colours of plains: the faces of `model`, or if that is NULL of the state's
// first variant. `state` may be NULL with a model. Call it with the lock, and free `out` after a failure too.
bt_result bti_assets_block_faces(bt_assets *assets, const bti_state *state, const bti_model *model, bti_face_list *out,
                                 bt_error *error);
