// Traces a shot, or a tile of it: focus, shutter, samples and their checkpoint.
#pragma once

#include <bricktrace/still.h>

#include "cli/layers.h"
#include "photo/archive.h"
#include "scene_file/shot.h"

typedef struct photo {
    shot *subject;
    bt_renderer *renderer; // With the shot uploaded.
    bt_frame frame;        // Its camera and environment come from shot_view.
    double open_for;       // Seconds for which the shutter stays open.
    bt_listener listener;  // Told of the progress, and may stop it.
    bt_entities *entities; // May be NULL.
} photo;

// Renders a frame that is no part of the picture, so the listener hears only of building, and may stop only that.
bt_result photo_probe(const photo *self, const bt_frame *frame, const bt_image *image, bt_error *error);

// The frame for a shutter that opens at `seconds`. Its instances and lights last until the next call.
bt_result photo_pose(const photo *self, double seconds, bt_frame *out, bt_error *error);

typedef struct photo_request {
    double seconds;
    bt_image image; // Its samples, noise limit, tile and overview. The rest is filled in.
    const char *stage;
    uint32_t done, total; // Tiles, for the listener.
    archive *checkpoint;  // May be NULL.
    uint32_t number;      // Of its record there.
    bool traces;          // Otherwise it has only what the checkpoint holds.
} photo_request;

typedef struct photo_outcome {
    uint32_t resumed, samples; // Whole samples that the checkpoint had, and that the result has.
    bool stopped;              // Before all that were asked for.
} photo_outcome;

// Fills in each layer that `out` has. With the guides, the linear layer is left noisy.
// If the listener stops it, they hold the picture so far. If there was none yet, the result is BT_ERROR_CANCELLED.
bt_result photo_trace(const photo *self, const photo_request *request, const layers *out, photo_outcome *outcome,
                      bt_error *error);
