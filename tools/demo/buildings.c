#include "demo/buildings.h"

// The way that a stair on one side (-1 is north) climbs towards the middle, and the way that faces outwards.
static const char *inwards(int side) {
    return side < 0 ? "south" : "north";
}

static const char *outwards(int side) {
    return inwards(-side);
}

static void build_shell(const site *at, const house_style *style) {
    int last = style->length - 1, half = style->half_width;
    site_fill(at, 0, -4, -half, last, 0, half, "stone_bricks");
    site_fill(at, 0, 1, -half, last, style->height, half, "%s", style->wall);
    for (int rise = 1; rise <= half; rise++)
        site_fill(at, 0, style->height + rise, rise - half, last, style->height + rise, half - rise, "%s", style->wall);
    site_fill(at, 1, 0, 1 - half, last - 1, style->height, half - 1, "air");
    site_fill(at, 1, -1, 1 - half, last - 1, -1, half - 1, "spruce_planks");
    for (int x = 2; x < last; x += 4)
        site_put(at, x, style->height, 0, "lantern[hanging=true]");
}

static void build_roof(const site *at, const house_style *style) {
    int end = style->length, eave = style->half_width + 1;
    for (int side = -1; side <= 1; side += 2) {
        for (int rise = 0; rise < eave; rise++) {
            int y = style->height + rise, z = side * (eave - rise);
            site_fill(at, 0, y, z, end - 1, y, z, "%s_stairs[facing=%s]", style->roof, inwards(side));
            for (int x = -1; x <= end; x += end + 1) {
                site_put(at, x, y, z, "%s_stairs[facing=%s]", style->trim, inwards(side));
                site_put(at, x, y, z - side, "%s_stairs[facing=%s,half=top]", style->trim, outwards(side));
            }
        }
    }
    int ridge = style->height + eave;
    site_fill(at, -1, ridge, 0, end, ridge, 0, "%s_slab", style->trim);
    site_put(at, -1, ridge - 1, 0, "%s_slab[type=double]", style->trim);
    site_put(at, end, ridge - 1, 0, "%s_slab[type=double]", style->trim);
    site_put(at, -1, ridge, 0, "%s_stairs[facing=west]", style->trim);
    site_put(at, end, ridge, 0, "%s_stairs[facing=east]", style->trim);
}

static void build_door(const site *at, int x, const char *wood) {
    site_put(at, x, 0, 0, "%s_door[facing=east,half=lower]", wood);
    site_put(at, x, 1, 0, "%s_door[facing=east,half=upper]", wood);
}

static void build_timbers(const site *at, const house_style *style) {
    int last = style->length - 1, half = style->half_width;
    for (int y = style->height; y >= 3; y -= 4) {
        for (int side = -1; side <= 1; side += 2) {
            int x = side < 0 ? 0 : last;
            site_fill(at, 0, y, side * half, last, y, side * half, "%s[axis=x]", style->frame);
            site_fill(at, x, y, -half, x, y, half, "%s[axis=z]", style->frame);
        }
    }
    for (int x = 0; x <= last; x += 4)
        for (int z = -half; z <= half; z += 2 * half)
            site_fill(at, x, 0, z, x, style->height, z, "%s[axis=y]", style->frame);
}

static void build_windows(const site *at, const house_style *style) {
    int last = style->length - 1, half = style->half_width;
    for (int top = style->height - 1; top >= 2; top -= 4) {
        int sill = top - 1;
        for (int side = -1; side <= 1; side += 2) {
            for (int x = 2; x < last; x += 4) {
                site_fill(at, x, sill, side * half, x, top, side * half, "glass_pane");
                for (int shutter = x - 1; shutter <= x + 1; shutter += 2)
                    site_fill(at, shutter, sill, side * (half + 1), shutter, top, side * (half + 1),
                              "spruce_trapdoor[facing=%s,open=true]", outwards(side));
                site_put(at, x, 0, side * (half + 1), "flowering_azalea_leaves");
            }
            site_fill(at, 0, sill, side * 2, 0, top, side * 2, "glass_pane");
            site_fill(at, last, sill, side * 2, last, top, side * 2, "glass_pane");
            site_put(at, -1, 0, side * 2, "flowering_azalea_leaves");
        }
    }
    site_fill(at, 0, style->height + 1, 0, 0, style->height + 2, 0, "glass_pane");
    site_fill(at, 1, style->height + 1, 0, 1, style->height + 2, 0, "glowstone");
}

