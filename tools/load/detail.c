#include "load/detail.h"

#include <math.h>
#include <stdlib.h>

#include "load/camera.h"
#include "load/settings.h"
#include "load/viewpoint.h"

enum {
    MOST_FULL_RADIUS = BT_MAX_DISTANCE / 16 // The renderer traces no block beyond.
};

detail_limits detail_limits_of(int64_t detail, int64_t given_radius, const chunk_area *area) {
    detail_limits limits = {
        area->radius, (int32_t)BT_MIN(detail, MOST_FULL_RADIUS), {area->center[0], area->center[1]}};
    limits.automatic = detail == DETAIL_AUTO || detail == OPTION_UNSET;
    // A camera's path may have widened the default radius, whose picture stays as it is.
    if (detail == DETAIL_ALL || (limits.automatic && given_radius <= DEFAULT_RADIUS))
        limits.square = MOST_FULL_RADIUS;
    else if (limits.automatic)
        limits.square = DEFAULT_RADIUS;
    return limits;
}

bool detail_needs_far_terrain(const detail_limits *limits) {
    return limits->radius > limits->square;
}

// Degrees to each side that the picture's corners reach, with room for the camera to turn.
static double spread_of(const bt_camera *camera, double fov, double aspect) {
    double up = tan(fov * DEGREE / 2), pitch = camera->pitch * DEGREE;
    double ahead = cos(pitch) - up * fabs(sin(pitch));
    return ahead > 0 ? fmin(1.25 * atan2(up * aspect, ahead) / DEGREE, 180) : 180;
}

detail_plan detail_plan_for(const detail_limits *limits, const bt_camera *camera, uint32_t width, uint32_t height) {
    detail_plan plan = {{.position = {camera->position[0], camera->position[1], camera->position[2]},
                         .radius = (uint32_t)BT_MAX(limits->radius, 0),
                         .detail = limits->square},
                        limits->square};
    if (camera->projection == BT_PROJECTION_ORTHOGRAPHIC) {
        plan.view.position[0] = limits->centre[0];
        plan.view.position[2] = limits->centre[1];
    }
    if (!limits->automatic)
        return plan;
    if (camera->projection == BT_PROJECTION_ORTHOGRAPHIC) {
        plan.view.level = (uint32_t)fmin(fmax(floor(log2(2 * camera->extent / height)), 0), BT_MAX_FAR_LEVEL);
        plan.square = plan.view.level ? -1 : MOST_FULL_RADIUS;
        plan.view.detail = plan.view.level ? 1 : MOST_FULL_RADIUS;
        return plan;
    }
    if (camera->projection == BT_PROJECTION_PANORAMA) {
        plan.view.detail = fmax(height / M_PI / 16, limits->square);
        return plan;
    }
    // What a narrow view leaves out is seen only in mirrors and shadows, and gets the detail of a usual one.
    double fov = camera->fov > 0 ? camera->fov : DEFAULT_FOV;
    plan.view.detail = fmax(bt_far_detail(fmax(fov, DEFAULT_FOV), height), limits->square);
    double zoom = bt_far_detail(fov, height) / plan.view.detail;
    if (zoom > 1) {
        plan.view.zoom = zoom;
        plan.view.yaw = remainder(camera->yaw, 360);
        plan.view.spread = spread_of(camera, fov, (double)width / height);
    }
    return plan;
}

static int32_t chunk_of(const detail_plan *plan, size_t axis) {
    return (int32_t)floor(plan->view.position[axis * 2] / 16);
}

bool detail_is_full(const detail_plan *plan, int32_t x, int32_t z) {
    int64_t distance = BT_MAX(llabs((int64_t)x - chunk_of(plan, 0)), llabs((int64_t)z - chunk_of(plan, 1)));
    return distance <= BT_MIN(plan->view.radius, MOST_FULL_RADIUS) &&
           (distance <= plan->square || bt_far_level(&plan->view, x, z) == 0);
}

chunk_box detail_full_box(const detail_plan *plan) {
    double farthest = fmax(plan->view.detail * fmax(plan->view.zoom, 1), plan->square);
    int32_t radius = (int32_t)fmin(farthest, BT_MIN(plan->view.radius, MOST_FULL_RADIUS));
    return (chunk_box){{chunk_of(plan, 0) - radius, chunk_of(plan, 1) - radius},
                       {chunk_of(plan, 0) + radius, chunk_of(plan, 1) + radius}};
}

detail_plan detail_widened(detail_plan plan) {
    plan.square++;
    plan.view.radius++;
    plan.view.detail += 1.5;
    plan.view.spread = fmin(plan.view.spread * 1.5, 180);
    return plan;
}
