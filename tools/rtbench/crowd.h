// Walking figures of six boxes. Each has a mesh of its own that is replaced in every frame, as the mod's entities do.
#pragma once

#include <bricktrace/mesh.h>

#include "rtbench/edit_picker.h"

typedef struct crowd {
    bt_instance_desc *instances;
    int32_t (*homes)[3]; // The cells that they circle in.
    uint32_t count, steps;
    bt_finish skin;
} crowd;

// Stands them on surfaces that the picker sees. crowd_destroy accepts it even after a failure.
bt_result crowd_create(edit_picker *picker, uint32_t count, crowd *out, bt_error *error);
void crowd_destroy(crowd *self);
// Moves them on by a frame, and lists them in `frame`.
bt_result crowd_step(crowd *self, bt_renderer *renderer, bt_frame *frame, bt_error *error);
