// What the game's code, rather than its assets, says about a block.
#pragma once

#include "assets/state.h"

#include <bricktrace/material.h>

// What multiplies the faces that have a tint index.
typedef struct bti_block_tint {
    bt_tint biome;
    bt_color color;
    int first_index; // Faces with a lower index keep their colour.
    bool guessed;    // From the name of a mod's block, so it is only for textures that are grey.
} bti_block_tint;

bti_block_tint bti_traits_tint(const bti_state *state);

// Everything but the variants and the fluid's textures.
bt_material_desc bti_traits_describe(const bti_state *state);

// Air, and the blocks that the game shows only to someone who holds them.
bool bti_traits_invisible(const bti_state *state);
// Whether a state without faces is meant to show nothing. If not, a mod's code draws it.
bool bti_traits_may_be_empty(const bti_state *state);
