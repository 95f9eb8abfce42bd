// Checks on a chosen camera.
#pragma once

#include "load/viewpoint.h"

viewpoint choose_view(const char *path, const char *dimension, view_request request);
// How far from the middle of a 16:9 picture a point is: 1 at the border, and infinity behind the camera.
double off_center(const bt_camera *camera, double x, double y, double z);
