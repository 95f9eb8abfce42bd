#include "assets/builtin/painters.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>

// Lit from the top left: 1 on those edges of a tile, -1 on the others, else 0.
static float bevel(int x, int y, int width, int height) {
    return x == width - 1 || y == height - 1 ? -1.0f : x == 0 || y == 0 ? 1.0f : 0.0f;
}

bt_color bti_paint_bricks(const bti_brush *brush, int x, int y) {
    int height = brush->look.size, width = 2 * height, course = y / height, along = (x + course % 2 * height + 2) % 16;
    float edge = bevel(along % width, y % height, width, height), grain = bti_blotch(brush, x + 3 * y, y, 2, 1, 0);
    if (edge < 0)
        return bti_tone(brush->look.accent, grain, 0.15f);
    float brick = bti_speckle(brush, along / width, course, 1);
    return bti_tone(brush->look.color, 0.05f + 0.35f * brick + 0.4f * grain + 0.25f * edge, 0.32f);
}

bt_color bti_paint_tiles(const bti_brush *brush, int x, int y) {
    int side = brush->look.size;
    float edge = bevel(x % side, y % side, side, side);
    float value = 0.2f + 0.4f * bti_blotch(brush, x, y, 4, 2, 0) + 0.2f * bti_speckle(brush, x / side, y / side, 1);
    return bti_shade(bti_tone(brush->look.color, value, 0.18f), edge * (edge > 0 ? 0.08f : 0.18f));
}

bt_color bti_paint_ribs(const bti_brush *brush, int x, int y) {
    int width = brush->look.size;
    float groove = x % width == width - 1 ? -0.35f : x % width == 0 ? 0.15f : 0;
    return bti_tone(brush->look.color, 0.3f + groove + 0.5f * bti_blotch(brush, x, y + 3 * x, 1, 4, 0), 0.3f);
}

bt_color bti_paint_bands(const bti_brush *brush, int x, int y) {
    int row = BT_MIN(y, 15 - y) - brush->look.size;
    if (row == 0 || row == 1)
        return bti_tone(brush->look.accent, 0.5f * bti_speckle(brush, x, y, 0) + (y % 2 ? 0.4f : 0.1f), 0.2f);
    bti_brush staves = *brush;
    staves.look.size = 4;
    return bti_paint_ribs(&staves, x, y);
}

bt_color bti_paint_frame(const bti_brush *brush, int x, int y) {
    float grain = bti_blotch(brush, x + 5 * y, y, 4, 1, 0);
    if (bti_inset(x, y) < brush->look.size)
        return bti_tone(brush->look.accent, grain, 0.2f);
    return brush->under ? BT_CLEAR : bti_tone(brush->look.color, grain, 0.2f);
}

bt_color bti_paint_glass(const bti_brush *brush, int x, int y) {
    bt_color color = brush->look.color;
    if (!bti_inset(x, y))
        return bti_shade(color, 0.06f * bevel(x, y, 16, 16) - 0.08f);
    bool glint = (x + y == 7 && abs(x - y) < 4) || (x + y == 24 && abs(x - y) < 2);
    if (brush->look.size)
        return bti_with_alpha(glint ? bti_mix(color, 0xffffff, 0.3f) : color, brush->look.size);
    return glint ? bti_shade(color, 0.08f) : BT_CLEAR;
}

bt_color bti_paint_door(const bti_brush *brush, int x, int y) {
    int across = BT_MIN(x, 15 - x), down = BT_MIN(y, 15 - y);
    bool panel = across >= 3 && across <= 6 && down >= 3 && down <= 6;
    if (panel && brush->look.size)
        return BT_CLEAR;
    float relief = panel ? (x == 3 || x == 9 || y == 3 || y == 9 ? -0.25f : -0.1f) : across == 0 ? -0.18f : 0;
    return bti_shade(bti_tone(brush->look.color, bti_blotch(brush, x, y + 5 * x, 1, 8, 0), 0.18f), relief);
}

bt_color bti_paint_rail(const bti_brush *brush, int x, int y) {
    // A bend joins the bottom edge to the right one.
    float dx = 16 - ((float)x + 0.5f), dy = 16 - ((float)y + 0.5f);
    int across = brush->look.size ? (int)hypotf(dx, dy) : x,
        along = brush->look.size ? (int)(atan2f(dy, dx) * 7.6f) : y;
    int side = BT_MIN(across, 15 - across);
    if (side == 2 || side == 3)
        return bti_shade(brush->look.color, side == 2 ? -0.15f : 0.1f);
    if (brush->look.accent && side == 5)
        return BT_OPAQUE | brush->look.accent;
    bool sleeper = side >= 1 && (along % 4 == 1 || along % 4 == 2);
    return sleeper ? bti_tone(0x6e5234, bti_speckle(brush, x / 2, y, 0), 0.25f) : BT_CLEAR;
}

bt_color bti_paint_planks(const bti_brush *brush, int x, int y) {
    static const int joints[] = {11, 3, 14, 6};
    int board = y / 4;
    float value = 0.1f + 0.55f * bti_blotch(brush, x + 5 * y, y, 8, 1, 0) + 0.3f * bti_speckle(brush, 0, board, 1);
    float seam = y % 4 == 3 ? -0.24f : x == joints[board] ? -0.16f : y % 4 == 0 ? 0.04f : 0;
    return bti_shade(bti_tone(brush->look.color, value, 0.22f), seam);
}

bt_color bti_paint_carved(const bti_brush *brush, int x, int y) {
    int inset = bti_inset(x, y);
    float relief = inset == 3 || inset == 6 ? -0.25f : inset == 0 || inset == 4 ? (x + y < 15 ? 0.1f : -0.15f) : 0;
    return bti_shade(bti_tone(brush->look.color, bti_blotch(brush, x, y, 2, 2, 0), 0.15f), relief);
}

