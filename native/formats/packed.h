// Palette indices packed into big-endian longs, lowest bits first. Widths run from 1 to 16 bits.
#pragma once

#include "formats/nbt.h"

// The width of an index into a palette of `count` entries.
static inline unsigned bti_index_bits(uint32_t count, unsigned at_least) {
    unsigned bits = at_least;
    while ((uint64_t)1 << bits < count)
        bits++;
    return bits;
}

// From 1.16 on, a long holds whole indices only.
static inline uint32_t bti_padded_longs(uint32_t count, unsigned bits) {
    return (count + 64 / bits - 1) / (64 / bits);
}

void bti_unpack_padded(const uint8_t *longs, unsigned bits, uint32_t count, uint16_t *out);

// Before 1.16, and in litematics, an index may span two longs. This reads `count` of them from number `first` on.
void bti_unpack_spanning(const uint8_t *longs, unsigned bits, uint64_t first, uint32_t count, uint16_t *out);
