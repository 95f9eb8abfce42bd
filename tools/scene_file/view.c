// A shot's camera and sky.
#include <math.h>
#include <string.h>

#include "load/camera.h"
#include "scene_file/content.h"
#include "scene_file/values.h"

// Of a shot without blocks. Models face +Z by custom, so this shows their front, with the morning sun on it.
enum {
    MODEL_YAW = 145,
    MODEL_PITCH = 20,
    MODEL_FOV = 40,
    MODEL_TIME = 3000,
    FRAMED_MOMENTS = 16,
};

enum {
    SHORT_PATH = 256 // Blocks along X and along Z.
};

typedef struct box {
    double low[3], high[3];
} box;

static const box empty_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void box_include(box *self, const double point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        self->low[axis] = fmin(self->low[axis], point[axis]);
        self->high[axis] = fmax(self->high[axis], point[axis]);
    }
}

static void box_include_object(box *self, const shot_object *object, const shot_pose *pose) {
    bt_pose placed = pose_matrix(pose);
    for (int corner = 0; corner < 8; corner++) {
        double point[3];
        for (int row = 0; row < 3; row++) {
            point[row] = placed.position[row];
            for (int axis = 0; axis < 3; axis++)
                point[row] += placed.matrix[row][axis] * (corner >> axis & 1 ? object->high : object->low)[axis];
        }
        box_include(self, point);
    }
}

// Wherever the objects go during the animation.
static box object_bounds(const shot *self) {
    box bounds = empty_box;
    int moments = self->settings.duration > 0 ? FRAMED_MOMENTS : 0;
    for (uint32_t i = 0; i < self->object_count; i++) {
        for (int moment = 0; moment <= moments && !self->objects[i].endless; moment++) {
            shot_pose pose = actor_pose(&self->content->actors[i], self->settings.duration * moment / FRAMED_MOMENTS);
            box_include_object(&bounds, &self->objects[i], &pose);
        }
    }
    return bounds.low[0] <= bounds.high[0] ? bounds : (box){{-1, 0, -1}, {1, 2, 1}};
}

static double distance_to_fit(const box *bounds, const double target[3], const camera_axes *axes) {
    double distance = 0;
    for (int corner = 0; corner < 8; corner++) {
        double ahead = 0, right = 0, up = 0;
        for (int axis = 0; axis < 3; axis++) {
            double offset = (corner >> axis & 1 ? bounds->high : bounds->low)[axis] - target[axis];
            ahead += offset * axes->forward[axis];
            right += offset * axes->right[axis];
            up += offset * axes->up[axis];
        }
        distance = fmax(distance, 1.05 * fmax(fabs(right) / axes->half_width, fabs(up) / axes->half_height) - ahead);
    }
    return distance;
}

// Of the box's corners around `target`, whichever way the camera faces.
static double radius_around(const box *bounds, const double target[3]) {
    double squares = 0;
    for (int axis = 0; axis < 3; axis++)
        squares += pow(fmax(bounds->high[axis] - target[axis], target[axis] - bounds->low[axis]), 2);
    return sqrt(squares);
}

static void frame_objects(const shot *self, view_request request, viewpoint *view) {
    view_request_expand(&request);
    bool placed = !isnan(request.position[0]), aimed = !isnan(request.look_at[0]);
    box bounds = object_bounds(self);
    double *target = view->subject;
    for (int axis = 0; axis < 3; axis++)
        target[axis] = aimed ? request.look_at[axis] : (bounds.low[axis] + bounds.high[axis]) / 2;
    view->floor = bounds.low[1];
    bt_camera *camera = &view->camera;
    *camera = (bt_camera){.yaw = request.framing == FRAMING_ISOMETRIC ? 135 : MODEL_YAW,
                          .pitch = MODEL_PITCH,
                          .fov = placed ? DEFAULT_FOV : MODEL_FOV};
    if (placed) {
        memcpy(camera->position, request.position, sizeof camera->position);
        camera_look_at(camera, target);
    }
    camera->fov = isnan(request.fov) ? camera->fov : request.fov;
    camera->yaw = isnan(request.facing[0]) ? camera->yaw : request.facing[0];
    camera->pitch = isnan(request.facing[1]) ? camera->pitch : request.facing[1];
    double radius = radius_around(&bounds, target), distance = 0;
    for (int turn = 0; turn < (request.orbits ? 360 : 1); turn += 15) {
        camera_axes axes = camera_get_axes(
            &(bt_camera){.yaw = camera->yaw + turn, .pitch = camera->pitch, .fov = camera->fov}, request.aspect);
        distance = fmax(distance, distance_to_fit(&bounds, target, &axes));
    }
    camera->projection = request.projection;
    if (request.projection == BT_PROJECTION_ORTHOGRAPHIC)
        camera->extent = isnan(request.extent) ? fmax(2.1 * radius / fmin(request.aspect, 1), 0.001) : request.extent;
    if (!placed)
        camera_back_away(camera, target, request.projection == BT_PROJECTION_ORTHOGRAPHIC ? 1.5 * radius : distance);
}

