#include "assets/builtin/painters.h"

#include "base/array.h"

#include <math.h>
#include <stdlib.h>

static bt_color leaf(const bti_brush *brush, const bti_cell *cell) {
    return bti_tone(brush->look.color, 0.2f + 0.6f * cell->tone - 0.17f * (cell->dx + cell->dy), 0.5f);
}

bt_color bti_paint_leaves(const bti_brush *brush, int x, int y) {
    bti_cell cell = bti_cell_at(brush, x, y, 5);
    if (cell.edge < 0.7f)
        return bti_speckle(brush, x, y, 0) < 0.62f ? BT_CLEAR : bti_shade(brush->look.color, -0.35f);
    if (cell.tone * 100 < (float)brush->look.size)
        return bti_tone(brush->look.accent, 0.5f - 0.2f * (cell.dx + cell.dy), 0.3f);
    return leaf(brush, &cell);
}

bt_color bti_paint_patch(const bti_brush *brush, int x, int y) {
    bti_cell cell = bti_cell_at(brush, x, y, 5);
    if (cell.edge < 0.5f || cell.tone * 100 > (float)brush->look.size)
        return BT_CLEAR;
    return brush->look.accent && hypotf(cell.dx, cell.dy) < 0.6f ? BT_OPAQUE | brush->look.accent : leaf(brush, &cell);
}

// How far up its blade a texel is, from 0 to 1; negative beside them all. Blades fan out from the middle.
static float along_blade(const bti_brush *brush, int x, int y, int spacing, float fan) {
    float height = 15.5f - (float)y;
    for (int root = 2; root < 14; root += spacing) {
        float off_centre = ((float)root - 7.5f) / 6;
        float length = (float)brush->look.size * (1 - 0.45f * bti_speckle(brush, root, 0, 0) - fan * fabsf(off_centre));
        float lean = (fan * off_centre + 0.3f * (bti_speckle(brush, root, 0, 1) - 0.5f)) * fminf(height, 16);
        if (height < length && x == root + (int)roundf(lean * fminf(height / 10, 1)))
            return height / length;
    }
    return -1;
}

bt_color bti_paint_blades(const bti_brush *brush, int x, int y) {
    float along = along_blade(brush, x, y, 1 + (brush->look.size > 15), 0.28f);
    if (along < 0)
        return BT_CLEAR;
    return bti_tone(brush->look.color, 0.1f + 0.55f * along + (x % 2 ? 0.35f : 0), 0.36f);
}

// Stalks in a row, with heads of the accent colour if there is one.
bt_color bti_paint_crop(const bti_brush *brush, int x, int y) {
    float along = along_blade(brush, x, y, 3, 0), beside = along_blade(brush, x - 1, y, 3, 0);
    float grain = bti_speckle(brush, x, y, 2), top = fmaxf(along, beside);
    if (top > 0.55f && brush->look.accent)
        return bti_tone(brush->look.accent, (x + y) % 2 ? 0.8f : 0.3f, 0.3f);
    if (along >= 0 || (beside > 0.2f && grain > 0.45f) || (along_blade(brush, x + 1, y, 3, 0) > 0.5f && grain < 0.4f))
        return bti_tone(brush->look.color, 0.5f * grain + 0.5f * top, 0.4f);
    return BT_CLEAR;
}

bt_color bti_paint_fern(const bti_brush *brush, int x, int y) {
    int out = x < 8 ? 7 - x : x - 8, height = 15 - y, start = height - out * 2 / 3 + (x < 8);
    int reach = BT_MIN((brush->look.size - start) * 2 / 3, 7);
    bool stem = x == 8 && height < brush->look.size, frond = start > 0 && start % 3 != 0 && out < reach - start % 3 + 1;
    if (!stem && !frond)
        return BT_CLEAR;
    return bti_tone(brush->look.color, stem ? 0.2f : (start % 3 == 2 ? 0.6f : 0.2f) + (float)out / 16, 0.4f);
}

