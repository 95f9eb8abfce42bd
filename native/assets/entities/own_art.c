#include "assets/entities/own_art.h"

#include "assets/builtin/looks.h"

#include <stdio.h>

typedef enum art_sides {
    ON_FRONT,
    ON_FLANKS,
    ALL_AROUND,
} art_sides;

// Each is stretched over a face. '.' keeps its colour, '_' cuts a hole, 'd' darkens and 'l' lightens; the rest are
// inks.
static const struct {
    const char *names, *art;
    art_sides sides;
} faces[] = {
    {"person", "hhhhhhhh/hhhhhhhh/h......h/......../.wb..bw./......../...dd.../........"},
    {"villager", "......../......../......../......../.hhhhhh./.wg..gw./......../......../..dddd../........"},
    {"undead", "......../......../......../.kk..kk./......../......../..dddd../........"},
    {"skull", "......../......../......../.kk..kk./.kk..kk./...dd.../.kdkdkd./........"},
    {"creeper", "......../......../.kk..kk./......../..kkkk../..k..k../..k..k../........"},
    {"ender", "......../......../......../......../pp....pp/......../......../........"},
    {"golem", "......../......../......../......../.dddddd./.rk..kr./......../......../......../........"},
    {"eyes", "....../....../k....k/....../....../......"},
    {"hen", "..../k..k/..../...."},
    {"cat", "...../g...g/...../....."},
    {"nose", ".k./.../..."},
    {"side_eyes", "...../..k../...../...../.....", ON_FLANKS},
    {"ribs", "......../___..___/......../___..___/......../___..___/___..___/........", ALL_AROUND},
    {"patches", "......../.ww...../.www..../..w...w./.....ww./......w./ww....../www.....", ALL_AROUND},
    {"vines", "..g...../..gg..../...g..d./...g..../.d..g.../....g.../......../........", ALL_AROUND},
    {"visor", "......../......../......../.______./.______./________/________/________"},
    {"sleeve", "./_", ALL_AROUND},
    {"boot", "_/_/.", ALL_AROUND},
    {"girth", "____/____/.dd./.dd./____", ALL_AROUND},
    {"shank", "_._", ALL_AROUND},
    {"cage", "......../.______./.______./.______./.______./.______./.______./........", ALL_AROUND},
};

// 'w' is wood here, and '.' the item's material.
static const struct {
    const char *names, *art;
} items[] = {
    {"*_sword|*_spear|trident|mace", "______l./_____l.d/____l.d_/_d_l.d__/__d.d___/__hd____/_h__d___/d_______"},
    {"*_pickaxe", "__l..___/_____.h_/_____h._/____h__./___h___./__h____d/_h______/h_______"},
    {"*_axe", "____l.__/___l..h_/___..h._/____h___/___h____/__h_____/_h______/h_______"},
    {"*_shovel|brush", "_____l../____l..d/_____.d_/____h___/___h____/__h_____/_h______/h_______"},
    {"*_hoe", "___l..__/______h_/_____h__/____h___/___h____/__h_____/_h______/h_______"},
    {"*bow", "____hhh_/__hh__w_/_h___w__/_h__w___/h__w____/h_w_____/hw______/________"},
    {"*stick|*_rod|*arrow|bone|feather", "______l./_____.._/____.d__/___.d___/__.d____/_.d_____/.d______/________"},
    {"*_helmet", "________/__ll..__/_l....._/_.dddd._/_.____._/_d____d_/________/________"},
    {"*_chestplate|elytra|*_armor", "l.____../l..__.../d.l....d/__....__/__....__/__...d__/__dddd__/________"},
    {"*_leggings", "_l....._/_l....._/_..__.._/_..__.._/_..__.._/_..__.._/_dd__dd_/________"},
    {"*_boots", "________/_l.__l._/_..__.._/_..__.._/...__.../ddd__ddd/________/________"},
    {"*book|*map|paper|*_pattern|*_template",
     "_dddddd_/_d.....w/_d.lll.w/_d.....w/_d.....w/_d.....w/_dddddd_/________"},
    {"*potion|*bottle", "___hh___/___ww___/___ww___/__w..w__/_w.l..w_/_w...dw_/__wwww__/________"},
    {"*bucket|bowl|*_stew|*_soup|*minecart|*boat",
     "________/_dddddd_/lddddddd/l......d/_l....d_/_l....d_/__dddd__/________"},
    {"*_ingot|*brick|bread", "________/________/____ll._/_lll..../l.....dd/...ddd__/_dd_____/________"},
    {"*apple|*berries|beetroot|*fruit", "____h___/___hg___/_..h..._/.l.....d/.......d/......dd/_...ddd_/__dddd__"},
    {"music_disc*|clock|*compass", "________/__kkkk__/_kkkkkk_/kkk..kkk/kkk..kkk/_kkkkkk_/__kkkk__/________"},
    {"*", "________/___l.___/__l...__/_l.....d/_.....dd/__...dd_/___dd___/________"},
};

