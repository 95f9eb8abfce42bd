// Affine transforms. Each call changes the frame that `m` gives, so the last one applies first to a point.
#pragma once

#include "assets/face_list.h"
#include "base/vector.h"

typedef struct bti_affine {
    float at[3][4]; // Rows.
} bti_affine;

#define BT_IDENTITY ((bti_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

static inline vec3 bti_affine_point(const bti_affine *m, vec3 point) {
    vec3 out;
    for (int row = 0; row < 3; row++)
        out.at[row] = vec3_dot(vec3_from(m->at[row]), point) + m->at[row][3];
    return out;
}

static inline bti_affine bti_compose(bti_affine m, bti_affine inner) {
    bti_affine out;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            out.at[row][column] = m.at[row][0] * inner.at[0][column] + m.at[row][1] * inner.at[1][column] +
                                  m.at[row][2] * inner.at[2][column] + (column == 3 ? m.at[row][3] : 0);
    return out;
}

static inline bti_affine bti_translate(bti_affine m, float x, float y, float z) {
    for (int row = 0; row < 3; row++)
        m.at[row][3] += m.at[row][0] * x + m.at[row][1] * y + m.at[row][2] * z;
    return m;
}

static inline bti_affine bti_stretch(bti_affine m, float x, float y, float z) {
    for (int row = 0; row < 3; row++) {
        m.at[row][0] *= x;
        m.at[row][1] *= y;
        m.at[row][2] *= z;
    }
    return m;
}

static inline bti_affine bti_scale(bti_affine m, float factor) {
    return bti_stretch(m, factor, factor, factor);
}

// Anticlockwise, seen from the tip of the axis.
static inline bti_affine bti_rotate(bti_affine m, bti_axis axis, float degrees) {
    if (degrees == 0)
        return m;
    const int u = ((int)axis + 1) % 3, v = ((int)axis + 2) % 3;
    const float sine = sinf(degrees * (float)(M_PI / 180)), cosine = cosf(degrees * (float)(M_PI / 180));
    for (int row = 0; row < 3; row++) {
        float along = m.at[row][u];
        m.at[row][u] = along * cosine + m.at[row][v] * sine;
        m.at[row][v] = m.at[row][v] * cosine - along * sine;
    }
    return m;
}

// By a quaternion, whose length scales too, as in the game.
static inline bti_affine bti_rotate_by(bti_affine m, float x, float y, float z, float w) {
    return bti_compose(m, (bti_affine){{{w * w + x * x - y * y - z * z, 2 * (x * y - z * w), 2 * (x * z + y * w)},
                                        {2 * (x * y + z * w), w * w - x * x + y * y - z * z, 2 * (y * z - x * w)},
                                        {2 * (x * z - y * w), 2 * (y * z + x * w), w * w - x * x - y * y + z * z}}});
}

static inline float bti_determinant(const bti_affine *m) {
    return vec3_dot(vec3_from(m->at[0]), vec3_cross(vec3_from(m->at[1]), vec3_from(m->at[2])));
}
