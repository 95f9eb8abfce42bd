// Sponge and MCEdit schematics, litematics and structures. Their content tells them apart, since tools mix up the
// extensions.
#pragma once

#include "formats/volume.h"

// `volume` starts zeroed and must be freed even on failure.
bt_result bti_schematic_decode(const bti_tag *root, bti_volume *volume, bt_source_info *info, bt_error *error);
