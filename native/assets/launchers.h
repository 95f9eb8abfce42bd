// Finding the game's jar where launchers keep it.
#pragma once

#include "assets/packs.h"

// Puts the game's assets at the bottom of an empty stack. `minecraft` is as in bt_assets_params.
bt_result bti_launchers_add_game(bti_packs *packs, const char *minecraft, bt_error *error);
