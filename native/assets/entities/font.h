// Glyphs: from the fonts of the game and the packs, then the launcher's Unifont, then our own.
// Sizes are in the font's pixels. A glyph starts at the top left corner of its line, and Y points up.
#pragma once

#include "assets/entities/sheets.h"

typedef struct bti_glyph {
    const bti_sheet *sheet; // NULL for a space.
    const bti_geometry *geometry;
    float advance, bold_offset;
    const struct bti_glyph *mark; // An accent, or NULL.
    float mark_at[2];
} bti_glyph;

// Never NULL. `font` is an id such as "default".
const bti_glyph *bti_font_glyph(bti_drawing *d, const char *font, uint32_t character);
void bti_fonts_free(bti_entity_cache *cache);

// Rows of pixels from the top, with the leftmost in the highest of `width` bits. It is 0 pixels wide if there is none.
typedef struct bti_glyph_bits {
    uint32_t rows[16];
    int width, height;
} bti_glyph_bits;

bti_glyph_bits bti_own_glyph(uint32_t character);
bti_glyph_bits bti_unifont_glyph(bti_drawing *d, uint32_t character);
// The same letter in another alphabet, or without its accent; else 0. `*mark` is the combining accent, or 0.
uint32_t bti_plain_letter(uint32_t character, uint32_t *mark);
