// The blocks of a schematic from before 1.13, held as numbers until all their neighbours are there.
#pragma once

#include "formats/flatten.h"
#include "formats/volume.h"

// Zero is empty.
typedef struct bti_legacy_volume {
    bti_volume blocks; // Of bti_legacy_block, with no names.
    bti_mod_blocks mods;
    bti_legacy_world world;
} bti_legacy_volume;

// From a list whose positions count from `origin`. Those that give none are passed over.
bt_result bti_legacy_volume_add_entities(bti_legacy_volume *old, const bti_tag *list, const int64_t origin[3],
                                         bt_error *error);
// Sets the blocks in `volume`, and the data version in `info`.
bt_result bti_legacy_volume_flatten(bti_legacy_volume *old, bti_volume *volume, bt_source_info *info, bt_error *error);
void bti_legacy_volume_free(bti_legacy_volume *old);
