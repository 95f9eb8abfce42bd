// Which textures a block wears when no model says so.
#pragma once

#include "assets/state.h"

#include <bricktrace/material.h>

// Texture names below "block/".
typedef struct bti_skin {
    char side[BT_NAME_SIZE], top[BT_NAME_SIZE], bottom[BT_NAME_SIZE], front[BT_NAME_SIZE];
} bti_skin;

// Stairs, fences and the like wear the skin of the block that they are made of.
void bti_skin_of(const bti_state *state, bti_skin *out);

// Whether the block's tint, if it has one, multiplies this texture.
bool bti_skin_takes_tint(const char *texture);

// One colour for the whole block. False if its name suggests none.
bool bti_skin_color(const bti_state *state, bt_color *color, bool *tinted);