static const struct {
    const char *names;
    bt_color color;
} colors[] = {
    {"*leather*|*book|bread|*saddle|stick|bowl|cooked_*|*chestnut*|*rusty*|*tabby*|*woods*|*warm*", 0x9c6038},
    {"*chainmail*|*_gray*|*ashen*|*shorthair*|*bucket|*minecart|*arrow|shears", 0x8c8c90},
    {"*_black*|*darkbrown*", 0x38302c},
    {"*_white*|*snowy*|*ragdoll*|*snow|paper|bone|feather|sugar|egg", 0xe4e2dc},
    {"*creamy*|*persian*|*siamese*|*desert|*map|wheat|*potato|*nitwit", 0xd0b484},
    {"apple|*berries|beetroot|beef|*potion|*_red*|*savanna", 0xb83c2c},
    {"*turtle*|*slime*|*jungle|*swamp|*seeds|ender_*", 0x4c9448},
    {"wooden_*", 0xb08c56},
    {"carrot", 0xe88820},
};

char bti_art_at(const char *art, float across, float down) {
    size_t width = strcspn(art, "/"), height = (strlen(art) + 1) / (width + 1);
    return art[(size_t)(down * (float)height) * (width + 1) + (size_t)(across * (float)width)];
}

static bt_color ink(char letter, bt_color under) {
    static const char letters[] = "hwbgkpr";
    static const bt_color inks[] = {0x4c3420, 0xe8e8e4, 0x3c5ca8, 0x48943c, 0x18181c, 0xd070f0, 0xc02820};
    const char *found = strchr(letters, letter);
    return found           ? BT_OPAQUE | inks[found - letters]
           : letter == '_' ? BT_CLEAR
                           : bti_shade(under, letter == 'd'   ? -0.35f
                                              : letter == 'l' ? 0.25f
                                                              : 0);
}

static void paint_face(bti_png *canvas, const float at[4], bt_color color, const char *art) {
    const int left = (int)at[0], top = (int)at[1], width = (int)at[2], height = (int)at[3];
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            bt_color under = bti_shade(color, (bti_grain(0, left + x, top + y) - 0.5f) * 0.16f);
            bti_set_texel(canvas, left + x, top + y,
                          ink(bti_art_at(art, ((float)x + 0.5f) / at[2], ((float)y + 0.5f) / at[3]), under));
        }
    }
}

static void paint_box(bti_png *canvas, const bti_model_box *box, bt_color color) {
    __typeof__(&faces[0]) face = *box->face ? BT_FIND_ROW(faces, box->face) : NULL;
    const char *art = face ? face->art : ".", *last = art + strlen(art) - 1;
    const art_sides sides = face ? face->sides : ON_FRONT;
    const float u = box->uv[0], v = box->uv[1], w = box->size[BT_X], h = box->size[BT_Y], depth = box->size[BT_Z];
    // Hair covers the top and the back of a head, and holes go on over the ends of a box.
    const char *top = sides == ALL_AROUND && w == h && w == depth ? art : *art == 'h' ? "h" : *art == '_' ? "_" : ".";
    paint_face(canvas, (float[]){u + depth, v, w, depth}, color, top);
    paint_face(canvas, (float[]){u + depth + w, v, w, depth}, color,
               top == art                        ? art
               : *last == '_' && last[-1] != '.' ? "_"
                                                 : ".");
    const char *flank = sides != ON_FRONT ? art : *art == 'h' ? "h/h/./././." : ".";
    paint_face(canvas, (float[]){u, v + depth, depth, h}, color, flank);
    paint_face(canvas, (float[]){u + depth + w, v + depth, depth, h}, color, flank);
    paint_face(canvas, (float[]){u + depth, v + depth, w, h}, color, sides == ON_FLANKS ? "." : art);
    paint_face(canvas, (float[]){u + 2 * depth + w, v + depth, w, h}, color,
               sides == ALL_AROUND ? art
               : *art == 'h'       ? "h"
                                   : ".");
}