bt_color bti_paint_metal(const bti_brush *brush, int x, int y) {
    bool rivet = (x == 2 || x == 13) && (y == 2 || y == 13);
    float edge = bevel(x, y, 16, 16), sheen = bti_blotch(brush, x + y, 0, 4, 1, 0);
    bt_color color =
        bti_mix(brush->look.color, brush->look.accent, bti_blotch(brush, x, y, 4, 4, 1) > 0.62f ? 0.3f : 0);
    return bti_shade(bti_tone(color, sheen, 0.1f), rivet ? -0.2f : edge * (edge > 0 ? 0.06f : 0.16f));
}

bt_color bti_paint_wool(const bti_brush *brush, int x, int y) {
    float stitch = (x / 2 + y) % 2 ? 0.35f : 0;
    return bti_tone(brush->look.color, 0.05f + stitch + 0.55f * bti_speckle(brush, x, y, 0), 0.15f);
}

// Quarter rings, so that four turned blocks make a rosette.
bt_color bti_paint_glaze(const bti_brush *brush, int x, int y) {
    float radius = hypotf((float)x + 0.5f, (float)y + 0.5f) + 1.2f * cosf(8 * atan2f((float)y + 0.5f, (float)x + 0.5f));
    float pick = bti_speckle(brush, (int)(radius / 2.2f), 0, 0);
    return (int)(radius / 2.2f) % 2 ? BT_OPAQUE | brush->look.color
           : pick < 0.6f            ? bti_mix(brush->look.color, 0xfff6e0, 0.7f)
                                    : bti_shade(brush->look.color, -0.4f);
}

bt_color bti_paint_lamp(const bti_brush *brush, int x, int y) {
    float dx = fabsf((float)x - 7.5f), dy = fabsf((float)y - 7.5f);
    if (!bti_inset(x, y) || dx + dy == 8)
        return bti_tone(brush->look.accent, bti_speckle(brush, x, y, 0), 0.2f);
    return bti_tone(brush->look.color, 1 - hypotf(dx, dy) / 10 + 0.15f * bti_speckle(brush, x, y, 0), 0.3f);
}

bt_color bti_paint_grate(const bti_brush *brush, int x, int y) {
    bool hole = (x + 1) % 4 > 1 && (y + 1) % 4 > 1;
    return hole ? BT_CLEAR
                : bti_tone(brush->look.color, (y % 4 ? 0.5f : 0.1f) + 0.4f * bti_speckle(brush, x, y, 0), 0.3f);
}

bt_color bti_paint_bars(const bti_brush *brush, int x, int y) {
    int column = (x + 3) % 5;
    if (column < 2)
        return bti_shade(brush->look.color, column ? -0.25f : 0);
    return y == 3 || y == 12 ? bti_shade(brush->look.color, -0.35f) : BT_CLEAR;
}

bt_color bti_paint_books(const bti_brush *brush, int x, int y) {
    static const bt_color covers[] = {0x9c3a30, 0x35588e, 0x4a7a3c, 0xc0a050, 0x6c4278, 0x8a5a34};
    if (!bti_inset(x, y) || y == 7 || y == 8)
        return BT_CLEAR;
    int book = (x + 1) / 2, shelf = y / 8, row = y % 8;
    if (row <= (int)(bti_speckle(brush, book, shelf, 0) * 3))
        return BT_OPAQUE | 0x2a1e12;
    bt_color cover = covers[(book * 5 + shelf * 3 + (bti_speckle(brush, book, shelf, 1) > 0.7f)) % BT_COUNT(covers)];
    return bti_shade(row == 4 ? bti_mix(cover, 0xe8d8a0, 0.4f) : cover, x % 2 ? 0.05f : -0.2f);
}

bt_color bti_paint_ladder(const bti_brush *brush, int x, int y) {
    int side = BT_MIN(x, 15 - x);
    float grain = 0.3f * bti_speckle(brush, x, y, 0);
    if (side >= 1 && (y % 4 == 1 || y % 4 == 2))
        return bti_tone(brush->look.color, grain + (y % 4 == 1 ? 0.7f : 0.3f), 0.4f);
    return side == 2 || side == 3 ? bti_tone(brush->look.color, grain, 0.4f) : BT_CLEAR;
}

// The game's layout: the side is 6 x 7 at (0, 2), below the cap and above the lid.
bt_color bti_paint_lantern(const bti_brush *brush, int x, int y) {
    if (x < 1 || x > 4 || y < 3 || y > 7)
        return bti_tone(brush->look.accent, bti_speckle(brush, x, y, 0), 0.25f);
    return bti_mix(brush->look.color, 0xfffbe0, (x == 2 || x == 3) && y > 3 ? 0.7f : 0);
}

// The game's layout: two strips of three texels, which cross.
bt_color bti_paint_chain(const bti_brush *brush, int x, int y) {
    int row = (y + x / 3 * 4) % 8;
    bool link = x < 6 && row < 6 && (x % 3 != 1 || row == 0 || row == 5);
    return link ? bti_shade(brush->look.color, x % 3 ? -0.15f : 0.1f) : BT_CLEAR;
}

bt_color bti_paint_wire(const bti_brush *brush, int x, int y) {
    float grain = bti_speckle(brush, x, y, 0), dx = fabsf((float)x - 7.5f), dy = fabsf((float)y - 7.5f);
    bool dust = brush->look.size ? hypotf(dx, dy) < 2.4f + grain : dx < 0.9f + grain;
    return dust ? bti_tone(brush->look.color, bti_speckle(brush, x, y, 1), 0.3f) : BT_CLEAR;
}
