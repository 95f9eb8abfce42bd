#include "tools/views.h"

#include <math.h>

#include "load/camera.h"
#include "support/support.h"

viewpoint choose_view(const char *path, const char *dimension, view_request request) {
    input blocks;
    viewpoint view;
    assert_ok(input_open(&(bt_source_params){path, dimension}, &blocks, &error));
    assert_ok(viewpoint_choose(&blocks, &request, &view, &error));
    input_close(&blocks);
    return view;
}

double off_center(const bt_camera *camera, double x, double y, double z) {
    double point[2];
    if (!camera_project(camera, 16.0 / 9, (double[]){x, y, z}, point))
        return INFINITY;
    return fmax(fabs(point[0]), fabs(point[1]));
}
