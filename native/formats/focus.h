// Finds a finished chunk to start from, and with that whether a save can be shown at all.
#pragma once

#include "formats/anvil.h"
#include "formats/level.h"

// Sets `focus` and `data_version` in `info`, whose dimension and chunks are known.
bt_result bti_find_focus(const bti_anvil *anvil, const bti_level *level, bt_source_info *info, bt_error *error);
