// Our own banner patterns and pottery sherds.
#include "assets/entities/own_art.h"

#include "assets/builtin/color.h"

#include <stdio.h>
#include <stdlib.h>

// Each is stretched over the flag.
static const struct {
    const char *names, *art;
} fields[] = {
    {"base", "#"},
    {"stripe_bottom", "././#"},
    {"stripe_top", "#/./."},
    {"stripe_left", "#.."},
    {"stripe_right", "..#"},
    {"stripe_center", ".#."},
    {"stripe_middle", "././#/./."},
    {"small_stripes", ".#.#.#.#."},
    {"straight_cross", "..#../..#../..#../..#../#####/..#../..#../..#../..#.."},
    {"half_vertical", "#."},
    {"half_vertical_right", ".#"},
    {"half_horizontal", "#/."},
    {"half_horizontal_bottom", "./#"},
    {"square_bottom_left", "../../#."},
    {"square_bottom_right", "../../.#"},
    {"square_top_left", "#./../.."},
    {"square_top_right", ".#/../.."},
};

// These stand in the middle of a flag or a sherd.
static const struct {
    const char *names, *art;
} emblems[] = {
    {"creeper|danger", "##....##/##....##/......../..####../.######./.######./.##..##./.##..##."},
    {"skull|mourner", "..####../.######./.#.##.#./.######./..#..#../#......#/.##..##./#..##..#"},
    {"flower|sheaf|plenty", "...##.../.#.##.#./..#..#../##.##.##/##.##.##/..#..#../.#.##.#./...##..."},
    {"globe|explorer", "..####../.#..###./#...####/##...#.#/###....#/###..#.#/.#..###./..####.."},
    {"piglin|snort", "......../.######./########/#..##..#/#..##..#/########/.######./........"},
    {"flow|guster|howl", ".######./#......#/#.####.#/#.#..#.#/#.#.##.#/#.#....#/#..####./.#......"},
    {"heart*|friend", ".##..##./########/########/########/.######./..####../...##.../........"},
    {"blade|miner|scrape|archer|angler", "......##/.....###/....###./.#.###../..###.../..##..../.#..#.../#......."},
    {"shelter|arms_up", "...##.../..####../.######./########/.#....#./.#.##.#./.#.##.#./.######."},
    {"mojang|prize|brewer|burn", "...##.../..#..#../.#.##.#./#.####.#/#.####.#/.#.##.#./..#..#../...##..."},
};

static bool in_emblem(const char *art, float across, float down) {
    return across >= 0 && across < 1 && down >= 0 && down < 1 && bti_art_at(art, across, down) == '#';
}

float bti_own_pattern(const char *name, int x, int y) {
    const float u = ((float)x + 0.5f) / 20, v = ((float)y + 0.5f) / 40, off = fabsf(u - 0.5f);
    __typeof__(&fields[0]) field = BT_FIND_ROW(fields, name);
    __typeof__(&emblems[0]) emblem = BT_FIND_ROW(emblems, name);
    if (field || emblem)
        return field ? in_emblem(field->art, u, v) : in_emblem(emblem->art, (u - 0.1f) / 0.8f, (v - 0.3f) / 0.4f);
    const int edge = BT_MIN(BT_MIN(x, 19 - x), BT_MIN(y, 39 - y));
    const float tooth = 0.14f * (1 - fabsf(fmodf(u * 3, 1) * 2 - 1));
    const bool falling = fabsf(u - v) < 0.14f, rising = fabsf(1 - u - v) < 0.14f;
    const struct {
        const char *names;
        float cover;
    } shapes[] = {
        {"gradient", 1 - v},
        {"gradient_up", v},
        {"stripe_downright", falling},
        {"stripe_downleft", rising},
        {"cross", falling || rising},
        {"diagonal_left", u + v < 1},
        {"diagonal_up_right", u + v >= 1},
        {"diagonal_up_left", u < v},
        {"diagonal_right", u >= v},
        {"triangle_bottom", v > 0.6f + 0.8f * off},
        {"triangle_top", v < 0.4f - 0.8f * off},
        {"triangles_bottom", v > 1 - tooth},
        {"triangles_top", v < tooth},
        {"circle", hypotf(off, 2 * (v - 0.5f)) < 0.28f},
        {"rhombus", off + 1.3f * fabsf(v - 0.5f) < 0.38f},
        {"border", edge < 2},
        {"curly_border", edge < 2 + abs((x + y) % 6 - 3)},
        {"bricks", y % 3 != 2 && (x + y / 3 % 2 * 2) % 5 != 4},
        {"*", -1},
    };
    return BT_FIND_ROW(shapes, name)->cover;
}

const bti_sheet *bti_own_sherd(bti_drawing *d, const char *name) {
    __typeof__(&emblems[0]) emblem = BT_FIND_ROW(emblems, name);
    emblem = emblem ? emblem : &emblems[BT_COUNT(emblems) - 1];
    char key[BT_NAME_SIZE];
    snprintf(key, sizeof key, "own sherd %s", emblem->names);
    const bti_sheet *known = bti_known_sheet(d, key);
    if (known)
        return known;
    bti_png canvas = bti_canvas(d, 16, 16);
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            if (in_emblem(emblem->art, (float)x / 8, (float)y / 8))
                bti_set_texel(&canvas, x + 4, y + 4, BT_OPAQUE | 0x4c2a1c);
    return bti_keep_sheet(d, key, &canvas);
}
