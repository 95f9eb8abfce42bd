// All that `bricktrace render` does once it has its options: from a source to finished files.
#pragma once

#include "cli/device_options.h"
#include "cli/scene_options.h"
#include "scene_file/shot.h"

// OPTION_UNSET, NAN and NULL leave a value to the scene file, or else to its default.
typedef struct photo_options {
    const char *output;
    int view;
    int64_t seed, frames[2];
    double sky[3], aperture, focus, at;
    bool overwrite;
    text_list effect_texts; // For the command to turn into `picture.effects`.
    shot_settings picture;
    view_request camera;
    scene_options scene;
    device_options device;
} photo_options;

photo_options photo_options_default(void);
// Whether they ask for numbered frames.
bool photo_options_animate(const photo_options *options);

bt_result photo_job_run(const photo_options *options, console *user, bt_error *error);
