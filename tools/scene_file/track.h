// A value of up to three numbers that keyframes may move.
#pragma once

#include <jansson.h>

#include <bricktrace/result.h>

typedef enum ease {
    EASE_LINEAR,
    EASE_SMOOTH, // Starts and ends at rest.
    EASE_SPLINE, // Passes through its keys without a jolt.
    EASE_HOLD,
} ease;

typedef struct track_key {
    double at, value[3];
    ease ease; // Towards the next key.
} track_key;

// Zero is a value that is not given. One key is a constant.
typedef struct track {
    track_key *keys;
    size_t count;
} track;

// Takes `name` from those of the owner's keyframes that have it, or else from the owner itself.
// Raises `*end` to the time of the last keyframe.
bt_result track_read(const json_t *owner, const char *name, track *out, double *end, bt_error *error);
// Makes it a constant of `count` numbers.
bt_result track_fix(track *self, const double *value, int count, bt_error *error);
void track_clear(track *self);

// If it has no key, returns false and leaves `out` alone. It stands still before its first key and after its last.
bool track_at(const track *self, double seconds, double out[3]);
// Its first number, kept between those of the keys on either side.
double track_number(const track *self, double seconds, double otherwise);
