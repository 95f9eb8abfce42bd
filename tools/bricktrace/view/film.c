// Records the camera's keyframes, and plays them back.
#include <math.h>

#include "view/viewer.h"

enum {
    MOST_KEYFRAMES = 1000
};

static void follow_keyframes(viewer *self) {
    bt_error error;
    if (shot_follow_keyframes(&self->subject, &error) != BT_OK)
        viewer_say(self, "%s", error.message);
    self->flight.playing = false;
}

void film_add_keyframe(viewer *self) {
    shot *subject = &self->subject;
    shot_keyframe key = {0, self->frame.environment.ticks, self->frame.camera};
    if (subject->keyframes.count) {
        const shot_keyframe *last = &subject->keyframes.items[subject->keyframes.count - 1];
        key.at = last->at + self->flight.gap;
        // It turns the shorter way round, and time passes the shorter way round the day.
        key.camera.yaw = last->camera.yaw + remainder(key.camera.yaw - last->camera.yaw, 360);
        key.ticks = last->ticks + remainder(key.ticks - last->ticks, 24000);
    }
    if (subject->keyframes.count >= MOST_KEYFRAMES || !BT_PUSH(subject->keyframes, key)) {
        viewer_say(self, "There is no room for another keyframe");
        return;
    }
    follow_keyframes(self);
    viewer_say(self, "Keyframe %zu, at %g s", subject->keyframes.count, key.at);
}

void film_remove_keyframe(viewer *self, size_t index) {
    shot_keyframe *keys = self->subject.keyframes.items;
    size_t count = --self->subject.keyframes.count;
    double gap = index < count ? keys[index + 1].at - keys[index].at : 0;
    for (size_t i = index; i < count; i++) {
        keys[i] = keys[i + 1];
        keys[i].at -= gap;
    }
    follow_keyframes(self);
}

double film_duration(const viewer *self) {
    return self->subject.settings.duration;
}

void film_seek(viewer *self, double seconds) {
    self->flight.playhead = BT_CLAMP(seconds, 0, film_duration(self));
    shot_animate_view(&self->subject, self->flight.playhead, &self->frame);
    self->changed = true;
}

void film_toggle_playing(viewer *self) {
    film *flight = &self->flight;
    flight->playing = !flight->playing && film_duration(self) > 0;
    if (film_duration(self) == 0)
        viewer_say(self, "Add two keyframes first, with K");
    if (!flight->playing || flight->playhead < film_duration(self))
        return;
    flight->playhead = 0;
    viewer_cut(self);
}

void film_advance(viewer *self, double seconds) {
    if (!self->flight.playing)
        return;
    film_seek(self, self->flight.playhead + seconds);
    self->flight.playing = self->flight.playhead < film_duration(self);
}
