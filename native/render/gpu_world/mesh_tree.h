// The hierarchy over one mesh's primitives, for the compute backend.
#pragma once

#include "render/gpu_world/meshes.h"

// Fills `nodes`, and may reorder the primitives. Returns false when memory runs out.
bool bti_mesh_tree_build(bti_primitives *primitives);
