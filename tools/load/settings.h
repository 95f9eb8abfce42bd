// What command lines and scene files have in common.
#pragma once

#include <bricktrace/result.h>

#include "base/array.h"

#define PRESET_CHOICES "low|medium|high|ultra" // In the order of bt_preset.

enum {
    OPTION_UNSET = -1, // An integer or a choice that was not given. For a number, NAN.
    DETAIL_AUTO = -2,
    DETAIL_ALL = -3,
};

enum {
    MAX_PICTURE_PIXELS = 1 << 28 // In tiles.
};

// Its owner frees the items.
typedef BT_ARRAY(const char *) text_list;

// How loading talks to the user.
typedef struct reporter {
    bt_listener listener; // Warnings and progress.
    bt_listener notes;    // Its warnings are plain information.
} reporter;
