// The lake, the hills and the mountains that hide the world's edge, and the caves under them.
#include <math.h>

#include "base/array.h"
#include "demo/features.h"

enum {
    SALT_SHORE = 10,
    SALT_HILLS = 20,
    SALT_RIDGES = 30,
    SALT_COVER = 40,
    SALT_ROCK = 50,
    SALT_CAVES = 60,

    SNOW_LINE = 100,
    DEEPSLATE_LEVEL = 16,
    LAVA_LEVEL = 11,
    CAVE_ROOF = 7, // Blocks of rock that keep the lake out of the caves.
};

static const struct {
    float x, z, radius, height;
} mountains[] = {
    {214, 92, 84, 66}, {236, 178, 66, 44}, {150, 30, 72, 54}, {70, 22, 58, 30}, {190, 246, 56, 28}, {250, 10, 70, 40},
};

static float octaves(const canvas *world, int salt, float x, float z, bool ridged) {
    float sum = 0, weight = 0.55f;
    for (int octave = 0; octave < 4; octave++) {
        float value = canvas_noise(world, salt + octave, x, 0, z);
        sum += weight * (ridged ? 1 - 2.2f * fabsf(value) : value);
        weight *= 0.48f;
        float turned = 1.6f * x - 1.2f * z; // Each octave is turned, so that the lattice does not show.
        z = 1.2f * x + 1.6f * z;
        x = turned;
    }
    return sum;
}

// Roughly the blocks from the lake's shore; negative in the lake.
static float shore_distance(const canvas *world, float x, float z) {
    float wildness = ramp(14, 40, hypotf(x - 128, z - 155));
    float oval = (hypotf((x - 84) / 44, (z - 150) / 56) - 1) * 46;
    return oval + (1.5f + 9 * wildness) * octaves(world, SALT_SHORE, x / 22, z / 22, false);
}

static float land_height(const canvas *world, float x, float z) {
    float inland = shore_distance(world, x, z), hills = octaves(world, SALT_HILLS, x / 38, z / 38, false);
    if (inland < 0)
        return WATER_LEVEL + 0.4f + ramp(0, -30, inland) * (3 * hills - 8) + fmaxf(inland, -8) * 0.3f;
    float height = WATER_LEVEL + 0.9f + 13 * (1 - expf(-inland / 48)) + 8 * ramp(6, 45, inland) * hills;
    float peaks = 0;
    for (size_t i = 0; i < BT_COUNT(mountains); i++) {
        float nearness = fmaxf(1 - hypotf(x - mountains[i].x, z - mountains[i].z) / mountains[i].radius, 0);
        float rise = mountains[i].height * powf(nearness, 1.25f);
        peaks += rise * rise * rise;
    }
    peaks = cbrtf(peaks);
    height += peaks * 0.86f + fminf(peaks * 0.45f, 12) * octaves(world, SALT_RIDGES, x / 30, z / 30, true);
    return fminf(height, CANVAS_HEIGHT - 1);
}

void shape_land(canvas *world) {
    for (int z = 0; z < CANVAS_SIDE; z++)
        for (int x = 0; x < CANVAS_SIDE; x++)
            world->ground[z][x] = land_height(world, (float)x, (float)z);
}

typedef struct rocks {
    block stone, andesite, deepslate, bedrock, dirt, grass, moss, sand, gravel, snow, water, ores[4];
} rocks;

static block rock_at(const canvas *world, const rocks *kinds, int x, int y, int z) {
    float chance = canvas_chance(world, SALT_ROCK, x, y, z);
    if (y == 0)
        return kinds->bedrock;
    if ((float)y < DEEPSLATE_LEVEL + 4 * chance)
        return kinds->deepslate;
    float vein = canvas_chance(world, SALT_ROCK + 1, x >> 1, y >> 1, z >> 1);
    if (vein < 0.016f && chance < 0.6f && y < WATER_LEVEL - 4)
        return kinds->ores[(int)(vein * 250) & 3];
    return canvas_chance(world, SALT_ROCK + 2, x / 5, y / 3, z / 5) < 0.2f ? kinds->andesite : kinds->stone;
}

// What covers the rock of a column; air where it is bare.
static block cover_at(const canvas *world, const rocks *kinds, int x, int z) {
    float height = world->ground[z][x], patch = canvas_noise(world, SALT_COVER, (float)x / 6, 0, (float)z / 6);
    float slope = hypotf((float)(canvas_ground(world, x + 2, z) - canvas_ground(world, x - 2, z)),
                         (float)(canvas_ground(world, x, z + 2) - canvas_ground(world, x, z - 2))) /
                  4;
    if (fabsf(height - WATER_LEVEL) < 4 && slope > 0.8f + 0.2f * patch)
        return AIR;
    if (height < WATER_LEVEL + 1.5f + 0.4f * patch)
        return height < WATER_LEVEL - 3 && patch > 0.3f ? kinds->gravel : kinds->sand;
    if (height > SNOW_LINE + 5 * patch)
        return slope < 1.9f ? kinds->snow : AIR;
    if (slope > 1.25f + 0.3f * patch || height > TREE_LINE - 4 + 6 * patch)
        return AIR;
    return slope > 0.2f + 0.2f * patch ? kinds->moss : kinds->grass; // Steps of grass would stripe a slope with dirt.
}

