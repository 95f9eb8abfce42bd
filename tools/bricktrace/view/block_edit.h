// Breaking, placing and picking the block in the middle of the picture.
#pragma once

#include "view/stream.h"

enum {
    EDIT_SLOTS = 9,
    EDIT_REACH = 128, // Blocks.
};

typedef struct block_editor {
    bt_world *world;
    bt_assets *assets;
    stream *chunks;
    bt_material slots[EDIT_SLOTS];
    int slot;
} block_editor;

typedef struct aim {
    bt_material material; // Air when nothing is within reach.
    int32_t block[3];
    int32_t before[3]; // The neighbour on the side that is looked at.
} aim;

bt_result block_editor_create(bt_world *world, bt_assets *assets, stream *chunks, block_editor *out, bt_error *error);

// Every block counts as a whole cube. Fluids, and the block that the eye is in, are passed through.
aim block_editor_aim(const block_editor *self, const bt_camera *camera);

// These do nothing when no block is within reach.
bt_result block_editor_break(block_editor *self, const bt_camera *camera, bt_error *error);
bt_result block_editor_place(block_editor *self, const bt_camera *camera, bt_error *error);
void block_editor_pick(block_editor *self, const bt_camera *camera);
