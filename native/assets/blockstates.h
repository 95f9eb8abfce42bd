// Blockstate files: which models a state shows, and how they are turned. Not thread safe.
#pragma once

#include "assets/models.h"
#include "assets/state.h"

enum {
    BT_MAX_CONDITION_DEPTH = 32
};

// The variants of one state, one after another in a single mesh. Zero is empty.
typedef struct bti_appearance {
    bti_face_list mesh;
    struct {
        size_t end; // The index after its last face.
        uint32_t weight;
    } variants[BT_MAX_VARIANTS];
    uint32_t variant_count;
    bool multipart;
    bool needs_game, needs_code; // As in bti_model, of any of its models.
    const char *particle;        // Likewise, of the first that has one.
} bti_appearance;

// Makes the faces added since the last call a variant. There must be room for one.
void bti_appearance_end_variant(bti_appearance *appearance, uint32_t weight);

typedef struct bti_blockstates {
    bti_models *models;
    bti_map files; // By path.
} bti_blockstates;

// Leaves `out` without variants if the packs do not describe the block, or only with models of a game that is absent.
bt_result bti_blockstates_bake(bti_blockstates *blockstates, const bti_state *state, bti_appearance *out,
                               bt_error *error);
void bti_blockstates_free(bti_blockstates *blockstates);
