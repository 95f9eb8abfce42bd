// Finds the cuboids among a mesh's triangles. Mobs and items are made of little else, and one test of a cuboid takes
// the place of a walk among its twelve triangles.
#pragma once

#include <stdbool.h>

#include "shared/meshes.h"

typedef struct bti_cuboid {
    gpu_cuboid space;
    uint32_t faces[6]; // As in a NODE_CUBOID.
} bti_cuboid;

// Takes the run of quads from triangle `first` on that are whole faces of one cuboid, and returns the number of its
// triangles: 0 if there is no such quad. A quad is two triangles in a row, with the corners 0 1 2 and 0 2 3.
uint32_t bti_cuboid_find(const gpu_primitive *triangles, uint32_t first, uint32_t count, bti_cuboid *out);
