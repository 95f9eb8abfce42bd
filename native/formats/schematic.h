// Sponge and MCEdit schematics, litematics and structures. Their content tells them apart, since tools mix up the
// extensions.
#pragma once

#include "formats/grid.h"

// `grid` starts zeroed and must be freed even on failure.
bt_result bt_schematic_decode(const bt_tag *root, bt_grid *grid, bt_source_info *info, bt_error *error);
