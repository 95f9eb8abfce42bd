// What a picture leaves out, gathered by kind so that each kind takes one warning. Not thread safe.
#pragma once

#include "base/map.h"

#include <bricktrace/result.h>

typedef enum bti_omission {
    BT_UNKNOWN_BLOCK,
    BT_BLOCK_IN_CODE,
    BT_BLOCK_NEEDS_GAME,
    BT_UNKNOWN_LOADER,
    BT_UNKNOWN_ATLAS_SOURCE,
    BT_UNKNOWN_BIOME,
    BT_GRASS_IN_CODE,
    BT_OPTIFINE_FEATURE,
    BT_UNKNOWN_ENTITY, // This and the next are counted.
    BT_DAMAGED_ENTITY,
    BT_UNKNOWN_ART,
    BT_MISSING_GLYPH,
    BT_MISSING_MAP,
    BT_MISSING_SKIN,
    BT_OMISSION_KINDS,
} bti_omission;

// Zero is empty.
typedef struct bti_omissions {
    bti_map names[BT_OMISSION_KINDS];
} bti_omissions;

typedef struct bti_omission_report {
    char text[1200]; // Empty if there is nothing new.
} bti_omission_report;

bt_result bti_omissions_add(bti_omissions *omissions, bti_omission kind, const char *name, bt_error *error);
// The warning for the names that are new since the last call, in the order of the alphabet.
bti_omission_report bti_omissions_report(bti_omissions *omissions, bti_omission kind);
void bti_omissions_free(bti_omissions *omissions);
