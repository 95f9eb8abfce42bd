// The frames of an animation: as numbered files, one after another on standard output, or as one WebP file.
#pragma once

#include "photo/studio.h"

// Both are for a studio that has only been opened.
bt_result animation_write_frames(studio *work, bt_error *error);
bt_result animation_write_webp(studio *work, bt_error *error);
