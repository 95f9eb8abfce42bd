// Gives a shot's objects to a renderer, and poses them.
#include <math.h>
#include <stdlib.h>

#include "load/camera.h"
#include "scene_file/content.h"
#include "scene_file/mobs.h"

bool shot_needs_meshes(const shot *self) {
    return self->object_count || self->content->light_count;
}

bt_result shot_upload(shot *self, const scene *to, bt_renderer *renderer, bt_error *error) {
    shot_content *content = self->content;
    bt_finish *finishes = calloc(content->materials.entries.count + 1, sizeof *finishes);
    if (!finishes)
        return bti_out_of_memory(error);
    bt_result result = palette_upload(&content->materials, to->world, finishes, error);
    bt_entities *mobs = NULL;
    if (result == BT_OK && content->has_mobs)
        result = scene_options_create_entities(&self->scene, to->assets, &mobs, error);
    for (uint32_t i = 0; i < self->object_count; i++)
        content->actors[i].part->mesh = content->instances[i].mesh = 0;
    for (uint32_t i = 0; i < self->object_count && result == BT_OK; i++) {
        part *each = content->actors[i].part;
        if (!each->mesh)
            result = each->mob ? mob_upload(each->mob, content->path, mobs, renderer, &each->mesh, error)
                               : geometry_upload(&each->shape, finishes, renderer, &each->mesh, error);
        if (result != BT_OK)
            bti_error_set(error, result, "%s: %s: %s", content->path, self->objects[i].name, error->message);
    }
    if (mobs)
        bt_assets_report_unknown(to->assets);
    bt_entities_destroy(&mobs);
    free(finishes);
    return result;
}

shot_pose actor_pose(const actor *self, double seconds) {
    shot_pose pose = {0};
    track_at(&self->tracks[POSE_POSITION], seconds, pose.position);
    track_at(&self->tracks[POSE_ROTATION], seconds, pose.rotation);
    track_at(&self->tracks[POSE_SCALE], seconds, pose.scale);
    for (int axis = 0; axis < 3; axis++)
        pose.scale[axis] = fmax(pose.scale[axis], 1e-6); // A spline can overshoot.
    return pose;
}

bt_pose pose_matrix(const shot_pose *pose) {
    static const int order[] = {2, 0, 1};
    bt_pose out = {0};
    for (int column = 0; column < 3; column++) {
        double image[3] = {0};
        image[column] = pose->scale[column];
        for (int step = 0; step < 3; step++) {
            int u = (order[step] + 1) % 3, v = (order[step] + 2) % 3;
            double angle = pose->rotation[order[step]] * DEGREE, along = image[u];
            image[u] = along * cos(angle) - image[v] * sin(angle);
            image[v] = along * sin(angle) + image[v] * cos(angle);
        }
        out.position[column] = pose->position[column];
        for (int row = 0; row < 3; row++)
            out.matrix[row][column] = (float)image[row];
    }
    return out;
}

static bool poses_differ(const bt_pose *a, const bt_pose *b) {
    for (int i = 0; i < 9; i++)
        if (a->position[i / 3] != b->position[i / 3] || a->matrix[i / 3][i % 3] != b->matrix[i / 3][i % 3])
            return true;
    return false;
}

void shot_evaluate(shot *self, double seconds, bt_frame *frame) {
    shot_content *content = self->content;
    for (uint32_t i = 0; i < self->object_count; i++) {
        bt_instance_desc *instance = &content->instances[i];
        shot_pose pose = actor_pose(&content->actors[i], seconds);
        instance->previous = instance->pose;
        instance->pose = pose_matrix(&pose);
        instance->moved = instance->mesh && poses_differ(&instance->pose, &instance->previous);
        instance->mesh = content->actors[i].part->mesh;
    }
    frame->instances = content->instances;
    frame->instance_count = self->object_count;
    frame->lights = content->lights;
    frame->light_count = content->light_count;
}

void shot_move_object(shot *self, uint32_t index, const shot_pose *pose) {
    actor *role = &self->content->actors[index];
    const shot_pose was = actor_pose(role, 0);
    const double *from[] = {was.position, was.rotation, was.scale};
    const double *to[] = {pose->position, pose->rotation, pose->scale};
    for (int i = 0; i < POSE_TRACKS; i++) {
        for (size_t k = 0; k < role->tracks[i].count * 3; k++) {
            double *value = &role->tracks[i].keys[k / 3].value[k % 3];
            *value = i == POSE_SCALE ? *value / from[i][k % 3] * to[i][k % 3] : *value - from[i][k % 3] + to[i][k % 3];
        }
    }
    role->edited = true;
    self->objects[index].pose = *pose;
}
