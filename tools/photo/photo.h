// Takes one picture of a shot: focus, shutter, tracing and effects.
#pragma once

#include "shot/shot.h"

typedef struct photo {
    shot *subject;
    bt_renderer *renderer; // With the shot uploaded.
    bt_frame frame;        // Its camera and environment come from shot_view.
    double open_for;       // Seconds for which the shutter stays open.
    const struct json_t *effects;
} photo;

// The shutter opens at `seconds`. With effects, `image` needs both kinds of pixels.
// `*partial` says that the listener stopped it, and that the image holds the picture so far. If it was stopped before
// there was one, the result is BT_ERROR_CANCELLED.
bt_result photo_take(const photo *self, double seconds, const bt_image *image, bool *partial, bt_error *error);
