// A sky from a Radiance .hdr file.
#pragma once

#include <bricktrace/environment.h>

bt_result sky_image_read(const char *path, bt_sky_image **out, bt_error *error);
