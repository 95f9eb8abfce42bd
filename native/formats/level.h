// What a save's level.dat adds to its chunks.
#pragma once

#include "formats/legacy_names.h"
#include "formats/store.h"

typedef struct bti_level {
    bool has_spawn; // In the dimension that was asked for.
    int32_t spawn[3];
} bti_level;

// Chunks are enough to show a save, so a level.dat that is missing or damaged only leaves these unknown. Fails when
// memory runs out.
bt_result bti_read_level(bti_zip *zip, const char *save, const char *dimension, bti_level *level, bti_mod_blocks *mods,
                         bt_error *error);
