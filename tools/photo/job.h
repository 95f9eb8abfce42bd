// All that `bricktrace render` does once it has its options: from a source to finished files.
#pragma once

#include "cli/device_options.h"
#include "cli/scene_options.h"
#include "scene_file/shot.h"

enum {
    MAX_PARTS = 1024
};

// OPTION_UNSET, NAN and NULL leave a value to the scene file, or else to its default.
typedef struct photo_options {
    const char *output;
    int view;
    int64_t seed, frames[2], join;
    double sky[3], aperture, focus, at;
    bool overwrite;
    text_list effect_texts; // For the command to turn into `picture.effects`.
    shot_settings picture;
    view_request camera;
    scene_options scene;
    device_options device;
    uint64_t fingerprint; // Of those that decide the samples, but for the source and the assets.

    bt_listener listener;   // Gets the progress of tracing, and may stop it.
    void (*on_ready)(void); // Called once stopping would leave something to keep. May be NULL.
} photo_options;

photo_options photo_options_default(void);
// Whether they ask for numbered frames.
bool photo_options_number_frames(const photo_options *options);

bt_result photo_job_run(const photo_options *options, console *user, bt_error *error);
