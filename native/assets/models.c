#include "assets/models.h"

#include "assets/names.h"
#include "assets/own/parents.h"
#include "base/fail.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

// Far beyond what is drawn, and within what a world takes after any rotation.
enum {
    MAX_COORDINATE = 1024
};

// One model while it is baked.
typedef struct baking {
    bt_models *models;
    const json_t *chain[BT_MAX_MODEL_DEPTH]; // The model, then its ancestors.
    size_t depth;
    bt_model model;
    bt_error texture_fault; // The first one.
} baking;

// `*out` is NULL if there is no such model.
static bt_result load_file(bt_models *models, const char *id, const json_t **out, bt_error *error) {
    char path[BT_PATH_SIZE];
    if (!bt_resource_path(path, id, "models", "json"))
        return bt_fail(error, BT_ERROR_FORMAT, "\"%s\" is not a valid model name", id);
    json_t **file = bt_map_find(&models->files, path, strlen(path));
    if (!file) {
        json_t *json;
        size_t layer = BT_ALL_LAYERS;
        BT_TRY(bt_packs_json(models->packs, path, &layer, &json, error));
        const char *stand_in = json || models->packs->has_game ? NULL : bt_own_parent(id);
        if (stand_in && !(json = json_loads(stand_in, 0, NULL)))
            return bt_out_of_memory(error);
        file = bt_map_add(&models->files, path, strlen(path), sizeof(json_t *));
        if (!file) {
            json_decref(json);
            return bt_out_of_memory(error);
        }
        *file = json;
    }
    *out = *file;
    return BT_OK;
}

static const json_t *find_elements(const baking *self) {
    for (size_t i = 0; i < self->depth; i++)
        if (json_object_get(self->chain[i], "elements"))
            return json_object_get(self->chain[i], "elements");
    return NULL;
}

static bt_result load_chain(baking *self, const char *id, bt_error *error) {
    while (id && !bt_matches(id, "builtin/*|minecraft:builtin/*")) {
        if (!*id) // The game reads an empty parent as none.
            return find_elements(self) ? BT_OK : bt_fail(error, BT_ERROR_FORMAT, "its parent is empty");
        if (self->depth == BT_MAX_MODEL_DEPTH)
            return bt_fail(error, BT_ERROR_LIMIT, "its parents go deeper than the limit of %d", BT_MAX_MODEL_DEPTH);
        const json_t *file;
        BT_TRY(load_file(self->models, id, &file, error));
        self->model.needs_game = !file && !self->models->packs->has_game && bt_is_game_model(id);
        if (self->model.needs_game)
            return BT_OK;
        if (!file)
            return self->depth ? bt_fail(error, BT_ERROR_FORMAT, "its parent %s is missing", id)
                               : bt_fail(error, BT_ERROR_FORMAT, "no pack has it");
        for (size_t i = 0; i < self->depth; i++)
            if (self->chain[i] == file)
                return bt_fail(error, BT_ERROR_FORMAT, "its parents loop at %s", id);
        self->chain[self->depth++] = file;
        id = json_string_value(json_object_get(file, "parent"));
    }
    return BT_OK;
}

static const char *find_variable(const baking *self, const char *name) {
    for (size_t i = 0; i < self->depth; i++) {
        const json_t *value = json_object_get(json_object_get(self->chain[i], "textures"), name);
        if (value)
            return json_string_value(json_is_object(value) ? json_object_get(value, "sprite") : value);
    }
    return NULL;
}

// A face always names a variable, with or without the '#'.
static bt_result resolve_variable(const baking *self, const char *variable, const char **id, bt_error *error) {
    const char *name = bt_skip_prefix(variable, "#");
    if (!*name)
        return bt_fail(error, BT_ERROR_FORMAT, "a face needs a variable such as #all in \"texture\"");
    for (int depth = 0; depth < BT_MAX_MODEL_DEPTH; depth++) {
        *id = find_variable(self, name);
        if (!*id || !**id)
            return bt_fail(error, BT_ERROR_FORMAT, "its texture variable #%s is %s", name, *id ? "empty" : "missing");
        if (**id != '#')
            return BT_OK;
        name = *id + 1;
    }
    return bt_fail(error, BT_ERROR_FORMAT, "its texture variable %s loops", variable);
}

