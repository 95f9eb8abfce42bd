// Trees, grass, flowers and what grows in the lake.
#include <math.h>

#include "base/array.h"
#include "demo/features.h"

enum {
    SALT_TREES = 100,
    SALT_LEAVES = 110,
    SALT_MEADOW = 120,

    TREE_SPACING = 6,
};

typedef enum species {
    OAK,
    BIRCH,
    CHERRY,
    SPRUCE,
} species;

static const char *const woods[] = {"oak", "birch", "cherry", "spruce"};

typedef struct tree {
    int x, z;
    species kind;
    float size; // 0 to 1; more for a giant.
} tree;

// Those that the default view needs.
static const tree planted[] = {
    {131, 145, CHERRY, 0.5f}, {127, 185, CHERRY, 0.8f}, {148, 163, OAK, 1.3f},    {126, 124, CHERRY, 0.9f},
    {146, 124, OAK, 1.2f},    {143, 182, BIRCH, 0.8f},  {168, 152, SPRUCE, 1.4f}, {165, 130, SPRUCE, 1.2f},
};

static void add_crown(canvas *world, block leaves, int x, int y, int z, float radius, float height) {
    int reach = (int)radius + 1, rise = (int)height + 1;
    for (int dy = -rise; dy <= rise; dy++) {
        for (int dz = -reach; dz <= reach; dz++) {
            for (int dx = -reach; dx <= reach; dx++) {
                float out =
                    hypotf(hypotf((float)dx, (float)dz) / radius, (float)dy / (dy < 0 ? height * 0.75f : height));
                if (out < 0.82f + 0.3f * canvas_chance(world, SALT_LEAVES, x + dx, y + dy, z + dz))
                    canvas_add(world, x + dx, y + dy, z + dz, leaves);
            }
        }
    }
}

// Returns the height of the trunk.
static int grow_spruce(canvas *world, const tree *one, int base, block leaves) {
    int height = 8 + (int)(one->size * 7);
    for (int y = 2; y <= height + 1; y++) {
        float left = (float)(height + 1 - y);
        add_crown(world, leaves, one->x, base + y, one->z, 0.4f + left * ((height - y) & 1 ? 0.3f : 0.17f), 0.5f);
    }
    return height - 1;
}

static int grow_broadleaf(canvas *world, const tree *one, int base, block leaves, block log) {
    int height = 4 + (int)(one->size * 4), boughs = one->size > 0.4f ? 5 : 0;
    float flatness = one->kind == CHERRY ? 0.65f : 0.85f, radius = 2.5f + 0.8f * one->size;
    add_crown(world, leaves, one->x, base + height, one->z, radius, radius * flatness);
    for (int i = 0; i < boughs; i++) {
        float chance = canvas_chance(world, SALT_TREES + 5, one->x, i, one->z);
        float angle = 1.257f * ((float)i + 0.6f * chance), length = 1 + 2.4f * one->size;
        int x = 0, y = 0, z = 0;
        for (int step = 1; step <= 4; step++) {
            x = one->x + (int)lroundf(cosf(angle) * length * (float)step / 4);
            z = one->z + (int)lroundf(sinf(angle) * length * (float)step / 4);
            y = base + height - 3 + (int)((0.8f + 2 * chance) * (float)step / 4);
            canvas_set(world, x, y, z, log);
        }
        add_crown(world, leaves, x, y, z, radius - 0.5f, (radius - 0.5f) * flatness);
    }
    return height;
}

static void grow_tree(canvas *world, const tree *one) {
    int base = canvas_ground(world, one->x, one->z), height = 7 + (int)(one->size * 3);
    block log = canvas_block(world, "%s_log", woods[one->kind]);
    block leaves = canvas_block(world, "%s_leaves", woods[one->kind]);
    if (one->kind == SPRUCE)
        height = grow_spruce(world, one, base, leaves);
    else if (one->kind == BIRCH)
        add_crown(world, leaves, one->x, base + height - 2, one->z, 2.4f, 4);
    else
        height = grow_broadleaf(world, one, base, leaves, log);
    for (int y = 0; y < height; y++)
        canvas_set(world, one->x, base + y, one->z, log);
}

static bool is_soil(canvas *world, int x, int y, int z) {
    block here = canvas_get(world, x, y, z);
    return here == canvas_block(world, "grass_block") || here == canvas_block(world, "moss_block");
}

