#include "assets/root_transform.h"

#include "base/fail.h"
#include "base/names.h"

#include <math.h>
#include <string.h>

enum {
    MAX_NUMBER = 1024,
    MAX_COORDINATE = 4096, // In sixteenths.
    MAX_ROTATIONS = 64,
};

typedef struct placement {
    bti_face_list *mesh;
    size_t first;
} placement;

static bool read_floats(const json_t *list, size_t count, float *out) {
    double number = 0;
    for (size_t i = 0; i < count; i++) {
        if (json_array_size(list) != count || !bti_json_number(json_array_get(list, i), &number))
            return false;
        out[i] = (float)BT_CLAMP(number, -MAX_NUMBER, MAX_NUMBER);
    }
    return true;
}

// The last column is a move, in blocks.
static void multiply(placement faces, float rows[3][4]) {
    for (size_t i = faces.first * 4; i < faces.mesh->faces.count * 4; i++) {
        float *point = faces.mesh->faces.items[i / 4].quad.position[i % 4], x = point[0], y = point[1], z = point[2];
        for (int k = 0; k < 3; k++)
            point[k] = BT_CLAMP(rows[k][0] * x + rows[k][1] * y + rows[k][2] * z + rows[k][3] * 16, -MAX_COORDINATE,
                                MAX_COORDINATE);
    }
}

static void turn_about(placement faces, int axis, double degrees) {
    float angles[3] = {0};
    angles[axis] = (float)fmod(degrees, 360);
    bti_face_list_rotate(faces.mesh, faces.first, angles, (float[3]){0}, false);
}

static bool turn_by_quaternion(placement faces, const float q[4]) {
    float x = q[0], y = q[1], z = q[2], w = q[3], square = x * x + y * y + z * z + w * w;
    if (square < 1e-6f)
        return false;
    float s = 2 / square;
    multiply(faces, (float[3][4]){{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
                                  {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
                                  {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}});
    return true;
}

// Such as {"x": 90}.
static bool turn_by_axis(placement faces, const json_t *rotation) {
    static const char *const axes[] = {"x", "y", "z"};
    double degrees;
    for (int axis = 0; axis < 3; axis++) {
        if (bti_json_number(json_object_get(rotation, axes[axis]), &degrees)) {
            turn_about(faces, axis, degrees);
            return true;
        }
    }
    return false;
}

// A quaternion, three angles, one axis with its angle, or a list of those axes. The last turn is made first.
static bool turn(placement faces, const json_t *rotation) {
    float numbers[4];
    if (read_floats(rotation, 4, numbers))
        return turn_by_quaternion(faces, numbers);
    if (read_floats(rotation, 3, numbers)) {
        for (int axis = 2; axis >= 0; axis--)
            turn_about(faces, axis, numbers[axis]);
        return true;
    }
    if (!json_is_array(rotation))
        return !rotation || turn_by_axis(faces, rotation);
    bool good = json_array_size(rotation) <= MAX_ROTATIONS;
    for (size_t i = json_array_size(rotation); i > 0 && good; i--)
        good = turn_by_axis(faces, json_array_get(rotation, i - 1));
    return good;
}

static bool read_origin(const json_t *origin, float out[3]) {
    const char *name = origin ? json_string_value(origin) : "opposing-corner";
    if (!name)
        return read_floats(origin, 3, out);
    out[0] = out[1] = out[2] = strcmp(name, "corner") == 0 ? 0 : strcmp(name, "center") == 0 ? 0.5f : 1;
    return bti_matches(name, "corner|center|opposing-corner");
}

static bool read_scale(const json_t *scale, float out[3]) {
    double factor = 1;
    if (scale && !bti_json_number(scale, &factor))
        return read_floats(scale, 3, out);
    out[0] = out[1] = out[2] = (float)BT_CLAMP(factor, -MAX_NUMBER, MAX_NUMBER);
    return true;
}

static const json_t *either(const json_t *object, const char *key, const char *other) {
    return json_object_get(object, key) ? json_object_get(object, key) : json_object_get(object, other);
}

// Returns the key whose value is faulty, or NULL.
static const char *apply_parts(placement faces, const json_t *transform) {
    float origin[3], scale[3], move[3] = {0};
    const json_t *translation = json_object_get(transform, "translation");
    if (!read_origin(json_object_get(transform, "origin"), origin))
        return "origin";
    if (!read_scale(json_object_get(transform, "scale"), scale))
        return "scale";
    if (translation && !read_floats(translation, 3, move))
        return "translation";
    bti_face_list_place(faces.mesh, faces.first, 1, -16 * origin[0], -16 * origin[1], -16 * origin[2]);
    if (!turn(faces, either(transform, "right_rotation", "post-rotation")))
        return "right_rotation";
    multiply(faces, (float[3][4]){{scale[0]}, {0, scale[1]}, {0, 0, scale[2]}});
    if (!turn(faces, either(transform, "rotation", "left_rotation")))
        return "rotation";
    multiply(
        faces,
        (float[3][4]){{1, 0, 0, origin[0] + move[0]}, {0, 1, 0, origin[1] + move[1]}, {0, 0, 1, origin[2] + move[2]}});
    return NULL;
}

static const char *apply_matrix(placement faces, const json_t *matrix) {
    float rows[3][4];
    for (size_t k = 0; k < 3; k++)
        if (!read_floats(json_array_get(matrix, k), 4, rows[k]))
            return "matrix";
    multiply(faces, rows);
    return NULL;
}

bt_result bti_root_transform_apply(const json_t *transform, bti_face_list *mesh, size_t first, bt_error *error) {
    const json_t *matrix = json_is_array(transform) ? transform : json_object_get(transform, "matrix");
    if (!matrix && !json_object_size(transform)) // Such as "identity".
        return BT_OK;
    placement faces = {mesh, first};
    const char *faulty = matrix ? apply_matrix(faces, matrix) : apply_parts(faces, transform);
    if (faulty)
        return bti_fail(error, BT_ERROR_FORMAT, "the \"%s\" of its transform is not valid", faulty);
    for (size_t i = first; i < mesh->faces.count; i++) // It may have left the block's border.
        mesh->faces.items[i].quad.cull = BT_SIDE_NONE;
    return BT_OK;
}
