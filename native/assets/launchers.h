// Finding the game's jar where launchers keep it.
#pragma once

#include "assets/packs.h"

// Puts the game's assets at the bottom of an empty stack. `minecraft` is as in bt_assets_params.
bt_result bt_launchers_add_game(bt_packs *packs, const char *minecraft, bt_error *error);
