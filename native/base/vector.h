// The little vector arithmetic that shapes and their bounds need.
#pragma once

#include <math.h>

typedef struct vec3 {
    float at[3];
} vec3;

static inline vec3 vec3_from(const float v[3]) {
    return (vec3){{v[0], v[1], v[2]}};
}

// a + b * factor
static inline vec3 vec3_add_scaled(vec3 a, vec3 b, float factor) {
    return (vec3){{a.at[0] + b.at[0] * factor, a.at[1] + b.at[1] * factor, a.at[2] + b.at[2] * factor}};
}

static inline vec3 vec3_scale(vec3 v, float factor) {
    return vec3_add_scaled((vec3){0}, v, factor);
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return vec3_add_scaled(a, b, -1);
}

static inline float vec3_dot(vec3 a, vec3 b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                   a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline float vec3_length(vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

typedef struct bti_aabb {
    vec3 low, high;
} bti_aabb;

#define BT_EMPTY_AABB ((bti_aabb){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

// Compares, since fminf and fmaxf are calls into the C library.
static inline void bti_aabb_add(bti_aabb *box, vec3 point) {
    for (int axis = 0; axis < 3; axis++) {
        box->low.at[axis] = point.at[axis] < box->low.at[axis] ? point.at[axis] : box->low.at[axis];
        box->high.at[axis] = point.at[axis] > box->high.at[axis] ? point.at[axis] : box->high.at[axis];
    }
}
