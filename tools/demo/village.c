// Where the buildings stand, and the lanes between them.
#include <math.h>

#include "base/array.h"
#include "demo/buildings.h"
#include "demo/features.h"

enum {
    SALT_LANES = 200,
    PLOT_SLOPE = 7, // Blocks over which a plot blends into the land.
};

typedef struct plot {
    int x0, z0, x1, z1, ground;
} plot;

enum {
    PLOT_LIGHTHOUSE,
    PLOT_WINDMILL,
    PLOT_FIELD,
    PLOT_CHAPEL,
    PLOT_INN,
    PLOT_BOATHOUSE,
    PLOT_COTTAGE,
    PLOT_FARMHOUSE,
};

static const plot plots[] = {
    [PLOT_LIGHTHOUSE] = {107, 121, 113, 127, 50}, [PLOT_WINDMILL] = {156, 174, 166, 184, 61},
    [PLOT_FIELD] = {134, 186, 147, 197, 53},      [PLOT_CHAPEL] = {147, 137, 169, 151, 56},
    [PLOT_INN] = {132, 155, 147, 165, 51},        [PLOT_BOATHOUSE] = {130, 168, 139, 178, 50},
    [PLOT_COTTAGE] = {131, 131, 142, 139, 51},    [PLOT_FARMHOUSE] = {134, 110, 144, 124, 54},
};

static const struct {
    int plot, x, z, turns;
    house_style style;
} houses[] = {
    {PLOT_INN, 134, 160, 0, {13, 4, 7, "calcite", "dark_oak_log", "brick", "dark_oak"}},
    {PLOT_BOATHOUSE, 134, 177, 3, {9, 3, 3, "birch_planks", "spruce_log", "dark_prismarine", "spruce"}},
    {PLOT_COTTAGE, 133, 135, 0, {9, 3, 4, "white_terracotta", "spruce_log", "spruce", "dark_oak"}},
    {PLOT_FARMHOUSE, 139, 123, 3, {13, 3, 4, "calcite", "spruce_log", "brick", "spruce"}},
};

static const struct {
    int x0, z0, x1, z1;
} lanes[] = {
    {129, 151, 146, 149}, {146, 149, 147, 144}, {131, 151, 130, 164}, {130, 164, 128, 180}, {128, 180, 155, 179},
    {136, 149, 136, 142}, {136, 142, 129, 139}, {129, 139, 130, 127}, {130, 127, 139, 126}, {155, 179, 176, 190},
};

static const int lamps[][2] = {{131, 148}, {139, 152}, {145, 146}, {129, 166}, {129, 131}, {140, 181}, {152, 177}};

void level_plots(canvas *world) {
    for (const plot *one = plots; one < plots + BT_COUNT(plots); one++) {
        for (int z = one->z0 - PLOT_SLOPE; z <= one->z1 + PLOT_SLOPE; z++) {
            for (int x = one->x0 - PLOT_SLOPE; x <= one->x1 + PLOT_SLOPE; x++) {
                float away =
                    hypotf((float)(x - BT_CLAMP(x, one->x0, one->x1)), (float)(z - BT_CLAMP(z, one->z0, one->z1)));
                float *ground = &world->ground[z][x];
                *ground += ((float)one->ground + 0.6f - *ground) * ramp(PLOT_SLOPE, 0, away);
                world->cleared[z][x] |= away < PLOT_SLOPE;
            }
        }
    }
}

static void tread(canvas *world, int x, int z) {
    int y = canvas_ground(world, x, z) - 1;
    float chance = canvas_chance(world, SALT_LANES, x, 0, z);
    if (y >= WATER_LEVEL)
        canvas_set(world, x, y, z, canvas_block(world, "%s", chance < 0.8f ? "dirt_path" : "gravel"));
    world->cleared[z][x] = true;
}

static void lay_lanes(canvas *world) {
    for (size_t i = 0; i < BT_COUNT(lanes); i++) {
        for (int step = 0; step <= 32; step++) {
            int x = lanes[i].x0 + (lanes[i].x1 - lanes[i].x0) * step / 32;
            int z = lanes[i].z0 + (lanes[i].z1 - lanes[i].z0) * step / 32;
            for (int corner = 0; corner < 4; corner++)
                tread(world, x + (corner & 1), z + (corner >> 1));
        }
    }
}

void build_village(canvas *world) {
    lay_lanes(world);
    for (size_t i = 0; i < BT_COUNT(houses); i++)
        build_house(&(site){world, houses[i].x, plots[houses[i].plot].ground, houses[i].z, houses[i].turns},
                    &houses[i].style);
    build_chapel(&(site){world, 151, plots[PLOT_CHAPEL].ground, 144});
    build_lighthouse(&(site){world, 110, plots[PLOT_LIGHTHOUSE].ground, 124});
    build_windmill(&(site){world, 161, plots[PLOT_WINDMILL].ground, 179});
    build_field(&(site){world, 135, plots[PLOT_FIELD].ground, 187}, 12, 9);
    build_pier(&(site){world, 128, WATER_LEVEL, 152}, 16);
    build_boat(&(site){world, 113, WATER_LEVEL, 140});
    for (size_t i = 0; i < BT_COUNT(lamps); i++)
        build_lamp_post(&(site){world, lamps[i][0], canvas_ground(world, lamps[i][0], lamps[i][1]), lamps[i][1]});
}
