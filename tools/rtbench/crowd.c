#include "rtbench/crowd.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/fail.h"

enum {
    // Blocks from the eye, where the view has such ground. Nearer figures would hide the scene and each other.
    NEAREST = 14,
    FARTHEST = 54,
    ATTEMPTS = 64,
    PART_COUNT = 6,
};

// A box that swings about the X axis. Lengths are in sixteenths of a block.
typedef struct body_part {
    float joint[3], low[3], size[3], swing;
} body_part;

static const body_part parts[PART_COUNT] = {
    {{0, 24, 0}, {-4, 0, -4}, {8, 8, 8}, 0.1f},   {{0, 24, 0}, {-4, -12, -2}, {8, 12, 4}, 0},
    {{-6, 22, 0}, {-2, -10, -2}, {4, 12, 4}, 1},  {{6, 22, 0}, {-2, -10, -2}, {4, 12, 4}, -1},
    {{-2, 12, 0}, {-2, -12, -2}, {4, 12, 4}, -1}, {{2, 12, 0}, {-2, -12, -2}, {4, 12, 4}, 1},
};

// Bit N of a corner's number says whether it is high on axis N.
static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                     {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

static bool find_home(edit_picker *picker, int32_t at[3]) {
    const double *eye = picker->camera.position;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (!edit_picker_spot(picker, at))
            return attempt > 0;
        double distance = hypot(hypot(at[0] - eye[0], at[2] - eye[2]), at[1] - eye[1]);
        if (distance >= NEAREST && distance <= FARTHEST &&
            bt_world_get_block(picker->world, at[0], at[1] - 1, at[2]) != BT_MATERIAL_AIR)
            break;
    }
    return true;
}

bt_result crowd_create(edit_picker *picker, uint32_t count, crowd *out, bt_error *error) {
    *out = (crowd){calloc(count, sizeof *out->instances), calloc(count, sizeof *out->homes), count};
    if (!out->instances || !out->homes)
        return bti_out_of_memory(error);
    for (uint32_t i = 0; i < count; i++)
        if (!find_home(picker, out->homes[i]))
            return bti_fail(error, BT_ERROR_LIMIT, "this view has no surface for entities to stand on");
    return bt_world_add_finish(picker->world, &(bt_finish_desc){.color = 0xffc04040}, &out->skin, error);
}

void crowd_destroy(crowd *self) {
    free(self->instances);
    free(self->homes);
    *self = (crowd){0};
}

static void place_corner(const body_part *part, int corner, double phase, float out[3]) {
    float at[3], angle = part->swing * (float)sin(3 * phase);
    for (int axis = 0; axis < 3; axis++)
        at[axis] = part->low[axis] + (corner >> axis & 1 ? part->size[axis] : 0);
    out[0] = (part->joint[0] + at[0]) / 16;
    out[1] = (part->joint[1] + at[1] * cosf(angle) - at[2] * sinf(angle)) / 16;
    out[2] = (part->joint[2] + at[1] * sinf(angle) + at[2] * cosf(angle)) / 16;
}

static bt_result step_figure(crowd *self, uint32_t which, bt_renderer *renderer, bt_error *error) {
    const double stride = 0.1, phase = which + self->steps * stride;
    bt_vertex vertices[PART_COUNT * 8] = {0};
    bt_triangle triangles[PART_COUNT * 12];
    for (int i = 0; i < PART_COUNT * 8; i++) {
        place_corner(&parts[i / 8], i % 8, phase, vertices[i].position);
        place_corner(&parts[i / 8], i % 8, phase - stride, vertices[i].motion);
        for (int axis = 0; axis < 3; axis++)
            vertices[i].motion[axis] -= vertices[i].position[axis];
    }
    for (uint32_t i = 0; i < BT_COUNT(triangles); i++) {
        const uint32_t *face = faces[i / 2 % 6], first = i / 12 * 8;
        triangles[i] = (bt_triangle){{first + face[0], first + face[1 + i % 2], first + face[2 + i % 2]}, self->skin};
    }
    const int32_t *home = self->homes[which];
    bt_instance_desc *instance = &self->instances[which];
    instance->moved = self->steps > 0;
    instance->previous = instance->pose;
    instance->pose = (bt_pose){{home[0] + 0.5 + cos(phase) / 2, home[1], home[2] + 0.5 + sin(phase) / 2}};
    bt_mesh_desc mesh = {vertices, BT_COUNT(vertices), triangles, BT_COUNT(triangles), .changes_often = true};
    return bt_renderer_set_mesh(renderer, &mesh, &instance->mesh, error);
}

bt_result crowd_step(crowd *self, bt_renderer *renderer, bt_frame *frame, bt_error *error) {
    for (uint32_t i = 0; i < self->count; i++)
        BT_TRY(step_figure(self, i, renderer, error));
    self->steps++;
    frame->instances = self->instances;
    frame->instance_count = self->count;
    return BT_OK;
}
