#include "scene_file/shapes.h"

#include <math.h>
#include <string.h>

#include "base/fail.h"
#include "load/camera.h"
#include "scene_file/values.h"

#define DEFAULT_CREASE 35.0

// The texture is stretched over the polygon's bounds, upright; on a level one, its top is north.
static void map_texture(bt_vertex *vertices, uint32_t count, const double normal[3], float repeats) {
    double level = hypot(normal[0], normal[2]), right[3] = {1, 0, 0};
    if (level > 1e-6 * fabs(normal[1]))
        memcpy(right, (double[]){normal[2], 0, -normal[0]}, sizeof right);
    const double down[3] = {-right[2] * normal[1], right[2] * normal[0] - right[0] * normal[2], right[0] * normal[1]};
    for (int side = 0; side < 2; side++) {
        const double *along = side ? down : right;
        double low = INFINITY, high = -INFINITY, places[MAX_POLYGON_CORNERS];
        for (uint32_t i = 0; i < count; i++) {
            const float *position = vertices[i].position;
            places[i] = position[0] * along[0] + position[1] * along[1] + position[2] * along[2];
            low = fmin(low, places[i]);
            high = fmax(high, places[i]);
        }
        // Whole repeats are taken off, to keep the numbers small, and so precise, in the middle.
        double shift = repeats > 1 ? repeats / 2 : 0;
        for (uint32_t i = 0; i < count; i++)
            vertices[i].uv[side] = high > low ? (float)((places[i] - low) / (high - low) * repeats - shift) : 0;
    }
}

static bt_result add_polygon(const float (*corners)[3], uint32_t count, float repeats, bt_finish finish, geometry *out,
                             bt_error *error) {
    double normal[3];
    polygon_normal(corners, count, normal);
    if (normal[0] == 0 && normal[1] == 0 && normal[2] == 0)
        return bti_fail(error, BT_ERROR_FORMAT, "points: expected corners that enclose an area");
    uint32_t first = (uint32_t)out->vertices.count, triangles[MAX_POLYGON_CORNERS][3];
    if (!BT_RESERVE(out->vertices, first + count) || !BT_RESERVE(out->triangles, out->triangles.count + count))
        return bti_out_of_memory(error);
    for (uint32_t i = 0; i < count; i++)
        out->vertices.items[out->vertices.count++] = (bt_vertex){{corners[i][0], corners[i][1], corners[i][2]}};
    map_texture(out->vertices.items + first, count, normal, repeats);
    polygon_triangulate(corners, count, triangles);
    for (uint32_t i = 0; i + 2 < count; i++)
        out->triangles.items[out->triangles.count++] =
            (bt_triangle){{first + triangles[i][0], first + triangles[i][1], first + triangles[i][2]}, finish};
    return BT_OK;
}

static bt_result build_polygon(const json_t *object, bt_finish finish, geometry *out, bt_error *error) {
    const json_t *points = json_object_get(object, "points");
    float corners[MAX_POLYGON_CORNERS][3];
    uint32_t count = (uint32_t)json_array_size(points);
    for (uint32_t i = 0; i < count; i++)
        for (size_t axis = 0; axis < 3; axis++)
            corners[i][axis] = (float)json_number_value(json_array_get(json_array_get(points, i), axis));
    return add_polygon(corners, count, 1, finish, out, error);
}

static bt_result build_plane(const json_t *object, bt_finish finish, geometry *out, bt_error *error) {
    const float far = BT_MAX_DISTANCE, corners[][3] = {{-far, 0, -far}, {-far, 0, far}, {far, 0, far}, {far, 0, -far}};
    return add_polygon(corners, 4, 2 * far / (float)get_number(object, "tile", 1), finish, out, error);
}

static bt_result build_box(const json_t *object, bt_finish finish, geometry *out, bt_error *error) {
    double size[3] = {1, 1, 1};
    get_vector(object, "size", size);
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
        double side = face % 2 ? 0.5 : -0.5;
        float corners[4][3];
        for (int i = 0; i < 4; i++) {
            corners[i][axis] = (float)(side * size[axis]);
            corners[i][u] = (float)((i == 1 || i == 2 ? side : -side) * size[u]);
            corners[i][v] = (float)((i >= 2 ? 0.5 : -0.5) * size[v]);
        }
        BT_TRY(add_polygon(corners, 4, 1, finish, out, error));
    }
    return BT_OK;
}

static bt_result build_sphere(const json_t *object, bt_finish finish, geometry *out, bt_error *error) {
    bt_sphere sphere = {.radius = (float)get_number(object, "radius", 1), .finish = finish};
    return BT_PUSH(out->spheres, sphere) ? BT_OK : bti_out_of_memory(error);
}

static bt_result add_bands(const float (*profile)[2], size_t count, bt_finish finish, geometry *out, bt_error *error) {
    for (size_t i = 1; i < count; i++) {
        const float *from = profile[i - 1], *to = profile[i];
        if ((from[0] == to[0] && from[1] == to[1]) || (from[0] == 0 && to[0] == 0))
            continue;
        if (!BT_PUSH(out->bands, (bt_band){{from[0], from[1]}, {to[0], to[1]}, .finish = finish}))
            return bti_out_of_memory(error);
    }
    return BT_OK;
}