static bt_result face_texture(baking *self, const json_t *face, bt_texture *out, bt_error *error) {
    const char *variable = json_string_value(json_object_get(face, "texture")), *id;
    bt_texture_source source = self->models->packs->has_game ? BT_FROM_PACKS : BT_FROM_PACKS_OR_PAINTED;
    bt_error fault;
    if (resolve_variable(self, variable ? variable : "", &id, &fault) == BT_OK) {
        BT_TRY(bt_textures_get(self->models->textures, id, source, out, error));
        if (*out)
            return BT_OK;
        bt_error_set(&fault, BT_ERROR_FORMAT, "its texture %s is missing", id);
    }
    if (self->texture_fault.code == BT_OK)
        self->texture_fault = fault;
    return bt_textures_missing(self->models->textures, out, error);
}

// Leaves `*out` alone if there is no value.
static bool read_number(const json_t *value, float *out) {
    double number = 0;
    if (!bt_json_number(value, &number))
        return !value;
    *out = (float)BT_CLAMP(number, -MAX_COORDINATE, MAX_COORDINATE);
    return true;
}

// One number too many is what a decimal comma looks like.
static bt_result read_numbers(const json_t *owner, const char *key, size_t count, float *out, bt_error *error) {
    const json_t *list = json_object_get(owner, key);
    bool good = json_array_size(list) == count;
    for (size_t i = 0; good && i < count; i++)
        good = read_number(json_array_get(list, i), &out[i]);
    if (good)
        return BT_OK;
    return bt_fail(error, BT_ERROR_FORMAT, "an element needs %s numbers in \"%s\"%s", count == 3 ? "three" : "four",
                   key, json_array_size(list) > count ? ", and it has more; decimals take a point, not a comma" : "");
}

// Either an `axis` and an `angle`, or `x`, `y` and `z`.
static bt_result rotate_element(bt_mesh *mesh, size_t first, const json_t *rotation, bt_error *error) {
    static const char *const axes[] = {"x", "y", "z"};
    const char *axis = json_string_value(json_object_get(rotation, "axis"));
    if (axis && !bt_matches(axis, "x|y|z|X|Y|Z"))
        return bt_fail(error, BT_ERROR_FORMAT, "a rotation needs x, y or z in \"axis\", not \"%.40s\"", axis);
    float degrees[3] = {0}, origin[3] = {8, 8, 8};
    for (int k = 0; k < 3; k++) {
        const char *key = axis && strcasecmp(axis, axes[k]) == 0 ? "angle" : axes[k];
        if (!read_number(json_object_get(rotation, key), &degrees[k]))
            return bt_fail(error, BT_ERROR_FORMAT, "a rotation needs a number in \"%s\"", key);
    }
    if (json_object_get(rotation, "origin"))
        BT_TRY(read_numbers(rotation, "origin", 3, origin, error));
    bt_mesh_rotate(mesh, first, degrees, origin, bt_json_flag(json_object_get(rotation, "rescale")));
    return BT_OK;
}

static bt_result find_faces(json_t *faces, const json_t **by_side, bt_error *error) {
    for (void *at = json_object_iter(faces); at; at = json_object_iter_next(faces, at)) {
        bt_side side = bt_side_named(json_object_iter_key(at));
        if (side == BT_SIDE_NONE)
            return bt_fail(error, BT_ERROR_FORMAT,
                           "a face needs to be up, down, north, south, west or east, not \"%.40s\"",
                           json_object_iter_key(at));
        by_side[side] = json_object_iter_value(at);
    }
    return BT_OK;
}

