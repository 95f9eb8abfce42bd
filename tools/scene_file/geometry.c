#include "scene_file/geometry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

void geometry_destroy(geometry *self) {
    free(self->vertices.items);
    free(self->triangles.items);
    free(self->spheres.items);
    free(self->bands.items);
    *self = (geometry){0};
}

static void include(float low[3], float high[3], const float middle[3], float across, float up) {
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = fminf(low[axis], middle[axis] - (axis == 1 ? up : across));
        high[axis] = fmaxf(high[axis], middle[axis] + (axis == 1 ? up : across));
    }
}

void geometry_bounds(const geometry *self, float low[3], float high[3]) {
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = INFINITY;
        high[axis] = -INFINITY;
    }
    for (size_t i = 0; i < self->vertices.count; i++)
        include(low, high, self->vertices.items[i].position, 0, 0);
    for (size_t i = 0; i < self->spheres.count; i++) {
        const bt_sphere *sphere = &self->spheres.items[i];
        include(low, high, sphere->centre, sphere->radius, sphere->radius);
    }
    for (size_t i = 0; i < self->bands.count; i++) {
        const bt_band *band = &self->bands.items[i];
        include(low, high, (float[]){0, band->from[1], 0}, band->from[0], 0);
        include(low, high, (float[]){0, band->to[1], 0}, band->to[0], 0);
    }
}

bt_result geometry_upload(const geometry *self, const bt_finish *finishes, bt_renderer *renderer, bt_mesh *mesh,
                          bt_error *error) {
    geometry copy = {0};
    bool room = true;
    for (size_t i = 0; i < self->triangles.count && (room = BT_PUSH(copy.triangles, self->triangles.items[i])); i++)
        copy.triangles.items[i].finish = finishes[self->triangles.items[i].finish];
    for (size_t i = 0; room && i < self->spheres.count && (room = BT_PUSH(copy.spheres, self->spheres.items[i])); i++)
        copy.spheres.items[i].finish = finishes[self->spheres.items[i].finish];
    for (size_t i = 0; room && i < self->bands.count && (room = BT_PUSH(copy.bands, self->bands.items[i])); i++)
        copy.bands.items[i].finish = finishes[self->bands.items[i].finish];
    bt_mesh_desc desc = {
        self->vertices.items, (uint32_t)self->vertices.count, copy.triangles.items, (uint32_t)copy.triangles.count,
        copy.spheres.items,   (uint32_t)copy.spheres.count,   copy.bands.items,     (uint32_t)copy.bands.count,
    };
    bt_result result = room ? bt_renderer_set_mesh(renderer, &desc, mesh, error) : bti_out_of_memory(error);
    geometry_destroy(&copy);
    return result;
}

// Twice the area of a triangle as seen down an axis; negative if it winds clockwise.
static double area_along(int axis, const float a[3], const float b[3], const float c[3]) {
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    return ((double)b[u] - a[u]) * ((double)c[v] - a[v]) - ((double)b[v] - a[v]) * ((double)c[u] - a[u]);
}

void polygon_normal(const float (*corners)[3], uint32_t count, double out[3]) {
    for (int axis = 0; axis < 3; axis++) {
        out[axis] = 0;
        for (uint32_t i = 2; i < count; i++)
            out[axis] += area_along(axis, corners[0], corners[i - 1], corners[i]);
    }
}

// Corners that are tested against ears. Only a polygon of many hundreds that crosses itself, or coils, needs more.
enum {
    MAX_EAR_TESTS = 1 << 25
};

// What is left of a polygon, as seen down the axis that shows most of it.
typedef struct outline {
    const float (*corners)[3];
    uint16_t next[MAX_POLYGON_CORNERS];
    int axis;
    double sign;
    uint32_t tests;
} outline;

static double turn(const outline *self, uint32_t a, uint32_t b, uint32_t c) {
    return self->sign * area_along(self->axis, self->corners[a], self->corners[b], self->corners[c]);
}

static bool same_place(const outline *self, uint32_t a, uint32_t b) {
    const float *p = self->corners[a], *q = self->corners[b];
    return p[0] == q[0] && p[1] == q[1] && p[2] == q[2];
}

static bool is_ear(outline *self, uint32_t a, uint32_t b, uint32_t c) {
    double area = turn(self, a, b, c);
    if (area <= 0)
        return area == 0;
    for (uint32_t other = self->next[c]; other != a; other = self->next[other]) {
        self->tests++;
        bool inside = turn(self, a, b, other) >= 0 && turn(self, b, c, other) >= 0 && turn(self, c, a, other) >= 0;
        // An outline that goes in to a hole and back passes the same place twice.
        if (inside && !same_place(self, other, a) && !same_place(self, other, b) && !same_place(self, other, c))
            return false;
    }
    return true;
}

void polygon_triangulate(const float (*corners)[3], uint32_t count, uint32_t (*triangles)[3]) {
    outline rest;
    double normal[3];
    polygon_normal(corners, count, normal);
    rest.corners = corners;
    rest.axis = fabs(normal[1]) > fabs(normal[0]);
    rest.axis = fabs(normal[2]) > fabs(normal[rest.axis]) ? 2 : rest.axis;
    rest.sign = normal[rest.axis] < 0 ? -1 : 1;
    rest.tests = 0;
    bool fan = true; // A convex one is. So is the rest of one that crosses itself, when it runs out of ears.
    for (uint32_t i = 0; i < count; i++) {
        rest.next[i] = (uint16_t)((i + 1) % count);
        fan &= turn(&rest, i, (i + 1) % count, (i + 2) % count) > 0;
    }
    for (uint32_t a = 0, left = count, misses = 0; left >= 3;) {
        uint32_t b = rest.next[a], c = rest.next[b];
        if (left > 3 && !fan && !is_ear(&rest, a, b, c)) {
            fan = ++misses > left || rest.tests > MAX_EAR_TESTS;
            a = b;
            continue;
        }
        memcpy(*triangles++, (uint32_t[]){a, b, c}, sizeof *triangles);
        rest.next[a] = (uint16_t)c;
        left--;
        misses = 0;
    }
}
