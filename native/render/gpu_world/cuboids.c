#include "render/gpu_world/cuboids.h"

#include "base/array.h"
#include "base/vector.h"

// How far a corner may lie from where it should, as a share of the coordinates' size. That allows for their rounding,
// and stays within the room that a ray is given to leave a surface.
#define ROUNDING 2e-6f
#define MOST_TOLERANCE 1e-3f // Of an edge.
#define OVERLAP 2e-5f        // Of an edge, as between triangles.

typedef struct quad {
    vec3 corners[4];
} quad;

// A point p is at dot(rows[axis], p - corner) in the unit cube.
typedef struct unit_space {
    vec3 corner, edges[3], rows[3];
    float tolerance[3];
} unit_space;

static vec3 position_of(vec4 corner) {
    return (vec3){{corner.x, corner.y, corner.z}};
}

static bool same_place(vec4 a, vec4 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool read_quad(const gpu_primitive *triangles, uint32_t first, uint32_t count, quad *out) {
    const gpu_primitive *pair = triangles + first;
    if (count - first < 2 || !same_place(pair[0].a, pair[1].a) || !same_place(pair[0].c, pair[1].b))
        return false;
    *out = (quad){{position_of(pair[0].a), position_of(pair[0].b), position_of(pair[0].c), position_of(pair[1].c)}};
    return true;
}

// The cuboid that reaches `height` along the base's unit `normal`, or against it. Its edges are right-handed.
static bool stand_on(const quad *base, vec3 normal, float height, unit_space *out) {
    *out = (unit_space){vec3_add_scaled(base->corners[0], normal, BT_MIN(height, 0)),
                        {vec3_sub(base->corners[1], base->corners[0]), vec3_sub(base->corners[3], base->corners[0]),
                         vec3_scale(normal, fabsf(height))}};
    const vec3 *edges = out->edges;
    const float volume = vec3_dot(vec3_cross(edges[0], edges[1]), edges[2]);
    const float size = vec3_length(out->corner) + vec3_length(vec3_sub(base->corners[2], base->corners[0]));
    bool usable = volume > 1e-18f;
    for (int axis = 0; axis < 3 && usable; axis++) {
        out->rows[axis] = vec3_scale(vec3_cross(edges[(axis + 1) % 3], edges[(axis + 2) % 3]), 1 / volume);
        out->tolerance[axis] = ROUNDING * (size + fabsf(height)) * vec3_length(out->rows[axis]);
        usable = out->tolerance[axis] < MOST_TOLERANCE;
    }
    return usable;
}

// Bit N of the result says whether the point is high on axis N. Returns -1 if it is no corner of the cuboid.
static int corner_number(const unit_space *space, vec3 point) {
    int number = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float along = vec3_dot(space->rows[axis], vec3_sub(point, space->corner));
        const bool high = along > 0.5f;
        if (fabsf(along - (float)high) > space->tolerance[axis])
            return -1;
        number |= high << axis;
    }
    return number;
}

// Returns false if the quad is not one of the faces that the cuboid still lacks.
static bool add_face(const unit_space *space, const quad *given, uint32_t triangle, uint32_t faces[6]) {
    int corners[4];
    for (int i = 0; i < 4; i++)
        if ((corners[i] = corner_number(space, given->corners[i])) < 0)
            return false;
    const int first_edge = corners[0] ^ corners[1], last_edge = corners[0] ^ corners[3];
    for (int axis = 0; axis < 3; axis++) {
        const int a = 1 << (axis + 1) % 3, b = 1 << (axis + 2) % 3;
        uint32_t *face = &faces[2 * axis + (corners[0] >> axis & 1)];
        if ((first_edge != a && first_edge != b) || (first_edge ^ last_edge) != (a | b) ||
            (corners[0] ^ corners[2]) != (a | b) || *face != NO_FACE)
            continue;
        *face = triangle << FACE_TRIANGLE_SHIFT | (corners[0] & a ? FACE_FLIPS_A : 0) |
                (corners[0] & b ? FACE_FLIPS_B : 0) | (first_edge == b ? FACE_SWAPS : 0);
        return true;
    }
    return false;
}

// It grows by a hair where it has no face, so that no ray slips between it and what lies there.
static gpu_cuboid overlapping(const unit_space *space, const uint32_t faces[6]) {
    vec3 corner = space->corner, rows[3];
    for (int axis = 0; axis < 3; axis++) {
        const float hair = OVERLAP + space->tolerance[axis];
        const float below = faces[2 * axis] == NO_FACE ? hair : 0, above = faces[2 * axis + 1] == NO_FACE ? hair : 0;
        corner = vec3_add_scaled(corner, space->edges[axis], -below);
        rows[axis] = vec3_scale(space->rows[axis], 1 / (1 + below + above));
    }
    gpu_cuboid made;
    for (int axis = 0; axis < 3; axis++)
        made.rows[axis] = (vec4){rows[axis].at[0], rows[axis].at[1], rows[axis].at[2], corner.at[axis]};
    return made;
}

static uint32_t take_faces(const gpu_primitive *triangles, uint32_t first, uint32_t count, const unit_space *space,
                           bti_cuboid *out) {
    for (int face = 0; face < 6; face++)
        out->faces[face] = NO_FACE;
    uint32_t end = first;
    for (quad next; read_quad(triangles, end, count, &next) && add_face(space, &next, end, out->faces);)
        end += 2;
    out->space = overlapping(space, out->faces);
    return end - first;
}

uint32_t bti_cuboid_find(const gpu_primitive *triangles, uint32_t first, uint32_t count, bti_cuboid *out) {
    quad base, next;
    if (!read_quad(triangles, first, count, &base))
        return 0;
    vec3 normal = vec3_cross(vec3_sub(base.corners[1], base.corners[0]), vec3_sub(base.corners[3], base.corners[0]));
    const float area = vec3_length(normal);
    if (!(area > 1e-18f))
        return 0;
    normal = vec3_scale(normal, 1 / area);

    // Either end of a diagonal of any other face gives the height.
    unit_space space;
    if (read_quad(triangles, first + 2, count, &next)) {
        const float one = vec3_dot(vec3_sub(next.corners[0], base.corners[0]), normal);
        const float other = vec3_dot(vec3_sub(next.corners[2], base.corners[0]), normal);
        const uint32_t taken = stand_on(&base, normal, fabsf(one) > fabsf(other) ? one : other, &space)
                                   ? take_faces(triangles, first, count, &space, out)
                                   : 0;
        if (taken > 2)
            return taken;
    }
    // A lone quad is the one face of a cuboid of any height.
    return stand_on(&base, normal, sqrtf(area), &space) ? take_faces(triangles, first, first + 2, &space, out) : 0;
}
