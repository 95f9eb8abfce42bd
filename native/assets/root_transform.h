// The `transform` with which Forge and NeoForge move a whole model.
#pragma once

#include "assets/face_list.h"
#include "base/json_text.h"

// Moves the faces from index `first` on.
bt_result bti_root_transform_apply(const json_t *transform, bti_face_list *mesh, size_t first, bt_error *error);
