// A crowd lies mostly on the ground, and most rays start there and soon leave it. In one hierarchy each would still go
// down through every level. A grid takes it straight to the few instances around it.
#include "render/gpu_world/instance_tree.h"

#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

enum {
    MIN_CROWD = 64,
    PER_CELL = 2, // If they were spread evenly.
    MAX_SIDE = 256,
};

#define MIN_CELL 4.0f  // Blocks.
#define MAX_WIDTH 8.0f // Of an instance in the grid, so that it is in at most 16 cells.
#define MAX_REACH 1e5f
#define PADDING 0.0625f // More than the rounding of a ray's way through the grid.

static bool fits_grid(const bti_aabb *box) {
    bool fits = box->high.at[0] - box->low.at[0] < MAX_WIDTH && box->high.at[2] - box->low.at[2] < MAX_WIDTH;
    for (int axis = 0; axis < 3; axis++)
        fits &= box->low.at[axis] > -MAX_REACH && box->high.at[axis] < MAX_REACH;
    return fits;
}

static gpu_instance_grid lay_out(const bti_bounded *boxes, uint32_t count) {
    bti_aabb all = BT_EMPTY_AABB;
    uint32_t crowd = 0;
    for (uint32_t i = 0; i < count && count >= MIN_CROWD; i++) {
        if (fits_grid(&boxes[i].box)) {
            bti_aabb_add(&all, boxes[i].box.low);
            bti_aabb_add(&all, boxes[i].box.high);
            crowd++;
        }
    }
    if (crowd < MIN_CROWD)
        return (gpu_instance_grid){0};
    const vec3 margin = {{2 * PADDING, 2 * PADDING, 2 * PADDING}}, low = vec3_sub(all.low, margin);
    const vec3 size = vec3_sub(vec3_add_scaled(all.high, margin, 1), low);
    const float cell = fmaxf(fmaxf(sqrtf(size.at[0] * size.at[2] * PER_CELL / (float)crowd), MIN_CELL),
                             fmaxf(size.at[0], size.at[2]) / (MAX_SIDE - 1));
    return (gpu_instance_grid){{low.at[0], low.at[1], low.at[2]},
                               cell,
                               size.at[1] / GRID_HEIGHT_STEPS,
                               {(uint32_t)(size.at[0] / cell) + 1, (uint32_t)(size.at[2] / cell) + 1}};
}

// The lists that an instance is in: a rectangle of cells, each numbered from 1, or else list 0.
typedef struct span {
    uint32_t first, width, rows;
} span;

static span span_of(const gpu_instance_grid *grid, const bti_aabb *box) {
    if (!grid->size[0] || !fits_grid(box))
        return (span){0, 1, 1};
    const float per_block = 1 / grid->cell;
    uint32_t low[2], high[2];
    for (int k = 0; k < 2; k++) {
        low[k] = (uint32_t)((box->low.at[2 * k] - PADDING - grid->low[2 * k]) * per_block);
        high[k] = BT_MIN((uint32_t)((box->high.at[2 * k] + PADDING - grid->low[2 * k]) * per_block), grid->size[k] - 1);
    }
    return (span){1 + low[1] * grid->size[0] + low[0], high[0] - low[0] + 1, high[1] - low[1] + 1};
}

// Counts each list's members, and then puts them in their places. `ends` comes out as the end of each list.
static bool sort_into_lists(bti_instance_tree *tree, const gpu_instance_grid *grid, const bti_bounded *boxes,
                            uint32_t count) {
    const uint32_t lists = 1 + grid->size[0] * grid->size[1];
    if (!BT_RESERVE(tree->ends, lists + 1))
        return false;
    uint32_t *ends = memset(tree->ends.items, 0, (lists + 1) * sizeof *ends);
    for (int filling = 0; filling < 2; filling++) {
        for (uint32_t i = 0; i < count; i++) {
            const span in = span_of(grid, &boxes[i].box);
            for (uint32_t k = 0; k < in.width * in.rows; k++) {
                const uint32_t list = in.first + k / in.width * grid->size[0] + k % in.width;
                if (filling)
                    tree->members.items[ends[list]++] = (bti_bounded){boxes[i].box, i};
                else
                    ends[list + 1]++;
            }
        }
        for (uint32_t list = 0; !filling && list < lists; list++)
            ends[list + 1] += ends[list];
        if (!BT_RESERVE(tree->members, ends[lists] + 1))
            return false;
    }
    return true;
}

