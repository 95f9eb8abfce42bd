// The colours of one section of far terrain. Pieces that look nearly alike share a place, which has their mean.
#pragma once

#include "world/far/spans.h"

enum {
    PALETTE_PLACES = 256,
    PALETTE_SLOTS = 2 * PALETTE_PLACES,
    PALETTE_CHANNELS = 3 * PALETTE_WORDS,
};

typedef struct bti_far_palette {
    unsigned shift; // The bits of each channel that may differ within a place. With 8, all fit.
    uint32_t count;
    uint16_t slots[PALETTE_SLOTS]; // A hash table of places, plus one.
    struct {
        uint64_t key;
        uint32_t sums[PALETTE_CHANNELS], members;
    } places[PALETTE_PLACES];
} bti_far_palette;

void bti_far_palette_start(bti_far_palette *palette, unsigned shift);
// Returns the span's place, or -1 if there is none left.
int bti_far_palette_add(bti_far_palette *palette, const bti_packed_span *span);
// PALETTE_WORDS for each place.
void bti_far_palette_write(const bti_far_palette *palette, uint32_t *words);
