// The keyframes that the viewer records: a whole camera and a time of day, along a spline.
#include <math.h>

#include "scene_file/content.h"
#include "scene_file/values.h"

static bool is_recorded(const json_t *keyframe) {
    return json_object_get(keyframe, "position") && json_object_get(keyframe, "facing") &&
           json_object_get(keyframe, "fov") && text_is(keyframe, "ease", "spline");
}

bt_result shot_read_recording(shot *self, bt_error *error) {
    const shot_content *content = self->content;
    const json_t *keyframes = json_object_get(json_object_get(content->document, "camera"), "keyframes");
    for (size_t i = 0; i < json_array_size(keyframes); i++)
        if (!is_recorded(json_array_get(keyframes, i)))
            return BT_OK;
    for (size_t i = 0; i < json_array_size(keyframes); i++) {
        const json_t *keyframe = json_array_get(keyframes, i);
        shot_keyframe key = {get_number(keyframe, "at", 0)};
        double facing[3] = {0};
        get_vector(keyframe, "position", key.camera.position);
        get_vector(keyframe, "facing", facing);
        key.ticks = track_number(&content->time, key.at, 3000);
        key.camera.yaw = facing[0];
        key.camera.pitch = facing[1];
        key.camera.fov = get_number(keyframe, "fov", 0);
        key.camera.aperture = get_number(keyframe, "aperture", 0);
        key.camera.focus_distance = get_number(keyframe, "focus_distance", 0);
        key.camera.extent = get_number(keyframe, "extent", 0);
        if (!BT_PUSH(self->keyframes, key))
            return bti_out_of_memory(error);
    }
    return BT_OK;
}

static json_t *camera_keyframe(const shot_keyframe *key) {
    const bt_camera *camera = &key->camera;
    const double *eye = camera->position;
    json_t *keyframe =
        json_pack("{s:f,s:s,s:[fff],s:[ff],s:f,s:f}", "at", key->at, "ease", "spline", "position", eye[0], eye[1],
                  eye[2], "facing", camera->yaw, camera->pitch, "fov", camera->fov, "aperture", camera->aperture);
    int failed = 0;
    if (camera->focus_distance > 0)
        failed |= json_object_set_new(keyframe, "focus_distance",
                                      json_real(BT_CLAMP(camera->focus_distance, 0.01, BT_MAX_DISTANCE)));
    if (camera->extent > 0)
        failed |= json_object_set_new(keyframe, "extent", json_real(camera->extent));
    if (!failed)
        return keyframe;
    json_decref(keyframe);
    return NULL;
}

bool shot_write_recording(const shot *self, json_t *camera, json_t *environment) {
    json_t *moves = json_array(), *times = json_array();
    int failed = 0;
    bool time_passes = false;
    for (size_t i = 0; i < self->keyframes.count; i++) {
        const shot_keyframe *key = &self->keyframes.items[i];
        failed |= json_array_append_new(moves, camera_keyframe(key));
        failed |= json_array_append_new(times, json_pack("{s:f,s:f}", "at", key->at, "time", key->ticks));
        time_passes |= key->ticks != self->keyframes.items[0].ticks;
    }
    failed |= json_object_set_new(camera, "keyframes", moves);
    if (time_passes)
        failed |= json_object_set(environment, "keyframes", times);
    json_decref(times);
    return !failed;
}

static bt_result replace_tracks(shot *self, const json_t *camera, const json_t *environment, bt_error *error) {
    shot_content *content = self->content;
    self->settings.duration = 0;
    self->settings.turntable = NAN;
    content->orbit.on = false;
    for (int i = 0; i < CAMERA_TRACKS; i++) {
        track_clear(&content->camera[i]);
        BT_TRY(track_read(camera, camera_keys[i], &content->camera[i], &self->settings.duration, error));
    }
    track_clear(&content->time);
    return track_read(environment, "time", &content->time, &self->settings.duration, error);
}

bt_result shot_follow_keyframes(shot *self, bt_error *error) {
    json_t *camera = json_object(), *environment = json_object();
    bt_result result = shot_write_recording(self, camera, environment)
                           ? replace_tracks(self, camera, environment, error)
                           : bti_out_of_memory(error);
    json_decref(camera);
    json_decref(environment);
    return result;
}