static bool add_subtree(bti_instance_tree *tree, bti_bounded *members, uint32_t count) {
    const uint32_t root = (uint32_t)tree->nodes.count;
    if (!bti_bvh_build(members, count, 1, BT_SPLIT_QUICKLY, &tree->subtree) ||
        !BT_RESERVE(tree->nodes, root + tree->subtree.count))
        return false;
    for (size_t i = 0; i < tree->subtree.count; i++) {
        gpu_node node = tree->subtree.items[i];
        node.first = node.contents & NODE_INNER ? root + node.first : members[node.first].index;
        tree->nodes.items[tree->nodes.count++] = node;
    }
    return true;
}

static uint32_t pack_heights(const gpu_instance_grid *grid, const bti_bounded *members, uint32_t count) {
    float low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        low = BT_MIN(low, members[i].box.low.at[1]);
        high = BT_MAX(high, members[i].box.high.at[1]);
    }
    const float top = (high + PADDING - grid->low[1]) / grid->step + 1;
    return (uint32_t)((low - PADDING - grid->low[1]) / grid->step) | (uint32_t)BT_MIN(top, GRID_HEIGHT_STEPS) << 16;
}

static void write_bytes(bti_mirror *out, size_t offset, const void *bytes, size_t size) {
    if (size && memcmp(out->bytes.items + offset, bytes, size) != 0)
        memcpy(bti_mirror_change(out, offset, size), bytes, size);
}

bt_result bti_instance_tree_build(bti_instance_tree *tree, const bti_bounded *boxes, uint32_t count, bti_mirror *out,
                                  bt_error *error) {
    gpu_instance_grid grid = lay_out(boxes, count);
    const uint32_t cells = grid.size[0] * grid.size[1];
    tree->nodes.count = 0;
    if (!sort_into_lists(tree, &grid, boxes, count) || !BT_RESERVE(tree->cells, 2 * cells + 1))
        return bti_out_of_memory(error);
    const uint32_t *ends = tree->ends.items;
    grid.has_others = ends[0] > 0;
    if (grid.has_others && !add_subtree(tree, tree->members.items, ends[0]))
        return bti_out_of_memory(error);
    for (uint32_t cell = 0; cell < cells; cell++) {
        bti_bounded *members = tree->members.items + ends[cell];
        const uint32_t held = ends[cell + 1] - ends[cell];
        tree->cells.items[2 * cell] = held ? pack_heights(&grid, members, held) : 0;
        tree->cells.items[2 * cell + 1] = (uint32_t)tree->nodes.count;
        if (held && !add_subtree(tree, members, held))
            return bti_out_of_memory(error);
    }
    const size_t node_bytes = tree->nodes.count * sizeof(gpu_node), cell_bytes = 2 * cells * sizeof(uint32_t);
    grid.first_cell = (uint32_t)((sizeof grid + node_bytes) / sizeof(uint32_t));
    BT_TRY(bti_mirror_grow(out, sizeof grid + node_bytes + cell_bytes, error));
    write_bytes(out, 0, &grid, sizeof grid);
    write_bytes(out, sizeof grid, tree->nodes.items, node_bytes);
    write_bytes(out, sizeof grid + node_bytes, tree->cells.items, cell_bytes);
    return BT_OK;
}

void bti_instance_tree_free(bti_instance_tree *tree) {
    free(tree->nodes.items);
    free(tree->subtree.items);
    free(tree->members.items);
    free(tree->ends.items);
    free(tree->cells.items);
}