void fill_land(canvas *world) {
    rocks kinds = {
        .stone = canvas_block(world, "stone"),
        .andesite = canvas_block(world, "andesite"),
        .deepslate = canvas_block(world, "deepslate"),
        .bedrock = canvas_block(world, "bedrock"),
        .dirt = canvas_block(world, "dirt"),
        .grass = canvas_block(world, "grass_block"),
        .moss = canvas_block(world, "moss_block"),
        .sand = canvas_block(world, "sand"),
        .gravel = canvas_block(world, "gravel"),
        .snow = canvas_block(world, "snow_block"),
        .water = canvas_block(world, "water"),
        .ores = {canvas_block(world, "coal_ore"), canvas_block(world, "iron_ore"), canvas_block(world, "gold_ore"),
                 canvas_block(world, "copper_ore")},
    };
    for (int y = 0; y < CANVAS_HEIGHT; y++) {
        for (int z = 0; z < CANVAS_SIDE; z++) {
            for (int x = 0; x < CANVAS_SIDE; x++) {
                if (y < (int)world->ground[z][x])
                    world->blocks[y][z][x] = rock_at(world, &kinds, x, y, z);
                else if (y < WATER_LEVEL)
                    world->blocks[y][z][x] = kinds.water;
            }
        }
    }
    for (int z = 0; z < CANVAS_SIDE; z++) {
        for (int x = 0; x < CANVAS_SIDE; x++) {
            block cover = cover_at(world, &kinds, x, z);
            for (int depth = 1; cover && depth <= 3; depth++)
                canvas_set(world, x, canvas_ground(world, x, z) - depth, z,
                           cover == kinds.grass && depth > 1 ? kinds.dirt : cover);
        }
    }
}

// Tunnels run where two noises are both near zero. The grotto is a hall with pillars, around a pool of lava.
static bool is_cave(const canvas *world, float x, float y, float z) {
    float grotto = hypotf(hypotf((x - 170) / 26, (z - 120) / 20), (y - 17) / (y < 17 ? 9.f : 14.f));
    if (grotto < 1.2f && grotto + 0.2f * canvas_noise(world, SALT_CAVES, x / 5, y / 5, z / 5) < 1)
        return canvas_noise(world, SALT_CAVES + 1, x / 4, y / 40, z / 4) < 0.72f - 0.3f * fabsf(y - 19) / 12;
    return fabsf(canvas_noise(world, SALT_CAVES + 2, x / 30, y / 16, z / 30)) < 0.075f &&
           fabsf(canvas_noise(world, SALT_CAVES + 3, x / 26 + 0.5f, y / 18 + 0.5f, z / 26 + 0.5f)) < 0.085f;
}

// A timbered gallery that climbs south from the grotto until it reaches daylight.
static void dig_mine(canvas *world) {
    site mine = {world, 176, 16, 128};
    for (; mine.z < CANVAS_SIDE - 8 && mine.y < canvas_ground(world, mine.x, mine.z); mine.z++) {
        site_fill(&mine, -2, -1, 0, 2, -1, 0, "cobblestone");
        site_fill(&mine, -2, 0, 0, 2, 4, 0, "air");
        if (mine.z % 6 == 0) {
            site_fill(&mine, -2, 0, 0, -2, 3, 0, "oak_log");
            site_fill(&mine, 2, 0, 0, 2, 3, 0, "oak_log");
            site_fill(&mine, -2, 4, 0, 2, 4, 0, "oak_log[axis=x]");
            site_put(&mine, -1, 2, 0, "wall_torch[facing=east]");
        } else if (mine.z % 3) {
            site_fill(&mine, -1, 0, 0, 1, 0, 0, "cobblestone_stairs[facing=south]");
            mine.y++;
        }
    }
}

void carve_caves(canvas *world) {
    block lava = canvas_block(world, "lava"), torch = canvas_block(world, "torch");
    for (int z = 2; z < CANVAS_SIDE - 2; z++) {
        for (int x = 2; x < CANVAS_SIDE - 2; x++) {
            int roof = BT_MIN(canvas_ground(world, x, z) - CAVE_ROOF, WATER_LEVEL);
            bool on_floor = true;
            for (int y = 6; y < roof; y++) {
                bool open = is_cave(world, (float)x, (float)y, (float)z);
                bool lit = open && on_floor && canvas_chance(world, SALT_CAVES + 4, x, y, z) < 0.03f;
                if (open)
                    world->blocks[y][z][x] = y < LAVA_LEVEL ? lava : lit ? torch : AIR;
                on_floor = !open;
            }
        }
    }
    dig_mine(world);
}
