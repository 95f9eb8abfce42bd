// Keeps the chunks around a moving camera in a scene, and no others.
#pragma once

#include "base/map.h"
#include "load/scene.h"

// Zero has loaded nothing.
typedef struct follower {
    bool started;
    chunk_box box;
    bti_map columns; // Those in the world, by X and Z.
    size_t most_columns;
} follower;

// Loads what lies within `radius` chunks of the way from `eye` to `next_eye`, as far as another `radius` along it, and
// removes the rest. What the world then holds does not depend on where the camera was before.
bt_result follower_move(follower *self, scene *target, const input *from, const double eye[3], const double next_eye[3],
                        int32_t radius, bt_error *error);
void follower_destroy(follower *self);
