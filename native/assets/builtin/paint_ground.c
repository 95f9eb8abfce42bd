#include "assets/builtin/painters.h"

#include <math.h>
#include <stdlib.h>

#define TAU 6.2831853f

bt_color bti_paint_grain(const bti_brush *brush, int x, int y) {
    float value = 0.65f * bti_speckle(brush, x, y, 0) + 0.35f * bti_blotch(brush, x, y, 4, 4, 1);
    return bti_tone(brush->look.color, value * 1.3f - 0.15f, (float)brush->look.size / 100);
}

bt_color bti_paint_rock(const bti_brush *brush, int x, int y) {
    float value = 0.55f * bti_blotch(brush, x + 5 * y, y, 4, 1, 0) + 0.3f * bti_blotch(brush, x, y, 4, 4, 1) +
                  0.15f * bti_speckle(brush, x, y, 2);
    return bti_tone(brush->look.color, value * 1.6f - 0.3f, (float)brush->look.size / 100);
}

bt_color bti_paint_flecks(const bti_brush *brush, int x, int y) {
    float value = 0.5f * bti_speckle(brush, x, y, 0) + 0.5f * bti_blotch(brush, x, y, 2, 2, 1);
    bool fleck = bti_speckle(brush, (x + (y & 1)) & ~(y & 1), y, 2) * 100 < (float)brush->look.size;
    return bti_tone(fleck ? brush->look.accent : brush->look.color, value * 1.5f - 0.25f, fleck ? 0.15f : 0.3f);
}

bt_color bti_paint_cobble(const bti_brush *brush, int x, int y) {
    bti_cell cell = bti_cell_at(brush, x, y, brush->look.size);
    float grain = bti_speckle(brush, x, y, 0);
    if (cell.edge < 0.75f)
        return bti_tone(brush->look.accent, grain, 0.2f);
    return bti_tone(brush->look.color, 0.15f + 0.5f * cell.tone + 0.2f * grain - 0.1f * (cell.dx + cell.dy), 0.4f);
}

bt_color bti_paint_nuggets(const bti_brush *brush, int x, int y) {
    bti_cell cell = bti_cell_at(brush, x, y, 6);
    bt_color color = bti_mix(brush->look.color, brush->look.accent, roundf(cell.tone * 2) / 2);
    return bti_tone(color, 0.5f - 0.2f * (cell.dx + cell.dy), 0.3f);
}

bt_color bti_paint_ore(const bti_brush *brush, int x, int y) {
    bti_cell cell = bti_cell_at(brush, x, y, 3);
    float reach = hypotf(cell.dx * 0.7f, cell.dy) + 0.7f * bti_speckle(brush, x, y, 0) - 0.6f * cell.tone;
    if (!bti_inset(x, y) || reach > 1.9f)
        return BT_CLEAR;
    if (reach > 1.3f)
        return cell.dy > 0 ? bti_shade(brush->under, -0.25f) : BT_CLEAR;
    return bti_tone(brush->look.color, 0.5f - 0.25f * (cell.dx + cell.dy), 0.5f);
}

bt_color bti_paint_moss(const bti_brush *brush, int x, int y) {
    float grain = bti_speckle(brush, x, y, 0);
    if (bti_blotch(brush, x, y, 4, 4, 1) + 0.3f * grain < 0.68f)
        return BT_CLEAR;
    return bti_mix(bti_tone(brush->look.color, grain, 0.3f), brush->under, 0.25f);
}

bt_color bti_paint_cracks(const bti_brush *brush, int x, int y) {
    bool crack = bti_cell_at(brush, x, y, 2).edge < 0.8f && bti_blotch(brush, x, y, 4, 4, 0) > 0.35f;
    return crack ? bti_shade(brush->under, -0.35f) : BT_CLEAR;
}

bt_color bti_paint_strata(const bti_brush *brush, int x, int y) {
    int layer = y + (y > 3 && bti_blotch(brush, x, 0, 4, 1, y / 4) > 0.55f);
    float seam = layer % 4 == 3 ? -0.4f : layer % 4 == 0 ? 0.15f : 0;
    return bti_tone(brush->look.color, 0.35f + seam + 0.4f * bti_speckle(brush, x, y, 9), 0.2f);
}

bt_color bti_paint_furrows(const bti_brush *brush, int x, int y) {
    static const float profile[] = {0.55f, 0.4f, -0.15f, 0.15f};
    return bti_tone(brush->look.color, profile[x % 4] + 0.45f * bti_speckle(brush, x, y, 0), 0.45f);
}

// The same outline whatever the name, so that the tinted overlay covers the green on a grass block's side exactly.
bt_color bti_paint_fringe(const bti_brush *brush, int x, int y) {
    static const int ragged[] = {0, 1, 0, 0, 2, 1, 0, -1, 0, 1, 1, 0, 2, 0, -1, 0};
    int depth = brush->look.size + ragged[x];
    if (y >= depth)
        return y == depth && brush->under ? bti_shade(brush->under, -0.25f) : BT_CLEAR;
    return bti_tone(brush->look.color, bti_speckle(brush, x, y, 0) * (y == depth - 1 ? 0.5f : 1), 0.2f);
}

