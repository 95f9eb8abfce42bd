// The noise that clouds, lava and puddles are made of. shared/environment.h has the table's layout.
#pragma once

#include "shared/environment.h"

enum {
    BT_NOISE_PLANE_CELLS = NOISE_PLANE_SIDE * NOISE_PLANE_SIDE,
    BT_NOISE_VOLUME_CELLS = NOISE_VOLUME_SIDE * NOISE_VOLUME_SIDE * NOISE_VOLUME_SIDE,
    BT_NOISE_BYTES = 4 * BT_NOISE_PLANE_CELLS + 8 * BT_NOISE_VOLUME_CELLS,
};

// At a corner of the plane's cells. Values are spread about evenly from 0 to 1.
float bti_noise_plane(int x, int y);
// Safe from any thread.
void bti_noise_fill(uint8_t out[BT_NOISE_BYTES]);
