#include "photo/photo.h"

#include <math.h>

#include "photo/effects.h"

enum {
    TICKS_PER_SECOND = 20
};

typedef struct opening {
    const photo *photo;
    double seconds;
} opening;

static void on_shutter(void *user, double moment, bt_frame *frame) {
    const opening *self = user;
    double seconds = self->seconds + moment * self->photo->open_for;
    bt_frame moved = *frame;
    shot_animate_view(self->photo->subject, seconds, &moved);
    frame->camera = moved.camera;
    shot_evaluate(self->photo->subject, seconds, frame);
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

bt_result photo_take(const photo *self, double seconds, const bt_image *image, bool *partial, bt_error *error) {
    bt_frame frame = self->frame;
    frame.environment.ticks += seconds * TICKS_PER_SECOND; // Water and clouds move while the sun stands still.
    shot_animate_view(self->subject, seconds, &frame);
    shot_evaluate(self->subject, seconds, &frame);
    if (frame.camera.aperture > 0 && frame.camera.focus_distance == 0)
        BT_TRY(focus(self->renderer, &frame, error));

    bool retouched = json_array_size(self->effects) > 0;
    opening shutter = {self, seconds};
    bt_image traced = *image;
    if (self->open_for > 0) {
        traced.shutter = on_shutter;
        traced.shutter_user = &shutter;
    }
    // Values that no picture has, to see whether a stopped one was written.
    if (traced.linear)
        traced.linear[0] = NAN;
    else
        traced.rgba[3] = 0;
    bt_result result = bt_renderer_render(self->renderer, &frame, &traced, error);
    *partial = result == BT_ERROR_CANCELLED && (traced.linear ? !isnan(traced.linear[0]) : traced.rgba[3] != 0);
    if (result != BT_OK && !*partial)
        return result;
    if (!retouched)
        return BT_OK;
    BT_TRY(effects_apply(self->effects, frame.exposure, image, error));
    if (effects_include(self->effects, "bloom"))
        frame.quality.bloom = 0;
    return bt_renderer_develop(self->renderer, &frame, image, error);
}
