#include "demo/canvas.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"

enum {
    STATE_BYTES = 160
};

static const char *const compass[] = {"north", "east", "south", "west"};
static const int steps[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

void canvas_init(canvas *world, uint64_t seed) {
    world->seed = bti_random(&seed);
    canvas_block(world, "air");
}

void canvas_release(canvas *world) {
    bti_map_free(&world->numbers);
}

block canvas_block(canvas *world, const char *format, ...) {
    char state[STATE_BYTES] = "minecraft:";
    size_t prefix = strlen(state);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(state + prefix, sizeof state - prefix, format, arguments);
    va_end(arguments);
    block *number = bti_map_find(&world->numbers, state, strlen(state));
    if (number)
        return *number;
    size_t next = world->numbers.count;
    number = next < CANVAS_STATES ? bti_map_add(&world->numbers, state, strlen(state), sizeof *number) : NULL;
    if (!number) {
        world->out_of_memory = true;
        return AIR;
    }
    world->states[next] = bti_map_key(number);
    return *number = (block)next;
}

void canvas_add(canvas *world, int x, int y, int z, block value) {
    if (canvas_get(world, x, y, z) == AIR)
        canvas_set(world, x, y, z, value);
}

int canvas_ground(const canvas *world, int x, int z) {
    return (int)world->ground[BT_CLAMP(z, 0, CANVAS_SIDE - 1)][BT_CLAMP(x, 0, CANVAS_SIDE - 1)];
}

static bool has_any(const char *state, const char *const *words) {
    while (*words && !strstr(state, *words))
        words++;
    return *words;
}

static void join_fence(canvas *world, int x, int y, int z) {
    static const char *const anchors[] = {"_fence",    "_pane",   "_bars",    "_planks",    "_log",
                                          "bricks",    "calcite", "concrete", "terracotta", "_block",
                                          "sandstone", "cobbles", NULL};
    const char *joined[4];
    for (int side = 0; side < 4; side++) {
        block beside = canvas_get(world, x + steps[side][0], y, z + steps[side][1]);
        joined[side] = has_any(world->states[beside], anchors) ? "true" : "false";
    }
    const char *name = world->states[canvas_get(world, x, y, z)] + strlen("minecraft:");
    canvas_set(
        world, x, y, z,
        canvas_block(world, "%s[east=%s,north=%s,south=%s,west=%s]", name, joined[1], joined[0], joined[2], joined[3]));
}

void canvas_join_fences(canvas *world) {
    static const char *const joining[] = {"_fence", "_pane", "_bars", NULL};
    bool joins[CANVAS_STATES] = {0};
    for (size_t i = 0; i < world->numbers.count; i++)
        joins[i] = has_any(world->states[i], joining) && !strchr(world->states[i], '[');
    for (int y = 0; y < CANVAS_HEIGHT; y++)
        for (int z = 0; z < CANVAS_SIDE; z++)
            for (int x = 0; x < CANVAS_SIDE; x++)
                if (joins[world->blocks[y][z][x]])
                    join_fence(world, x, y, z);
}

float canvas_chance(const canvas *world, int salt, int x, int y, int z) {
    uint64_t state =
        world->seed ^ (uint64_t)salt << 48 ^ (uint64_t)(uint16_t)x << 32 ^ (uint64_t)(uint16_t)y << 16 ^ (uint16_t)z;
    return bti_random_float(&state);
}

float ramp(float from, float to, float value) {
    float t = BT_CLAMP((value - from) / (to - from), 0.f, 1.f);
    return t * t * (3 - 2 * t);
}

float canvas_noise(const canvas *world, int salt, float x, float y, float z) {
    int cell[3] = {(int)floorf(x), (int)floorf(y), (int)floorf(z)};
    float along[3] = {ramp(0, 1, x - (float)cell[0]), ramp(0, 1, y - (float)cell[1]), ramp(0, 1, z - (float)cell[2])};
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int east = corner & 1, up = corner >> 1 & 1, south = corner >> 2;
        float weight =
            (east ? along[0] : 1 - along[0]) * (up ? along[1] : 1 - along[1]) * (south ? along[2] : 1 - along[2]);
        sum += weight * canvas_chance(world, salt, cell[0] + east, cell[1] + up, cell[2] + south);
    }
    return 2 * sum - 1;
}

static block turned_block(const site *at, char *state) {
    char *axis = strstr(state, "axis="), *facing = strstr(state, "facing=");
    if (axis && at->turns & 1 && axis[5] != 'y')
        axis[5] = axis[5] == 'x' ? 'z' : 'x';
    for (int side = 0; facing && side < 4; side++) {
        const char *value = facing + strlen("facing=");
        if (!strncmp(value, compass[side], strlen(compass[side])))
            return canvas_block(at->world, "%.*s%s%s", (int)(value - state), state, compass[(side + at->turns) & 3],
                                value + strlen(compass[side]));
    }
    return canvas_block(at->world, "%s", state);
}

static void place(const site *at, int x, int y, int z, block value) {
    const int *east = steps[(at->turns + 1) & 3], *south = steps[(at->turns + 2) & 3];
    canvas_set(at->world, at->x + x * east[0] + z * south[0], at->y + y, at->z + x * east[1] + z * south[1], value);
}

void site_fill(const site *at, int x0, int y0, int z0, int x1, int y1, int z1, const char *format, ...) {
    char state[STATE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(state, sizeof state, format, arguments);
    va_end(arguments);
    block value = turned_block(at, state);
    for (int y = BT_MIN(y0, y1); y <= BT_MAX(y0, y1); y++)
        for (int z = BT_MIN(z0, z1); z <= BT_MAX(z0, z1); z++)
            for (int x = BT_MIN(x0, x1); x <= BT_MAX(x0, x1); x++)
                place(at, x, y, z, value);
}

void site_ring(const site *at, int y, float inner, float outer, const char *state) {
    block value = canvas_block(at->world, "%s", state);
    int reach = (int)outer;
    for (int z = -reach; z <= reach; z++) {
        for (int x = -reach; x <= reach; x++) {
            float distance = hypotf((float)x, (float)z);
            if (distance >= inner && distance < outer)
                place(at, x, y, z, value);
        }
    }
}
