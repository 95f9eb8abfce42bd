// Reads the materials of an OBJ model.
#pragma once

#include "scene_file/palette.h"

// The MTL files of one model. Set the first two fields, and leave the rest zero.
typedef struct mtl_library {
    palette *materials;
    const bt_listener *listener;
    bti_map names; // A model_material for each name, whose finishes are indices in the palette.
    bti_map files; // Those named so far, which some exporters repeat for every object.
} mtl_library;

// Adds the materials of the files that `names` lists, as the file `owner` gives them. A file, a texture or a number
// that cannot be read is a warning.
bt_result mtl_read(mtl_library *self, const char *owner, const char *names, bt_error *error);
void mtl_library_destroy(mtl_library *self);
