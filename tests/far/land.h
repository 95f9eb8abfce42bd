// A world given by a function, which can be loaded in full or read as far terrain.
#pragma once

#include <stdatomic.h>

#include <bricktrace/far.h>

#include "support/support.h"

typedef struct land land;

struct land {
    bt_world *world;
    bt_far_terrain *terrain;
    bt_material stone, red, grass, leaves, water, torch, lamp;
    bt_material (*block)(const land *self, int32_t x, int32_t y, int32_t z); // From Y 0 to 47.
    bool (*has_chunk)(int32_t x, int32_t z);                                 // Default: all of them.
    bt_color grass_tint;
    uint64_t stamp;
    atomic_int reads, warnings;
};

// Makes its world and its materials.
void land_create(land *out, bt_material (*block)(const land *self, int32_t x, int32_t y, int32_t z));
void land_destroy(land *self);

bt_far_source land_source(land *self);
// Replaces its far terrain. The listener is set here.
void land_start(land *self, bt_far_params params);
// Gives the world a finished column for each chunk of a box, both corners included.
void land_load(land *self, int32_t x0, int32_t z0, int32_t x1, int32_t z1);
// Calls bt_far_work until nothing is left.
void land_work(land *self);
