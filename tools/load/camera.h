// The geometry of a bt_camera that is given by its angles.
#pragma once

#include <bricktrace/renderer.h>

#define DEGREE 0.017453292519943295 // In radians.
#define DEFAULT_FOV 70.0
#define ISOMETRIC_PITCH 35.264389682754654 // Along a cube's diagonal.

typedef struct camera_axes {
    double forward[3], right[3], up[3]; // Unit vectors.
    double half_width, half_height;     // Of the picture, one block in front of the eye.
    bool parallel;                      // It is orthographic, and they are the same at any distance.
} camera_axes;

// `aspect` is the picture's width over its height.
camera_axes camera_get_axes(const bt_camera *camera, double aspect);
// The unit direction through a point of a perspective picture, where x runs from -1 to 1 rightwards and y upwards.
void camera_ray(const camera_axes *axes, double x, double y, double out[3]);
// The reverse: where a point of the world is in the picture. Returns false if it is behind the camera.
bool camera_project(const bt_camera *camera, double aspect, const double point[3], double out[2]);

void camera_look_at(bt_camera *camera, const double target[3]);
// Moves the camera so that, facing as it does, it sees `target` straight ahead at this distance.
void camera_back_away(bt_camera *camera, const double target[3], double distance);
