// What tells the checkpoint or the part of one scene from that of another. Files count by what they hold, so a scene is
// the same on another machine.
#pragma once

#include "scene_file/shot.h"

// Mixes a value into a hash, in order.
uint64_t fingerprint_add(uint64_t hash, uint64_t value);
// Of an option. A value that names a file stands for its content.
uint64_t fingerprint_option(const char *name, const char *const *values, size_t count);
// Of the program, the shot's document and the files that it names, the blocks and the assets.
bt_result fingerprint_scene(const shot *subject, const input *blocks, const scene *world, uint64_t *out,
                            bt_error *error);
// Of what finishes a picture whose samples are the same.
uint64_t fingerprint_finish(const shot_settings *settings);
