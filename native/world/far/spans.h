// Reduced terrain. A column of 2^L x 2^L blocks is a stack of spans: boxes that fill it sideways, between two heights
// that stay exact to a block at every level.
#pragma once

#include <bricktrace/far.h>

#include "base/array.h"
#include "base/vector.h"
#include "shared/far.h"

enum {
    MAX_STACK = 32,
    CHUNK_LEVELS = 4, // Those whose columns lie within a chunk. The last level is made from the one before it.
};

// Red, green, blue and a lane that stays 0, which the compiler keeps in one register.
typedef float bti_rgb __attribute__((vector_size(16), aligned(4)));

static inline float bti_rgb_square(bti_rgb color) {
    return color[0] * color[0] + color[1] * color[1] + color[2] * color[2];
}

// How one side of a span looks, in linear light.
typedef struct bti_far_face {
    bti_rgb color, glow;
    // Of solids: how much of it shows. That is up to 1 for the top, and for the sides the open faces in a layer.
    // Of the rest: the share of a view that it stops.
    float weight;
} bti_far_face;

// Water has its tint as `top`, and its texture as `side`.
typedef struct bti_far_span {
    int32_t bottom, top; // Blocks; the top is exclusive.
    uint8_t kind;        // FAR_*
    bool floats;         // A solid whose bottom shows.
    bti_far_face top_face, side_face;
} bti_far_span;

// Solids never overlap each other, and are in order from the top down. Other kinds lie anywhere among them.
typedef struct bti_far_stack {
    bti_far_span *spans;
    uint32_t count;
} bti_far_stack;

static inline bool bti_far_is_solid(uint32_t kind) {
    return kind < FAR_WATER;
}

// Adds to a sum, whose weight counts what has been added.
static inline void bti_far_face_add(bti_far_face *sum, const bti_far_face *face, float weight) {
    sum->color += face->color * weight;
    sum->glow += face->glow * weight;
    sum->weight += weight;
}

static inline bti_far_face bti_far_face_mean(const bti_far_face *sum, float weight) {
    float scale = 1 / (sum->weight + 1e-20f);
    return (bti_far_face){sum->color * scale, sum->glow * scale, weight};
}

// merge.c. One column from four, at z * 2 + x, that are `size` blocks wide. `out` has room for MAX_STACK.
uint32_t bti_far_merge(const bti_far_stack children[4], int size, bti_far_span *out);

// As it is kept, in memory and in the cache.
typedef struct bti_packed_span {
    int16_t bottom, top;
    uint8_t top_color[3], side_color[3]; // sRGB.
    uint8_t glow[3];                     // As in a palette.
    uint8_t kind;                        // With SPAN_FLOATS.
    uint8_t top_weight, side_weight;     // Square roots; a solid's sides are in quarters.
} bti_packed_span;
enum {
    SPAN_KIND = 7,
    SPAN_FLOATS = 8
};

static inline bool bti_packed_span_glows(const bti_packed_span *span) {
    return span->glow[0] | span->glow[1] | span->glow[2];
}

// One chunk at one level: the stacks at z * side + x, one after another.
typedef struct bti_far_patch {
    uint16_t starts[64 + 1];
    bti_packed_span spans[];
} bti_far_patch;

static inline int bti_patch_columns(int level) {
    return 256 >> 2 * level;
}

// packing.c
bti_packed_span bti_far_pack(const bti_far_span *span);
bti_far_span bti_far_unpack(const bti_packed_span *packed);
uint8_t bti_far_to_srgb(float linear);
// NULL when memory runs out.
bti_far_patch *bti_far_patch_create(const bti_far_stack *stacks, int level);
