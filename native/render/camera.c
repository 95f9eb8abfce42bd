// From either form of camera to rays, in double precision until the origin has been taken out.
#include <string.h>

#include "render/renderer.h"

#define RADIANS (M_PI / 180)
#define NEAR_PLANE 0.05
#define MAX_COORDINATE 1e9
#define LONG_LENS 0.004 // The tangent of half the angle of the lens that stands in for another projection.

_Static_assert(PROJECTION_PANORAMA == BT_PROJECTION_PANORAMA, "one numbering");

static bt_result check_projection(const bt_camera *camera, bt_error *error) {
    if ((unsigned)camera->projection > BT_PROJECTION_PANORAMA)
        return bti_fail(error, BT_ERROR_ARGUMENT, "there is no projection %d", (int)camera->projection);
    for (int i = 0; i < 16 && camera->projection != BT_PROJECTION_PERSPECTIVE; i++)
        if (camera->view_projection[i] != 0)
            return bti_fail(error, BT_ERROR_ARGUMENT, "only a perspective camera can have a matrix");
    if (camera->projection == BT_PROJECTION_ORTHOGRAPHIC && !(camera->extent >= 1e-3 && camera->extent <= 1e5))
        return bti_fail(error, BT_ERROR_ARGUMENT, "an orthographic camera needs an extent from 0.001 to 100000, not %g",
                        camera->extent);
    return BT_OK;
}

bt_result bti_camera_check(const bt_camera *camera, bt_error *error) {
    bool finite = isfinite(camera->yaw) && isfinite(camera->pitch);
    for (int i = 0; i < 16; i++)
        finite &= isfinite(camera->view_projection[i]) && fabs(camera->position[i % 3]) <= MAX_COORDINATE;
    if (!finite)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the camera is not finite, or is more than 1e9 blocks out");
    if (!(camera->aperture >= 0 && camera->aperture <= 1e3) ||
        (camera->aperture > 0 && !(camera->focus_distance > 0 && camera->focus_distance <= MAX_COORDINATE)))
        return bti_fail(error, BT_ERROR_ARGUMENT, "an aperture is from 0 to 1000, and needs a focus distance above 0");
    if (!(camera->fov >= 0 && camera->fov < 180))
        return bti_fail(error, BT_ERROR_ARGUMENT, "a field of view of %g degrees is not between 0 and 180",
                        camera->fov);
    return check_projection(camera, error);
}

// Exact at multiples of 90 degrees, where rays run along the axes.
static void turn(double degrees, double *sine, double *cosine) {
    double angle = fmod(degrees, 360) * RADIANS;
    *sine = fabs(sin(angle)) < 1e-15 ? 0 : sin(angle);
    *cosine = fabs(cos(angle)) < 1e-15 ? 0 : cos(angle);
}

static void cross(const double a[3], const double b[3], double out[3]) {
    for (int axis = 0; axis < 3; axis++)
        out[axis] = a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// The rows give clip x, y, w and z.
static void clip_rows(const bt_camera *camera, double aspect, double rows[4][4]) {
    bool given = false;
    for (int i = 0; i < 16; i++) {
        given |= camera->view_projection[i] != 0;
        rows[i % 4 < 2 ? i % 4 : 5 - i % 4][i / 4] = camera->view_projection[i];
    }
    if (given)
        return;
    double sin_yaw, cos_yaw, sin_pitch, cos_pitch, half_height = tan((camera->fov ? camera->fov : 70) * RADIANS / 2);
    if (camera->projection != BT_PROJECTION_PERSPECTIVE)
        half_height = LONG_LENS / fmax(aspect, 1);
    turn(camera->yaw, &sin_yaw, &cos_yaw);
    turn(camera->projection == BT_PROJECTION_PANORAMA ? 0 : camera->pitch, &sin_pitch, &cos_pitch);
    double forward[3] = {-sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch}, right[3] = {-cos_yaw, 0, -sin_yaw};
    cross(forward, right, rows[1]);
    for (int axis = 0; axis < 3; axis++) {
        rows[0][axis] = right[axis] / (half_height * aspect);
        rows[1][axis] /= half_height;
        rows[2][axis] = forward[axis];
    }
    rows[3][3] = NEAR_PLANE;
}

static gpu_vec3 to_vec3(const double v[3]) {
    return (gpu_vec3){(float)v[0], (float)v[1], (float)v[2]};
}

bt_result bti_camera_resolve(const bt_camera *camera, uint32_t width, uint32_t height, bti_view_point *out,
                             bt_error *error) {
    BT_TRY(bti_camera_check(camera, error));
    double rows[4][4], columns[3][3], eye[3] = {0};
    clip_rows(camera, (double)width / height, rows);
    for (int i = 0; i < 3; i++)
        cross(rows[(i + 1) % 3], rows[(i + 2) % 3], columns[i]);
    // The columns of the inverse are the ray directions. The eye is the point where x, y and w are all 0.
    double determinant = dot(rows[0], columns[0]);
    for (int i = 0; i < 9; i++) {
        columns[i / 3][i % 3] /= determinant;
        eye[i % 3] -= columns[i / 3][i % 3] * rows[i / 3][3];
    }
    if (!(fabs(determinant) > 1e-12 && dot(eye, eye) < 64 * 64))
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "the camera's matrix is not a perspective one from near its position");
    for (int axis = 0; axis < 3; axis++)
        out->eye[axis] = camera->position[axis] + eye[axis];
    out->lens = (gpu_camera){
        .pixel_angle = (float)(2 * sqrt(dot(columns[1], columns[1]) / dot(columns[2], columns[2])) / height),
        .right = to_vec3(columns[0]),
        .down = to_vec3(columns[1]),
        .centre = to_vec3(columns[2]),
        .row_x = to_vec3(rows[0]),
        .row_y = to_vec3(rows[1]),
        .row_w = to_vec3(rows[2]),
        .row_depth = to_vec3(rows[3]),
        .depth_offset = (float)(dot(rows[3], eye) + rows[3][3]),
    };
    out->parallel_scale = out->pixel_width = 0;
    if (camera->projection == BT_PROJECTION_PANORAMA)
        out->lens.pixel_angle = (float)(M_PI / height);
    if (camera->projection == BT_PROJECTION_ORTHOGRAPHIC) {
        out->parallel_scale = (float)(camera->extent / 2 / sqrt(dot(columns[1], columns[1])));
        out->pixel_width = (float)(camera->extent / height);
        out->lens.pixel_angle = 1e-9f; // Shaders divide by it.
    }
    return BT_OK;
}

gpu_camera bti_camera_for_origin(const bti_view_point *view, const int32_t origin[3]) {
    double eye[3];
    for (int axis = 0; axis < 3; axis++)
        eye[axis] = view->eye[axis] - origin[axis] * 16.0;
    gpu_camera camera = view->lens;
    camera.eye = to_vec3(eye);
    return camera;
}
