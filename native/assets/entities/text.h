// Text, from a component to the quads of its letters. Sizes and axes are as in font.h.
#pragma once

#include "assets/entities/font.h"

enum {
    BT_BOLD = 1,
    BT_STRIKETHROUGH = 2,
    BT_UNDERLINED = 4,
    BT_ITALIC = 8,
};

typedef struct bti_letter {
    uint32_t character;
    const bti_glyph *glyph; // NULL for a line break.
    bt_color color;         // 0: that of its text.
    uint8_t style;
} bti_letter;

typedef BT_ARRAY(bti_letter) bti_letters;

// Replaces `out` with a text component, which is JSON or NBT according to the entity's version. Free its items.
void bti_read_text(bti_drawing *d, const bti_tag *component, bti_letters *out);

typedef struct bti_line {
    size_t first, end, next; // Letters. `next` starts the following line.
    float width;
} bti_line;

// Breaks at a line break, or else at the last space that fits, or else at the last letter.
bti_line bti_break_line(const bti_letters *letters, size_t first, float max_width);

typedef struct bti_ink {
    bt_color color;
    bt_color outline; // 0 for none.
    bool glows, shadow;
} bti_ink;

void bti_draw_line(bti_drawing *d, const bti_letters *letters, bti_line line, const bti_ink *ink, bti_affine at);
