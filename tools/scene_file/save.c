// Writes a shot as a scene file.
#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/output_file.h"
#include "scene_file/content.h"
#include "scene_file/files.h"
#include "scene_file/schema.h"
#include "scene_file/values.h"

typedef struct writer {
    const shot *from;
    const char *path;
    bool starved; // An allocation failed.
    bt_error *error;
} writer;

// Takes over `value`, and returns it for as long as `object` holds it.
static json_t *put(writer *self, json_t *object, const char *key, json_t *value) {
    bool failed = json_object_set_new(object, key, value) != 0;
    self->starved |= failed;
    return failed ? NULL : value;
}

static json_t *section(writer *self, json_t *object, const char *key) {
    json_t *found = json_object_get(object, key);
    return found ? found : put(self, object, key, json_object());
}

static json_t *vector(const double value[3]) {
    return json_pack("[fff]", value[0], value[1], value[2]);
}

// `path` is as the program would open it.
static bt_result make_path(const writer *self, const char *path, json_t **out) {
    char relative[BT_PATH_SIZE];
    BT_TRY(path_from(self->path, path, relative, self->error));
    *out = json_string(relative);
    return *out ? BT_OK : bti_fail(self->error, BT_ERROR_FORMAT, "a scene file cannot name %s: it is not UTF-8", path);
}

static bt_result put_path(writer *self, json_t *object, const char *key, const char *path) {
    json_t *value = NULL;
    BT_TRY(make_path(self, path, &value));
    put(self, object, key, value);
    return BT_OK;
}

static bt_result rebase(writer *self, json_t *object, const char *key) {
    char path[BT_PATH_SIZE];
    if (!get_text(object, key))
        return BT_OK;
    BT_TRY(path_beside(self->from->content->path, get_text(object, key), path, self->error));
    return put_path(self, object, key, path);
}

static bt_result save_entities(writer *self, json_t *world) {
    const scene_options *options = &self->from->scene;
    json_object_del(world, "entities");
    if (options->entities != ENTITIES_ALL)
        put(self, world, "entities", json_string(options->entities == ENTITIES_DECOR ? "decor" : "none"));
    json_t *skins = options->skins.count ? put(self, world, "skins", json_array()) : NULL;
    for (size_t i = 0; i < options->skins.count; i++) {
        const char *skin = options->skins.items[i], *equals = strchr(skin, '=');
        const int name = equals && !bti_is_file(skin) && !bti_is_folder(skin) ? (int)(equals + 1 - skin) : 0;
        json_t *path = NULL;
        BT_TRY(make_path(self, skin + name, &path));
        self->starved |= json_array_append_new(skins, json_sprintf("%.*s%s", name, skin, json_string_value(path))) != 0;
        json_decref(path);
    }
    return BT_OK;
}

static bt_result save_world(writer *self, json_t *world) {
    const scene_options *options = &self->from->scene;
    if (options->source)
        BT_TRY(put_path(self, world, "source", options->source));
    if (options->dimension)
        put(self, world, "dimension", json_string(options->dimension));
    if (options->radius != OPTION_UNSET)
        put(self, world, "radius", json_integer(options->radius));
    if (options->detail > 0)
        put(self, world, "detail", json_integer(options->detail));
    else if (options->detail == DETAIL_ALL || options->detail == DETAIL_AUTO)
        put(self, world, "detail", json_string(options->detail == DETAIL_ALL ? "all" : "auto"));
    const int32_t *low = options->crop.low, *high = options->crop.high;
    json_object_del(world, "crop");
    if (options->crop.on)
        put(self, world, "crop", json_pack("[iiiiii]", low[0], low[1], low[2], high[0], high[1], high[2]));
    if (options->minecraft && !strcmp(options->minecraft, "none"))
        put(self, world, "minecraft", json_string("none"));
    else if (options->minecraft)
        BT_TRY(put_path(self, world, "minecraft", options->minecraft));
    if (options->untextured)
        put(self, world, "untextured", json_true());
    json_t *packs = options->packs.count ? put(self, world, "packs", json_array()) : NULL;
    for (size_t i = 0; i < options->packs.count; i++) {
        json_t *pack = NULL;
        BT_TRY(make_path(self, options->packs.items[i], &pack));
        self->starved |= json_array_append_new(packs, pack) != 0;
    }
    json_object_del(world, "edits");
    json_t *edits = self->from->edits.count ? put(self, world, "edits", json_array()) : NULL;
    for (size_t i = 0; i < self->from->edits.count; i++) {
        const block_edit *edit = &self->from->edits.items[i];
        const int32_t *at = edit->position;
        self->starved |= json_array_append_new(edits, json_pack("{s:[iii],s:s}", "position", at[0], at[1], at[2],
                                                                "block", edit->state)) != 0;
    }
    return save_entities(self, world);
}

