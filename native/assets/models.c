#include "assets/models.h"

#include "assets/builtin/parents.h"
#include "assets/obj_model.h"
#include "assets/root_transform.h"
#include "base/fail.h"
#include "base/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Far beyond what is drawn, and within what a world takes after any rotation.
enum {
    MAX_COORDINATE = 1024
};

// What a model and its children make together.
typedef struct outcome {
    bti_model model;
    size_t part_count;
    bt_error texture_fault; // The first one.
} outcome;

// One model, or a child of a composite one, while it is baked.
typedef struct baking {
    bti_models *models;
    outcome *made;
    const struct baking *outer;
    int nesting;
    const json_t *chain[BT_MAX_MODEL_DEPTH]; // The model, then its ancestors.
    size_t depth;
} baking;

bt_result bti_models_file(bti_models *models, const char *id, const json_t **out, bt_error *error) {
    char path[BT_PATH_SIZE];
    if (!bti_resource_path(path, id, "models", "json"))
        return bti_fail(error, BT_ERROR_FORMAT, "\"%s\" is not a valid model name", id);
    json_t **file = bti_map_find(&models->files, path, strlen(path));
    if (!file) {
        json_t *json;
        size_t layer = BT_ALL_LAYERS;
        BT_TRY(bti_packs_json(models->packs, path, &layer, &json, error));
        const char *stand_in = json || models->packs->has_game ? NULL : bti_builtin_parent(id);
        if (stand_in && !(json = json_loads(stand_in, 0, NULL)))
            return bti_out_of_memory(error);
        file = bti_map_add(&models->files, path, strlen(path), sizeof(json_t *));
        if (!file) {
            json_decref(json);
            return bti_out_of_memory(error);
        }
        *file = json;
    }
    *out = *file;
    return BT_OK;
}

static const json_t *inherited(const baking *self, const char *key) {
    for (size_t i = 0; i < self->depth; i++)
        if (json_object_get(self->chain[i], key))
            return json_object_get(self->chain[i], key);
    return NULL;
}

// Such as "forge:obj", or NULL.
static const char *loader_of(const json_t *model) {
    const json_t *loader = json_object_get(model, "loader");
    loader = loader ? loader : json_object_get(model, "porting_lib:loader");
    loader = loader ? loader : json_object_get(model, "fabric:type");
    return json_string_value(json_is_object(loader) ? json_object_get(loader, "id") : loader);
}

// The nearest model that has a shape of its own, or NULL.
static const json_t *find_geometry(const baking *self) {
    for (size_t i = 0; i < self->depth; i++)
        if (loader_of(self->chain[i]) || json_object_get(self->chain[i], "elements"))
            return self->chain[i];
    return NULL;
}

