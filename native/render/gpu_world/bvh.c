// Splits at the middle of the centres' longest extent. That takes one pass and no sorting, which meshes that change in
// every frame need.
#include "render/gpu_world/bvh.h"

#include <string.h>

// Twice the centre.
static float centre(const bti_bounded *item, int axis) {
    return item->box.low.at[axis] + item->box.high.at[axis];
}

static uint32_t partition(bti_bounded *items, uint32_t count, int axis, float middle) {
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (centre(&items[i], axis) < middle) {
            bti_bounded moved = items[i];
            items[i] = items[lower];
            items[lower++] = moved;
        }
    }
    return lower;
}

// The node starts as a leaf.
static void split(bti_bounded *all, uint32_t leaf_size, bti_node_list *nodes, size_t index, int depth) {
    gpu_node *node = &nodes->items[index];
    uint32_t first = node->first, count = node->count;
    bti_aabb bounds = BT_EMPTY_AABB, centres = BT_EMPTY_AABB;
    for (uint32_t i = first; i < first + count; i++) {
        bti_aabb_add(&bounds, all[i].box.low);
        bti_aabb_add(&bounds, all[i].box.high);
        bti_aabb_add(&centres, vec3_add_scaled(all[i].box.low, all[i].box.high, 1));
    }
    memcpy(node->low, bounds.low.at, sizeof node->low);
    memcpy(node->high, bounds.high.at, sizeof node->high);
    if (count <= leaf_size)
        return;

    vec3 extent = vec3_sub(centres.high, centres.low);
    int axis = extent.at[0] >= fmaxf(extent.at[1], extent.at[2]) ? 0 : extent.at[1] >= extent.at[2] ? 1 : 2;
    uint32_t lower = partition(all + first, count, axis, centres.low.at[axis] + extent.at[axis] / 2);
    // Halving by number always ends within the depth that a shader's stack has room for.
    if (!lower || lower == count || count >= (uint64_t)1 << (MAX_NODE_DEPTH - 3 - depth))
        lower = count / 2;
    node->first = (uint32_t)nodes->count;
    node->count = NODE_INNER | (uint32_t)axis;
    nodes->items[nodes->count++] = (gpu_node){.first = first, .count = lower};
    nodes->items[nodes->count++] = (gpu_node){.first = first + lower, .count = count - lower};
    for (uint32_t child = 0; child < 2; child++)
        split(all, leaf_size, nodes, node->first + child, depth + 1);
}

bool bti_bvh_build(bti_bounded *items, uint32_t count, uint32_t leaf_size, bti_node_list *nodes) {
    if (!BT_RESERVE(*nodes, (size_t)count * 2 + 1))
        return false;
    nodes->items[0] = (gpu_node){.count = count};
    nodes->count = 1;
    split(items, leaf_size, nodes, 0, 0);
    return true;
}
