// The demo world's blocks while they are made, with the seeded noise and the brushes that make them.
#pragma once

#include "base/fail.h"
#include "base/map.h"

enum {
    CANVAS_SIDE = 256,
    CANVAS_HEIGHT = 128,
    CANVAS_STATES = 512,
    AIR = 0,
};

typedef uint16_t block; // An index into `states`.

typedef struct canvas {
    uint64_t seed;
    block blocks[CANVAS_HEIGHT][CANVAS_SIDE][CANVAS_SIDE]; // By Y, Z and X.
    float ground[CANVAS_SIDE][CANVAS_SIDE];                // By Z and X: the first height above the land.
    bool cleared[CANVAS_SIDE][CANVAS_SIDE];                // No wild tree grows here.
    const char *states[CANVAS_STATES];
    bti_map numbers;    // From states to blocks.
    bool out_of_memory; // Checked once at the end; until then, the states that failed are air.
} canvas;

// The canvas must be zeroed.
void canvas_init(canvas *world, uint64_t seed);
void canvas_release(canvas *world);

// The block of a state, which is written without its namespace.
block canvas_block(canvas *world, const char *format, ...) BT_PRINTF(2, 3);

static inline bool canvas_contains(int x, int y, int z) {
    return x >= 0 && x < CANVAS_SIDE && y >= 0 && y < CANVAS_HEIGHT && z >= 0 && z < CANVAS_SIDE;
}

// Outside the canvas there is air, which stays air.
static inline block canvas_get(const canvas *world, int x, int y, int z) {
    return canvas_contains(x, y, z) ? world->blocks[y][z][x] : AIR;
}

static inline void canvas_set(canvas *world, int x, int y, int z, block value) {
    if (canvas_contains(x, y, z))
        world->blocks[y][z][x] = value;
}

// Sets a block only where there is air.
void canvas_add(canvas *world, int x, int y, int z, block value);
// Outside the canvas, that of the nearest column.
int canvas_ground(const canvas *world, int x, int z);
// Connects every fence, pane and set of iron bars to its neighbours.
void canvas_join_fences(canvas *world);

// From 0 to 1, unrelated from one position or `salt` to the next.
float canvas_chance(const canvas *world, int salt, int x, int y, int z);
// From -1 to 1, and smooth over about one unit.
float canvas_noise(const canvas *world, int salt, float x, float y, float z);
// Rises smoothly from 0 at `from` to 1 at `to`.
float ramp(float from, float to, float value);

// A place to build, with axes of its own.
typedef struct site {
    canvas *world;
    int x, y, z;
    int turns; // Quarter turns, clockwise seen from above. A state's `facing` and `axis` turn too.
} site;

// Fills the box between two corners, in either order.
void site_fill(const site *at, int x0, int y0, int z0, int x1, int y1, int z1, const char *format, ...) BT_PRINTF(8, 9);
#define site_put(at, x, y, z, ...) site_fill(at, x, y, z, x, y, z, __VA_ARGS__)
// Fills, at one height, what lies between two distances from the site's vertical axis.
void site_ring(const site *at, int y, float inner, float outer, const char *state);
