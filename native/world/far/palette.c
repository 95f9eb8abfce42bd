#include "world/far/palette.h"

#include <string.h>

void bti_far_palette_start(bti_far_palette *palette, unsigned shift) {
    palette->shift = shift;
    palette->count = 0;
    memset(palette->slots, 0, sizeof palette->slots);
}

int bti_far_palette_add(bti_far_palette *palette, const bti_packed_span *span) {
    uint8_t channels[PALETTE_CHANNELS];
    memcpy(channels, span->top_color, 3);
    memcpy(channels + 3, span->side_color, 3);
    memcpy(channels + 6, span->glow, 3);
    uint64_t key = bti_packed_span_glows(span);
    for (size_t i = 0; i < PALETTE_CHANNELS; i++)
        key = key << 7 | (unsigned)channels[i] >> palette->shift;
    size_t slot = (key * 0x9e3779b97f4a7c15u >> 40) % PALETTE_SLOTS;
    while (palette->slots[slot] && palette->places[palette->slots[slot] - 1].key != key)
        slot = (slot + 1) % PALETTE_SLOTS;
    if (!palette->slots[slot]) {
        if (palette->count == PALETTE_PLACES)
            return -1;
        memset(&palette->places[palette->count], 0, sizeof *palette->places);
        palette->places[palette->count].key = key;
        palette->slots[slot] = (uint16_t)++palette->count;
    }
    int place = palette->slots[slot] - 1;
    for (size_t i = 0; i < PALETTE_CHANNELS; i++)
        palette->places[place].sums[i] += channels[i];
    palette->places[place].members++;
    return place;
}

void bti_far_palette_write(const bti_far_palette *palette, uint32_t *words) {
    memset(words, 0, sizeof *words * PALETTE_WORDS * palette->count);
    for (uint32_t place = 0; place < palette->count; place++, words += PALETTE_WORDS) {
        uint32_t members = palette->places[place].members;
        for (size_t i = 0; i < PALETTE_CHANNELS; i++)
            words[i / 3] = words[i / 3] << 8 | (palette->places[place].sums[i] + members / 2) / members;
    }
}
