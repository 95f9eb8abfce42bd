// The `transform` with which Forge and NeoForge move a whole model.
#pragma once

#include "assets/json_text.h"
#include "assets/mesh.h"

// Moves the faces from index `first` on.
bt_result bt_root_transform_apply(const json_t *transform, bt_mesh *mesh, size_t first, bt_error *error);
