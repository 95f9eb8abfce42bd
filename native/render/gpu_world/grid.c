// The section grids, one for each level. The compute backend walks them; all backends find tints, lights and the looks
// of far terrain through them.
#include <stdlib.h>
#include <string.h>

#include "render/gpu_world/gpu_world.h"
#include "shared/frame.h"

enum {
    // Sections of room at the sides, so that streaming rarely outgrows a grid before the origin moves anyway.
    MARGIN = 10,
    // An origin that moves by more sections has jumped, and may have left far terrain out of range.
    JUMP = 64,
};

static bti_section_grid *grid_of(bti_gpu_world *gpu_world, int level) {
    return level ? &gpu_world->far_grids[level - 1] : &gpu_world->grid;
}

void bti_grid_set(bti_gpu_world *gpu_world, const bti_resident *resident, bool present) {
    bti_section_grid *grid = grid_of(gpu_world, resident->position[3]);
    bool in_range = bti_gpu_world_in_range(gpu_world, resident->position);
    grid->incomplete |= !in_range;
    grid->changed = true;
    if (grid->stale)
        return;
    size_t at[3];
    bool inside = true;
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = (size_t)(resident->position[axis] - grid->low[axis]);
        inside &= at[axis] < (size_t)grid->size[axis];
    }
    grid->stale = in_range && !inside;
    if (!inside || (present && !in_range))
        return;
    uint32_t cell = present ? (resident->slot + 1) | (resident->light_count ? GRID_LIGHTS : 0) : 0;
    bti_mirror_set(&grid->cells, (at[2] * grid->size[0] + at[0]) * grid->size[1] + at[1], &cell, sizeof cell);
    grid->top = BT_MAX(grid->top, resident->top);
}

void bti_grid_move_origin(bti_gpu_world *gpu_world, const int32_t origin[3]) {
    bool jumps = false;
    for (int axis = 0; axis < 3; axis++)
        jumps |= abs(origin[axis] - gpu_world->origin[axis]) > JUMP;
    gpu_world->grid.stale = true;
    for (size_t i = 0; i < FAR_LEVELS; i++) {
        bti_section_grid *grid = &gpu_world->far_grids[i];
        grid->stale |= grid->incomplete || (jumps && grid->count);
        grid->changed = true;
    }
}

static bt_result lay_out(bti_gpu_world *gpu_world, int level, bt_error *error) {
    bti_section_grid *grid = grid_of(gpu_world, level);
    int32_t low[3] = {INT32_MAX, INT32_MAX, INT32_MAX}, high[3] = {INT32_MIN, INT32_MIN, INT32_MIN};
    size_t cursor = 0, bytes = sizeof(uint32_t);
    for (const bti_resident *resident; (resident = bti_map_next(&gpu_world->residents, &cursor)) != NULL;) {
        bool counts = resident->position[3] == level && bti_gpu_world_in_range(gpu_world, resident->position);
        for (int axis = 0; axis < 3 && counts; axis++) {
            low[axis] = BT_MIN(low[axis], resident->position[axis]);
            high[axis] = BT_MAX(high[axis], resident->position[axis]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        int32_t margin = axis == 1 ? 0 : MARGIN;
        bool empty = low[axis] > high[axis];
        grid->low[axis] = empty ? gpu_world->origin[axis] >> level : low[axis] - margin;
        grid->size[axis] = empty ? 1 : high[axis] - low[axis] + 1 + 2 * margin;
        bytes *= (size_t)grid->size[axis];
    }
    BT_TRY(bti_mirror_grow(&grid->cells, bytes, error));
    memset(bti_mirror_change(&grid->cells, 0, bytes), 0, bytes);
    grid->stale = grid->incomplete = false;
    grid->top = grid->low[1] * 16;
    cursor = 0;
    for (const bti_resident *resident; (resident = bti_map_next(&gpu_world->residents, &cursor)) != NULL;)
        if (resident->position[3] == level)
            bti_grid_set(gpu_world, resident, true);
    return BT_OK;
}

// Counts the columns that have a section, and finds the largest square around the origin that has none.
static void find_hole(bti_section_grid *grid, const int32_t origin[3], int level) {
    const uint32_t *cell = (const uint32_t *)grid->cells.bytes.items;
    const int32_t centre[2] = {origin[0] >> level, origin[2] >> level};
    int32_t nearest = 1 << 16;
    grid->count = 0;
    for (int32_t z = 0; z < grid->size[2]; z++) {
        for (int32_t x = 0; x < grid->size[0]; x++) {
            uint32_t any = 0;
            for (int32_t y = 0; y < grid->size[1]; y++)
                any |= *cell++;
            int32_t distance = BT_MAX(abs(grid->low[0] + x - centre[0]), abs(grid->low[2] + z - centre[1]));
            nearest = any ? BT_MIN(nearest, distance) : nearest;
            grid->count += any != 0;
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        grid->hole[0][axis] = centre[axis] - nearest + 1;
        grid->hole[1][axis] = centre[axis] + nearest - 1;
    }
    grid->changed = false;
}

bt_result bti_grid_upload(bti_gpu_world *gpu_world, bti_batch *batch, bt_error *error) {
    for (int level = 0; level <= (int)FAR_LEVELS; level++) {
        bti_section_grid *grid = grid_of(gpu_world, level);
        if (grid->stale)
            BT_TRY(lay_out(gpu_world, level, error));
        if (level && grid->changed)
            find_hole(grid, gpu_world->origin, level);
        if (grid->size[0])
            BT_TRY(bti_mirror_upload(&grid->cells, batch, error));
    }
    return BT_OK;
}

void bti_grid_describe_far(const bti_gpu_world *gpu_world, gpu_far *out) {
    const int32_t *origin = gpu_world->origin, last = (1 << FAR_LEVELS) - 1;
    *out = (gpu_far){.origin = {(origin[0] & last) * 16, (origin[1] & last) * 16, (origin[2] & last) * 16},
                     .top = -FAR_DISTANCE};
    vec4 hole = {-2 * FAR_DISTANCE, -2 * FAR_DISTANCE, 2 * FAR_DISTANCE, 2 * FAR_DISTANCE};
    for (int level = FAR_LEVELS; level > 0; level--) {
        const bti_section_grid *grid = &gpu_world->far_grids[level - 1];
        gpu_far_level *described = &out->levels[level - 1];
        if (grid->count) {
            const double size = 1 << level;
            hole = (vec4){fmaxf(hole.x, (float)((grid->hole[0][0] * size - origin[0]) * 16)),
                          fmaxf(hole.y, (float)((grid->hole[0][1] * size - origin[2]) * 16)),
                          fminf(hole.z, (float)(((grid->hole[1][0] + 1) * size - origin[0]) * 16)),
                          fminf(hole.w, (float)(((grid->hole[1][1] + 1) * size - origin[2]) * 16))};
            described->low = (ivec4){grid->low[0] - (origin[0] >> level), grid->low[1] - (origin[1] >> level),
                                     grid->low[2] - (origin[2] >> level), grid->top - (origin[1] >> level) * 16};
            described->size = (ivec4){grid->size[0], grid->size[1], grid->size[2]};
            described->grid = grid->cells.buffer.address;
            out->last_level = BT_MAX(out->last_level, (uint32_t)level);
            out->top = fmaxf(out->top, (float)(grid->top * size - origin[1] * 16.0));
        }
        described->hole = hole;
    }
}
