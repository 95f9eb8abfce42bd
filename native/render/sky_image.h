// The inside of a bt_sky_image.
#pragma once

#include <bricktrace/environment.h>

#include "shared/environment.h"

struct bt_sky_image {
    uint64_t digest; // Of the texels: it tells a renderer whether it has them already.
    uvec2 size, cells_size;
    uint32_t *texels; // 8 bits for each of red, green and blue, then their exponent, as in a Radiance file.
    gpu_sky_cell *cells;
    gpu_vec3 upper_mean; // The radiance of a white floor under it.
};
