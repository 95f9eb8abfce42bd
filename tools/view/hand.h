// Breaking, placing and picking the block in the middle of the picture.
#pragma once

#include "view/stream.h"

enum {
    HAND_SLOTS = 9,
    HAND_REACH = 128, // Blocks.
};

typedef struct hand {
    bt_world *world;
    bakery *blocks;
    stream *chunks;
    bt_material slots[HAND_SLOTS];
    int slot;
} hand;

typedef struct aim {
    bt_material material; // Air when nothing is within reach.
    int32_t block[3];
    int32_t before[3]; // The neighbour on the side that is looked at.
} aim;

bt_result hand_create(bt_world *world, bakery *blocks, stream *chunks, hand *out, bt_error *error);

// Every block counts as a whole cube. Fluids, and the block that the eye is in, are passed through.
aim hand_aim(const hand *self, const bt_camera *camera);

// These do nothing when no block is within reach.
bt_result hand_break(hand *self, const bt_camera *camera, bt_error *error);
bt_result hand_place(hand *self, const bt_camera *camera, bt_error *error);
void hand_pick(hand *self, const bt_camera *camera);
