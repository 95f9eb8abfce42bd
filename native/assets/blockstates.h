// Blockstate files: which models a state shows, and how they are turned. Not thread safe.
#pragma once

#include "assets/models.h"
#include "assets/state.h"

enum {
    BT_MAX_CONDITION_DEPTH = 32
};

// The variants of one state, one after another in a single mesh. Zero is empty.
typedef struct bt_appearance {
    bt_face_list mesh;
    struct {
        size_t end; // The index after its last face.
        uint32_t weight;
    } variants[BT_MAX_VARIANTS];
    uint32_t variant_count;
    bool multipart;
    bool needs_game, needs_code; // As in bt_model, of any of its models.
    const char *particle;        // Likewise, of the first that has one.
} bt_appearance;

// Makes the faces added since the last call a variant. There must be room for one.
void bt_appearance_end_variant(bt_appearance *appearance, uint32_t weight);

typedef struct bt_blockstates {
    bt_models *models;
    bt_map files; // By path.
} bt_blockstates;

// Leaves `out` without variants if the packs do not describe the block, or only with models of a game that is absent.
bt_result bt_blockstates_bake(bt_blockstates *blockstates, const bt_state *state, bt_appearance *out, bt_error *error);
void bt_blockstates_free(bt_blockstates *blockstates);
