#include "load/fitting.h"

#include <math.h>

#include "load/camera.h"

#define CLEARANCE 4.0 // Blocks between an orthographic camera's plane and the nearest block, for what stands on that.

enum {
    RIGHT,
    LEFT,
    TOP,
    BOTTOM,
    BEHIND,
    SIDES,
    ORBIT_YAWS = 24,
};

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// How far the blocks, and their shadow, reach along each of the directions.
static void measure_reach(const fitting *self, int count, double directions[][3], double reach[]) {
    const survey *map = self->map;
    for (int i = 0; i < count; i++)
        reach[i] = -INFINITY;
    for (int32_t z = map->low[1]; z < map->high[1]; z++) {
        for (int32_t x = map->low[0]; x < map->high[0]; x++) {
            const survey_column *column = survey_get_column(map, x, z);
            for (int i = 0; column && i < count; i++) {
                const double *to = directions[i];
                double level = to[0] * (x + (to[0] > 0)) + to[2] * (z + (to[2] > 0));
                double cast = (to[0] * self->shadow[0] + to[2] * self->shadow[1]) * (column->top - map->bottom);
                reach[i] = fmax(reach[i], level + to[1] * (to[1] > 0 ? column->top : column->bottom));
                if (cast != 0)
                    reach[i] = fmax(reach[i], level + cast + to[1] * map->bottom);
            }
        }
    }
}

void fitting_sides(const survey *map, double low[2], double high[2]) {
    double reach[4];
    measure_reach(&(fitting){map}, 4, (double[][3]){{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}, reach);
    for (int axis = 0; axis < 2; axis++) {
        high[axis] = reach[2 * axis];
        low[axis] = -reach[2 * axis + 1];
    }
}

void fitting_middle(const survey *map, double out[3]) {
    double low[2], high[2];
    fitting_sides(map, low, high);
    out[0] = (low[0] + high[0]) / 2;
    out[1] = (map->bottom + map->top) / 2.0;
    out[2] = (low[1] + high[1]) / 2;
}

// The sides of what the camera sees, each slid up to the blocks.
typedef struct view_hull {
    camera_axes axes;
    double slope[2]; // Of the sides and of the top and bottom: 0 for an orthographic camera.
    double normals[SIDES][3], reach[SIDES];
} view_hull;

static view_hull wrap_blocks(const fitting *self, const bt_camera *camera) {
    view_hull hull = {camera_get_axes(camera, self->aspect)};
    const camera_axes *axes = &hull.axes;
    if (!axes->parallel) {
        hull.slope[0] = axes->half_width * self->filled;
        hull.slope[1] = axes->half_height * self->filled;
    }
    for (int axis = 0; axis < 3; axis++) {
        for (int side = RIGHT; side <= BOTTOM; side++)
            hull.normals[side][axis] = (side & 1 ? -1 : 1) * (side < TOP ? axes->right : axes->up)[axis] -
                                       hull.slope[side / 2] * axes->forward[axis];
        hull.normals[BEHIND][axis] = -axes->forward[axis];
    }
    measure_reach(self, SIDES, hull.normals, hull.reach);
    return hull;
}

static void choose_extent(const fitting *self, double width, double height, bt_camera *camera) {
    if (isnan(camera->extent))
        camera->extent = fmax(width / self->aspect, height) / self->filled;
}

// Opposite sides of a pyramid meet in a line, and the eye goes on the farther.
void fit_camera(const fitting *self, bt_camera *camera) {
    view_hull hull = wrap_blocks(self, camera);
    const double *reach = hull.reach;
    double width = reach[RIGHT] + reach[LEFT], height = reach[TOP] + reach[BOTTOM], back = reach[BEHIND] + CLEARANCE;
    if (hull.axes.parallel)
        choose_extent(self, width, height, camera);
    else
        back = fmax(width / (2 * hull.slope[0]), height / (2 * hull.slope[1]));
    for (int axis = 0; axis < 3; axis++)
        camera->position[axis] = (reach[RIGHT] - reach[LEFT]) / 2 * hull.axes.right[axis] +
                                 (reach[TOP] - reach[BOTTOM]) / 2 * hull.axes.up[axis] - back * hull.axes.forward[axis];
}

void fit_camera_around(const fitting *self, const double target[3], bool orbits, bt_camera *camera) {
    double half[2] = {0}, back = 0;
    for (int i = 0; i < (orbits ? ORBIT_YAWS : 1); i++) {
        bt_camera turned = *camera;
        turned.yaw += 360.0 * i / ORBIT_YAWS;
        view_hull hull = wrap_blocks(self, &turned);
        for (int side = RIGHT; side <= BOTTOM; side++) {
            double beyond = hull.reach[side] - dot(hull.normals[side], target);
            half[side / 2] = fmax(half[side / 2], beyond);
            back = hull.axes.parallel ? back : fmax(back, beyond / hull.slope[side / 2]);
        }
        back = fmax(back, hull.reach[BEHIND] - dot(hull.normals[BEHIND], target) + hull.axes.parallel * CLEARANCE);
    }
    if (camera->projection == BT_PROJECTION_ORTHOGRAPHIC)
        choose_extent(self, 2 * half[0], 2 * half[1], camera);
    camera_back_away(camera, target, back);
}
