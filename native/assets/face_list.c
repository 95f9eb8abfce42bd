#include "assets/face_list.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

typedef struct matrix {
    float m[3][3];
} matrix;

// For each side, the axes along which a texture's U and V run, and whether they run against them.
static const struct {
    const char *name;
    bti_axis normal, along[2];
    bool high, reversed[2];
} frames[] = {
    [BT_SIDE_WEST] = {"west", BT_X, {BT_Z, BT_Y}, false, {false, true}},
    [BT_SIDE_EAST] = {"east", BT_X, {BT_Z, BT_Y}, true, {true, true}},
    [BT_SIDE_DOWN] = {"down", BT_Y, {BT_X, BT_Z}, false, {false, true}},
    [BT_SIDE_UP] = {"up", BT_Y, {BT_X, BT_Z}, true, {false, false}},
    [BT_SIDE_NORTH] = {"north", BT_Z, {BT_X, BT_Y}, false, {true, true}},
    [BT_SIDE_SOUTH] = {"south", BT_Z, {BT_X, BT_Y}, true, {false, true}},
};

// Anticlockwise from the top left: whether a corner is at the far end of U, and of V.
static const bool corners[4][2] = {{false, false}, {false, true}, {true, true}, {true, false}};

bt_side bti_side_named(const char *name) {
    for (bt_side side = BT_SIDE_WEST; name && side <= BT_SIDE_SOUTH; side++)
        if (strcasecmp(name, frames[side].name) == 0)
            return side;
    return BT_SIDE_NONE;
}

const char *bti_side_name(bt_side side) {
    return frames[side].name;
}

// A position along the side's U (k = 0) or V axis as a texture coordinate, and the other way round.
static float project(bt_side side, int k, float value) {
    return frames[side].reversed[k] ? 16 - value : value;
}

void bti_face_list_add(bti_face_list *mesh, const bti_cuboid *box, const bti_model_face *look, const float *uv,
                       int quarter_turns) {
    bti_model_face face = *look;
    __typeof__(&frames[0]) frame = &frames[face.side];
    for (int k = 0; k < 2; k++) {
        bti_axis axis = frame->along[k];
        if (box->low[axis] == box->high[axis])
            return;
        float ends[2] = {frame->reversed[k] ? box->high[axis] : box->low[axis],
                         frame->reversed[k] ? box->low[axis] : box->high[axis]};
        for (int i = 0; i < 4; i++) {
            face.quad.position[i][axis] = ends[corners[i][k]];
            face.quad.position[i][frame->normal] = frame->high ? box->high[frame->normal] : box->low[frame->normal];
            bool far_end = corners[(i + quarter_turns) & 3][k];
            face.quad.uv[i][k] = uv ? uv[k + 2 * far_end] : project(face.side, k, ends[far_end]);
        }
    }
    mesh->out_of_memory |= !BT_PUSH(mesh->faces, face);
}

void bti_face_list_append(bti_face_list *mesh, const bti_face_list *other) {
    for (size_t i = 0; i < other->faces.count; i++)
        mesh->out_of_memory |= !BT_PUSH(mesh->faces, other->faces.items[i]);
}

void bti_face_list_free(bti_face_list *mesh) {
    free(mesh->faces.items);
    *mesh = (bti_face_list){0};
}

// Right angles are exact, so that a turned cube is still a cube.
static matrix rotation(const float degrees[3]) {
    matrix result = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int axis = 0; axis < 3; axis++) {
        double radians = degrees[axis] * (3.14159265358979323846 / 180);
        float sine = (float)sin(radians), cosine = (float)cos(radians);
        if (fmodf(degrees[axis], 90) == 0) {
            sine = roundf(sine);
            cosine = roundf(cosine);
        }
        float *a = result.m[(axis + 1) % 3], *b = result.m[(axis + 2) % 3];
        for (int k = 0; k < 3; k++) {
            float first = a[k];
            a[k] = cosine * first - sine * b[k];
            b[k] = sine * first + cosine * b[k];
        }
    }
    return result;
}

static void transform(const matrix *by, const float origin[3], float point[3]) {
    float x = point[0] - origin[0], y = point[1] - origin[1], z = point[2] - origin[2];
    for (int k = 0; k < 3; k++)
        point[k] = by->m[k][0] * x + by->m[k][1] * y + by->m[k][2] * z + origin[k];
}

void bti_face_list_rotate(bti_face_list *mesh, size_t first, const float degrees[3], const float origin[3],
                          bool rescale) {
    matrix by = rotation(degrees);
    // Each axis is stretched until it spans as much of the block as before.
    for (int axis = 0; rescale && axis < 3; axis++) {
        float span = fmaxf(fabsf(by.m[0][axis]), fmaxf(fabsf(by.m[1][axis]), fabsf(by.m[2][axis])));
        for (int k = 0; k < 3; k++)
            by.m[k][axis] /= span;
    }
    for (size_t i = first; i < mesh->faces.count; i++)
        for (int corner = 0; corner < 4; corner++)
            transform(&by, origin, mesh->faces.items[i].quad.position[corner]);
}

static bt_side turn_side(const matrix *by, bt_side side) {
    if (side == BT_SIDE_NONE)
        return side;
    bti_axis from = frames[side].normal, to = by->m[BT_X][from] != 0 ? BT_X : by->m[BT_Y][from] != 0 ? BT_Y : BT_Z;
    return (bt_side)(BT_SIDE_WEST + 2 * to + (frames[side].high == (by->m[to][from] > 0)));
}

static const float centre[3] = {8, 8, 8};

// Lays the UV on the cube's side, turns it with the cube, and reads it off the side on which it lands.
static void lock_uv(const matrix *by, bt_side from, bt_side to, float uv[2]) {
    float point[3] = {0};
    for (int k = 0; k < 2; k++)
        point[frames[from].along[k]] = project(from, k, uv[k]);
    transform(by, centre, point);
    for (int k = 0; k < 2; k++)
        uv[k] = project(to, k, point[frames[to].along[k]]);
}

void bti_face_list_turn(bti_face_list *mesh, size_t first, int x, int y, int z, bool uvlock) {
    if (!x && !y && !z)
        return;
    matrix by = rotation((float[]){(float)-x, (float)-y, (float)-z});
    for (size_t i = first; i < mesh->faces.count; i++) {
        bti_model_face *face = &mesh->faces.items[i];
        bt_side side = turn_side(&by, face->side);
        for (int corner = 0; corner < 4; corner++) {
            transform(&by, centre, face->quad.position[corner]);
            if (uvlock && side != BT_SIDE_NONE)
                lock_uv(&by, face->side, side, face->quad.uv[corner]);
        }
        face->side = side;
        face->quad.cull = turn_side(&by, face->quad.cull);
    }
}

void bti_face_list_place(bti_face_list *mesh, size_t first, float scale, float x, float y, float z) {
    const float by[3] = {x, y, z};
    for (size_t i = first; i < mesh->faces.count; i++)
        for (int corner = 0; corner < 4; corner++) {
            float *point = mesh->faces.items[i].quad.position[corner];
            for (int k = 0; k < 3; k++)
                point[k] = point[k] * scale + by[k];
        }
}
