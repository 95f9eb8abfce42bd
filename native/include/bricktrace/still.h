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

// What the denoiser starts from, for a host that has another.
typedef enum bt_still_layer {
    BT_LAYER_NOISY,  // The mean of the samples.
    BT_LAYER_ALBEDO, // The mean of what lies behind water and glass, and of their reflectance.
    BT_LAYER_NORMAL,
} bt_still_layer;

// Gives three floats for each pixel. The still must be a denoised one, and past building.
bt_result bt_still_read(bt_renderer *renderer, bt_still_layer layer, float *out, bt_error *error);

// Carries the next bytes of a still's state to or from the host's storage.
typedef bt_result bt_still_transfer(void *user, void *bytes, size_t size, bt_error *error);

// Gives all that has been traced, about 100 bytes a pixel, to `write`. The still must be past building, and goes on.
bt_result bt_still_save(bt_renderer *renderer, bt_still_transfer *write, void *user, bt_error *error);
// Makes a still that has just been begun go on from a saved one, with the same result as if that had never stopped. It
// may ask for more samples, and keeps them all if it asks for fewer. That the frame and the world are the same is for
// the host to check. BT_ERROR_FORMAT: it was saved with another size or quality, or by another version.
// It first builds what is left to build. If it fails, the still is abandoned.
bt_result bt_still_restore(bt_renderer *renderer, bt_still_transfer *read, void *user, bt_error *error);

// Denoises and exposes what has been traced into the outputs of `image`, which has the still's size, and ends the
// still. Rows that no sample has reached are black. Fails, and changes nothing, while the still is building.
bt_result bt_still_finish(bt_renderer *renderer, const bt_image *image, bt_error *error);

// Ends the still, if there is one, without a picture.
void bt_still_abandon(bt_renderer *renderer);

BT_END_DECLS
