#include "load/camera.h"

#include <math.h>

camera_axes camera_get_axes(const bt_camera *camera, double aspect) {
    double sin_yaw = sin(camera->yaw * DEGREE), cos_yaw = cos(camera->yaw * DEGREE);
    double sin_pitch = sin(camera->pitch * DEGREE), cos_pitch = cos(camera->pitch * DEGREE);
    bool parallel = camera->projection == BT_PROJECTION_ORTHOGRAPHIC;
    double half_height = parallel ? camera->extent / 2 : tan(camera->fov * DEGREE / 2);
    return (camera_axes){
        .forward = {-sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch},
        .right = {-cos_yaw, 0, -sin_yaw},
        .up = {-sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch},
        .half_width = half_height * aspect,
        .half_height = half_height,
        .parallel = parallel,
    };
}

void camera_ray(const camera_axes *axes, double x, double y, double out[3]) {
    x *= axes->half_width;
    y *= axes->half_height;
    double length = sqrt(1 + x * x + y * y);
    for (int axis = 0; axis < 3; axis++)
        out[axis] = (axes->forward[axis] + x * axes->right[axis] + y * axes->up[axis]) / length;
}

bool camera_project(const bt_camera *camera, double aspect, const double point[3], double out[2]) {
    camera_axes axes = camera_get_axes(camera, aspect);
    double ahead = 0, right = 0, up = 0;
    for (int axis = 0; axis < 3; axis++) {
        double offset = point[axis] - camera->position[axis];
        ahead += offset * axes.forward[axis];
        right += offset * axes.right[axis];
        up += offset * axes.up[axis];
    }
    if (ahead <= 0)
        return false;
    ahead = axes.parallel ? 1 : ahead;
    out[0] = right / (ahead * axes.half_width);
    out[1] = up / (ahead * axes.half_height);
    return true;
}

void camera_look_at(bt_camera *camera, const double target[3]) {
    double west = camera->position[0] - target[0], south = target[2] - camera->position[2];
    camera->yaw = atan2(west, south) / DEGREE;
    camera->pitch = atan2(camera->position[1] - target[1], hypot(west, south)) / DEGREE;
}

void camera_back_away(bt_camera *camera, const double target[3], double distance) {
    camera_axes axes = camera_get_axes(camera, 1);
    for (int axis = 0; axis < 3; axis++)
        camera->position[axis] = target[axis] - distance * axes.forward[axis];
}
