// What the game's code, rather than its assets, says about a block.
#pragma once

#include "assets/state.h"

#include <bricktrace/material.h>

// What multiplies the faces that have a tint index.
typedef struct bt_block_tint {
    bt_tint biome;
    bt_color color;
    int first_index; // Faces with a lower index keep their colour.
    bool guessed;    // From the name of a mod's block, so it is only for textures that are grey.
} bt_block_tint;

bt_block_tint bt_traits_tint(const bt_state *state);

// Everything but the variants and the fluid's textures.
bt_material_desc bt_traits_describe(const bt_state *state);

// Air, and the blocks that the game shows only to someone who holds them.
bool bt_traits_invisible(const bt_state *state);
// Whether a state without faces is meant to show nothing. If not, a mod's code draws it.
bool bt_traits_may_be_empty(const bt_state *state);