static bt_result load_chain(baking *self, const char *id, bt_error *error) {
    while (id && !bti_matches(id, "builtin/*|minecraft:builtin/*")) {
        if (!*id) // The game reads an empty parent as none.
            return find_geometry(self) ? BT_OK : bti_fail(error, BT_ERROR_FORMAT, "its parent is empty");
        if (self->depth == BT_MAX_MODEL_DEPTH)
            return bti_fail(error, BT_ERROR_LIMIT, "its parents go deeper than the limit of %d", BT_MAX_MODEL_DEPTH);
        const json_t *file;
        BT_TRY(bti_models_file(self->models, id, &file, error));
        if (!file && !self->models->packs->has_game && bti_is_game_model(id)) {
            self->made->model.needs_game = true;
            return BT_OK;
        }
        if (!file)
            return self->depth ? bti_fail(error, BT_ERROR_FORMAT, "its parent %s is missing", id)
                               : bti_fail(error, BT_ERROR_FORMAT, "no pack has it");
        for (size_t i = 0; i < self->depth; i++)
            if (self->chain[i] == file)
                return bti_fail(error, BT_ERROR_FORMAT, "its parents loop at %s", id);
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
    return self->outer ? find_variable(self->outer, name) : NULL;
}

// A face always names a variable, with or without the '#'.
static bt_result resolve_variable(const baking *self, const char *variable, const char **id, bt_error *error) {
    const char *name = bti_skip_prefix(variable, "#");
    if (!*name)
        return bti_fail(error, BT_ERROR_FORMAT, "a face needs a variable such as #all in \"texture\"");
    for (int depth = 0; depth < BT_MAX_MODEL_DEPTH; depth++) {
        *id = find_variable(self, name);
        if (!*id || !**id)
            return bti_fail(error, BT_ERROR_FORMAT, "its texture variable #%s is %s", name, *id ? "empty" : "missing");
        if (**id != '#')
            return BT_OK;
        name = *id + 1;
    }
    return bti_fail(error, BT_ERROR_FORMAT, "its texture variable %s loops", variable);
}

// From an id, or if that is NULL from a variable.
static bt_result find_texture(baking *self, const char *id, const char *variable, bt_texture *out, bt_error *error) {
    bti_texture_source source = self->models->packs->has_game ? BT_FROM_PACKS : BT_FROM_PACKS_OR_PAINTED;
    bt_error fault;
    if (id || resolve_variable(self, variable ? variable : "", &id, &fault) == BT_OK) {
        BT_TRY(bti_textures_get(self->models->textures, id, source, out, error));
        if (*out)
            return BT_OK;
        bti_error_set(&fault, BT_ERROR_FORMAT, "its texture %s is missing", id);
    }
    if (self->made->texture_fault.code == BT_OK)
        self->made->texture_fault = fault;
    return bti_textures_missing(self->models->textures, out, error);
}

// NULL if it has none.
static const char *find_particle(const baking *self) {
    const char *id;
    return resolve_variable(self, "particle", &id, NULL) == BT_OK ? id : NULL;
}

// Leaves `*out` alone if there is no value.
static bool read_number(const json_t *value, float *out) {
    double number = 0;
    if (!bti_json_number(value, &number))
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
    return bti_fail(error, BT_ERROR_FORMAT, "an element needs %s numbers in \"%s\"%s", count == 3 ? "three" : "four",
                    key, json_array_size(list) > count ? ", and it has more; decimals take a point, not a comma" : "");
}

// Either an `axis` and an `angle`, or `x`, `y` and `z`.
static bt_result rotate_element(bti_face_list *mesh, size_t first, const json_t *rotation, bt_error *error) {
    static const char *const axes[] = {"x", "y", "z"};
    const char *axis = json_string_value(json_object_get(rotation, "axis"));
    if (axis && !bti_matches(axis, "x|y|z|X|Y|Z"))
        return bti_fail(error, BT_ERROR_FORMAT, "a rotation needs x, y or z in \"axis\", not \"%.40s\"", axis);
    float degrees[3] = {0}, origin[3] = {8, 8, 8};
    for (int k = 0; k < 3; k++) {
        const char *key = axis && strcasecmp(axis, axes[k]) == 0 ? "angle" : axes[k];
        if (!read_number(json_object_get(rotation, key), &degrees[k]))
            return bti_fail(error, BT_ERROR_FORMAT, "a rotation needs a number in \"%s\"", key);
    }
    if (json_object_get(rotation, "origin"))
        BT_TRY(read_numbers(rotation, "origin", 3, origin, error));
    bti_face_list_rotate(mesh, first, degrees, origin, bti_json_flag(json_object_get(rotation, "rescale")));
    return BT_OK;
}

static bt_result find_faces(json_t *faces, const json_t **by_side, bt_error *error) {
    for (void *at = json_object_iter(faces); at; at = json_object_iter_next(faces, at)) {
        bt_side side = bti_side_named(json_object_iter_key(at));
        if (side == BT_SIDE_NONE)
            return bti_fail(error, BT_ERROR_FORMAT,
                            "a face needs to be up, down, north, south, west or east, not \"%.40s\"",
                            json_object_iter_key(at));
        by_side[side] = json_object_iter_value(at);
    }
    return BT_OK;
}

// Forge lets an element or a face have a colour and a light level.
static void read_forge_data(const json_t *owner, bt_quad *quad) {
    const json_t *data = json_object_get(owner, "neoforge_data");
    data = data ? data : json_object_get(owner, "forge_data");
    quad->light_level = bti_json_int(json_object_get(data, "block_light"), 0, 15, quad->light_level);
    const json_t *color = json_object_get(data, "color");
    if (json_is_string(color))
        quad->color = 0xff000000u | (bt_color)strtoull(bti_skip_prefix(json_string_value(color), "#"), NULL, 16);
    else if (json_is_number(color))
        quad->color = 0xff000000u | (bt_color)(int64_t)BT_CLAMP(json_number_value(color), INT32_MIN, UINT32_MAX);
}

// `shade`, `shade_direction_override` and `ambientocclusion` only steer the game's own lighting.
static bt_result add_element(baking *self, const json_t *element, bt_error *error) {
    bti_face_list *mesh = &self->made->model.mesh;
    size_t first = mesh->faces.count;
    bti_cuboid box;
    BT_TRY(read_numbers(element, "from", 3, box.low, error));
    BT_TRY(read_numbers(element, "to", 3, box.high, error));
    BT_TRY(bti_json_check_numbers(element, (const char *[]){"light_emission", NULL}, error));
    const json_t *faces[BT_SIDE_SOUTH + 1] = {0};
    BT_TRY(find_faces(json_object_get(element, "faces"), faces, error));
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_SOUTH; side++) {
        const json_t *face = faces[side];
        if (!face)
            continue;
        BT_TRY(bti_json_check_numbers(face, (const char *[]){"rotation", "tintindex", NULL}, error));
        bti_model_face look = {.side = side,
                               .tint_index = bti_json_int(json_object_get(face, "tintindex"), -1, 255, -1)};
        look.quad.cull = bti_side_named(json_string_value(json_object_get(face, "cullface")));
        look.quad.light_level = bti_json_int(json_object_get(element, "light_emission"), 0, 15, 0);
        read_forge_data(element, &look.quad);
        read_forge_data(face, &look.quad);
        float uv[4];
        bool mapped = json_object_get(face, "uv");
        if (mapped)
            BT_TRY(read_numbers(face, "uv", 4, uv, error));
        size_t before = mesh->faces.count;
        bti_face_list_add(mesh, &box, &look, mapped ? uv : NULL,
                          bti_json_int(json_object_get(face, "rotation"), -3600, 3600, 0) / 90);
        if (mesh->faces.count > before) // A face without area is never seen, so its texture may be anything.
            BT_TRY(find_texture(self, NULL, json_string_value(json_object_get(face, "texture")),
                                &mesh->faces.items[before].quad.texture, error));
    }
    if (mesh->faces.count > BT_MAX_QUADS)
        return bti_fail(error, BT_ERROR_LIMIT, "it has more faces than the limit of %d", BT_MAX_QUADS);
    const json_t *rotation = json_object_get(element, "rotation");
    return rotation ? rotate_element(mesh, first, rotation, error) : BT_OK;
}