void build_house(const site *at, const house_style *style) {
    build_shell(at, style);
    build_timbers(at, style);
    build_roof(at, style);
    build_windows(at, style);
    build_door(at, 0, "spruce");
    site_fill(at, -1, 3, -1, -1, 3, 1, "%s_stairs[facing=east]", style->roof);
    site_put(at, -1, 2, -1, "lantern[hanging=true]");
    site_put(at, -1, 2, 1, "lantern[hanging=true]");
    int hearth = style->length - 3, top = style->height + style->half_width + 1;
    site_fill(at, hearth, style->height, 2, hearth, top, 2, "bricks");
    site_put(at, hearth, top + 1, 2, "brick_wall");
}

static void build_stained_window(const site *at, int x0, int z0, int x1, int z1, int sill) {
    static const char *const colors[] = {"blue", "light_blue", "yellow", "orange", "red"};
    for (int i = 0; i < 5; i++)
        site_fill(at, x0, sill + i, z0, x1, sill + i, z1, "%s_stained_glass", colors[i]);
}

// One of the tower's four faces, on the west of the site.
static void build_tower_face(const site *at) {
    site_fill(at, -2, -4, -2, -2, 18, 2, "smooth_sandstone");
    site_fill(at, -2, -4, -2, -2, 18, -2, "stone_bricks");
    site_fill(at, -2, -4, 2, -2, 18, 2, "stone_bricks");
    for (int y = 12; y <= 18; y += 6)
        site_fill(at, -3, y, -2, -3, y, 2, "stone_brick_stairs[facing=east,half=top]");
    site_fill(at, -2, 14, -1, -2, 16, 1, "air");
    site_fill(at, -2, 14, -1, -2, 14, 1, "iron_bars");
    site_put(at, -2, 16, -1, "sandstone_stairs[facing=north,half=top]");
    site_put(at, -2, 16, 1, "sandstone_stairs[facing=south,half=top]");
    site_fill(at, -3, 19, -2, -3, 19, 2, "oxidized_cut_copper_stairs[facing=east]");
    site_fill(at, -2, 19, -2, 0, 19, 2, "oxidized_cut_copper");
    site_fill(at, -2, 20, -1, -2, 20, 1, "oxidized_cut_copper");
    site_fill(at, -2, 21, -1, -2, 21, 1, "oxidized_cut_copper_stairs[facing=east]");
    site_fill(at, -1, 20, -1, 0, 23, 1, "oxidized_cut_copper");
    site_put(at, -1, 24, 0, "oxidized_cut_copper");
    site_put(at, -1, 25, 0, "oxidized_cut_copper_stairs[facing=east]");
    site_put(at, -2, 20, -2, "lantern");
}

