// The noise that gives swamps their two colours of grass. It is the same in every world.
#pragma once

#include <stdint.h>

typedef struct bti_swamp_noise {
    uint8_t permutation[256];
} bti_swamp_noise;

void bti_swamp_noise_init(bti_swamp_noise *noise);
// From -1 to 1.
double bti_swamp_noise_at(const bti_swamp_noise *noise, double x, double y);
// As 0xRRGGBB, for a place in blocks.
uint32_t bti_swamp_grass(const bti_swamp_noise *noise, double x, double z);
