// Reads a scene file's materials, objects and lights.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene_file/content.h"
#include "scene_file/files.h"
#include "scene_file/mobs.h"
#include "scene_file/obj/obj.h"
#include "scene_file/schema.h"
#include "scene_file/shapes.h"
#include "scene_file/values.h"

enum {
    MAX_SCENE_PIECES = 2 * BT_MAX_MESH_PIECES
};

const char *const pose_keys[POSE_TRACKS] = {"position", "rotation", "scale"};

static bt_result read_materials(shot_content *self, bt_error *error) {
    json_t *materials = json_object_get(self->document, "materials");
    for (void *at = json_object_iter(materials); at; at = json_object_iter_next(materials, at)) {
        const char *name = json_object_iter_key(at);
        bt_finish *index = bti_map_add(&self->named, name, strlen(name), sizeof *index);
        if (!index)
            return bti_out_of_memory(error);
        bt_result result = palette_read(&self->materials, json_object_iter_value(at), self->path, index, error);
        if (result != BT_OK)
            return bti_fail(error, result, "materials.%s.%s", name, error->message);
    }
    return BT_OK;
}

static bt_result find_material(shot_content *self, const json_t *material, bt_finish *out, bt_error *error) {
    const char *name = json_string_value(material);
    if (!name) {
        bt_result result = palette_read(&self->materials, material, self->path, out, error);
        return result == BT_OK ? BT_OK : bti_fail(error, result, "material.%s", error->message);
    }
    const bt_finish *found = bti_map_find(&self->named, name, strlen(name));
    if (found) {
        *out = *found;
        return BT_OK;
    }
    const char *nearest = nearest_key(json_object_get(self->document, "materials"), name);
    return bti_fail(error, BT_ERROR_FORMAT, "material: expected a name from \"materials\", not \"%s\"%s%s%s", name,
                    nearest ? "; did you mean \"" : "", nearest ? nearest : "", nearest ? "\"?" : "");
}

// A file is read again for each material that it is given.
static bt_result read_model(shot_content *self, const char *name, bool own_materials, bt_finish plain, geometry *out,
                            bt_error *error) {
    char path[BT_PATH_SIZE];
    size_t size = 0;
    BT_TRY(path_beside(self->path, name, path, error));
    BT_TRY(file_size(path, &size, error));
    if (self->model_bytes && self->model_bytes + size > (uint64_t)MAX_OBJ_MIB << 20)
        return bti_fail(error, BT_ERROR_LIMIT, "with %s, the models are past the limit of %d MiB in all", path,
                        MAX_OBJ_MIB);
    self->model_bytes += size;
    bt_listener listener = self->user->listener;
    return obj_read(path, own_materials ? &self->materials : NULL, plain, &listener, out, error);
}

static bt_result build_part(shot_content *self, const json_t *object, part *out, bt_error *error) {
    if (text_is(object, "type", "mob")) {
        out->mob = object;
        self->has_mobs = true;
        return mob_measure(object, self->path, out->low, out->high, error);
    }
    const json_t *material = json_object_get(object, "material");
    bt_finish finish = 0;
    BT_TRY(find_material(self, material, &finish, error));
    if (text_is(object, "type", "model")) {
        bt_result result = read_model(self, get_text(object, "file"), !material, finish, &out->shape, error);
        if (result != BT_OK)
            return bti_fail(error, result, "file: %s", error->message);
    } else {
        BT_TRY(shape_build(object, finish, &out->shape, error));
    }
    self->pieces += out->shape.triangles.count + out->shape.spheres.count + out->shape.bands.count;
    if (self->pieces > MAX_SCENE_PIECES)
        return bti_fail(error, BT_ERROR_LIMIT, "%s: the scene is past the limit of %d triangles in all",
                        text_is(object, "type", "model") ? "file" : "type", MAX_SCENE_PIECES);
    geometry_bounds(&out->shape, out->low, out->high);
    return BT_OK;
}

static bt_result find_part(shot_content *self, json_t *object, part **out, bt_error *error) {
    json_t *shape = json_copy(object);
    json_object_del(shape, "name");
    json_object_del(shape, "keyframes");
    for (int i = 0; i < POSE_TRACKS; i++)
        json_object_del(shape, pose_keys[i]);
    // A model that is opened by itself shares with nothing, and its name may not be UTF-8, which JSON cannot hold.
    bool alone = json_array_size(json_object_get(self->document, "objects")) == 1;
    char *key = alone ? strdup("") : json_dumps(shape, JSON_COMPACT | JSON_SORT_KEYS);
    json_decref(shape);
    if (!key)
        return bti_out_of_memory(error);
    part *known = bti_map_find(&self->parts, key, strlen(key));
    *out = known ? known : bti_map_add(&self->parts, key, strlen(key), sizeof **out);
    free(key);
    if (!*out)
        return bti_out_of_memory(error);
    return known ? BT_OK : build_part(self, object, *out, error);
}