static void save_track(writer *self, json_t *object, const char *name, const track *values) {
    json_t *keyframes = json_object_get(object, "keyframes");
    size_t saved = 0;
    for (size_t i = 0; i < json_array_size(keyframes); i++)
        if (json_object_get(json_array_get(keyframes, i), name))
            put(self, json_array_get(keyframes, i), name, vector(values->keys[saved++].value));
    if (!saved)
        put(self, object, name, vector(values->keys[0].value));
}

static bt_result save_objects(writer *self, json_t *document) {
    json_t *materials = json_object_get(document, "materials");
    for (void *at = json_object_iter(materials); at; at = json_object_iter_next(materials, at))
        BT_TRY(rebase(self, json_object_iter_value(at), "texture"));
    for (uint32_t i = 0; i < self->from->object_count; i++) {
        json_t *object = json_array_get(json_object_get(document, "objects"), i);
        const actor *role = &self->from->content->actors[i];
        if (text_is(object, "type", "model"))
            BT_TRY(rebase(self, object, "file"));
        if (text_is(object, "type", "mob"))
            BT_TRY(rebase(self, object, "skin"));
        BT_TRY(rebase(self, json_object_get(object, "material"), "texture"));
        for (int k = 0; role->edited && k < POSE_TRACKS; k++)
            save_track(self, object, pose_keys[k], &role->tracks[k]);
    }
    return BT_OK;
}

static bt_result save_view(writer *self, json_t *document, const bt_camera *camera, double ticks) {
    json_t *eye = put(self, document, "camera", json_object()), *environment = section(self, document, "environment");
    put(self, eye, "position", vector(camera->position));
    put(self, eye, "facing", json_pack("[ff]", remainder(camera->yaw, 360), camera->pitch));
    if (camera->fov > 0)
        put(self, eye, "fov", json_real(camera->fov));
    if (camera->projection != BT_PROJECTION_PERSPECTIVE)
        put(self, eye, "projection", choice_as_json(PROJECTION_CHOICES, camera->projection));
    if (camera->projection == BT_PROJECTION_ORTHOGRAPHIC)
        put(self, eye, "extent", json_real(camera->extent));
    if (camera->aperture > 0)
        put(self, eye, "aperture", json_real(camera->aperture));
    if (camera->aperture > 0 && camera->focus_distance > 0)
        put(self, eye, "focus_distance", json_real(BT_CLAMP(camera->focus_distance, 0.01, BT_MAX_DISTANCE)));
    json_object_del(environment, "keyframes");
    put(self, environment, "time", json_real(ticks));
    if (!isnan(self->from->scene.rain))
        put(self, environment, "rain", json_real(self->from->scene.rain));
    if (self->from->keyframes.count > 1) {
        self->starved |= !shot_write_recording(self->from, eye, environment);
        json_object_del(json_object_get(document, "animation"), "duration");
    }
    return shot_look_save(&self->from->scene.look, self->path, environment, self->error);
}

static bool write_document(FILE *file, const void *document) {
    return json_dumpf(document, file, JSON_INDENT(2) | JSON_REAL_PRECISION(13)) == 0 && fputc('\n', file) != EOF;
}

static bt_result save(writer *self, json_t *document, const bt_camera *camera, double ticks) {
    // The schema's place is only a hint to editors, so it may be a URL, or lead nowhere.
    if (rebase(self, document, "$schema") != BT_OK && !strstr(get_text(document, "$schema"), "://"))
        json_object_del(document, "$schema");
    if (self->from->has_world)
        BT_TRY(save_world(self, section(self, document, "world")));
    BT_TRY(save_objects(self, document));
    BT_TRY(save_view(self, document, camera, ticks));
    self->starved |= !shot_write_settings(&self->from->settings, document);
    if (self->starved)
        return bti_out_of_memory(self->error);
    // A file that would not open again must not take the place of one that does.
    BT_TRY(schema_check(document, NULL, self->path, &(bt_listener){0}, self->error));
    return bti_output_write(self->path, write_document, document, self->error);
}

bt_result shot_save(const shot *self, const char *path, const bt_camera *camera, double ticks, bt_error *error) {
    json_t *document = json_deep_copy(self->content->document);
    if (!document)
        return bti_out_of_memory(error);
    bt_result result = save(&(writer){self, path, .error = error}, document, camera, ticks);
    json_decref(document);
    return result;
}