const bti_sheet *bti_own_sheet(bti_drawing *d, const bti_box_model *model, bt_color coat) {
    char key[BT_NAME_SIZE];
    snprintf(key, sizeof key, "own model %s %x", model->name, coat);
    const bti_sheet *known = bti_known_sheet(d, key);
    if (known)
        return known;
    bti_png canvas = bti_canvas(d, (uint32_t)model->sheet_size[0], (uint32_t)model->sheet_size[1]);
    for (const bti_model_box *box = model->boxes; box < model->boxes + model->box_count; box++)
        if (box->color != BT_CLEAR)
            paint_box(&canvas, box, box->color == BT_COAT ? coat : box->color);
    return bti_keep_sheet(d, key, &canvas);
}

bt_color bti_own_color(const char *name, bt_color fallback) {
    __typeof__(&colors[0]) row = BT_FIND_ROW(colors, name);
    bt_color color, accent;
    return BT_OPAQUE | (row ? row->color : bti_substance_find(name, &color, &accent) ? color : fallback);
}

const bti_sheet *bti_own_item(bti_drawing *d, const char *name) {
    const char *art = BT_FIND_ROW(items, name)->art;
    const uint32_t hue = (uint32_t)bti_hash(name, strlen(name)) % BT_DYES;
    const bt_color color = bti_own_color(name, bti_mix(bti_dye_tint((int)hue), 0xa09888, 0.4f));
    char key[BT_NAME_SIZE];
    snprintf(key, sizeof key, "own item %s %x", art, color);
    const bti_sheet *known = bti_known_sheet(d, key);
    if (known)
        return known;
    bti_png canvas = bti_canvas(d, 10, 10);
    paint_face(&canvas, (float[]){1, 1, 8, 8}, color, art);
    return bti_keep_sheet(d, key, &canvas);
}

static bt_color landscape(uint64_t seed, float x, float y, float aspect) {
    static const bt_color skies[][2] = {
        {0x4878c0, 0xc8e0f0}, {0x503878, 0xf09850}, {0x182448, 0x5878a0}, {0x70a8b0, 0xf0e0b0}};
    static const bt_color lands[] = {0x386830, 0x906838, 0x284858, 0x688830};
    const bt_color *sky = skies[seed % BT_COUNT(skies)];
    bt_color color = bti_mix(sky[0], sky[1], fminf(y * 1.6f, 1));
    if (hypotf((x - 0.2f - 0.6f * bti_grain(seed, 0, -1)) * aspect, y - 0.28f) < 0.11f)
        color = 0xfff8e8b0;
    for (int ridge = 0; ridge < 3; ridge++) {
        float phase = 6.3f * bti_grain(seed, ridge, -2), along = x * aspect * (float)(6 - ridge);
        if (y > 0.5f + 0.15f * (float)ridge + 0.07f * sinf(along + phase) + 0.03f * sinf(2.7f * along - phase))
            color = bti_mix(sky[1], lands[seed / 4 % BT_COUNT(lands)], 0.5f + 0.25f * (float)ridge);
    }
    return color;
}

const bti_sheet *bti_own_painting(bti_drawing *d, const char *name, int width, int height) {
    char key[BT_NAME_SIZE * 2];
    snprintf(key, sizeof key, "own painting %s %d %d", name, width, height);
    const bti_sheet *known = bti_known_sheet(d, key);
    if (known)
        return known;
    const uint64_t seed = bti_hash(name, strlen(name));
    const int columns = width * 16, rows = height * 16;
    bti_png canvas = bti_canvas(d, columns, rows);
    for (int i = 0; i < columns * rows; i++) {
        const int x = i % columns, y = i / columns;
        bool frame = !x || !y || x == columns - 1 || y == rows - 1;
        bt_color color =
            frame ? 0x6c4a28
                  : landscape(seed, (float)x / (float)columns, (float)y / (float)rows, (float)width / (float)height);
        bti_set_texel(&canvas, x, y, bti_shade(color, (bti_grain(seed, x, y) - 0.5f) * 0.1f));
    }
    return bti_keep_sheet(d, key, &canvas);
}

const bti_sheet *bti_own_smoke(bti_drawing *d) {
    const bti_sheet *known = bti_known_sheet(d, "own smoke");
    if (known)
        return known;
    bti_png canvas = bti_canvas(d, 12, 12);
    paint_face(&canvas, (float[]){2, 2, 8, 8}, 0x8c8884,
               "___ll___/_ll..l._/_l....../l....._./.._....d/.......d/_..dd.d_/__d__d__");
    return bti_keep_sheet(d, "own smoke", &canvas);
}
