// Shapes of our own: for every block when there is no game, and for those that the game draws in code.
#pragma once

#include "assets/blockstates.h"

// Draws what the packs left out of `appearance`. It stays without variants if the block's name means nothing to us.
bt_result bti_shapes_complete(bti_textures *textures, const bti_state *state, bti_appearance *appearance,
                              bt_error *error);

// Replaces the appearance of a block that its models cannot draw here: a shape that fits its name, in the texture of
// its particles.
bt_result bti_shapes_stand_in(bti_textures *textures, const bti_state *state, bti_appearance *appearance,
                              bt_error *error);
