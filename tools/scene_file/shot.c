// Opens and closes a shot. Every kind of source becomes the document of a scene file first.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_text.h"
#include "base/names.h"
#include "load/time_words.h"
#include "scene_file/content.h"
#include "scene_file/files.h"
#include "scene_file/schema.h"
#include "scene_file/values.h"

enum {
    SCENE_VERSION = 1,
    MAX_SCENE_MIB = 64,
};

const char *const camera_keys[CAMERA_TRACKS] = {"position", "look_at",        "facing", "fov",
                                                "aperture", "focus_distance", "extent"};

static bt_result parse_scene(shot_content *self, bt_error *error) {
    char *text = NULL;
    BT_TRY(text_file_read(self->path, MAX_SCENE_MIB, &text, error));
    bt_result result = bti_json_parse(text, strlen(text), JSON_REJECT_DUPLICATES, &(size_t){0}, &self->document, error);
    free(text);
    if (result != BT_OK)
        return bti_fail(error, result, "%s: %s", self->path, error->message);
    double version = get_number(self->document, "version", SCENE_VERSION);
    if (version > SCENE_VERSION)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "%s: version: expected %d, not %s, which needs a later BrickTrace",
                        self->path, SCENE_VERSION, number_as_typed(version).text);
    bt_listener listener = self->user->listener;
    return schema_check(self->document, NULL, self->path, &listener, error);
}

static bt_result wrap_model(shot_content *self, bt_error *error) {
    char path[BT_PATH_SIZE];
    BT_TRY(bti_path_join(path, self->path, "", error));
    bti_path_tidy(path);
    self->document = json_pack("{s:i,s:[{s:s,s:o}]}", "version", SCENE_VERSION, "objects", "type", "model", "file",
                               json_string_nocheck(bti_path_name(path)));
    return self->document ? BT_OK : bti_out_of_memory(error);
}

// A model in millimetres would be out of a ray's reach.
static void fit_model(shot *self) {
    const shot_object *model = self->objects;
    double size = 0;
    for (int axis = 0; axis < 3; axis++)
        size = fmax(size, model->high[axis] - model->low[axis]);
    if (size >= 0.05 && size <= 500)
        return;
    double scale = fmin(fmax(pow(10, 1 - ceil(log10(size))), 1e-6), 1e6);
    bti_warn(&self->content->user->notes, "The model is %g units across, so it is scaled by %g", size, scale);
    shot_move_object(self, 0, &(shot_pose){.scale = {scale, scale, scale}});
}

bt_result shot_keep_path(shot_content *self, const char *name, const char **out, bt_error *error) {
    char path[BT_PATH_SIZE];
    bt_result result = path_beside(self->path, name, path, error);
    if (result != BT_OK)
        return bti_fail(error, result, "world: %s", error->message);
    if (!BT_RESERVE(self->strings, self->strings.count + 1))
        return bti_out_of_memory(error);
    *out = self->strings.items[self->strings.count++] = strdup(path);
    return *out ? BT_OK : bti_out_of_memory(error);
}

static void read_extent(const json_t *world, scene_options *out) {
    if (out->radius == OPTION_UNSET)
        out->radius = (int64_t)get_number(world, "radius", OPTION_UNSET);
    if (out->detail == OPTION_UNSET && get_text(world, "detail"))
        out->detail = text_is(world, "detail", "all") ? DETAIL_ALL : DETAIL_AUTO;
    if (out->detail == OPTION_UNSET)
        out->detail = (int64_t)get_number(world, "detail", OPTION_UNSET);
    const json_t *crop = json_object_get(world, "crop");
    double corners[6];
    for (size_t i = 0; i < 6; i++)
        corners[i] = json_number_value(json_array_get(crop, i));
    if (crop && !out->crop.on)
        out->crop = crop_between(corners, corners + 3);
}

// A skin may start with "NAME=".
static bt_result keep_skin(shot_content *self, const char *skin, const char **out, bt_error *error) {
    const int name = strchr(skin, '=') ? (int)(strchr(skin, '=') + 1 - skin) : 0;
    BT_TRY(shot_keep_path(self, skin + name, out, error));
    const size_t size = name + strlen(*out) + 1;
    char *named = malloc(size), **kept = &self->strings.items[self->strings.count - 1];
    if (!named)
        return bti_out_of_memory(error);
    snprintf(named, size, "%.*s%s", name, skin, *kept);
    free(*kept);
    *out = *kept = named;
    return BT_OK;
}