static bt_result read_object(shot *self, uint32_t index, json_t *object, bt_error *error) {
    actor *role = &self->content->actors[index];
    for (int i = 0; i < POSE_TRACKS; i++) {
        double plain = i == POSE_SCALE;
        BT_TRY(track_read(object, pose_keys[i], &role->tracks[i], &self->settings.duration, error));
        if (!role->tracks[i].count)
            BT_TRY(track_fix(&role->tracks[i], (double[]){plain, plain, plain}, 3, error));
    }
    BT_TRY(find_part(self->content, object, &role->part, error));
    shot_object *out = &self->objects[index];
    if (get_text(object, "name"))
        snprintf(out->name, sizeof out->name, "%s", get_text(object, "name"));
    else
        snprintf(out->name, sizeof out->name, "%s %u", get_text(object, "type"), index + 1);
    out->pose = actor_pose(role, 0);
    memcpy(out->low, role->part->low, sizeof out->low);
    memcpy(out->high, role->part->high, sizeof out->high);
    out->endless = text_is(object, "type", "plane");
    return BT_OK;
}

static bt_result read_light(const json_t *light, bt_light *out, bt_error *error) {
    bool spot = text_is(light, "type", "spot"), directional = text_is(light, "type", "directional");
    *out = (bt_light){.kind = spot ? BT_LIGHT_SPOT : (directional ? BT_LIGHT_DIRECTIONAL : BT_LIGHT_POINT)};
    double color[3] = {1, 1, 1}, direction[3] = {0, -1, 0};
    get_color(light, "color", color);
    if (!directional)
        get_vector(light, "position", out->position);
    bool pointed = (spot || directional) && get_vector(light, "direction", direction);
    bool aimed = spot && get_vector(light, "look_at", direction);
    if (pointed && aimed)
        return bti_fail(error, BT_ERROR_FORMAT, "look_at: expected either this or \"direction\", not both");
    for (int axis = 0; aimed && axis < 3; axis++)
        direction[axis] -= out->position[axis];
    double length = hypot(direction[0], hypot(direction[1], direction[2]));
    if (length < 1e-300) // Less has too few digits for a direction.
        return bti_fail(error, BT_ERROR_FORMAT, "%s",
                        aimed ? "look_at: expected a point other than the position"
                              : "direction: expected a direction, not [0, 0, 0]");
    for (int axis = 0; axis < 3; axis++) {
        out->direction[axis] = (float)(direction[axis] / length);
        out->intensity[axis] = (float)(color[axis] * get_number(light, "intensity", directional ? 3 : 30));
    }
    out->radius = (float)get_number(light, "radius", 0);
    if (spot) {
        out->cone = (float)get_number(light, "cone", 30);
        out->feather = fminf((float)get_number(light, "feather", 5), out->cone);
    }
    return BT_OK;
}

bt_result shot_read_objects(shot *self, bt_error *error) {
    shot_content *content = self->content;
    BT_TRY(read_materials(content, error));
    const json_t *objects = json_object_get(content->document, "objects");
    size_t count = json_array_size(objects);
    self->objects = calloc(count + 1, sizeof *self->objects);
    content->actors = calloc(count + 1, sizeof *content->actors);
    content->instances = calloc(count + 1, sizeof *content->instances);
    if (!self->objects || !content->actors || !content->instances)
        return bti_out_of_memory(error);
    self->object_count = (uint32_t)count;
    for (uint32_t i = 0; i < count; i++) {
        bt_result result = read_object(self, i, json_array_get(objects, i), error);
        if (result != BT_OK)
            return bti_fail(error, result, "objects[%u].%s", i, error->message);
    }
    const json_t *lights = json_object_get(content->document, "lights");
    content->light_count = (uint32_t)json_array_size(lights);
    for (uint32_t i = 0; i < content->light_count; i++) {
        bt_result result = read_light(json_array_get(lights, i), &content->lights[i], error);
        if (result != BT_OK)
            return bti_fail(error, result, "lights[%u].%s", i, error->message);
    }
    return BT_OK;
}
