// The boxes of a section's BLAS. Each is the bounds, as in gpu_brick, of one brick or of a block of them.
#pragma once

#include <stdbool.h>

#include "shared/voxels.h"

typedef struct bti_boxes {
    uint32_t count;
    uint32_t bounds[64];
} bti_boxes;

// Groups the bricks of `mask`, which are given by their place, so that rays are expected to pass them soonest.
// No two boxes share a brick's place.
void bti_boxes_choose(uint64_t mask, const gpu_brick bricks[64], bti_boxes *out);
// Whether every brick of `mask` lies inside one of the boxes.
bool bti_boxes_hold(const bti_boxes *boxes, uint64_t mask, const gpu_brick bricks[64]);
