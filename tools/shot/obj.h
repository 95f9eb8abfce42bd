// Reads Wavefront OBJ models. The packaged parsers are C++.
#pragma once

#include "shot/geometry.h"
#include "shot/palette.h"

// Faces without a material get `plain`. With `materials` NULL they all do, and no MTL file is read.
bt_result obj_read(const char *path, palette *materials, bt_finish plain, const bt_listener *listener, geometry *out,
                   bt_error *error);