static bt_result add_elements(baking *self, bt_error *error) {
    const json_t *elements = inherited(self, "elements");
    for (size_t i = 0; i < json_array_size(elements); i++)
        BT_TRY(add_element(self, json_array_get(elements, i), error));
    return BT_OK;
}

// A model may switch off a child of a composite one, or a group of an OBJ file.
static bool is_visible(void *user, const char *part) {
    const baking *self = user;
    for (size_t i = 0; i < self->depth; i++) {
        const json_t *value = json_object_get(json_object_get(self->chain[i], "visibility"), part);
        if (value)
            return bti_json_flag(value);
    }
    return true;
}

static bt_result obj_texture(void *user, const char *name, bt_texture *out, bt_error *error) {
    name = name ? name : find_particle(user);
    *out = 0;
    return name ? find_texture(user, *name == '#' ? NULL : name, name, out, error) : BT_OK;
}

static bt_result add_model(baking *self, const char *id, bt_error *error);

// A child is a model, or the id of one.
static bt_result add_child(const baking *outer, const char *name, const json_t *child, bt_error *error) {
    if (outer->nesting == BT_MAX_MODEL_NESTING || ++outer->made->part_count > BT_MAX_MODEL_PARTS)
        return bti_fail(error, BT_ERROR_LIMIT, "its children pass the limit of %d, or of %d inside one another",
                        BT_MAX_MODEL_PARTS, BT_MAX_MODEL_NESTING);
    if (!json_is_object(child) && !json_is_string(child))
        return bti_fail(error, BT_ERROR_FORMAT, "it needs a model in \"%.40s\"", name);
    baking self = {outer->models, outer->made, outer, outer->nesting + 1, {child}, json_is_object(child)};
    bt_result result =
        add_model(&self, json_string_value(self.depth ? json_object_get(child, "parent") : child), error);
    return result == BT_OK ? BT_OK : bti_fail(error, result, "child %.40s: %s", name, error->message);
}

// Older versions of Forge call them parts or layers.
static bt_result add_children(baking *self, const json_t *model, bt_error *error) {
    json_t *children = json_object_get(model, "children");
    children = children ? children : json_object_get(model, "parts");
    children = children ? children : json_object_get(model, "layers");
    if (!json_is_object(children))
        return bti_fail(error, BT_ERROR_FORMAT, "it needs models by name in \"children\"");
    for (void *at = json_object_iter(children); at; at = json_object_iter_next(children, at))
        if (is_visible(self, json_object_iter_key(at)))
            BT_TRY(add_child(self, json_object_iter_key(at), json_object_iter_value(at), error));
    return BT_OK;
}

