#include "assets/builtin/paint.h"

#include "assets/builtin/looks.h"
#include "base/map.h"
#include "base/names.h"

#include <string.h>

// "mossy_cobblestone" is painted over "cobblestone".
static const char *backdrop_of(const bti_look *look, const char *name) {
    return look->under && !*look->under ? name + strcspn(name, "_") + 1 : look->under;
}

static bool paint_frame(const char *name, int frame, const bti_look *look, bt_color texels[16][16]) {
    const char *under = backdrop_of(look, name);
    bti_look below;
    if (under && !(bti_look_find(under, &below) && paint_frame(under, 0, &below, texels)))
        return false;
    bti_brush brush = {.look = *look, .seed = bti_hash(name, strlen(name)), .phase = (float)frame / BT_PAINTED_FRAMES};
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++) {
            brush.under = under ? texels[y][x] : BT_CLEAR;
            bt_color color = look->paint(&brush, x, y);
            texels[y][x] = color != BT_CLEAR ? color : brush.under;
        }
    return true;
}

bool bti_paint(const char *name, bti_painting *out) {
    bti_look look;
    if (!bti_look_find(name, &look))
        return false;
    out->side = bti_matches(name, "*_flow") ? 32 : 16; // A block shows a quarter of a flowing fluid's texture.
    out->frame_count = look.ticks ? BT_PAINTED_FRAMES : 1;
    out->interpolate = look.ticks > 1;
    uint8_t *rgba = out->rgba;
    for (uint32_t frame = 0; frame < out->frame_count; frame++) {
        bt_color texels[16][16];
        if (!paint_frame(name, (int)frame, &look, texels))
            return false;
        out->steps[frame] = (bt_animation_step){frame, look.ticks};
        for (uint32_t i = 0; i < out->side * out->side; i++) {
            bt_color color = texels[i / out->side % 16][i % 16];
            // Holes take the main colour, so that filtering does not darken their rims.
            color = color != BT_CLEAR ? color : bti_with_alpha(look.color, 0);
            for (int k = 0; k < 3; k++)
                *rgba++ = (uint8_t)bti_channel(color, k);
            *rgba++ = color >> 24;
        }
    }
    return true;
}

bt_bitmap bti_painting_bitmap(const bti_painting *painting) {
    bt_bitmap bitmap = {painting->rgba, painting->side, painting->side, painting->frame_count};
    if (painting->frame_count > 1) {
        bitmap.steps = painting->steps;
        bitmap.step_count = painting->frame_count;
        bitmap.interpolate = painting->interpolate;
    }
    return bitmap;
}

bt_color bti_painting_average(const bti_painting *painting) {
    float sum[3] = {0}, weight = 1;
    for (uint32_t i = 0; i < painting->side * painting->side; i++) {
        const uint8_t *texel = painting->rgba + i * 4;
        for (int k = 0; k < 3; k++)
            sum[k] += (float)(texel[k] * texel[3]);
        weight += texel[3];
    }
    return bti_rgb(sum[0] / weight, sum[1] / weight, sum[2] / weight);
}
