// Reads Wavefront OBJ models. The packaged parsers are C++.
#pragma once

#include "scene_file/geometry.h"
#include "scene_file/palette.h"

enum {
    MAX_OBJ_MIB = 2000
};

// Faces without a material get `plain`. With `materials` NULL they all do, and no MTL file is read.
bt_result obj_read(const char *path, palette *materials, bt_finish plain, const bt_listener *listener, geometry *out,
                   bt_error *error);