static bt_result build_cylinder(const json_t *object, bt_finish finish, geometry *out, bt_error *error) {
    float radius = (float)get_number(object, "radius", 1), height = (float)get_number(object, "height", 1);
    const float profile[][2] = {
        {0, 0}, {radius, 0}, {(float)get_number(object, "top_radius", radius), height}, {0, height}};
    bool open = json_is_true(json_object_get(object, "open"));
    return add_bands(profile + open, open ? 2 : 4, finish, out, error);
}

static bt_result build_tube(const json_t *object, bt_finish finish, geometry *out, bt_error *error) {
    float outer = (float)get_number(object, "radius", 1), height = (float)get_number(object, "height", 1);
    float inner = (float)get_number(object, "inner_radius", outer * 0.8);
    if (inner >= outer)
        return bti_fail(error, BT_ERROR_FORMAT, "inner_radius: expected less than the radius, %s, not %s",
                        number_as_typed(outer).text, number_as_typed(inner).text);
    const float profile[][2] = {{inner, 0}, {outer, 0}, {outer, height}, {inner, height}, {inner, 0}};
    return add_bands(profile, BT_COUNT(profile), finish, out, error);
}

static void set_unit(float out[2], float x, float y) {
    out[0] = x / hypotf(x, y);
    out[1] = y / hypotf(x, y);
}

static void smooth_bands(bt_band *bands, size_t count, double crease) {
    float least = fmaxf((float)cos(crease * DEGREE), -0.999f);
    for (bt_band *band = bands; band < bands + count; band++) {
        set_unit(band->from_normal, band->to[1] - band->from[1], band->from[0] - band->to[0]);
        memcpy(band->to_normal, band->from_normal, sizeof band->to_normal);
    }
    for (size_t i = 0; i < count; i++) {
        bt_band *band = &bands[i], *next = &bands[(i + 1) % count];
        float *a = band->to_normal, *b = next->from_normal;
        if (band->to[0] == next->from[0] && band->to[1] == next->from[1] && a[0] * b[0] + a[1] * b[1] > least) {
            set_unit(a, a[0] + b[0], a[1] + b[1]);
            memcpy(b, a, 2 * sizeof *a);
        }
        // On the axis a band meets its own mirror image.
        if (band->to[0] == 0 && a[1] * a[1] - a[0] * a[0] > least && a[1] != 0)
            set_unit(a, 0, a[1]);
        if (next->from[0] == 0 && b[1] * b[1] - b[0] * b[0] > least && b[1] != 0)
            set_unit(b, 0, b[1]);
    }
}

static bt_result build_revolution(const json_t *object, bt_finish finish, geometry *out, bt_error *error) {
    const json_t *points = json_object_get(object, "profile");
    size_t count = json_array_size(points);
    double area = 0, before[3] = {0}, point[3] = {0}; // Between the profile and the axis.
    for (size_t i = 0; i < count; i++) {
        read_vector(json_array_get(points, i), point);
        if (point[0] < 0)
            return bti_fail(error, BT_ERROR_FORMAT, "profile[%zu][0]: expected a distance of 0 or more, not %s", i,
                            number_as_typed(point[0]).text);
        area += i ? (point[0] + before[0]) * (point[1] - before[1]) : 0;
        memcpy(before, point, sizeof before);
    }
    float profile[MAX_POLYGON_CORNERS][2];
    for (size_t i = 0; i < count; i++) { // In the direction that puts the front outside.
        read_vector(json_array_get(points, area < 0 ? count - 1 - i : i), point);
        profile[i][0] = (float)point[0];
        profile[i][1] = (float)point[1];
    }
    BT_TRY(add_bands(profile, count, finish, out, error));
    if (!out->bands.count)
        return bti_fail(error, BT_ERROR_FORMAT, "profile: expected two different points, not both on the axis");
    smooth_bands(out->bands.items, out->bands.count, get_number(object, "crease", DEFAULT_CREASE));
    return BT_OK;
}

bt_result shape_build(const json_t *object, bt_finish finish, geometry *out, bt_error *error) {
    static const struct {
        const char *type;
        bt_result (*build)(const json_t *object, bt_finish finish, geometry *out, bt_error *error);
    } builders[] = {
        {"sphere", build_sphere},    {"plane", build_plane},           {"box", build_box},
        {"triangle", build_polygon}, {"polygon", build_polygon},       {"cylinder", build_cylinder},
        {"tube", build_tube},        {"revolution", build_revolution},
    };
    for (size_t i = 0; i < BT_COUNT(builders); i++)
        if (text_is(object, "type", builders[i].type))
            return builders[i].build(object, finish, out, error);
    return bti_fail(error, BT_ERROR_ARGUMENT, "type: expected a shape");
}