void build_chapel(const site *at) {
    static const house_style style = {17, 5, 8, "smooth_sandstone", NULL, "deepslate_tile", "stone_brick"};
    build_shell(at, &style);
    build_roof(at, &style);
    for (int side = -1; side <= 1; side += 2) {
        for (int x = 0; x < style.length; x += 4) {
            site_fill(at, x, -3, side * 5, x, 5, side * 6, "stone_bricks");
            site_put(at, x, 6, side * 6, "stone_brick_stairs[facing=%s]", inwards(side));
            if (x)
                build_stained_window(at, x - 2, side * 5, x - 2, side * 5, 2);
        }
        build_stained_window(at, 0, side * 4, 0, side * 4, 2);
    }
    for (site face = *at; face.turns < at->turns + 4; face.turns++)
        build_tower_face(&face);
    site_fill(at, -1, 0, -1, 1, 17, 1, "air");
    site_fill(at, 2, 0, -1, 2, 4, 1, "air");
    site_fill(at, -1, 13, -1, 1, 13, 1, "stone_bricks");
    site_put(at, 0, 12, 0, "glowstone");
    site_fill(at, 0, 15, 0, 0, 16, 0, "gold_block");
    site_fill(at, 0, 17, 0, 0, 18, 0, "dark_oak_fence");
    site_fill(at, 0, 24, 0, 0, 27, 0, "oxidized_cut_copper");
    site_put(at, 0, 28, 0, "gold_block");
    site_fill(at, 0, 29, 0, 0, 30, 0, "iron_bars");
    build_stained_window(at, -2, -1, -2, 1, 5);
    site_put(at, -2, 10, 0, "magenta_stained_glass");
    build_door(at, -2, "dark_oak");
    site_put(at, -3, 2, -1, "wall_torch[facing=west]");
    site_put(at, -3, 2, 1, "wall_torch[facing=west]");
}

void build_lighthouse(const site *at) {
    for (int y = -8; y < 1; y++)
        site_ring(at, y, 0, 4.4f, y & 1 ? "mossy_stone_bricks" : "stone_bricks");
    for (int y = 1; y <= 16; y++)
        site_ring(at, y, 0, y <= 8 ? 3.3f : 2.6f, (y - 1) & 4 ? "red_concrete" : "white_concrete");
    site_ring(at, 16, 2.6f, 3.3f, "polished_deepslate_slab[type=top]");
    site_ring(at, 17, 0, 4.2f, "polished_deepslate");
    site_ring(at, 18, 3.1f, 4.2f, "iron_bars");
    site_ring(at, 18, 0, 2.3f, "iron_block");
    for (int y = 19; y <= 21; y++) {
        site_ring(at, y, 1.2f, 2.3f, "glass");
        site_put(at, 0, y, 0, "glowstone");
    }
    site_ring(at, 22, 0, 3.2f, "cut_copper_slab");
    site_ring(at, 22, 0, 2.3f, "cut_copper");
    site_ring(at, 23, 0, 1.5f, "cut_copper");
    site_put(at, 0, 24, 0, "copper_block");
    site_put(at, 0, 25, 0, "lightning_rod");
    for (site face = *at; face.turns < at->turns + 4; face.turns++) {
        site_fill(&face, -3, 5, 0, -3, 6, 0, "black_stained_glass");
        site_fill(&face, -2, 11, 0, -2, 12, 0, "black_stained_glass");
        site_put(&face, -3, 1, -3, "lantern");
    }
}

void build_windmill(const site *at) {
    const int hub = 14, span = 9;
    for (int y = -4; y <= 13; y++)
        site_ring(at, y, 0, 4.3f - 0.12f * (float)y, y < 3 ? "cobblestone" : y % 5 == 3 ? "spruce_planks" : "calcite");
    for (int rise = 0; rise < 5; rise++)
        site_ring(at, 14 + rise, 0, 3.7f - 0.7f * (float)rise, "dark_oak_planks");
    build_door(at, -4, "spruce");
    site_fill(at, -5, hub, 0, -3, hub, 0, "dark_oak_log[axis=x]");
    for (int arm = 0; arm < 4; arm++) {
        int up = arm & 1 ? 1 : -1, south = arm & 2 ? 1 : -1;
        int trail_up = up == south ? -up : 0, trail_south = up == south ? 0 : -south;
        for (int step = 1; step < span; step++) {
            site_put(at, -5, hub + step * up, step * south, "dark_oak_planks");
            if (step > 2)
                site_fill(at, -5, hub + step * up + trail_up, step * south + trail_south, -5,
                          hub + step * up + 3 * trail_up, step * south + 3 * trail_south, "white_wool");
        }
    }
}