static bt_result override_camera(shot_content *self, const view_request *request, bt_error *error) {
    track *tracks = self->camera;
    bool placed = !isnan(request->position[0]), aimed = !isnan(request->look_at[0]);
    bool turned = !isnan(request->facing[0]) && !isnan(request->facing[1]);
    if (request->framing >= 0) {
        self->framing = request->framing;
        self->projection = OPTION_UNSET;
        for (int i = 0; i < CAMERA_TRACKS; i++)
            if (i != CAMERA_APERTURE && i != CAMERA_FOCUS)
                track_clear(&tracks[i]);
    }
    if (!isnan(request->extent)) {
        self->projection = BT_PROJECTION_ORTHOGRAPHIC;
        BT_TRY(track_fix(&tracks[CAMERA_EXTENT], &request->extent, 1, error));
    }
    if (request->projection >= 0)
        self->projection = request->projection;
    if (aimed || turned) {
        track_clear(&tracks[CAMERA_LOOK_AT]);
        track_clear(&tracks[CAMERA_FACING]);
    }
    if (aimed && turned)
        track_clear(&tracks[CAMERA_POSITION]);
    if (placed)
        BT_TRY(track_fix(&tracks[CAMERA_POSITION], request->position, 3, error));
    if (aimed)
        BT_TRY(track_fix(&tracks[CAMERA_LOOK_AT], request->look_at, 3, error));
    if (turned)
        BT_TRY(track_fix(&tracks[CAMERA_FACING], request->facing, 2, error));
    if (!isnan(request->fov))
        BT_TRY(track_fix(&tracks[CAMERA_FOV], &request->fov, 1, error));
    if (!isnan(request->time))
        BT_TRY(track_fix(&self->time, &request->time, 1, error));
    return BT_OK;
}

bt_result shot_set_lens(shot *self, double aperture, double focus_distance, bt_error *error) {
    if (!isnan(aperture))
        BT_TRY(track_fix(&self->content->camera[CAMERA_APERTURE], &aperture, 1, error));
    if (!isnan(focus_distance))
        BT_TRY(track_fix(&self->content->camera[CAMERA_FOCUS], &focus_distance, 1, error));
    return BT_OK;
}

static void move_camera(const track *tracks, double seconds, bt_camera *camera) {
    double target[3], facing[3], ahead = 0;
    track_at(&tracks[CAMERA_POSITION], seconds, camera->position);
    bool aimed = track_at(&tracks[CAMERA_LOOK_AT], seconds, target);
    if (track_at(&tracks[CAMERA_FACING], seconds, facing)) {
        camera->yaw = facing[0];
        camera->pitch = BT_CLAMP(facing[1], -90, 90);
    } else if (aimed && (tracks[CAMERA_POSITION].count || tracks[CAMERA_LOOK_AT].count > 1)) {
        camera_look_at(camera, target);
    }
    camera->fov = track_number(&tracks[CAMERA_FOV], seconds, camera->fov);
    camera->extent = track_number(&tracks[CAMERA_EXTENT], seconds, camera->extent);
    camera->aperture = track_number(&tracks[CAMERA_APERTURE], seconds, 0);
    camera_axes axes = camera_get_axes(camera, 1);
    for (int axis = 0; aimed && axis < 3; axis++)
        ahead += (target[axis] - camera->position[axis]) * axes.forward[axis];
    camera->focus_distance = track_number(&tracks[CAMERA_FOCUS], seconds, ahead > 0 ? ahead : camera->focus_distance);
}

