#include "view/block_edit.h"

#include <math.h>
#include <string.h>

#include "base/fail.h"
#include "base/names.h"
#include "load/camera.h"

bt_result block_editor_create(bt_world *world, bt_assets *assets, stream *chunks, block_editor *out, bt_error *error) {
    static const char *const states[EDIT_SLOTS] = {
        "minecraft:stone",      "minecraft:oak_planks", "minecraft:bricks",
        "minecraft:glass",      "minecraft:glowstone",  "minecraft:torch",
        "minecraft:gold_block", "minecraft:oak_leaves", "minecraft:red_concrete",
    };
    *out = (block_editor){world, assets, chunks};
    for (int i = 0; i < EDIT_SLOTS; i++)
        BT_TRY(bt_assets_material(assets, states[i], 0, &out->slots[i], error));
    return BT_OK;
}

// Air or a plain fluid.
static bool is_passable(bt_assets *assets, bt_material material) {
    const char *state = bt_assets_state(assets, material);
    return state && bti_find_choice("minecraft:air|minecraft:water|minecraft:lava|minecraft:bubble_column", state,
                                    strcspn(state, "[")) >= 0;
}

aim block_editor_aim(const block_editor *self, const bt_camera *camera) {
    camera_axes axes = camera_get_axes(camera, 1);
    const double *direction = axes.forward;
    aim result = {0};
    double crossing[3]; // How far along the ray it next leaves a block on each axis.
    for (int axis = 0; axis < 3; axis++) {
        result.block[axis] = (int32_t)floor(camera->position[axis]);
        double wall = result.block[axis] + (direction[axis] > 0);
        crossing[axis] = direction[axis] != 0 ? (wall - camera->position[axis]) / direction[axis] : INFINITY;
    }
    for (;;) {
        int axis = crossing[0] < crossing[1] ? 0 : 1;
        axis = crossing[2] < crossing[axis] ? 2 : axis;
        if (crossing[axis] > EDIT_REACH)
            return (aim){0};
        memcpy(result.before, result.block, sizeof result.block);
        result.block[axis] += direction[axis] > 0 ? 1 : -1;
        crossing[axis] += 1 / fabs(direction[axis]);
        result.material = bt_world_get_block(self->world, result.block[0], result.block[1], result.block[2]);
        if (!is_passable(self->assets, result.material))
            return result;
    }
}

bt_result block_editor_break(block_editor *self, const bt_camera *camera, bt_error *error) {
    aim target = block_editor_aim(self, camera);
    return target.material ? stream_set_block(self->chunks, target.block, BT_MATERIAL_AIR, error) : BT_OK;
}

bt_result block_editor_place(block_editor *self, const bt_camera *camera, bt_error *error) {
    aim target = block_editor_aim(self, camera);
    if (!target.material)
        return BT_OK;
    const double *eye = camera->position;
    if (target.before[0] == floor(eye[0]) && target.before[1] == floor(eye[1]) && target.before[2] == floor(eye[2]))
        return bti_fail(error, BT_ERROR_ARGUMENT, "the camera is in the way");
    return stream_set_block(self->chunks, target.before, self->slots[self->slot], error);
}

void block_editor_pick(block_editor *self, const bt_camera *camera) {
    aim target = block_editor_aim(self, camera);
    if (target.material)
        self->slots[self->slot] = target.material;
}
