#include "render/gpu_world/mesh_tree.h"

#include <stdlib.h>
#include <string.h>

#include "render/gpu_world/cuboids.h"

enum {
    LEAF_TRIANGLES = 3
};

#define IS_CUBOID 0x80000000u // In an item's index.

typedef BT_ARRAY(bti_cuboid) cuboid_list;

static bti_split_rule rule_for(const bti_primitives *primitives) {
    return primitives->changes_often ? BT_SPLIT_QUICKLY : BT_SPLIT_BY_AREA;
}

static bool build_over_primitives(bti_primitives *primitives, bti_bounded *items) {
    for (uint32_t i = 0; i < primitives->count; i++)
        items[i] = (bti_bounded){bti_primitive_bounds(&primitives->items[i]), i};
    gpu_primitive *sorted = malloc(primitives->count * sizeof *sorted);
    const bool built = sorted && bti_bvh_build(items, primitives->count, primitives->exact ? 1 : LEAF_TRIANGLES,
                                               rule_for(primitives), &primitives->nodes);
    for (uint32_t i = 0; built && i < primitives->count; i++)
        sorted[i] = primitives->items[items[i].index];
    for (size_t i = 0; built && primitives->exact && i < primitives->nodes.count; i++) {
        uint32_t *contents = &primitives->nodes.items[i].contents;
        *contents = *contents & NODE_INNER ? *contents : NODE_EXACT;
    }
    free(primitives->items);
    primitives->items = sorted;
    return built;
}

// Makes an item of each cuboid, and of each triangle that is in none.
static bool find_cuboids(const bti_primitives *primitives, bti_bounded *items, uint32_t *count, cuboid_list *cuboids) {
    for (uint32_t first = 0; first < primitives->count;) {
        bti_cuboid cuboid;
        const uint32_t taken = bti_cuboid_find(primitives->items, first, primitives->count, &cuboid);
        bti_bounded *item = &items[(*count)++];
        *item = (bti_bounded){BT_EMPTY_AABB, taken ? IS_CUBOID | (uint32_t)cuboids->count : first};
        if (taken && !BT_PUSH(*cuboids, cuboid))
            return false;
        for (const uint32_t end = first + BT_MAX(taken, 1); first < end; first++) {
            const bti_aabb box = bti_primitive_bounds(&primitives->items[first]);
            bti_aabb_add(&item->box, box.low);
            bti_aabb_add(&item->box, box.high);
        }
    }
    return true;
}

// Each leaf has one item, so the triangles stay in their order. The cuboids' spaces follow the nodes.
static bool build_over_cuboids(bti_primitives *primitives, bti_bounded *items, uint32_t count,
                               const cuboid_list *cuboids) {
    bti_node_list *nodes = &primitives->nodes;
    if (!bti_bvh_build(items, count, 1, rule_for(primitives), nodes) ||
        !BT_RESERVE(*nodes, nodes->count + cuboids->count))
        return false;
    for (size_t i = 0, end = nodes->count; i < end; i++) {
        gpu_node *leaf = &nodes->items[i];
        if (leaf->contents & NODE_INNER)
            continue;
        leaf->first = items[leaf->first].index;
        if (!(leaf->first & IS_CUBOID))
            continue;
        const bti_cuboid *cuboid = &cuboids->items[leaf->first ^ IS_CUBOID];
        *leaf = (gpu_node){.first = (uint32_t)nodes->count, .contents = NODE_CUBOID};
        memcpy(leaf->sides, cuboid->faces, sizeof cuboid->faces);
        memcpy(&nodes->items[nodes->count++], &cuboid->space, sizeof cuboid->space);
    }
    return true;
}

bool bti_mesh_tree_build(bti_primitives *primitives) {
    bti_bounded *items = malloc(primitives->count * sizeof *items);
    cuboid_list cuboids = {0};
    uint32_t count = 0;
    bool built = items && (primitives->exact || find_cuboids(primitives, items, &count, &cuboids));
    // Where most items would be lone triangles, leaves of several make a smaller hierarchy.
    if (built)
        built = 2 * cuboids.count > count ? build_over_cuboids(primitives, items, count, &cuboids)
                                          : build_over_primitives(primitives, items);
    free(cuboids.items);
    free(items);
    return built;
}
