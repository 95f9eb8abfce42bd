// Takes one picture of a shot: focus, shutter, tracing and effects.
#pragma once

#include <bricktrace/still.h>

#include "scene_file/shot.h"

typedef struct photo {
    shot *subject;
    bt_renderer *renderer; // With the shot uploaded.
    bt_frame frame;        // Its camera and environment come from shot_view.
    double open_for;       // Seconds for which the shutter stays open.
    const struct json_t *effects;
    bt_listener listener;  // Told of the progress, and may stop it.
    bt_entities *entities; // May be NULL.
} photo;

// The shutter opens at `seconds`. With effects, `image` needs both kinds of pixels.
// If the listener stops it, the image holds the picture so far, and `progress` says how far that is. If there was no
// picture yet, the result is BT_ERROR_CANCELLED.
bt_result photo_take(const photo *self, double seconds, const bt_image *image, bt_still_progress *progress,
                     bt_error *error);
