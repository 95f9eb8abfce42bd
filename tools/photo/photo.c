#include "photo/photo.h"

#include <math.h>
#include <stdlib.h>

#include "base/system.h"

enum {
    TICKS_PER_SECOND = 20,
    TILE_STEPS = 1 << 16, // Of progress.
    // A checkpoint is first saved soon, and then after twice as long each time, up to this;
    FIRST_SAVE_MS = 1000,
    LATEST_SAVE_MS = 30000,
    SAVE_RATIO = 20, // but never so often that it takes more than one part in this of the time.
};

typedef struct shutter_opening {
    const photo *photo;
    double seconds;
} shutter_opening;

static void on_shutter(void *user, double moment, bt_frame *frame) {
    const shutter_opening *self = user;
    double seconds = self->seconds + moment * self->photo->open_for;
    bt_frame moved = *frame;
    shot_animate_view(self->photo->subject, seconds, &moved);
    frame->camera = moved.camera;
    shot_evaluate(self->photo->subject, seconds, frame);
    // This cannot fail, since their meshes were made before the shutter opened.
    bt_entities_place(self->photo->entities, self->photo->renderer, frame, NULL);
}

bt_result photo_probe(const photo *self, const bt_frame *frame, const bt_image *image, bt_error *error) {
    BT_TRY(bt_still_begin(self->renderer, frame, image, error));
    for (bt_still_progress progress = {0}; progress.stage != BT_STILL_TRACED;) {
        BT_TRY(bt_still_step(self->renderer, 0, &progress, error));
        if (progress.stage == BT_STILL_BUILDING && progress.done < progress.total &&
            !bti_progress(&self->listener, "Building", progress.done, progress.total))
            return bti_fail(error, BT_ERROR_CANCELLED, "cancelled");
    }
    return bt_still_finish(self->renderer, image, error);
}

// On whatever is in the middle of the picture.
static bt_result focus(const photo *self, bt_frame *frame, bt_error *error) {
    bt_frame probe = *frame;
    probe.view = BT_VIEW_DEPTH;
    probe.camera.aperture = 0;
    float depth[3] = {0};
    BT_TRY(photo_probe(self, &probe, &(bt_image){1, 1, 1, .linear = depth}, error));
    frame->camera.focus_distance = depth[0] > 0 ? depth[0] : BT_MAX_DISTANCE;
    return BT_OK;
}

bt_result photo_pose(const photo *self, double seconds, bt_frame *out, bt_error *error) {
    *out = self->frame;
    // Water and clouds move while the sun stands still; but not in a loop, where they would jump back.
    if (!(self->subject->settings.turntable > 0))
        out->environment.ticks += seconds * TICKS_PER_SECOND;
    shot_animate_view(self->subject, seconds, out);
    shot_evaluate(self->subject, seconds, out);
    BT_TRY(bt_entities_place(self->entities, self->renderer, out, error));
    return out->camera.aperture > 0 && out->camera.focus_distance == 0 ? focus(self, out, error) : BT_OK;
}

static bt_result save(const photo *self, const photo_request *request, uint32_t samples, bt_error *error) {
    BT_TRY(archive_start_writing(request->checkpoint, request->number, samples, error));
    BT_TRY(bt_still_save(self->renderer, archive_write, request->checkpoint, error));
    return archive_commit(request->checkpoint, error);
}

static bt_result resume(const photo *self, const photo_request *request, bool *resumed, uint32_t *samples,
                        bt_error *error) {
    const archive_record *record = request->checkpoint ? archive_find(request->checkpoint, request->number) : NULL;
    if (!record)
        return BT_OK;
    bt_error cause = {0};
    bt_result result = archive_start_reading(request->checkpoint, record, &cause);
    if (result == BT_ERROR_FORMAT) {
        bti_warn(&self->listener, "%s, so the samples that are lost are traced again", cause.message);
        return BT_OK;
    }
    if (result == BT_OK)
        result = bt_still_restore(self->renderer, archive_read, request->checkpoint, &cause);
    *resumed = result == BT_OK;
    *samples = record->samples;
    return *resumed ? BT_OK : bti_fail(error, result, "%s: %s", request->checkpoint->path, cause.message);
}

static bool report(const photo *self, const photo_request *request, const bt_still_progress *progress) {
    if (progress->stage == BT_STILL_BUILDING)
        return bti_progress(&self->listener, "Building", progress->done, progress->total);
    uint64_t steps = (uint64_t)((double)progress->done / (double)progress->total * TILE_STEPS);
    return bti_progress(&self->listener, request->stage, (uint64_t)request->done * TILE_STEPS + steps,
                        (uint64_t)request->total * TILE_STEPS);
}

