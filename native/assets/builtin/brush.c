#include "assets/builtin/brush.h"

#include "base/array.h"
#include "base/map.h"

#include <math.h>

float bti_speckle(const bti_brush *brush, int x, int y, int salt) {
    uint64_t state = brush->seed ^ (((uint64_t)salt << 8 | (x & 15) << 4 | (y & 15)) * 0xd1342543de82ef95u);
    return bti_random_float(&state);
}

float bti_blotch(const bti_brush *brush, int x, int y, int width, int height, int salt) {
    x &= 15;
    y &= 15;
    int left = x - x % width, top = y - y % height;
    float across = (float)(x - left) / (float)width, down = (float)(y - top) / (float)height, rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = bti_speckle(brush, left, top + i * height, salt) * (1 - across) +
                  bti_speckle(brush, left + width, top + i * height, salt) * across;
    return rows[0] * (1 - down) + rows[1] * down;
}

bti_cell bti_cell_at(const bti_brush *brush, int x, int y, int across) {
    bti_cell cell = {0};
    float nearest = 99, next = 99, pitch = 16 / (float)across;
    for (int row = 0; row < across; row++)
        for (int column = 0; column < across; column++) {
            float px = ((float)column + (float)(row & 1) / 2 + 0.65f * bti_speckle(brush, column, row, 101)) * pitch;
            float py = ((float)row + 0.65f * bti_speckle(brush, column, row, 102)) * pitch;
            float dx = (float)x - px, dy = (float)y - py;
            dx -= 16 * roundf(dx / 16);
            dy -= 16 * roundf(dy / 16);
            float distance = sqrtf(dx * dx + dy * dy);
            next = fminf(next, fmaxf(distance, nearest));
            if (distance < nearest) {
                nearest = distance;
                cell = (bti_cell){dx, dy, 0, bti_speckle(brush, column, row, 103)};
            }
        }
    cell.edge = next - nearest;
    return cell;
}

bt_color bti_tone(bt_color color, float value, float contrast) {
    float step = floorf(value * 5);
    return bti_shade(color, (BT_CLAMP(step, 0, 4) / 4 - 0.5f) * contrast);
}

int bti_inset(int x, int y) {
    return BT_MIN(BT_MIN(x, 15 - x), BT_MIN(y, 15 - y));
}