// `shade`, `shade_direction_override` and `ambientocclusion` only steer the game's own lighting.
static bt_result add_element(baking *self, const json_t *element, bt_error *error) {
    bt_mesh *mesh = &self->model.mesh;
    size_t first = mesh->faces.count;
    bt_box box;
    BT_TRY(read_numbers(element, "from", 3, box.low, error));
    BT_TRY(read_numbers(element, "to", 3, box.high, error));
    BT_TRY(bt_json_check_numbers(element, (const char *[]){"light_emission", NULL}, error));
    const json_t *faces[BT_SIDE_SOUTH + 1] = {0};
    BT_TRY(find_faces(json_object_get(element, "faces"), faces, error));
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_SOUTH; side++) {
        const json_t *face = faces[side];
        if (!face)
            continue;
        BT_TRY(bt_json_check_numbers(face, (const char *[]){"rotation", "tintindex", NULL}, error));
        bt_face look = {.side = side, .tint_index = bt_json_int(json_object_get(face, "tintindex"), -1, 255, -1)};
        look.quad.cull = bt_side_named(json_string_value(json_object_get(face, "cullface")));
        look.quad.light_level = bt_json_int(json_object_get(element, "light_emission"), 0, 15, 0);
        float uv[4];
        bool mapped = json_object_get(face, "uv");
        if (mapped)
            BT_TRY(read_numbers(face, "uv", 4, uv, error));
        size_t before = mesh->faces.count;
        bt_mesh_add(mesh, &box, &look, mapped ? uv : NULL,
                    bt_json_int(json_object_get(face, "rotation"), -3600, 3600, 0) / 90);
        if (mesh->faces.count > before) // A face without area is never seen, so its texture may be anything.
            BT_TRY(face_texture(self, face, &mesh->faces.items[before].quad.texture, error));
    }
    if (mesh->faces.count > BT_MAX_QUADS)
        return bt_fail(error, BT_ERROR_LIMIT, "it has more faces than the limit of %d", BT_MAX_QUADS);
    const json_t *rotation = json_object_get(element, "rotation");
    return rotation ? rotate_element(mesh, first, rotation, error) : BT_OK;
}

static bt_result add_elements(baking *self, const char *id, bt_error *error) {
    BT_TRY(load_chain(self, id, error));
    const json_t *elements = self->model.needs_game ? NULL : find_elements(self);
    for (size_t i = 0; i < json_array_size(elements); i++)
        BT_TRY(add_element(self, json_array_get(elements, i), error));
    return BT_OK;
}

bt_result bt_models_add_missing(bt_models *models, bt_mesh *mesh, bt_error *error) {
    bt_face look = {.tint_index = -1};
    BT_TRY(bt_textures_missing(models->textures, &look.quad.texture, error));
    for (look.side = BT_SIDE_WEST; look.side <= BT_SIDE_SOUTH; look.side++) {
        look.quad.cull = look.side;
        bt_mesh_add(mesh, &(bt_box){{0, 0, 0}, {16, 16, 16}}, &look, NULL, 0);
    }
    return BT_OK;
}

static bt_result bake(baking *self, const char *id, bt_error *error) {
    bt_result result = add_elements(self, id, error);
    if (result == BT_ERROR_MEMORY)
        return result;
    const bt_error *fault = result != BT_OK ? error : &self->texture_fault;
    if (fault->code != BT_OK)
        bt_warn(&self->models->packs->listener, "model %s: %s", id, fault->message);
    if (result != BT_OK) {
        self->model.mesh.faces.count = 0;
        BT_TRY(bt_models_add_missing(self->models, &self->model.mesh, error));
    }
    return self->model.mesh.out_of_memory ? bt_out_of_memory(error) : BT_OK;
}

bt_result bt_models_get(bt_models *models, const char *id, const bt_model **out, bt_error *error) {
    const char *key = bt_skip_prefix(id, "minecraft:");
    *out = bt_map_find(&models->baked, key, strlen(key));
    if (*out)
        return BT_OK;
    baking self = {.models = models};
    bt_result result = bake(&self, id, error);
    bt_model *kept = result == BT_OK ? bt_map_add(&models->baked, key, strlen(key), sizeof *kept) : NULL;
    if (!kept) {
        bt_mesh_free(&self.model.mesh);
        return result == BT_OK ? bt_out_of_memory(error) : result;
    }
    *kept = self.model;
    *out = kept;
    return BT_OK;
}

void bt_models_free(bt_models *models) {
    size_t cursor = 0;
    for (json_t **file; (file = bt_map_next(&models->files, &cursor));)
        json_decref(*file);
    cursor = 0;
    for (bt_model *model; (model = bt_map_next(&models->baked, &cursor));)
        bt_mesh_free(&model->mesh);
    bt_map_free(&models->files);
    bt_map_free(&models->baked);
}
