#include "render/photo.h"

#include "render/effects.h"

enum {
    TICKS_PER_SECOND = 20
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

// On whatever is in the middle of the picture.
static bt_result focus(bt_renderer *renderer, bt_frame *frame, bt_error *error) {
    bt_frame probe = *frame;
    probe.view = BT_VIEW_DEPTH;
    probe.camera.aperture = 0;
    float depth[3] = {0};
    BT_TRY(bt_renderer_render(renderer, &probe, &(bt_image){1, 1, 1, .linear = depth}, error));
    frame->camera.focus_distance = depth[0] > 0 ? depth[0] : BT_MAX_DISTANCE;
    return BT_OK;
}

// Until every sample is done, or the listener wants no more.
static bt_result trace(const photo *self, bt_still_progress *progress, bt_error *error) {
    const char *stage;
    do {
        BT_TRY(bt_still_step(self->renderer, 0, progress, error));
        stage = progress->stage == BT_STILL_BUILDING ? "Building" : "Tracing";
    } while (bti_progress(&self->listener, stage, progress->done, progress->total) &&
             progress->stage != BT_STILL_TRACED);
    return progress->stage == BT_STILL_BUILDING ? bti_fail(error, BT_ERROR_CANCELLED, "cancelled") : BT_OK;
}

bt_result photo_take(const photo *self, double seconds, const bt_image *image, bt_still_progress *progress,
                     bt_error *error) {
    bt_frame frame = self->frame;
    frame.environment.ticks += seconds * TICKS_PER_SECOND; // Water and clouds move while the sun stands still.
    shot_animate_view(self->subject, seconds, &frame);
    shot_evaluate(self->subject, seconds, &frame);
    BT_TRY(bt_entities_place(self->entities, self->renderer, &frame, error));
    if (frame.camera.aperture > 0 && frame.camera.focus_distance == 0)
        BT_TRY(focus(self->renderer, &frame, error));

    shutter_opening shutter = {self, seconds};
    bt_image traced = *image;
    if (self->open_for > 0) {
        traced.shutter = on_shutter;
        traced.shutter_user = &shutter;
    }
    BT_TRY(bt_still_begin(self->renderer, &frame, &traced, error));
    BT_TRY(trace(self, progress, error));
    BT_TRY(bt_still_finish(self->renderer, image, error));
    if (!json_array_size(self->effects))
        return BT_OK;
    BT_TRY(effects_apply(self->effects, frame.exposure, image, error));
    if (effects_include(self->effects, "bloom"))
        frame.quality.bloom = 0;
    return bt_renderer_develop(self->renderer, &frame, image, error);
}
