// The patterns of banners and shields.
#include "assets/entities/drawers.h"

#include "assets/builtin/color.h"
#include "assets/entities/own_art.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    SHOWN_PATTERNS = 16 // The game draws no more.
};

// Before 1.20.5 a pattern is a code, in the order of the names below.
#define CODES                                                                                                          \
    "b|bl|br|tl|tr|bs|ts|ls|rs|cs|ms|drs|dls|ss|cr|sc|bt|tt|bts|tts|ld|rd|lud|rud|mc|mr|vh|hh|vhr|hhb|bo|cbo|gra|gru|" \
    "bri|glb|cre|sku|flo|moj|pig"
#define NAMES                                                                                                          \
    "base|square_bottom_left|square_bottom_right|square_top_left|square_top_right|stripe_bottom|stripe_top|"           \
    "stripe_left|stripe_right|stripe_center|stripe_middle|stripe_downright|stripe_downleft|small_stripes|cross|"       \
    "straight_cross|triangle_bottom|triangle_top|triangles_bottom|triangles_top|diagonal_left|diagonal_up_right|"      \
    "diagonal_up_left|diagonal_right|circle|rhombus|half_vertical|half_horizontal|half_vertical_right|"                \
    "half_horizontal_bottom|border|curly_border|gradient|gradient_up|bricks|globe|creeper|skull|flower|mojang|piglin"

typedef struct heraldry {
    bti_word names[SHOWN_PATTERNS + 1];
    bt_color colors[SHOWN_PATTERNS + 1];
    size_t count;
} heraldry;

static void read_patterns(bti_drawing *d, int dye, const bti_tag *patterns, heraldry *out) {
    *out = (heraldry){{{"base"}}, {bti_dye_tint(dye)}, 1};
    BT_EACH_TAG (entry, patterns) {
        const bti_tag *pattern = bti_field(entry, "pattern|Pattern"), *inline_id = bti_tag_get(pattern, "asset_id");
        bti_word name = bti_word_of(bti_tag_text(inline_id ? inline_id : pattern), "");
        const int code = bti_find_choice(CODES, name.text, strlen(name.text));
        const int color = bti_dye_of(bti_field(entry, "color|Color"), 0);
        if (!*name.text || out->count > SHOWN_PATTERNS)
            continue;
        out->names[out->count] = code >= 0 ? bti_nth_word(NAMES, code) : name;
        out->colors[out->count++] = bti_dye_tint(d->entity.data_version < BT_VERSION_FLATTENING ? 15 - color : color);
    }
}

static const bti_sheet *from_packs(bti_drawing *d, const heraldry *arms, const char *base, const char *path) {
    if (!bti_find_image(d, base) || !bti_find_image(d, bti_layer_named(path, "base").names))
        return NULL;
    bti_layer layers[SHOWN_PATTERNS + 2] = {bti_layer_named(base, "")};
    for (size_t i = 0; i < arms->count; i++) {
        layers[i + 1] = bti_layer_named(path, arms->names[i].text);
        layers[i + 1].tint = arms->colors[i];
        if (!bti_find_image(d, layers[i + 1].names))
            bti_drawing_omit(d, BT_UNKNOWN_ART, arms->names[i].text);
    }
    return bti_layered_sheet(d, layers, arms->count + 1);
}

// Both lie unfolded at the top left of a sheet of 64 texels, as a box that is one thick.
static const bti_sheet *paint(bti_drawing *d, const heraldry *arms, int width, int height) {
    char key[BT_WORD_SIZE];
    uint64_t hash = bti_hash(arms->colors, sizeof arms->colors);
    for (size_t i = 0; i < arms->count; i++)
        hash = bti_random(&hash) ^ bti_hash(arms->names[i].text, strlen(arms->names[i].text));
    snprintf(key, sizeof key, "own arms %d %" PRIx64, width, hash);
    const bti_sheet *known = bti_known_sheet(d, key);
    if (known)
        return known;
    bti_png canvas = bti_canvas(d, 64, 64);
    for (int i = 0; i < 64 * 64; i++)
        bti_set_texel(&canvas, i % 64, i / 64, arms->colors[0]);
    for (size_t layer = 1; layer < arms->count; layer++)
        if (bti_own_pattern(arms->names[layer].text, 0, 0) < 0)
            bti_drawing_omit(d, BT_UNKNOWN_ART, arms->names[layer].text);
    for (int i = 0; i < width * height; i++) {
        const int x = i % width, y = i / width;
        bt_color color = arms->colors[0];
        for (size_t layer = 1; layer < arms->count; layer++)
            color = bti_mix(color, arms->colors[layer],
                            fmaxf(bti_own_pattern(arms->names[layer].text, x * 20 / width, y * 40 / height), 0));
        color = bti_shade(color, -0.06f - 0.06f * bti_grain(0, x, y));
        bti_set_texel(&canvas, 1 + x, 1 + y, color);
        bti_set_texel(&canvas, 2 * width + 1 - x, 1 + y, color);
    }
    return bti_keep_sheet(d, key, &canvas);
}

// It wraps the plain flag of the block.
void bti_draw_flag(bti_drawing *d, int dye, const bti_tag *patterns, bool on_wall, bti_affine at) {
    if (!bti_tag_next(patterns, NULL))
        return;
    heraldry arms;
    read_patterns(d, BT_MAX(dye, 0), patterns, &arms);
    const bti_sheet *sheet = from_packs(d, &arms, "entity/banner/banner_base|entity/banner_base", "entity/banner/$");
    at = bti_translate(bti_stretch(at, 2.0f / 3, -2.0f / 3, -2.0f / 3), 0, (on_wall ? -20.5f : -44) / 16,
                       on_wall ? 10.5f / 16 : 0);
    bti_draw_model(d, "flag", sheet ? sheet : paint(d, &arms, 20, 40), at);
}

const bti_sheet *bti_shield_sheet(bti_drawing *d, int dye, const bti_tag *patterns) {
    if (dye < 0 && !bti_tag_next(patterns, NULL))
        return bti_find_sheet(d, "entity/shield/shield_base_nopattern|entity/shield_base_nopattern");
    heraldry arms;
    read_patterns(d, BT_MAX(dye, 0), patterns, &arms);
    const bti_sheet *sheet = from_packs(d, &arms, "entity/shield/shield_base|entity/shield_base", "entity/shield/$");
    return sheet ? sheet : paint(d, &arms, 12, 22);
}
