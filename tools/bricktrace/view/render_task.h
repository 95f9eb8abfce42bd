// `bricktrace render` of a saved shot, on a thread of its own.
#pragma once

#include <stdatomic.h>

#include "base/path.h"
#include "photo/job.h"

// Zero is one that is not running. It must not move while it is.
typedef struct render_task {
    console user; // First, since its listener is given this address.
    char shot_path[BT_PATH_SIZE], output[BT_PATH_SIZE];
    photo_options options;
    int64_t pictures;
    pthread_t thread;
    bool running;
    atomic_bool stopping, finished, tracing;
    atomic_llong pictures_done;
    _Atomic double share; // Of the picture in hand.
    bt_error error;
} render_task;

// `pictures` is how many frames the output has.
bt_result render_task_start(render_task *self, const char *shot_path, const char *output, int64_t pictures,
                            const device_options *device, bt_error *error);
// From 0 to 1.
double render_task_progress(const render_task *self);
// Returns true once, when it has ended. `error` then has its outcome.
bool render_task_collect(render_task *self);
// Stops it as Ctrl-C would, and waits.
void render_task_end(render_task *self);
