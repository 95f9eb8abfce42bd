// The text on signs. Their boards are blocks.
#include "assets/entities/drawers.h"

#include "assets/builtin/color.h"
#include "assets/entities/text.h"

#include <stdlib.h>

enum {
    LINES = 4,
    BLACK = 15,
};

// In blocks, from the middle of the block's bottom to that of the text; then in the font's pixels.
typedef struct board {
    float height, depth, pixel;
    float line_height, width;
} board;

static const board standing = {0.8333333f, 0.0466667f, 1.0f / 96, 10, 90};
static const board hanging = {0.305f, 0.073f, 0.9f / 64, 9, 60};

static void draw_side(bti_drawing *d, const board *on, const bti_tag *side, const bti_tag *const lines[LINES],
                      bti_affine at) {
    const int dye = bti_dye_of(bti_field(side, "color|Color"), BLACK);
    const bt_color bright = bti_dye_text_color(dye), dark = bti_mix(BT_OPAQUE, bright, 0.4f);
    bti_ink ink = {dark};
    if (bti_field_flag(side, "has_glowing_text|GlowingText"))
        ink = (bti_ink){bright, dye == BLACK ? 0xfff0ebcc : dark, .glows = true};
    at = bti_scale(bti_translate(at, 0, on->height, on->depth), on->pixel);
    bti_letters letters = {0};
    for (int i = 0; i < LINES; i++) {
        bti_read_text(d, lines[i], &letters);
        const bti_line line = bti_break_line(&letters, 0, on->width);
        bti_draw_line(d, &letters, line, &ink,
                      bti_translate(at, -floorf(line.width / 2), (float)(2 - i) * on->line_height, 0));
    }
    free(letters.items);
}

void bti_draw_sign(bti_drawing *d, const bti_state *state) {
    static const char *const old_keys[LINES] = {"Text1", "Text2", "Text3", "Text4"};
    const bool hangs = bti_state_named(state, "*hanging*");
    bti_placement placement = bti_block_placement(d, bti_state_yaw(state));
    if (!hangs && *bti_state_get(state, "facing"))
        placement.transform = bti_translate(placement.transform, 0, -0.3125f, -0.4375f);
    for (int back = 0; back < 2; back++) {
        const bti_tag *side = bti_tag_get(d->entity.tags, back ? "back_text" : "front_text"), *lines[LINES];
        side = side || back ? side : d->entity.tags; // Before 1.20.
        for (uint32_t i = 0; i < LINES; i++)
            lines[i] =
                side == d->entity.tags ? bti_tag_get(side, old_keys[i]) : bti_element(bti_tag_get(side, "messages"), i);
        draw_side(d, hangs ? &hanging : &standing, side, lines, bti_rotate(BT_IDENTITY, BT_Y, back ? 180 : 0));
    }
    bti_place(d, placement);
}
