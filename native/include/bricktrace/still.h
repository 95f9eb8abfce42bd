// A still in steps, for a host that has other things to do meanwhile, or that wants to stop early and keep the picture.
// bt_renderer_render is the same in one call, and gives the same picture.
//
// A renderer makes one still at a time. Whatever else it is asked to trace, flush or develop abandons the still, and so
// does another world. Steps and the finish submit to the device's queue and wait, so as for bt_renderer_render, every
// frame that was recorded for a host must have been submitted. The listener is not told of their progress.
#pragma once

#include <bricktrace/renderer.h>

BT_BEGIN_DECLS

typedef enum bt_still_stage {
    BT_STILL_BUILDING, // The GPU's copy of the world is brought up to date. There is no picture yet.
    BT_STILL_TRACING,
    BT_STILL_TRACED, // Every sample is done.
} bt_still_stage;

typedef struct bt_still_progress {
    bt_still_stage stage;
    uint64_t done, total; // Sections while building; then rows of pixels, counted once for each sample.
    uint32_t samples;     // Those that have been traced for the whole picture.
} bt_still_progress;

// Submits nothing. `image` needs at least one sample; its outputs are not used, and its shutter is called from the
// steps. The picture has every change that was made to the world before this call. It does not wait for later ones.
bt_result bt_still_begin(bt_renderer *renderer, const bt_frame *frame, const bt_image *image, bt_error *error);

// Builds one batch of sections, or traces for about `milliseconds`, judging by the steps before. It does a little at
// least, and never more than 200 ms, which 0 also means. `progress` may be NULL.
// BT_ERROR_ARGUMENT, as for a bad frame from the shutter, leaves the still as it was.
bt_result bt_still_step(bt_renderer *renderer, double milliseconds, bt_still_progress *progress, bt_error *error);

// Denoises and exposes what has been traced into the outputs of `image`, which has the still's size, and ends the
// still. Rows that no sample has reached are black. Fails, and changes nothing, while the still is building.
bt_result bt_still_finish(bt_renderer *renderer, const bt_image *image, bt_error *error);

// Ends the still, if there is one, without a picture.
void bt_still_abandon(bt_renderer *renderer);

BT_END_DECLS