// Until every sample is done, or the listener wants no more.
static bt_result trace(const photo *self, const photo_request *request, photo_outcome *outcome, bt_error *error) {
    bt_still_progress progress;
    double pause = FIRST_SAVE_MS, saved_at = bti_now_ms();
    for (bool goes_on = true; goes_on;) {
        BT_TRY(bt_still_step(self->renderer, 0, &progress, error));
        goes_on = report(self, request, &progress) && progress.stage != BT_STILL_TRACED;
        double now = bti_now_ms();
        if (!request->checkpoint || progress.stage == BT_STILL_BUILDING || (goes_on && now < saved_at + pause))
            continue;
        BT_TRY(save(self, request, progress.samples, error));
        saved_at = bti_now_ms();
        pause = fmax(fmin(2 * pause, LATEST_SAVE_MS), SAVE_RATIO * (saved_at - now));
    }
    outcome->samples = progress.samples;
    outcome->stopped = progress.stage != BT_STILL_TRACED;
    return progress.stage == BT_STILL_BUILDING ? bti_fail(error, BT_ERROR_CANCELLED, "cancelled") : BT_OK;
}

static bt_result finish(const photo *self, bt_image image, const layers *out, bt_error *error) {
    if (out->at[LAYER_GUIDE_ALBEDO]) {
        BT_TRY(bt_still_read(self->renderer, BT_LAYER_NOISY, out->at[LAYER_LINEAR], error));
        BT_TRY(bt_still_read(self->renderer, BT_LAYER_ALBEDO, out->at[LAYER_GUIDE_ALBEDO], error));
        BT_TRY(bt_still_read(self->renderer, BT_LAYER_NORMAL, out->at[LAYER_GUIDE_NORMAL], error));
        image.linear = NULL;
    }
    if (image.rgba || image.linear || image.alpha)
        return bt_still_finish(self->renderer, &image, error);
    bt_still_abandon(self->renderer);
    return BT_OK;
}

static bt_result trace_view(const photo *self, const photo_request *request, bt_view view, const bt_image *image,
                            bt_error *error) {
    bt_frame frame;
    BT_TRY(photo_pose(self, request->seconds, &frame, error));
    frame.view = view;
    return photo_probe(self, &frame, image, error);
}

static bt_result trace_other_views(const photo *self, const photo_request *request, const layers *out,
                                   bt_error *error) {
    if (!out->at[LAYER_DEPTH])
        return BT_OK;
    // The albedo's memory first holds the depth, which comes in three channels.
    bt_image image = {out->box.width, out->box.height, 1, .linear = out->at[LAYER_ALBEDO], .tile = request->image.tile};
    BT_TRY(trace_view(self, request, BT_VIEW_DEPTH, &image, error));
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        ((float *)out->at[LAYER_DEPTH])[i] = image.linear[3 * i];
    BT_TRY(trace_view(self, request, BT_VIEW_ALBEDO, &image, error));
    image.linear = out->at[LAYER_NORMAL];
    return trace_view(self, request, BT_VIEW_NORMAL, &image, error);
}

bt_result photo_trace(const photo *self, const photo_request *request, const layers *out, photo_outcome *outcome,
                      bt_error *error) {
    bt_frame frame;
    BT_TRY(photo_pose(self, request->seconds, &frame, error));
    shutter_opening shutter = {self, request->seconds};
    bt_image image = layers_as_image(out);
    image.samples = request->image.samples;
    image.noise_limit = request->image.noise_limit;
    image.tile = request->image.tile;
    image.overview = request->image.overview;
    if (self->open_for > 0) {
        image.shutter = on_shutter;
        image.shutter_user = &shutter;
    }
    BT_TRY(bt_still_begin(self->renderer, &frame, &image, error));
    bool resumed = false;
    *outcome = (photo_outcome){0};
    BT_TRY(resume(self, request, &resumed, &outcome->resumed, error));
    outcome->samples = outcome->resumed;
    outcome->stopped = outcome->samples < image.samples;
    if (outcome->stopped && request->traces)
        BT_TRY(trace(self, request, outcome, error));
    else if (!resumed)
        return bti_fail(error, BT_ERROR_CANCELLED, "cancelled");
    BT_TRY(finish(self, image, out, error));
    return trace_other_views(self, request, out, error);
}
