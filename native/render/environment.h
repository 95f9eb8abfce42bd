// The renderer's side of the sky, the weather and the air.
#pragma once

#include <bricktrace/environment.h>

#include "shared/environment.h"

// The passes that make the tables which shading reads, in their order, and their programs.
#define BT_ENVIRONMENT_PASSES(X) X(noise) X(sky_image) X(sky) X(caustics) X(height_map)
#define BT_ENVIRONMENT_PROGRAMS(X) X(CAUSTICS, "caustics") X(HEIGHT_MAP, "height_map") X(SKY, "sky")

// What those tables were made for.
typedef struct bti_environment_tables {
    gpu_environment sky;
    bool has_sky, has_noise;
    uint64_t sky_image; // Its digest.
} bti_environment_tables;