static bt_result read_entities(shot *self, const json_t *world, const scene_options *given, bt_error *error) {
    scene_options *out = &self->scene;
    const json_t *skins = json_object_get(world, "skins");
    const char *choice = get_text(world, "entities");
    if (out->entities == OPTION_UNSET)
        out->entities = choice ? bti_find_choice(ENTITY_CHOICES, choice, strlen(choice)) : ENTITIES_ALL;
    if (!BT_RESERVE(out->skins, json_array_size(skins) + given->skins.count + 1))
        return bti_out_of_memory(error);
    for (size_t i = 0; i < given->skins.count; i++)
        out->skins.items[out->skins.count++] = given->skins.items[i];
    for (size_t i = 0; i < json_array_size(skins); i++)
        BT_TRY(keep_skin(self->content, json_string_value(json_array_get(skins, i)),
                         &out->skins.items[out->skins.count++], error));
    return BT_OK;
}

static bt_result read_world(shot *self, const scene_options *given, bt_error *error) {
    shot_content *content = self->content;
    const json_t *world = json_object_get(content->document, "world"), *packs = json_object_get(world, "packs");
    scene_options *out = &self->scene;
    self->has_world = world;
    if (get_text(world, "source"))
        BT_TRY(shot_keep_path(content, get_text(world, "source"), &out->source, error));
    if (!out->dimension)
        out->dimension = get_text(world, "dimension");
    read_extent(world, out);
    BT_TRY(read_entities(self, world, given, error));
    if (!out->minecraft && text_is(world, "minecraft", "none"))
        out->minecraft = "none";
    if (!out->minecraft && get_text(world, "minecraft"))
        BT_TRY(shot_keep_path(content, get_text(world, "minecraft"), &out->minecraft, error));
    out->untextured |= json_is_true(json_object_get(world, "untextured"));
    if (!BT_RESERVE(out->packs, json_array_size(packs) + given->packs.count + 1))
        return bti_out_of_memory(error);
    for (size_t i = 0; i < json_array_size(packs); i++)
        BT_TRY(shot_keep_path(content, json_string_value(json_array_get(packs, i)),
                              &out->packs.items[out->packs.count++], error));
    for (size_t i = 0; i < given->packs.count; i++)
        out->packs.items[out->packs.count++] = given->packs.items[i];
    return BT_OK;
}

static bt_result read_environment(shot *self, bt_error *error) {
    json_t *environment = json_object_get(self->content->document, "environment");
    double ticks;
    if (get_text(environment, "time") && time_from_word(get_text(environment, "time"), &ticks) &&
        json_object_set_new(environment, "time", json_real(ticks)) != 0)
        return bti_out_of_memory(error);
    track *time = &self->content->time;
    bt_result result = track_read(environment, "time", time, &self->settings.duration, error);
    if (result != BT_OK)
        return bti_fail(error, result, "environment.%s", error->message);
    if (!isnan(self->scene.time))
        BT_TRY(track_fix(time, &self->scene.time, 1, error));
    self->scene.time = track_number(time, 0, NAN);
    if (isnan(self->scene.rain))
        self->scene.rain = get_number(environment, "rain", NAN);
    double sun[3] = {0};
    if (get_vector(environment, "sun", sun) && fabs(sun[1]) > 90)
        return bti_fail(error, BT_ERROR_FORMAT, "environment.sun: expected an elevation from -90 to 90, not %s",
                        number_as_typed(sun[1]).text);
    return shot_look_open(environment, self->content->path, &self->scene.look, &self->content->look, error);
}

static bt_result read_camera(shot *self, bt_error *error) {
    const json_t *camera = json_object_get(self->content->document, "camera");
    track *tracks = self->content->camera;
    self->content->projection = get_choice(camera, "projection", PROJECTION_CHOICES);
    self->content->framing = get_choice(camera, "framing", FRAMING_CHOICES);
    for (int i = 0; i < CAMERA_TRACKS; i++)
        BT_TRY(track_read(camera, camera_keys[i], &tracks[i], &self->settings.duration, error));
    if (tracks[CAMERA_POSITION].count && tracks[CAMERA_FACING].count && tracks[CAMERA_LOOK_AT].count)
        return bti_fail(error, BT_ERROR_FORMAT,
                        "facing: with a position, expected either this or \"look_at\", not both");
    for (size_t i = 0; i < tracks[CAMERA_FACING].count; i++) {
        double pitch = tracks[CAMERA_FACING].keys[i].value[1];
        if (fabs(pitch) > 90)
            return bti_fail(error, BT_ERROR_FORMAT, "facing: expected a pitch from -90 to 90, not %s",
                            number_as_typed(pitch).text);
    }
    double eye[3], target[3];
    if (track_at(&tracks[CAMERA_POSITION], 0, eye) && track_at(&tracks[CAMERA_LOOK_AT], 0, target) &&
        eye[0] == target[0] && eye[1] == target[1] && eye[2] == target[2])
        return bti_fail(error, BT_ERROR_FORMAT, "look_at: expected a point other than the position");
    return BT_OK;
}

