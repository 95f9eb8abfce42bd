// Finds a finished chunk to start from, and with that whether a save can be shown at all.
#pragma once

#include "formats/anvil.h"
#include "formats/level.h"

// Sets `focus` and `data_version` in `info`, whose dimension and chunks are known.
bt_result bt_find_focus(const bt_anvil *anvil, const bt_level *level, bt_source_info *info, bt_error *error);
