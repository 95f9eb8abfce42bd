// The geometry of a scene file's objects, other than models.
#pragma once

#include <jansson.h>

#include "scene_file/geometry.h"

// A message starts with the key that is at fault.
bt_result shape_build(const json_t *object, bt_finish finish, geometry *out, bt_error *error);
