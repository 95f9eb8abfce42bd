// What a job's pictures are made with: the shot, its blocks, the device and the renderer.
#pragma once

#include "load/follow.h"
#include "photo/job.h"
#include "photo/picture.h"

typedef struct studio {
    const photo_options *options;
    console *user;
    shot subject; // Its settings are the options', the file's or the default.
    input blocks;
    scene world;
    viewpoint view;
    bool follows; // Chunks are loaded for each picture, and `blocks` stays open.
    bool warned;
    follower around;
    bt_device *device;
    photo camera;
    picture_plan plan;
} studio;

// Reads the shot and settles its settings. Close it even if one of these fails.
bt_result studio_open(const photo_options *options, console *user, studio *out, bt_error *error);
// Opens the source, the assets, the device and the denoiser, which is quick.
bt_result studio_connect(studio *self, bt_error *error);
// Chooses the view, loads the blocks and makes the renderer.
bt_result studio_load(studio *self, bt_error *error);
// Before each picture.
bt_result studio_move(studio *self, double seconds, bt_error *error);
void studio_close(studio *self);
