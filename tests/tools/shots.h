// Scene files and models for tests.
#pragma once

#include "cli/scene_options.h"
#include "scene_file/content.h"
#include "tools/program.h"

// Writes a file in the scratch folder and returns its path.
const char *write_text(const char *name, const char *content);
// The same for JSON, in which ' stands for ".
const char *write_json(const char *name, const char *content);

// Opens a source with no options given. The shot lasts until the next call, or close_shot.
bt_result try_open(const char *path, bt_error *error);
shot *open_shot(const char *path);
int close_shot(void **state);
// Whether a warning or a note with these words was given for the open shot.
bool shot_said(const char *words);
size_t shot_message_count(void);
