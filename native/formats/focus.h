// Finds a finished chunk to start from, and with that whether a save can be shown at all.
#pragma once

#include "formats/anvil.h"

// Sets `focus` and `data_version` in `info`, whose dimension and chunks are known. `save` may hold a level.dat.
bt_result bt_find_focus(const bt_anvil *anvil, const char *save, bt_source_info *info, bt_error *error);
