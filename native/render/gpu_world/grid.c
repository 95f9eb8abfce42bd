// The section grid. The compute backend walks it; both backends find tints and lights through it.
#include <string.h>

#include "render/gpu_world/gpu_world.h"
#include "shared/frame.h"

// Sections of room at the sides, so that streaming rarely outgrows the grid before the origin moves anyway.
enum {
    MARGIN = 10
};

void bti_grid_set(bti_gpu_world *gpu_world, const bti_resident *resident, bool present) {
    bti_section_grid *grid = &gpu_world->grid;
    if (grid->stale || !bti_gpu_world_in_range(gpu_world, resident->position))
        return;
    size_t at[3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = (size_t)(resident->position[axis] - grid->low[axis]);
        grid->stale |= at[axis] >= (size_t)grid->size[axis];
    }
    uint32_t cell = present ? (resident->slot + 1) | (resident->light_count ? GRID_LIGHTS : 0) : 0;
    if (!grid->stale)
        bti_mirror_set(&grid->cells, (at[2] * grid->size[0] + at[0]) * grid->size[1] + at[1], &cell, sizeof cell);
}

static bt_result lay_out(bti_gpu_world *gpu_world, bt_error *error) {
    bti_section_grid *grid = &gpu_world->grid;
    int32_t low[3] = {INT32_MAX, INT32_MAX, INT32_MAX}, high[3] = {INT32_MIN, INT32_MIN, INT32_MIN};
    size_t cursor = 0, bytes = sizeof(uint32_t);
    for (const bti_resident *resident; (resident = bti_map_next(&gpu_world->residents, &cursor)) != NULL;) {
        for (int axis = 0; axis < 3 && bti_gpu_world_in_range(gpu_world, resident->position); axis++) {
            low[axis] = BT_MIN(low[axis], resident->position[axis]);
            high[axis] = BT_MAX(high[axis], resident->position[axis]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        int32_t margin = axis == 1 ? 0 : MARGIN;
        bool empty = low[axis] > high[axis];
        grid->low[axis] = empty ? gpu_world->origin[axis] : low[axis] - margin;
        grid->size[axis] = empty ? 1 : high[axis] - low[axis] + 1 + 2 * margin;
        bytes *= (size_t)grid->size[axis];
    }
    BT_TRY(bti_mirror_grow(&grid->cells, bytes, error));
    memset(bti_mirror_change(&grid->cells, 0, bytes), 0, bytes);
    grid->stale = false;
    cursor = 0;
    for (const bti_resident *resident; (resident = bti_map_next(&gpu_world->residents, &cursor)) != NULL;)
        bti_grid_set(gpu_world, resident, true);
    return BT_OK;
}

bt_result bti_grid_upload(bti_gpu_world *gpu_world, bti_batch *batch, bt_error *error) {
    if (gpu_world->grid.stale)
        BT_TRY(lay_out(gpu_world, error));
    return bti_mirror_upload(&gpu_world->grid.cells, batch, error);
}