static bt_result read_edits(shot *self, bt_error *error) {
    const json_t *edits = json_object_get(json_object_get(self->content->document, "world"), "edits");
    for (size_t i = 0; i < json_array_size(edits); i++) {
        const json_t *edit = json_array_get(edits, i);
        double at[3] = {0};
        get_vector(edit, "position", at);
        if (fabs(at[1]) >= (BT_MAX_SECTION_Y - 1) * 16)
            return bti_fail(error, BT_ERROR_LIMIT, "world.edits[%zu].position: expected a Y within %d", i,
                            (BT_MAX_SECTION_Y - 1) * 16);
        block_edit made = {{(int32_t)floor(at[0]), (int32_t)floor(at[1]), (int32_t)floor(at[2])},
                           get_text(edit, "block")};
        if (!BT_PUSH(self->edits, made))
            return bti_out_of_memory(error);
    }
    return BT_OK;
}

static bt_result read_document(shot *self, const scene_options *given, bt_error *error) {
    BT_TRY(read_world(self, given, error));
    BT_TRY(read_environment(self, error));
    bt_result result = read_camera(self, error);
    if (result != BT_OK)
        return bti_fail(error, result, "camera.%s", error->message);
    BT_TRY(shot_read_objects(self, error));
    BT_TRY(read_edits(self, error));
    BT_TRY(shot_read_recording(self, error));
    return shot_read_settings(self, error);
}

static bt_result load(shot *self, const scene_options *given, bt_error *error) {
    shot_content *content = self->content;
    if (bti_path_ends_with(content->path, ".json")) {
        BT_TRY(parse_scene(content, error));
        bt_result result = read_document(self, given, error);
        return result == BT_OK ? BT_OK : bti_fail(error, result, "%s: %s", content->path, error->message);
    }
    if (bti_path_ends_with(content->path, ".obj")) {
        static const char key[] = "objects[0].file: "; // Of a document that the user never saw.
        BT_TRY(wrap_model(content, error));
        bt_result result = read_document(self, given, error);
        if (result == BT_OK)
            fit_model(self);
        else if (!strncmp(error->message, key, strlen(key)))
            bti_error_set(error, result, "%s", error->message + strlen(key));
        return result;
    }
    self->scene.source = given->source;
    content->document = json_pack("{s:i,s:{}}", "version", SCENE_VERSION, "world");
    return content->document ? read_document(self, given, error) : bti_out_of_memory(error);
}

bt_result shot_open(const scene_options *given, const reporter *user, shot *out, bt_error *error) {
    *out = (shot){.scene = *given, .content = calloc(1, sizeof *out->content)};
    out->scene.source = NULL;
    out->scene.packs = out->scene.skins = (text_list){0};
    if (!out->content)
        return bti_out_of_memory(error);
    out->content->user = user;
    out->content->path = given->source ? given->source : "";
    bt_result result = load(out, given, error);
    if (result != BT_OK)
        shot_close(out);
    return result;
}

void shot_close(shot *self) {
    shot_content *content = self->content;
    if (!content)
        return;
    for (size_t i = 0; i < (size_t)self->object_count * POSE_TRACKS; i++)
        track_clear(&content->actors[i / POSE_TRACKS].tracks[i % POSE_TRACKS]);
    for (int i = 0; i < CAMERA_TRACKS; i++)
        track_clear(&content->camera[i]);
    track_clear(&content->time);
    size_t cursor = 0;
    for (part *each; (each = bti_map_next(&content->parts, &cursor));)
        geometry_destroy(&each->shape);
    for (size_t i = 0; i < content->strings.count; i++)
        free(content->strings.items[i]);
    free(content->strings.items);
    bti_map_free(&content->parts);
    bti_map_free(&content->named);
    shot_look_close(&content->look);
    free(self->edits.items);
    free(self->keyframes.items);
    palette_destroy(&content->materials);
    json_decref(content->document);
    free(content->actors);
    free(content->instances);
    free(content);
    free(self->objects);
    free(self->scene.packs.items);
    free(self->scene.skins.items);
    *self = (shot){0};
}

bt_result shot_open_input(shot *self, const view_request *request, const bt_listener *listener, input *out,
                          bt_error *error) {
    scene_options *options = &self->scene;
    int framing = request->framing >= 0 ? request->framing : self->content->framing;
    BT_TRY(
        viewpoint_open_input(&(bt_source_params){options->source, options->dimension, *listener}, framing, out, error));
    out->crop = options->crop;
    if (framing != FRAMING_PLAYER || options->dimension || !out->info.dimension)
        return BT_OK;
    shot_content *content = self->content;
    if (!BT_RESERVE(content->strings, content->strings.count + 1))
        return bti_out_of_memory(error);
    options->dimension = content->strings.items[content->strings.count++] = strdup(out->info.dimension);
    return options->dimension ? BT_OK : bti_out_of_memory(error);
}

bt_result shot_create_scene(const shot *self, const input *from, scene *out, bt_error *error) {
    scene_options no_blocks = {.minecraft = "none"};
    return scene_options_create(self->has_world || self->content->has_mobs ? &self->scene : &no_blocks, from,
                                self->content->user, out, error);
}