static bt_result add_geometry(baking *self, bt_error *error) {
    const json_t *model = find_geometry(self);
    const char *loader = loader_of(model);
    if (!loader || bti_matches(loader, "*:elements"))
        return add_elements(self, error);
    bti_packs *packs = self->models->packs;
    const char *kind = bti_skip_prefix(bti_skip_prefix(bti_skip_prefix(loader, "forge:"), "neoforge:"), "porting_lib:");
    if (bti_matches(kind, "obj"))
        return bti_obj_model_add(packs, model, &(bti_obj_host){obj_texture, is_visible, self}, &self->made->model.mesh,
                                 error);
    if (bti_matches(kind, "composite|multi-layer"))
        return add_children(self, model, error);
    if (bti_matches(kind, "separate_transforms|separate-perspective"))
        return add_child(self, "base", json_object_get(model, "base"), error);
    if (bti_matches(kind, "empty"))
        return BT_OK;
    self->made->model.needs_code = true;
    if (self->outer || json_array_size(inherited(self, "elements")))
        BT_TRY(bti_omissions_add(&packs->omissions, BT_UNKNOWN_LOADER, loader, error));
    return add_elements(self, error);
}

static bt_result add_model(baking *self, const char *id, bt_error *error) {
    bti_model *model = &self->made->model;
    size_t first = model->mesh.faces.count;
    BT_TRY(load_chain(self, id, error));
    model->particle = model->particle ? model->particle : find_particle(self);
    if (model->needs_game) { // Its absent parent would have chosen one of its textures.
        const char *variable = json_object_iter_key(json_object_iter((json_t *)inherited(self, "textures")));
        model->particle = model->particle || !variable ? model->particle : find_variable(self, variable);
        return BT_OK;
    }
    BT_TRY(add_geometry(self, error));
    return bti_root_transform_apply(inherited(self, "transform"), &model->mesh, first, error);
}

bt_result bti_models_add_missing(bti_models *models, bti_face_list *mesh, bt_error *error) {
    bti_model_face look = {.tint_index = -1};
    BT_TRY(bti_textures_missing(models->textures, &look.quad.texture, error));
    for (look.side = BT_SIDE_WEST; look.side <= BT_SIDE_SOUTH; look.side++) {
        look.quad.cull = look.side;
        bti_face_list_add(mesh, &(bti_cuboid){{0, 0, 0}, {16, 16, 16}}, &look, NULL, 0);
    }
    return BT_OK;
}

static bt_result bake(bti_models *models, const char *id, outcome *made, bt_error *error) {
    bt_result result = add_model(&(baking){models, made}, id, error);
    if (result == BT_ERROR_MEMORY)
        return result;
    const bt_error *fault = result != BT_OK ? error : &made->texture_fault;
    if (fault->code != BT_OK)
        bti_warn(&models->packs->listener, "model %s: %s", id, fault->message);
    if (result != BT_OK || made->model.needs_game)
        made->model.mesh.faces.count = 0;
    if (result != BT_OK)
        BT_TRY(bti_models_add_missing(models, &made->model.mesh, error));
    return made->model.mesh.out_of_memory ? bti_out_of_memory(error) : BT_OK;
}

bt_result bti_models_get(bti_models *models, const char *id, const bti_model **out, bt_error *error) {
    const char *key = bti_skip_prefix(id, "minecraft:");
    *out = bti_map_find(&models->baked, key, strlen(key));
    if (*out)
        return BT_OK;
    outcome made = {0};
    bt_result result = bake(models, id, &made, error);
    bti_model *kept = result == BT_OK ? bti_map_add(&models->baked, key, strlen(key), sizeof *kept) : NULL;
    if (!kept) {
        bti_face_list_free(&made.model.mesh);
        return result == BT_OK ? bti_out_of_memory(error) : result;
    }
    *kept = made.model;
    *out = kept;
    return BT_OK;
}

void bti_models_free(bti_models *models) {
    size_t cursor = 0;
    for (json_t **file; (file = bti_map_next(&models->files, &cursor));)
        json_decref(*file);
    cursor = 0;
    for (bti_model *model; (model = bti_map_next(&models->baked, &cursor));)
        bti_face_list_free(&model->mesh);
    bti_map_free(&models->files);
    bti_map_free(&models->baked);
}
