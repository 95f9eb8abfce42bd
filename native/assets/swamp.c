// Two-dimensional simplex noise, shuffled by java.util.Random from a fixed seed.
#include "assets/swamp.h"

#include <math.h>

enum {
    SEED = 2345,
    COLD_GRASS = 0x4c763c,
    WARM_GRASS = 0x6a7039,
};

#define MULTIPLIER 0x5deece66du
#define FREQUENCY 0.0225 // For each block.
#define COLD_BELOW (-0.1)

static uint32_t next_31_bits(uint64_t *state) {
    *state = (*state * MULTIPLIER + 11) & ((1ull << 48) - 1);
    return (uint32_t)(*state >> 17);
}

// Java also draws again where the remainder would be biased, which this seed never meets.
static uint32_t next_below(uint64_t *state, uint32_t bound) {
    uint32_t bits = next_31_bits(state);
    return bound & (bound - 1) ? bits % bound : (uint32_t)((uint64_t)bits * bound >> 31);
}

void bti_swamp_noise_init(bti_swamp_noise *noise) {
    uint64_t state = SEED ^ MULTIPLIER;
    for (int i = 0; i < 6; i++) // Three doubles for an offset that grass does not use.
        next_31_bits(&state);
    uint8_t *table = noise->permutation;
    for (int i = 0; i < 256; i++)
        table[i] = (uint8_t)i;
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t other = i + next_below(&state, 256 - i);
        uint8_t held = table[i];
        table[i] = table[other];
        table[other] = held;
    }
}

double bti_swamp_noise_at(const bti_swamp_noise *noise, double x, double y) {
    static const int8_t gradients[12][2] = {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {1, 0}, {-1, 0},
                                            {1, 0}, {-1, 0}, {0, 1},  {0, -1},  {0, 1}, {0, -1}};
    const double skew = (sqrt(3) - 1) / 2, unskew = (3 - sqrt(3)) / 6;
    double column = floor(x + (x + y) * skew), row = floor(y + (x + y) * skew);
    x -= column - (column + row) * unskew;
    y -= row - (column + row) * unskew;
    const int corners[3][2] = {{0, 0}, {x > y, x <= y}, {1, 1}};
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        double dx = x - corners[i][0] + i * unskew, dy = y - corners[i][1] + i * unskew;
        double weight = fmax(0.5 - dx * dx - dy * dy, 0);
        int64_t mixed = (int64_t)column + corners[i][0] + noise->permutation[((int64_t)row + corners[i][1]) & 255];
        const int8_t *gradient = gradients[noise->permutation[mixed & 255] % 12];
        sum += weight * weight * weight * weight * (gradient[0] * dx + gradient[1] * dy);
    }
    return 70 * sum;
}

uint32_t bti_swamp_grass(const bti_swamp_noise *noise, double x, double z) {
    return bti_swamp_noise_at(noise, x * FREQUENCY, z * FREQUENCY) < COLD_BELOW ? COLD_GRASS : WARM_GRASS;
}