bt_color bti_paint_bark(const bti_brush *brush, int x, int y) {
    int column = x + (bti_blotch(brush, x / 4, y, 1, 4, 0) > 0.55f);
    float ridge = column % 4 == 0 ? -0.3f : column % 4 == 1 ? 0.2f : 0;
    return bti_tone(brush->look.accent, 0.15f + ridge + 0.75f * bti_blotch(brush, x, y + 5 * x, 1, 4, 1), 0.5f);
}

bt_color bti_paint_birch(const bti_brush *brush, int x, int y) {
    float scar = bti_blotch(brush, x + 7 * y, y, 4, 1, 0);
    if (y % 2 && scar > 0.7f)
        return bti_mix(0x3c382f, brush->look.accent, scar > 0.77f ? 0 : 0.45f);
    return bti_tone(brush->look.accent, bti_blotch(brush, x, y, 4, 2, 1), 0.14f);
}

// With a `size`, the bark has been stripped.
bt_color bti_paint_rings(const bti_brush *brush, int x, int y) {
    float grain = bti_speckle(brush, x, y, 0), dx = fabsf((float)x - 7.5f), dy = fabsf((float)y - 7.5f);
    if (!bti_inset(x, y))
        return bti_tone(brush->look.size ? bti_shade(brush->look.color, -0.15f) : brush->look.accent, grain, 0.25f);
    int ring = (int)(0.6f * fmaxf(dx, dy) + 0.4f * hypotf(dx, dy));
    return bti_tone(brush->look.color, (ring % 2 ? 0.05f : 0.55f) + 0.3f * grain, 0.3f);
}

// With a `size`, that is its alpha.
bt_color bti_paint_ice(const bti_brush *brush, int x, int y) {
    bool streak = (x + y) % 8 == 3 && bti_blotch(brush, x, y, 4, 4, 0) > 0.45f;
    bt_color color = streak ? bti_mix(brush->look.color, 0xffffff, 0.5f)
                            : bti_tone(brush->look.color, bti_blotch(brush, x + y, y, 4, 8, 1), 0.12f);
    return brush->look.size ? bti_with_alpha(color, brush->look.size) : color;
}

bt_color bti_paint_stars(const bti_brush *brush, int x, int y) {
    float star = bti_speckle(brush, x, y, 0);
    return star > 0.95f ? bti_mix(brush->look.accent, 0xc8a8f0, bti_speckle(brush, x, y, 1))
                        : bti_tone(brush->look.color, bti_blotch(brush, x, y, 4, 4, 2), 0.6f);
}

// Every spot swells and sinks once in a loop, each at its own time; a flowing fluid also slides down.
static float churn(const bti_brush *brush, int x, int y, int width, int height) {
    y -= brush->look.size * (int)(brush->phase * 16);
    float a = bti_blotch(brush, x + 2, y + 1, width, height, 0) - 0.5f,
          b = bti_blotch(brush, x, y, width, height, 1) - 0.5f;
    float fine = bti_blotch(brush, x, y, 2, 2, 2) - 0.5f;
    return 0.5f + a * cosf(brush->phase * TAU) + b * sinf(brush->phase * TAU) + 0.3f * fine;
}

bt_color bti_paint_water(const bti_brush *brush, int x, int y) {
    float value = brush->look.size ? churn(brush, x, y, 2, 8) : churn(brush, x, y, 4, 2);
    return bti_with_alpha(bti_tone(brush->look.color, value, 0.16f), 180);
}

bt_color bti_paint_lava(const bti_brush *brush, int x, int y) {
    float heat = churn(brush, x, y, 4, 4) * 2.4f - 1.2f;
    return heat > 0 ? bti_mix(brush->look.color, brush->look.accent, fminf(heat, 1))
                    : bti_mix(brush->look.color, 0xa82808, fminf(-heat, 1));
}

bt_color bti_paint_fire(const bti_brush *brush, int x, int y) {
    float flicker = bti_blotch(brush, x, y + (int)(brush->phase * 16), 2, 4, 0);
    float heat = (float)y / 12 + 0.8f * flicker - 0.6f - fabsf((float)x - 7.5f) / 18;
    if (heat < 0)
        return BT_CLEAR;
    return bti_mix(brush->look.color, brush->look.accent, fminf(floorf(heat * 5) / 4, 1));
}

bt_color bti_paint_portal(const bti_brush *brush, int x, int y) {
    bti_cell cell = bti_cell_at(brush, x, y, 2);
    float swirl = sinf(atan2f(cell.dy, cell.dx) + 1.3f * hypotf(cell.dx, cell.dy) - brush->phase * TAU);
    return bti_with_alpha(bti_mix(brush->look.color, brush->look.accent, 0.5f + swirl / 2), 200);
}
