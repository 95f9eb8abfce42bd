// How the viewer is started. Needs no SDL3 header.
#pragma once

#include "cli/device_options.h"
#include "cli/scene_options.h"

typedef struct viewer_options {
    const char *output; // Where shots are saved. NULL: a new numbered file for each.
    int64_t size[2];    // These two may be OPTION_UNSET, and the next two NAN.
    int preset;
    double render_scale, exposure;
    view_request camera;
    scene_options scene;
    device_options device;
} viewer_options;

// Returns when the window is closed.
bt_result viewer_run(const viewer_options *options, console *user, bt_error *error);