static void grow_forest(canvas *world) {
    for (int cell_z = 2; cell_z < CANVAS_SIDE - TREE_SPACING; cell_z += TREE_SPACING) {
        for (int cell_x = 2; cell_x < CANVAS_SIDE - TREE_SPACING; cell_x += TREE_SPACING) {
            float dice[5];
            for (int i = 0; i < 5; i++)
                dice[i] = canvas_chance(world, SALT_TREES, cell_x, i, cell_z);
            tree one = {cell_x + (int)(dice[0] * 5), cell_z + (int)(dice[1] * 5), OAK, dice[2]};
            int y = canvas_ground(world, one.x, one.z);
            float x = (float)one.x, z = (float)one.z;
            float density = 0.5f + 0.8f * canvas_noise(world, SALT_TREES + 1, x / 28, 0, z / 28);
            if (dice[3] > density || world->cleared[one.z][one.x] || !is_soil(world, one.x, y - 1, one.z))
                continue;
            if ((float)y > 57 + 12 * dice[4])
                one.kind = SPRUCE;
            else if (dice[4] > 0.9f)
                one.kind = CHERRY;
            else if (canvas_noise(world, SALT_TREES + 2, x / 18, 0, z / 18) > 0.15f)
                one.kind = BIRCH;
            one.size *= 1 - 0.7f * ramp(70, TREE_LINE, (float)y);
            grow_tree(world, &one);
        }
    }
}

static void add_tall_plant(canvas *world, int x, int y, int z, const char *name) {
    if (canvas_get(world, x, y + 1, z) != AIR)
        return;
    canvas_set(world, x, y, z, canvas_block(world, "%s[half=lower]", name));
    canvas_set(world, x, y + 1, z, canvas_block(world, "%s[half=upper]", name));
}

// Flowers grow in drifts of one kind.
static void grow_meadow(canvas *world, int x, int y, int z) {
    static const char *const flowers[] = {"cornflower", "oxeye_daisy", "poppy", "dandelion", "allium", "red_tulip"};
    static const char *const tall[] = {"tall_grass", "tall_grass", "rose_bush", "lilac"};
    float chance = canvas_chance(world, SALT_MEADOW, x, 0, z);
    float drift = canvas_noise(world, SALT_MEADOW + 1, (float)x / 7, 0, (float)z / 7);
    int kind = (int)(canvas_chance(world, SALT_MEADOW + 2, x / 7, 0, z / 7) * 60);
    if (chance < 0.02f + 0.45f * drift)
        canvas_set(world, x, y, z, canvas_block(world, "%s", flowers[kind % BT_COUNT(flowers)]));
    else if (chance > 0.985f)
        add_tall_plant(world, x, y, z, tall[kind % BT_COUNT(tall)]);
    else if (chance > 0.76f)
        canvas_set(world, x, y, z, canvas_block(world, "%s", y > 68 && kind < 25 ? "fern" : "short_grass"));
}

static void grow_in_water(canvas *world, int x, int y, int z) {
    float chance = canvas_chance(world, SALT_MEADOW, x, 0, z);
    float bed = canvas_noise(world, SALT_MEADOW + 3, (float)x / 9, 0, (float)z / 9);
    int depth = WATER_LEVEL - y;
    if (depth <= 3 && bed > 0.25f && chance > 0.86f) {
        canvas_add(world, x, WATER_LEVEL, z, canvas_block(world, "lily_pad"));
    } else if (depth > 6 && bed < -0.2f && chance > 0.93f) {
        int top = y + 1 + (int)(canvas_chance(world, SALT_MEADOW, x, 1, z) * (float)(depth - 3));
        for (; y <= top; y++)
            canvas_set(world, x, y, z, canvas_block(world, "%s", y == top ? "kelp" : "kelp_plant"));
    } else if (depth > 1 && chance < 0.04f + 0.3f * bed) {
        canvas_set(world, x, y, z, canvas_block(world, "seagrass"));
    }
}

void grow_plants(canvas *world) {
    block water = canvas_block(world, "water");
    for (size_t i = 0; i < BT_COUNT(planted); i++)
        grow_tree(world, &planted[i]);
    grow_forest(world);
    for (int z = 0; z < CANVAS_SIDE; z++) {
        for (int x = 0; x < CANVAS_SIDE; x++) {
            int y = canvas_ground(world, x, z);
            if (canvas_get(world, x, y, z) == water)
                grow_in_water(world, x, y, z);
            else if (canvas_get(world, x, y, z) == AIR && is_soil(world, x, y - 1, z))
                grow_meadow(world, x, y, z);
        }
    }
}
