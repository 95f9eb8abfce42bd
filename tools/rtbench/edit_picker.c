#include "rtbench/edit_picker.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/map.h"

enum {
    ATTEMPTS = 16,
    MAX_CELLS = 384,
    NEAREST_IN_AIR = 24, // Cells along a ray. Blocks hung nearer would soon wall the camera in.
};

static const char *const placed_states[] = {
    "minecraft:bricks",
    "minecraft:gold_block",
    "minecraft:oak_stairs[facing=east]",
    "minecraft:glass",
    "minecraft:oak_fence",
    "minecraft:oak_leaves",
    "minecraft:stone_slab[type=top]",
    "minecraft:water",
    "minecraft:torch",
    "minecraft:poppy",
    "minecraft:red_wool",
};

// The blocks that a ray passes through, from the one after the eye's.
typedef struct ray_path {
    int32_t cells[MAX_CELLS][3];
    int count;
    bool hit; // The last cell is not air.
} ray_path;

static void trace(const edit_picker *self, const double point[2], ray_path *path) {
    camera_axes axes = camera_get_axes(&self->camera, self->aspect);
    double direction[3], next[3];
    int32_t cell[3];
    camera_ray(&axes, point[0], point[1], direction);
    for (int axis = 0; axis < 3; axis++) {
        double origin = self->camera.position[axis];
        cell[axis] = (int32_t)floor(origin);
        next[axis] = direction[axis] != 0 ? (cell[axis] + (direction[axis] > 0) - origin) / direction[axis] : INFINITY;
    }
    path->count = 0;
    do {
        int axis = next[0] <= next[1] && next[0] <= next[2] ? 0 : next[1] <= next[2] ? 1 : 2;
        cell[axis] += direction[axis] > 0 ? 1 : -1;
        next[axis] += 1 / fabs(direction[axis]);
        memcpy(path->cells[path->count++], cell, sizeof cell);
        path->hit = bt_world_get_block(self->world, cell[0], cell[1], cell[2]) != BT_MATERIAL_AIR;
    } while (!path->hit && path->count < MAX_CELLS);
}

// Whether the aligned cube around a cell is all air. `side` is a power of two.
static bool is_empty(bt_world *world, const int32_t cell[3], int side) {
    for (int i = 0; i < side * side * side; i++)
        if (bt_world_get_block(world, (cell[0] & -side) + i % side, (cell[1] & -side) + i / side / side,
                               (cell[2] & -side) + i / side % side) != BT_MATERIAL_AIR)
            return false;
    return true;
}

// Returns the cell for an edit of this kind along the ray, or NULL.
static const int32_t *find_cell(edit_picker *self, const ray_path *path, edit_kind kind) {
    if (kind == EDIT_DIG)
        return path->hit ? path->cells[path->count - 1] : NULL;
    if (kind == EDIT_PLACE)
        return path->hit && path->count > 3 ? path->cells[path->count - 2] : NULL;
    int nearest = BT_MIN(NEAREST_IN_AIR, path->count / 2);
    const int32_t *cell = path->cells[nearest + bti_random(&self->random) % (path->count - nearest)];
    return is_empty(self->world, cell, kind == EDIT_PLACE_IN_EMPTY_BRICK ? 4 : 16) ? cell : NULL;
}

edit_kind edit_picker_next(edit_picker *self, block_edit *out) {
    static const edit_kind turns[] = {
        EDIT_DIG,   EDIT_PLACE_IN_EMPTY_BRICK, EDIT_DIG, EDIT_PLACE_IN_EMPTY_SECTION, EDIT_DIG, EDIT_PLACE, EDIT_DIG,
        EDIT_PLACE,
    };
    uint32_t turn = self->picked++;
    ray_path path;
    const int32_t *cell = NULL;
    edit_kind kind = EDIT_DIG;
    for (uint32_t attempt = 0; !cell && attempt < ATTEMPTS * EDIT_KIND_COUNT; attempt++) {
        kind = (turns[turn % BT_COUNT(turns)] + EDIT_KIND_COUNT - attempt / ATTEMPTS) % EDIT_KIND_COUNT;
        double point[2];
        for (int axis = 0; axis < 2; axis++)
            point[axis] =
                !attempt && turn % 4 == 2 ? self->last_dig[axis] : bti_random_float(&self->random) * 1.8 - 0.9;
        trace(self, point, &path);
        cell = find_cell(self, &path, kind);
        if (kind == EDIT_DIG)
            memcpy(self->last_dig, point, sizeof point);
    }
    if (!cell) { // No ray hit anything, yet all passed close to blocks.
        cell = path.cells[path.count - 1];
        kind = path.hit ? EDIT_DIG : EDIT_PLACE;
    }
    memcpy(out->position, cell, sizeof out->position);
    out->state =
        kind == EDIT_DIG ? "minecraft:air" : placed_states[bti_random(&self->random) % BT_COUNT(placed_states)];
    return kind;
}

bool edit_picker_spot(edit_picker *self, int32_t out[3]) {
    for (int attempt = 0; attempt < ATTEMPTS * ATTEMPTS; attempt++) {
        double point[2];
        for (int axis = 0; axis < 2; axis++)
            point[axis] = bti_random_float(&self->random) * 2 - 1;
        ray_path path;
        trace(self, point, &path);
        const int32_t *cell = find_cell(self, &path, EDIT_PLACE);
        const int32_t *behind = path.cells[path.count - 1];
        if (cell && bt_world_get_block(self->world, behind[0], behind[1], behind[2]) != self->avoided) {
            memcpy(out, cell, 3 * sizeof *out);
            return true;
        }
    }
    return false;
}