static void start_orbit(camera_orbit *self, const viewpoint *view) {
    *self = (camera_orbit){true, .start = view->camera};
    memcpy(self->subject, view->subject, sizeof self->subject);
    camera_axes axes = camera_get_axes(&view->camera, 1);
    for (int axis = 0; axis < 3; axis++) {
        double offset = self->subject[axis] - view->camera.position[axis];
        self->offset[0] += offset * axes.right[axis];
        self->offset[1] += offset * axes.up[axis];
        self->offset[2] += offset * axes.forward[axis];
    }
}

// The subject keeps its place in the picture.
static void follow_orbit(const shot *self, double seconds, bt_camera *camera) {
    const camera_orbit *orbit = &self->content->orbit;
    if (!orbit->on)
        return;
    if (self->settings.turntable > 0) {
        *camera = orbit->start;
        camera->yaw += 360 * seconds / self->settings.duration;
    }
    camera_axes axes = camera_get_axes(camera, 1);
    for (int axis = 0; axis < 3; axis++)
        camera->position[axis] = orbit->subject[axis] - orbit->offset[0] * axes.right[axis] -
                                 orbit->offset[1] * axes.up[axis] - orbit->offset[2] * axes.forward[axis];
    if (camera->focus_distance == 0 ||
        (self->content->camera[CAMERA_LOOK_AT].count && !self->content->camera[CAMERA_FOCUS].count))
        camera->focus_distance = fmax(orbit->offset[2], 0);
}

bool shot_is_panorama(const shot *self, const view_request *request) {
    bool replaced = request->projection >= 0 || request->framing >= 0 || !isnan(request->extent);
    return (replaced ? request->projection : self->content->projection) == BT_PROJECTION_PANORAMA;
}

// A turntable has a whole number, so that the last leads back to the first.
int64_t shot_count_frames(const shot *self) {
    const shot_settings *settings = &self->settings;
    return (int64_t)fmax(settings->turntable > 0 ? round(settings->turntable * settings->fps)
                                                 : ceil(settings->duration * settings->fps - 1e-6),
                         1);
}

bool shot_moves_camera(const shot *self) {
    bool moving = self->content->orbit.on;
    for (int i = 0; i < CAMERA_TRACKS; i++)
        moving |= self->content->camera[i].count > 1;
    return moving;
}

void shot_animate_view(const shot *self, double seconds, bt_frame *frame) {
    const shot_content *content = self->content;
    if (shot_moves_camera(self))
        move_camera(content->camera, seconds, &frame->camera);
    follow_orbit(self, seconds, &frame->camera);
    if (content->time.count > 1)
        environment_set_time(&frame->environment, track_number(&content->time, seconds, 0));
}

// A short path gets one area, which also keeps what the camera circles. Either way, a frame has the same blocks
// whichever others are rendered.
static void cover_path(const track *path, viewpoint *view) {
    chunk_area *area = &view->area;
    if (path->count < 2 || area->radius < 0)
        return;
    box bounds = empty_box;
    for (size_t i = 0; i < path->count; i++)
        box_include(&bounds, path->keys[i].value);
    double side = fmax(bounds.high[0] - bounds.low[0], bounds.high[2] - bounds.low[2]);
    view->area_moves = side > SHORT_PATH;
    if (view->area_moves) {
        viewpoint_add_edge_fog(view);
        return;
    }
    area->center[0] = (bounds.low[0] + bounds.high[0]) / 2;
    area->center[1] = (bounds.low[2] + bounds.high[2]) / 2;
    area->radius = (int32_t)fmin(area->radius + ceil(side / 2 / 16), fmax(area->radius, BT_MAX_DISTANCE / 16.0));
}