void build_lamp_post(const site *at) {
    site_put(at, 0, 0, 0, "stone_brick_wall");
    site_fill(at, 0, 1, 0, 0, 2, 0, "dark_oak_fence");
    site_put(at, 0, 3, 0, "lantern");
}

void build_pier(const site *at, int length) {
    site_fill(at, -length, 0, -1, 2, 0, 1, "oak_slab[type=top]");
    site_fill(at, -length, 0, -4, 4 - length, 0, 4, "oak_slab[type=top]");
    for (int side = -1; side <= 1; side += 2) {
        site_fill(at, 5 - length, 0, side * 2, 0, 0, side * 2, "spruce_slab[type=top]");
        site_fill(at, 5 - length, 1, side * 2, 0, 1, side * 2, "spruce_fence");
        for (int x = -length; x <= 0; x += 4) {
            int z = side * (x <= 4 - length ? 4 : 2);
            site_fill(at, x, -12, z, x, 1, z, "spruce_log");
            if ((x + length) % 8 == 0) {
                site_put(at, x, 2, z, "spruce_fence");
                site_put(at, x, 3, z, "lantern");
            }
        }
    }
    site_fill(at, 3 - length, 1, -3, 3 - length, 2, -3, "barrel[facing=up]");
    site_put(at, 2 - length, 1, -3, "barrel[facing=west]");
    site_put(at, 3 - length, 1, 3, "hay_block");
}

void build_boat(const site *at) {
    site_fill(at, -1, -1, -4, 1, -1, 4, "dark_oak_planks");
    site_fill(at, -1, 0, -4, 1, 0, 4, "oak_slab");
    for (int side = -1; side <= 1; side += 2) {
        site_fill(at, side * 2, 0, -3, side * 2, 0, 3, "dark_oak_stairs[facing=%s,half=top]",
                  side < 0 ? "east" : "west");
        site_fill(at, side * 2, 1, 2, side * 2, 1, 3, "spruce_slab");
        site_fill(at, -1, 0, side * 4, 1, 0, side * 4, "dark_oak_planks");
        site_fill(at, -1, 0, side * 5, 1, 0, side * 5, "dark_oak_stairs[facing=%s,half=top]", inwards(side));
        site_fill(at, -1, 1, side * 4, 1, 1, side * 5, "spruce_slab");
    }
    site_put(at, 0, 1, -6, "dark_oak_stairs[facing=south,half=top]");
    site_fill(at, 0, 1, -8, 0, 1, -7, "spruce_slab[type=top]");
    site_put(at, 0, 1, 5, "spruce_planks");
    site_put(at, 0, 2, 5, "lantern");
    site_fill(at, 0, 0, -1, 0, 13, -1, "spruce_fence");
    site_fill(at, 0, 13, 0, 0, 13, 1, "red_carpet");
    for (int y = 3; y <= 11; y++) {
        site_fill(at, 0, y, 0, 0, y, (11 - y) * 5 / 8, "%s_wool", y == 5 ? "red" : "white");
        if (y < 10)
            site_fill(at, 0, y, -2, 0, y, -2 - (9 - y) * 2 / 3, "white_wool");
    }
}

void build_field(const site *at, int length, int width) {
    site_fill(at, -1, 0, -1, length, 0, width, "oak_fence");
    for (int z = 0; z < width; z++) {
        bool ditch = z % 5 == 4;
        site_fill(at, 0, -1, z, length - 1, -1, z, "%s", ditch ? "water" : "farmland[moisture=7]");
        site_fill(at, 0, 0, z, length - 1, 0, z, "%s", ditch ? "air" : "wheat[age=7]");
    }
    site_put(at, -1, 1, -1, "torch");
    site_put(at, -1, 1, width, "torch");
}
