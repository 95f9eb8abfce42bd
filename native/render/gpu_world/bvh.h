// Bounding volume hierarchies, for tracing meshes on the compute backend.
#pragma once

#include "base/array.h"
#include "base/vector.h"
#include "shared/meshes.h"

typedef struct bti_bounded {
    bti_aabb box;
    uint32_t index; // Of what it stands for.
} bti_bounded;

typedef BT_ARRAY(gpu_node) bti_node_list;

typedef enum bti_split_rule {
    BT_SPLIT_QUICKLY, // At the middle of the centres' longest extent.
    BT_SPLIT_BY_AREA, // Where the surface area heuristic says, for up to a few thousand items.
} bti_split_rule;

// Reorders the items so that each leaf is a run of them, and replaces the nodes. Node 0 is the root.
// Returns false when memory runs out.
bool bti_bvh_build(bti_bounded *items, uint32_t count, uint32_t leaf_size, bti_split_rule rule, bti_node_list *nodes);
