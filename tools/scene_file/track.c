#include "scene_file/track.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/names.h"
#include "scene_file/values.h"

bt_result track_read(const json_t *owner, const char *name, track *out, double *end, bt_error *error) {
    const json_t *keyframes = json_object_get(owner, "keyframes");
    *out = (track){calloc(json_array_size(keyframes) + 1, sizeof(track_key)), 0};
    if (!out->keys)
        return bti_out_of_memory(error);
    for (size_t i = 0; i < json_array_size(keyframes); i++) {
        const json_t *keyframe = json_array_get(keyframes, i);
        track_key key = {.at = get_number(keyframe, "at", 0)};
        double before = i ? get_number(json_array_get(keyframes, i - 1), "at", 0) : -1;
        if (key.at <= before)
            return bti_fail(error, BT_ERROR_FORMAT, "keyframes[%zu].at: expected a time after %s, not %s", i,
                            number_as_typed(before).text, number_as_typed(key.at).text);
        *end = fmax(*end, key.at);
        const char *easing = get_text(keyframe, "ease");
        if (easing)
            key.ease = bti_find_choice("linear|smooth|spline|hold", easing, strlen(easing));
        if (get_vector(keyframe, name, key.value))
            out->keys[out->count++] = key;
    }
    if (!out->count)
        out->count = get_vector(owner, name, out->keys[0].value);
    return BT_OK;
}

bt_result track_fix(track *self, const double *value, int count, bt_error *error) {
    track_clear(self);
    self->keys = calloc(1, sizeof(track_key));
    if (!self->keys)
        return bti_out_of_memory(error);
    memcpy(self->keys->value, value, count * sizeof *value);
    self->count = 1;
    return BT_OK;
}

void track_clear(track *self) {
    free(self->keys);
    *self = (track){0};
}

// The last key that is not after `seconds`, or the first.
static size_t find_key(const track *self, double seconds) {
    size_t low = 0, high = self->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(self->keys[middle].at <= seconds ? &low : &high) = middle;
    }
    return low;
}

// How far the value would go in `span` at its speed at this key. The speed itself can be too large for a double.
static double stride(const track *self, size_t index, int axis, double span) {
    const track_key *before = &self->keys[index ? index - 1 : 0];
    const track_key *after = &self->keys[BT_MIN(index + 1, self->count - 1)];
    return (after->value[axis] - before->value[axis]) * (span / (after->at - before->at));
}

bool track_at(const track *self, double seconds, double out[3]) {
    if (!self->count)
        return false;
    size_t index = find_key(self, seconds);
    const track_key *from = &self->keys[index], *to = from + 1;
    memcpy(out, from->value, sizeof from->value);
    if (seconds <= from->at || index + 1 == self->count || from->ease == EASE_HOLD)
        return true;
    double span = to->at - from->at, t = (seconds - from->at) / span;
    double blend = from->ease == EASE_LINEAR ? t : t * t * (3 - 2 * t);
    for (int axis = 0; axis < 3; axis++) {
        out[axis] += blend * (to->value[axis] - from->value[axis]);
        if (from->ease == EASE_SPLINE)
            out[axis] +=
                t * (1 - t) * ((1 - t) * stride(self, index, axis, span) - t * stride(self, index + 1, axis, span));
    }
    return true;
}

double track_number(const track *self, double seconds, double otherwise) {
    double value[3];
    if (!track_at(self, seconds, value))
        return otherwise;
    size_t index = find_key(self, seconds);
    double from = self->keys[index].value[0], to = self->keys[BT_MIN(index + 1, self->count - 1)].value[0];
    return fmin(fmax(value[0], fmin(from, to)), fmax(from, to));
}
