// Drawings of our own. Digits are shades of the look's colour and a to e of its accent, from dark to light.
// G and H are greens, K is soot, W is white, and a dot is a hole.
#include "assets/builtin/painters.h"

#include <string.h>

const char bti_art_flower[] = "..4.3..\n"
                              ".45443.\n"
                              "344a432\n"
                              ".34332.\n"
                              "..3.2..\n"
                              "...H...\n"
                              ".H.G...\n"
                              ".GHG.H.\n"
                              "..GGHG.\n"
                              "...GG..\n"
                              "...G...\n";

const char bti_art_tulip[] = ".4.4.3.\n"
                             ".45432.\n"
                             ".44332.\n"
                             "..332..\n"
                             "...H...\n"
                             "H..G...\n"
                             "HG.G..H\n"
                             ".H.G.HG\n"
                             ".GHG.H.\n"
                             "..GGHG.\n"
                             "...GG..\n";

const char bti_art_puff[] = "..443..\n"
                            ".45a43.\n"
                            ".4a432.\n"
                            ".3343a.\n"
                            "..232..\n"
                            "...H...\n"
                            "...G...\n"
                            "...G...\n"
                            ".H.G...\n"
                            "..HG.H.\n"
                            "...GH..\n"
                            "...G...\n";

const char bti_art_bells[] = "....43.....\n"
                             "...4a42.43.\n"
                             ".43.32.4a42\n"
                             "4a42H...32.\n"
                             ".32.G..H...\n"
                             "..H.G.H..H.\n"
                             "H..GG.G.HG.\n"
                             "GH.GGG.HG..\n"
                             ".GH.GGHG...\n"
                             "..GGGGG....\n";

const char bti_art_mushroom[] = "..4443..\n"
                                ".4e43e2.\n"
                                "443e3322\n"
                                ".222221.\n"
                                "...dc...\n"
                                "...dc...\n"
                                "...db...\n";

const char bti_art_sapling[] = "....44.....\n"
                               "...4543....\n"
                               "..44332.43.\n"
                               ".4334234432\n"
                               "..2332b332.\n"
                               ".44.2b.22..\n"
                               "45432b.443.\n"
                               ".3322b43322\n"
                               "..22bb.b22.\n"
                               ".....bb....\n"
                               ".....b.....\n"
                               ".....ba....\n"
                               "....bba....\n";

const char bti_art_torch[] = "W5\n"
                             "43\n"
                             "aa\n"
                             "dc\n"
                             "db\n"
                             "cb\n"
                             "dc\n"
                             "cb\n"
                             "cb\n"
                             "ba\n";

const char bti_art_oven[] = ".aaaaaaaa.\n"
                            ".KKKKKKKK.\n"
                            ".eeeeeeee.\n"
                            "..........\n"
                            "..........\n"
                            "..aaaaaa..\n"
                            ".aK2KK1Ka.\n"
                            "aK1322321a\n"
                            "a23454432a\n"
                            "a34555543a\n";

const char bti_art_grin[] = ".33......33.\n"
                            ".443....344.\n"
                            ".553....355.\n"
                            "............\n"
                            ".....44.....\n"
                            "3..........3\n"
                            "44.44..44.44\n"
                            ".4555555554.\n"
                            "..44.44.44..\n";

const char bti_art_face[] = "11..11\n"
                            "1a..a1\n"
                            "......\n"
                            "..22..\n"
                            ".1111.\n";

const char bti_art_seam[] = "aaaaaaaaaaaaaaaa\n";

const char bti_art_hole[] = ".aaaa.\n"
                            "a1111a\n"
                            "a1221a\n"
                            "a1221a\n"
                            "a1111a\n"
                            ".aaaa.\n";

const char bti_art_tools[] = "aaaaaaaaaaaaaaaa\n"
                             "a..............a\n"
                             "a..b......b....a\n"
                             "a..b.....bbb...a\n"
                             "a..b.....443...a\n"
                             "a.4443...443...a\n"
                             "a.3332...43....a\n"
                             "a........43....a\n"
                             "a........3.....a\n"
                             "a..............a\n"
                             "a..............a\n"
                             "a..............a\n"
                             "a..............a\n"
                             "a..............a\n";

const char bti_art_grid[] = "aaaaaaaaaa\n"
                            "a..a..a..a\n"
                            "a..a..a..a\n"
                            "aaaaaaaaaa\n"
                            "a..a..a..a\n"
                            "a..a..a..a\n"
                            "aaaaaaaaaa\n"
                            "a..a..a..a\n"
                            "a..a..a..a\n"
                            "aaaaaaaaaa\n";

const char bti_art_crystal[] = ".....W4.....\n"
                               ".....543....\n"
                               "....4543....\n"
                               ".W..4532..4.\n"
                               ".54.4432.543\n"
                               ".4434432.432\n"
                               "..434321432.\n"
                               "..33332232..\n"
                               "...232212...\n";

bt_color bti_paint_art(const bti_brush *brush, int x, int y) {
    const char *art = brush->look.art;
    int width = (int)strcspn(art, "\n"), height = (int)strlen(art) / (width + 1);
    int column = x - (16 - width) / 2, row = y - (16 - brush->look.size - height);
    if (column < 0 || column >= width || row < 0 || row >= height)
        return BT_CLEAR;
    char ink = art[row * (width + 1) + column];
    if (ink >= '1' && ink <= '5')
        return bti_shade(brush->look.color, (float)(ink - '3') * 0.14f);
    if (ink >= 'a' && ink <= 'e')
        return bti_shade(brush->look.accent, (float)(ink - 'c') * 0.14f);
    switch (ink) {
    case 'G':
        return BT_OPAQUE | 0x3c7228;
    case 'H':
        return BT_OPAQUE | 0x5c9a38;
    case 'K':
        return BT_OPAQUE | 0x1c1a1a;
    case 'W':
        return bti_mix(brush->look.color, 0xffffff, 0.75f);
    default:
        return BT_CLEAR;
    }
}
