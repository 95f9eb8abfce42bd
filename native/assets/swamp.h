// The noise that gives swamps their two colours of grass. It is the same in every world.
#pragma once

#include <stdint.h>

typedef struct bt_swamp_noise {
    uint8_t permutation[256];
} bt_swamp_noise;

void bt_swamp_noise_init(bt_swamp_noise *noise);
// From -1 to 1.
double bt_swamp_noise_at(const bt_swamp_noise *noise, double x, double y);
// As 0xRRGGBB, for a place in blocks.
uint32_t bt_swamp_grass(const bt_swamp_noise *noise, double x, double z);
