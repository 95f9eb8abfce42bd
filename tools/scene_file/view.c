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

static void frame_objects(const shot *self, const view_request *request, bt_camera *camera) {
    bool placed = !isnan(request->position[0]), aimed = !isnan(request->look_at[0]);
    box bounds = object_bounds(self);
    double target[3];
    for (int axis = 0; axis < 3; axis++)
        target[axis] = aimed ? request->look_at[axis] : (bounds.low[axis] + bounds.high[axis]) / 2;
    *camera = (bt_camera){.yaw = MODEL_YAW, .pitch = MODEL_PITCH, .fov = placed ? DEFAULT_FOV : MODEL_FOV};
    if (placed) {
        memcpy(camera->position, request->position, sizeof camera->position);
        camera_look_at(camera, target);
    }
    camera->fov = isnan(request->fov) ? camera->fov : request->fov;
    camera->yaw = isnan(request->facing[0]) ? camera->yaw : request->facing[0];
    camera->pitch = isnan(request->facing[1]) ? camera->pitch : request->facing[1];
    camera_axes axes = camera_get_axes(camera, request->aspect);
    if (!placed)
        camera_back_away(camera, target, distance_to_fit(&bounds, target, &axes));
}

static bt_result override_camera(shot_content *self, const view_request *request, bt_error *error) {
    track *tracks = self->camera;
    bool placed = !isnan(request->position[0]), aimed = !isnan(request->look_at[0]);
    bool turned = !isnan(request->facing[0]) && !isnan(request->facing[1]);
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
    } else if (aimed) {
        camera_look_at(camera, target);
    }
    camera->fov = track_number(&tracks[CAMERA_FOV], seconds, camera->fov);
    camera->aperture = track_number(&tracks[CAMERA_APERTURE], seconds, 0);
    camera_axes axes = camera_get_axes(camera, 1);
    for (int axis = 0; aimed && axis < 3; axis++)
        ahead += (target[axis] - camera->position[axis]) * axes.forward[axis];
    camera->focus_distance = track_number(&tracks[CAMERA_FOCUS], seconds, ahead > 0 ? ahead : camera->focus_distance);
}

void shot_animate_view(const shot *self, double seconds, bt_frame *frame) {
    const shot_content *content = self->content;
    bool moving = false;
    for (int i = 0; i < CAMERA_TRACKS; i++)
        moving |= content->camera[i].count > 1;
    if (moving)
        move_camera(content->camera, seconds, &frame->camera);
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
    if (self->has_world) {
        BT_TRY(scene_options_view(&self->scene, from, request, out, error));
        cover_path(&content->camera[CAMERA_POSITION], out);
    } else {
        *out = (viewpoint){.environment.rain = isnan(self->scene.rain) ? 0 : (float)self->scene.rain};
        frame_objects(self, &request, &out->camera);
        environment_set_time(&out->environment, MODEL_TIME);
    }
    move_camera(content->camera, seconds, &out->camera);
    if (content->time.count)
        environment_set_time(&out->environment, track_number(&content->time, seconds, 0));
    apply_sky(json_object_get(json_object_get(content->document, "environment"), "sky"), &out->environment);
    return BT_OK;
}

bool shot_places_camera(const shot *self) {
    const track *tracks = self->content->camera;
    return tracks[CAMERA_POSITION].count && (tracks[CAMERA_LOOK_AT].count || tracks[CAMERA_FACING].count);
}
