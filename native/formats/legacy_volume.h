// The blocks of a schematic from before 1.13, held as numbers until all their neighbours are there.
#pragma once

#include "formats/flatten.h"
#include "formats/volume.h"

// Zero is empty.
typedef struct bt_legacy_volume {
    bt_volume blocks; // Of bt_legacy_block, with no names.
    bt_mod_blocks mods;
    bt_legacy_world world;
} bt_legacy_volume;

// From a list whose positions count from `origin`. Those that give none are passed over.
bt_result bt_legacy_volume_add_entities(bt_legacy_volume *old, const bt_tag *list, const int64_t origin[3],
                                        bt_error *error);
// Sets the blocks in `volume`, and the data version in `info`.
bt_result bt_legacy_volume_flatten(bt_legacy_volume *old, bt_volume *volume, bt_source_info *info, bt_error *error);
void bt_legacy_volume_free(bt_legacy_volume *old);