// With an accent, it bears fruit or blossom of that colour.
bt_color bti_paint_bush(const bti_brush *brush, int x, int y) {
    float half = (float)brush->look.size / 2;
    float reach = hypotf(((float)x - 7.5f) / fminf(half + 1.5f, 7), (15.5f - (float)y - half * 0.9f) / half);
    bti_cell cell = bti_cell_at(brush, x, y, 5);
    if (reach > 0.8f + 0.35f * cell.tone || (cell.edge < 0.45f && reach > 0.4f))
        return (x == 7 || x == 8) && y > 15 - (int)half ? bti_shade(brush->look.color, -0.4f) : BT_CLEAR;
    if (brush->look.accent && cell.tone > 0.5f && hypotf(cell.dx, cell.dy) < 1.4f)
        return bti_tone(brush->look.accent, 0.5f - 0.25f * (cell.dx + cell.dy), 0.35f);
    return leaf(brush, &cell);
}

bt_color bti_paint_twigs(const bti_brush *brush, int x, int y) {
    int height = 15 - y, out = x < 8 ? 7 - x : x - 8, fork = height - (x < 8 ? 2 : 3);
    bool trunk = x == 7 + (height / 4 % 2), bough = fork == out || fork == 2 * out + 4 || fork == 2 * out + 5;
    bool shoot = out == 4 + (x < 8) && fork > out && fork < out + 4;
    if (height >= brush->look.size - out / 2 || out > 6 || !(trunk || bough || shoot))
        return BT_CLEAR;
    return bti_tone(brush->look.color, (float)height / 24 + 0.5f * bti_speckle(brush, x, y, 0), 0.4f);
}

bt_color bti_paint_spike(const bti_brush *brush, int x, int y) {
    float half_width = fminf((float)(brush->look.size - 15 + y) / 5 + 0.6f, 3.6f), offset = (float)x - 7.5f;
    if (15 - y >= brush->look.size || fabsf(offset) > half_width)
        return BT_CLEAR;
    return bti_tone(brush->look.color, 0.3f - offset / 10 + 0.4f * bti_blotch(brush, x, y, 2, 4, 0), 0.35f);
}

bt_color bti_paint_canes(const bti_brush *brush, int x, int y) {
    int cane = (x + 3) / 5, across = (x + 3) % 5, joint = (y + cane * 3) % 8;
    if (x < 2 || across > 2 || (across == 2 && joint != 6))
        return BT_CLEAR;
    return bti_shade(brush->look.color, (joint == 7 ? 0.15f : 0) - (across ? 0.16f : 0));
}

// A wavy stem with leaves to either side, and fruit of the accent colour if there is one.
bt_color bti_paint_strand(const bti_brush *brush, int x, int y) {
    int offset = x - 8 + (y / 4 % 2), row = (y + abs(offset) / 2 + (offset < 0 ? 4 : 0)) % 8;
    if (15 - y >= brush->look.size)
        return BT_CLEAR;
    if (brush->look.accent && (abs(offset) == 2 || abs(offset) == 3) && (row == 5 || row == 6))
        return bti_shade(brush->look.accent, row == 5 ? 0.1f : -0.1f);
    if (offset != 0 && (abs(offset) > 5 - abs(row - 2) || row < 1 || row > 3))
        return BT_CLEAR;
    return bti_tone(brush->look.color, offset ? 0.9f - (float)row / 5 + 0.2f * bti_speckle(brush, x, y, 0) : 0.1f,
                    0.4f);
}

bt_color bti_paint_pad(const bti_brush *brush, int x, int y) {
    float dx = (float)x - 7.5f, dy = (float)y - 7.5f, radius = hypotf(dx, dy);
    if (radius > 7.2f || (dy > 1 && fabsf(dx) < dy / 4))
        return BT_CLEAR;
    bool vein = fabsf(dx) == fabsf(dy) || y == 7 || radius > 6.3f;
    return bti_tone(brush->look.color, (vein ? 0 : 0.4f) + 0.4f * bti_speckle(brush, x, y, 0), 0.3f);
}

bt_color bti_paint_web(const bti_brush *brush, int x, int y) {
    int dx = abs(x - 8), dy = abs(y - 8), ring = BT_MAX(dx, dy) + BT_MIN(dx, dy) / 2;
    bool thread = dx == dy || !dx || !dy || ring == 4 || ring == 7;
    return thread ? bti_tone(brush->look.color, bti_speckle(brush, x, y, 0), 0.15f) : BT_CLEAR;
}
