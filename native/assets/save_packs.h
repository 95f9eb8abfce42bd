// The packs that a save brings along: its resource pack and its data packs.
#pragma once

#include "assets/packs.h"

// Puts them on top of the stack, as the game does. `save` and `prefix` are as in bt_assets_params.
// One that does not open is only warned of.
bt_result bti_save_packs_add(bti_packs *packs, const char *save, const char *prefix, bt_error *error);
