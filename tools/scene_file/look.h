// Art direction in a scene file's "environment", and the sky image that it may name.
#pragma once

#include <jansson.h>

#include "base/path.h"
#include "load/look.h"

// What a shot's look holds beyond its options.
typedef struct shot_look {
    char sky_path[BT_PATH_SIZE];
    bt_sky_image *sky_image;
} shot_look;

// Fills in what `options` leave open from `environment`, which has passed the schema and may be NULL, and reads the sky
// image. `owner` is the scene file's path. The options then point into `environment` and `out`.
bt_result shot_look_open(const json_t *environment, const char *owner, look_options *options, shot_look *out,
                         bt_error *error);
void shot_look_close(shot_look *self);

// All of load/look.h in turn, and the sky image. The camera, the time and the rain must have been set.
bt_result shot_look_apply(const shot_look *self, const look_options *options, const scene *loaded, const input *from,
                          const bt_camera *camera, bt_environment *out, bt_error *error);

// Writes the options into the "environment" of the scene file that is to be at `owner`.
bt_result shot_look_save(const look_options *options, const char *owner, json_t *environment, bt_error *error);
