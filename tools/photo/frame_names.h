// The names of an animation's files.
#pragma once

#include "base/path.h"

// Whether the file's name has a place for a number: "##" or more, or such as "%04d".
bool frame_name_is_pattern(const char *path);
// Puts the number in that place, or else, as "_0001", before the extension.
bt_result frame_name(const char *path, int64_t number, char out[BT_PATH_SIZE], bt_error *error);
