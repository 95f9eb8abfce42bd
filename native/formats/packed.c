#include "formats/packed.h"

#include <bricktrace/world.h>

static inline void unpack_padded(const uint8_t *longs, unsigned bits, uint32_t count, uint16_t *out) {
    const unsigned per_long = 64 / bits, mask = (1u << bits) - 1;
    for (; count >= per_long; count -= per_long, longs += 8, out += per_long) {
        uint64_t word = bti_big64(longs);
#pragma GCC unroll 16
        for (unsigned i = 0; i < per_long; i++)
            out[i] = word >> i * bits & mask;
    }
    for (unsigned i = 0; i < count; i++)
        out[i] = bti_big64(longs) >> i * bits & mask;
}

// Two plain loops of a fixed length, of which compilers vectorise the second.
static void unpack_section_of_nibbles(const uint8_t *longs, uint16_t *out) {
    uint8_t bytes[BT_SECTION_BLOCKS / 2];
    for (size_t i = 0; i < sizeof bytes; i += 8) {
        uint64_t word;
        memcpy(&word, longs + i, sizeof word);
        word = __builtin_bswap64(word);
        memcpy(bytes + i, &word, sizeof word);
    }
    for (size_t i = 0; i < sizeof bytes; i++) {
        out[2 * i] = bytes[i] & 15;
        out[2 * i + 1] = bytes[i] >> 4;
    }
}

void bti_unpack_padded(const uint8_t *longs, unsigned bits, uint32_t count, uint16_t *out) {
    // Nearly every section has one of these widths, and a constant one turns the inner loop into straight code.
    if (bits == 4 && count == BT_SECTION_BLOCKS)
        unpack_section_of_nibbles(longs, out);
    else if (bits == 5)
        unpack_padded(longs, 5, count, out);
    else if (bits == 6)
        unpack_padded(longs, 6, count, out);
    else
        unpack_padded(longs, bits, count, out);
}

void bti_unpack_spanning(const uint8_t *longs, unsigned bits, uint64_t first, uint32_t count, uint16_t *out) {
    uint64_t position = first * bits;
    for (uint32_t i = 0; i < count; i++, position += bits) {
        const uint8_t *word = longs + position / 64 * 8;
        unsigned shift = position % 64;
        uint64_t value = bti_big64(word) >> shift;
        if (shift + bits > 64)
            value |= bti_big64(word + 8) << (64 - shift);
        out[i] = value & ((1u << bits) - 1);
    }
}
