// The colours of what blocks are made of, by the words in a name. The first row that fits counts.
#include "assets/builtin/looks.h"

#include "base/names.h"

static const struct {
    const char *names;
    bt_color color;
} dyes[] = {
    {"white_*", 0xe6e8e6}, {"light_gray_*", 0x97978f}, {"gray_*", 0x484d52},    {"black_*", 0x1e1e24},
    {"brown_*", 0x74492a}, {"red_*", 0xa82a24},        {"orange_*", 0xea7a1c},  {"yellow_*", 0xf2c42c},
    {"lime_*", 0x74b822},  {"green_*", 0x526e22},      {"cyan_*", 0x1a8a92},    {"light_blue_*", 0x40aadc},
    {"blue_*", 0x36409e},  {"purple_*", 0x7a30aa},     {"magenta_*", 0xba48b2}, {"pink_*", 0xec90ae},
};

// A wood's accent is its bark. Where there is none, the accent is a darker shade, as for mortar.
static const struct {
    const char *names;
    bt_color color, accent;
} substances[] = {
    {"*dark_oak*", 0x4c321a, 0x3e2e1a},
    {"*pale_oak*", 0xe0d6d0, 0x5e5550},
    {"*oak*", 0xb08c56, 0x6c5434},
    {"*spruce*", 0x785834, 0x543c26},
    {"*birch*", 0xcab880, 0xdcdad0},
    {"*jungle*", 0xa87852, 0x5c4822},
    {"*acacia*", 0xb05e34, 0x6a6358},
    {"*mangrove*", 0x7a3832, 0x56432a},
    {"*cherry*", 0xe2b2aa, 0x503440},
    {"*poplar*", 0xa49a8c, 0x5a4c3e},
    {"*bamboo*", 0xc8b456, 0x7c9038},
    {"*crimson*", 0x6e344c, 0x681e24},
    {"*warped*", 0x2e6e68, 0x3c3a54},
    {"*oxidized_*", 0x54a488, 0x3c8068},
    {"*weathered_*", 0x6e9c74, 0xa07c5c},
    {"*exposed_*", 0xa68068, 0x74a088},
    {"*copper*|*lightning_rod*", 0xc66e4e, 0xdc8c68},
    {"*gold*", 0xf4cc44, 0xfae884},
    {"*iron*", 0xd4d4d6, 0xe8e8ea},
    {"*diamond*", 0x62e0d8, 0xbcf6f0},
    {"*emerald*", 0x2cc45c, 0x7cf0a0},
    {"*lapis*", 0x264ca4},
    {"*redstone*", 0xc01c10},
    {"*coal*", 0x222226},
    {"*netherite*", 0x463e42},
    {"*amethyst*", 0x8e66c8, 0xb690e6},
    {"*quartz*", 0xe8e2d8, 0xcac0b2},
    {"*deepslate*", 0x505056},
    {"*blackstone*", 0x363038},
    {"*basalt*", 0x525258},
    {"*red_sand*", 0xba6628},
    {"*sand*", 0xd6c69a, 0xb8a678},
    {"*end_stone*", 0xdcdea2, 0xb8b680},
    {"*red_nether_brick*", 0x581012},
    {"*nether_brick*", 0x381a20},
    {"*granite*", 0x9a6a58, 0xb88e7a},
    {"*diorite*", 0xc4c4c4, 0x909092},
    {"*andesite*", 0x868888, 0x9e9e9c},
    {"*tuff*", 0x6c6e66, 0x565850},
    {"*dripstone*", 0x8a6e5c},
    {"*cinnabar*", 0x9c4a40},
    {"*sulfur*", 0xc8bc5c},
    {"*purpur*", 0xa87ca8},
    {"dark_prismarine", 0x365e4e},
    {"*prismarine*", 0x62a496, 0x4a8484},
    {"*resin*", 0xd46418},
    {"*mud_brick*|packed_mud", 0x8e6c50},
    {"*sculk*", 0x102630, 0x169aa8},
    {"dead_*coral*", 0x847c78},
    {"tube_coral*", 0x345ad0},
    {"brain_coral*", 0xd05c9e},
    {"bubble_coral*", 0xa624a4},
    {"fire_coral*", 0xac2a32},
    {"horn_coral*", 0xd8c644},
    {"*stone*", 0x808082},
    {"terracotta|flower_pot", 0x985e44},
    {"candle*", 0xe6cc98},
    {"shulker_box", 0x8e648e},
};

bt_color bti_dye_color(const char *name) {
    __typeof__(&dyes[0]) dye = BT_FIND_ROW(dyes, name);
    return dye ? dye->color : 0;
}

bool bti_substance_find(const char *name, bt_color *color, bt_color *accent) {
    __typeof__(&substances[0]) substance = BT_FIND_ROW(substances, name);
    *color = substance ? substance->color : bti_dye_color(name);
    if (!*color)
        return false;
    if (!substance && bti_matches(name, "*_terracotta") && !bti_matches(name, "*_glazed_*"))
        *color = bti_shade(bti_mix(*color, 0x9c6248, 0.45f), -0.08f);
    else if (!substance && bti_matches(name, "*_powder"))
        *color = bti_mix(*color, 0xe0e0e0, 0.14f);
    *accent = substance && substance->accent ? substance->accent : bti_shade(*color, -0.32f);
    return true;
}
