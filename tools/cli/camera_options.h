// The command line's options that place the camera.
#pragma once

#include "cli/options.h"
#include "load/viewpoint.h"

option_group camera_option_group(const char *title, view_request *request);
// Refuses those that contradict one another. Returns as options_parse does.
int camera_options_check(const command_line *line, const view_request *request);
