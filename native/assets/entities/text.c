// Lays letters out.
#include "assets/entities/text.h"

#include "assets/builtin/color.h"

#define LAYER_GAP 0.1f // Between letters and their outline or shadow.
#define ITALIC_SLANT 0.25f

static float advance_of(const bti_letter *letter) {
    return letter->glyph->advance + (letter->style & BT_BOLD ? letter->glyph->bold_offset : 0);
}

bti_line bti_break_line(const bti_letters *letters, size_t first, float max_width) {
    bti_line line = {first, first}, at_space = {0};
    for (; line.end < letters->count && letters->items[line.end].glyph; line.end++) {
        const bti_letter *letter = &letters->items[line.end];
        if (letter->character == ' ')
            at_space = (bti_line){first, line.end, line.end + 1, line.width};
        line.next = line.end;
        if (line.width + advance_of(letter) > max_width && line.end > first)
            return at_space.next ? at_space : line;
        line.width += advance_of(letter);
    }
    line.next = line.end + 1;
    return line;
}

static void draw_inked(bti_drawing *d, const bti_geometry *geometry, const bti_sheet *sheet, bt_color color, bool glows,
                       bti_affine at) {
    bti_draw_piece(d, geometry, glows ? bti_glowing_sheet(d, sheet, color, BT_FULL_BRIGHT) : sheet, glows ? 0 : color,
                   at);
}

static void draw_letter(bti_drawing *d, const bti_letter *letter, bt_color color, bool glows, bti_affine at) {
    const bti_glyph *glyph = letter->glyph;
    const float length = advance_of(letter) + 1;
    if (letter->style & BT_STRIKETHROUGH)
        draw_inked(d, bti_unit_square(d), NULL, color, glows,
                   bti_stretch(bti_translate(at, -1, -4.5f, 0), length, 1, 1));
    if (letter->style & BT_UNDERLINED)
        draw_inked(d, bti_unit_square(d), NULL, color, glows, bti_stretch(bti_translate(at, -1, -9, 0), length, 1, 1));
    if (letter->style & BT_ITALIC)
        at = bti_compose(at, (bti_affine){{{1, ITALIC_SLANT, 0, 1}, {0, 1}, {0, 0, 1}}});
    for (int copy = 0; glyph->sheet && copy <= (letter->style & BT_BOLD); copy++) {
        draw_inked(d, glyph->geometry, glyph->sheet, color, glows, at);
        if (glyph->mark)
            draw_inked(d, glyph->mark->geometry, glyph->mark->sheet, color, glows,
                       bti_translate(at, glyph->mark_at[0], glyph->mark_at[1], 0));
        at = bti_translate(at, glyph->bold_offset, 0, 0);
    }
}

void bti_draw_line(bti_drawing *d, const bti_letters *letters, bti_line line, const bti_ink *ink, bti_affine at) {
    for (size_t i = line.first; i < line.end; i++) {
        const bti_letter *letter = &letters->items[i];
        const bt_color color = letter->color ? letter->color : ink->color;
        const float step = letter->glyph->bold_offset;
        for (int y = -1; ink->outline && y <= 1; y++)
            for (int x = -1; x <= 1; x += y ? 1 : 2)
                draw_letter(d, letter, ink->outline, ink->glows,
                            bti_translate(at, (float)x * step, (float)y * step, -LAYER_GAP));
        if (ink->shadow)
            draw_letter(d, letter, bti_mix(BT_OPAQUE, color, 0.25f), ink->glows,
                        bti_translate(at, step, -step, -LAYER_GAP));
        draw_letter(d, letter, color, ink->glows, at);
        at = bti_translate(at, advance_of(letter), 0, 0);
    }
}
