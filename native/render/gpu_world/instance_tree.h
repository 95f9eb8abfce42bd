// What the compute backend finds a frame's instances with: a hierarchy, or for a crowd a grid of small ones.
#pragma once

#include "gpu/mirror.h"
#include "render/gpu_world/bvh.h"

// Zero is ready for use. It holds only memory that is used again.
typedef struct bti_instance_tree {
    bti_node_list nodes, subtree;
    BT_ARRAY(bti_bounded) members; // Those that are too wide for the grid, and then each cell's.
    BT_ARRAY(uint32_t) ends, cells;
} bti_instance_tree;

// Writes a gpu_instance_grid, the nodes and the cells. Leaves name an instance by its place in `boxes`.
bt_result bti_instance_tree_build(bti_instance_tree *tree, const bti_bounded *boxes, uint32_t count, bti_mirror *out,
                                  bt_error *error);
void bti_instance_tree_free(bti_instance_tree *tree);
