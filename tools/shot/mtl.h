// Reads the materials of an OBJ model.
#pragma once

#include "shot/palette.h"

// Adds the materials to the palette, and their indices, as bt_finish, to `names`. `name` is as the file `owner` gives
// it. A file or a texture that cannot be read is a warning.
bt_result mtl_read(const char *owner, const char *name, palette *materials, bt_map *names, const bt_listener *listener,
                   bt_error *error);
