// What a picture leaves out, gathered by kind so that each kind takes one warning. Not thread safe.
#pragma once

#include "base/map.h"

#include <bricktrace/result.h>

typedef enum bt_omission {
    BT_UNKNOWN_BLOCK,
    BT_BLOCK_IN_CODE,
    BT_BLOCK_NEEDS_GAME,
    BT_UNKNOWN_LOADER,
    BT_UNKNOWN_ATLAS_SOURCE,
    BT_UNKNOWN_BIOME,
    BT_GRASS_IN_CODE,
    BT_OPTIFINE_FEATURE,
    BT_OMISSION_KINDS,
} bt_omission;

// Zero is empty.
typedef struct bt_omissions {
    bt_map names[BT_OMISSION_KINDS]; // Whether each has been reported.
} bt_omissions;

typedef struct bt_omission_report {
    char text[1200]; // Empty if there is nothing new.
} bt_omission_report;

bt_result bt_omissions_add(bt_omissions *omissions, bt_omission kind, const char *name, bt_error *error);
// The warning for the names that are new since the last call, in the order of the alphabet.
bt_omission_report bt_omissions_report(bt_omissions *omissions, bt_omission kind);
void bt_omissions_free(bt_omissions *omissions);