static void apply_sky(const json_t *sky, bt_environment *out) {
    bool uniform = text_is(sky, "type", "uniform");
    if (!uniform && !text_is(sky, "type", "gradient"))
        return;
    double zenith[3] = {0.5, 0.7, 1}, horizon[3] = {1, 1, 1};
    get_vector(sky, uniform ? "radiance" : "zenith", zenith);
    if (!uniform)
        get_vector(sky, "horizon", horizon);
    out->sky = uniform ? BT_SKY_UNIFORM : BT_SKY_GRADIENT;
    out->edge_fog_start = out->edge_fog_end = 0;
    for (int channel = 0; channel < 3; channel++) {
        out->sky_radiance[channel] = (float)zenith[channel];
        out->horizon_radiance[channel] = (float)horizon[channel];
    }
}

bt_result shot_view(shot *self, const input *from, view_request request, double seconds, viewpoint *out,
                    bt_error *error) {
    shot_content *content = self->content;
    BT_TRY(override_camera(content, &request, error));
    // What is left open is chosen for the start, so that it is the same in every frame.
    double facing[3];
    track_at(&content->camera[CAMERA_POSITION], 0, request.position);
    track_at(&content->camera[CAMERA_LOOK_AT], 0, request.look_at);
    if (track_at(&content->camera[CAMERA_FACING], 0, facing))
        memcpy(request.facing, facing, sizeof request.facing);
    request.fov = track_number(&content->camera[CAMERA_FOV], 0, NAN);
    request.extent = track_number(&content->camera[CAMERA_EXTENT], 0, NAN);
    request.projection = content->projection;
    request.framing = content->framing;
    request.casts_shadow = self->settings.background == BT_BACKGROUND_SHADOW;
    request.orbits = self->settings.turntable > 0 ||
                     (content->camera[CAMERA_FACING].count > 1 && !content->camera[CAMERA_POSITION].count &&
                      content->camera[CAMERA_LOOK_AT].count < 2 && request.framing != FRAMING_PLAYER);
    request.may_place_sun &= !content->time.count;
    if (self->settings.turntable > 0)
        self->settings.duration = (double)shot_count_frames(self) / self->settings.fps;
    if (!self->has_world && request.framing == FRAMING_PLAYER)
        return bti_fail(error, BT_ERROR_ARGUMENT, "--camera player needs a save, and this scene has no world");
    if (self->has_world) {
        BT_TRY(scene_options_view(&self->scene, from, request, out, error));
        cover_path(&content->camera[CAMERA_POSITION], out);
    } else {
        *out =
            (viewpoint){.environment.rain = isnan(self->scene.rain) ? 0 : (float)self->scene.rain, .sun = {NAN, NAN}};
        frame_objects(self, request, out);
        environment_set_time(&out->environment, MODEL_TIME);
    }
    for (int i = 0; i < 2 && !isnan(out->sun[0]); i++)
        self->scene.look.sun[i] = (look_number){true, out->sun[i]};
    content->orbit.on = false;
    move_camera(content->camera, 0, &out->camera);
    if (request.orbits) {
        start_orbit(&content->orbit, out);
        out->area.center[0] = out->subject[0];
        out->area.center[1] = out->subject[2];
        out->area_moves = false;
    }
    move_camera(content->camera, seconds, &out->camera);
    follow_orbit(self, seconds, &out->camera);
    if (content->time.count)
        environment_set_time(&out->environment, track_number(&content->time, seconds, 0));
    apply_sky(json_object_get(json_object_get(content->document, "environment"), "sky"), &out->environment);
    return BT_OK;
}

bt_result shot_apply_look(const shot *self, const scene *loaded, const input *from, const bt_camera *camera,
                          bt_environment *out, bt_error *error) {
    look_options look = self->scene.look;
    // They would blotch a map, and there is no sky in the picture to say where they come from.
    bool skyless = camera->projection == BT_PROJECTION_ORTHOGRAPHIC || self->settings.background > BT_BACKGROUND_SKY;
    if (skyless && !look.clouds.given)
        look.effects_off = (look_number){true, (uint32_t)look.effects_off.value | BT_EFFECT_CLOUD_SHADOWS};
    return shot_look_apply(&self->content->look, &look, loaded, self->has_world ? from : NULL, camera, out, error);
}

bool shot_places_camera(const shot *self) {
    const track *tracks = self->content->camera;
    return tracks[CAMERA_POSITION].count && (tracks[CAMERA_LOOK_AT].count || tracks[CAMERA_FACING].count);
}
