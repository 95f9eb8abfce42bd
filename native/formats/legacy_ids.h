// The numeric ids of the blocks that affect their neighbours, or are affected by them.
#pragma once

#include <string.h>

enum {
    ID_AIR = 0,
    ID_STONE = 1,
    ID_GRASS_BLOCK = 2,
    ID_DIRT = 3,
    ID_NOTE_BLOCK = 25,
    ID_BED = 26,
    ID_TALL_GRASS = 31,
    ID_TNT = 46,
    ID_FIRE = 51,
    ID_CHEST = 54,
    ID_WIRE = 55,
    ID_SNOW_LAYER = 78,
    ID_SNOW_BLOCK = 80,
    ID_PUMPKIN = 86,
    ID_GLOWSTONE = 89,
    ID_PORTAL = 90,
    ID_JACK_O_LANTERN = 91,
    ID_MELON = 103,
    ID_PUMPKIN_STEM = 104,
    ID_MELON_STEM = 105,
    ID_VINE = 106,
    ID_MYCELIUM = 110,
    ID_NETHER_BRICK_FENCE = 113,
    ID_END_STONE = 121,
    ID_TRIPWIRE_HOOK = 131,
    ID_TRIPWIRE = 132,
    ID_WALL = 139,
    ID_FLOWER_POT = 140,
    ID_SKULL = 144,
    ID_TRAPPED_CHEST = 146,
    ID_REDSTONE_BLOCK = 152,
    ID_HOPPER = 154,
    ID_BARRIER = 166,
    ID_DOUBLE_PLANT = 175,
    ID_BANNER = 176,
    ID_WALL_BANNER = 177,
    ID_CHORUS_PLANT = 199,
    ID_CHORUS_FLOWER = 200,
    ID_OBSERVER = 218,
    ID_FIRST_SHULKER_BOX = 219,
    ID_LAST_SHULKER_BOX = 234,
};

#define WOODEN_STAIRS_IDS 53, 134, 135, 136, 163, 164
#define STAIRS_IDS WOODEN_STAIRS_IDS, 67, 108, 109, 114, 128, 156, 180, 203
#define SLAB_IDS 44, 126, 182, 205
#define WOODEN_FENCE_IDS 85, 188, 189, 190, 191, 192
#define GATE_IDS 107, 183, 184, 185, 186, 187
#define DOOR_IDS 64, 71, 193, 194, 195, 196, 197
#define PANE_IDS 101, 102, 160
#define GLASS_IDS 20, 95
#define LEAVES_IDS 18, 161
#define REPEATER_IDS 93, 94
#define COMPARATOR_IDS 149, 150
#define CHORUS_IDS ID_CHORUS_PLANT, ID_CHORUS_FLOWER
// Cubes that the game does not count as solid: also pistons, ice, beacons and sea lanterns.
#define SEE_THROUGH_IDS LEAVES_IDS, ID_GLOWSTONE, ID_CHORUS_FLOWER, 29, 33, 79, 212, 138, 169
// Also detector rails, levers, pressure plates, torches, buttons and daylight detectors.
#define POWER_SOURCE_IDS                                                                                               \
    COMPARATOR_IDS, ID_TRIPWIRE_HOOK, ID_TRAPPED_CHEST, ID_REDSTONE_BLOCK, 28, 69, 70, 72, 147, 148, 75, 76, 77, 143,  \
        151, 178
// Also planks, logs, wooden slabs, bookshelves, wool, carpets, hay, coal, dead bushes and flowers.
#define FLAMMABLE_IDS                                                                                                  \
    WOODEN_STAIRS_IDS, WOODEN_FENCE_IDS, GATE_IDS, LEAVES_IDS, ID_TNT, ID_VINE, ID_TALL_GRASS, ID_DOUBLE_PLANT, 5, 17, \
        162, 125, 126, 47, 35, 171, 170, 173, 32, 37, 38
// Also saplings, dead bushes, flowers, mushrooms and cactus.
#define POTTED_IDS ID_TALL_GRASS, 6, 32, 37, 38, 39, 40, 81

// Whether an id is one of those listed.
#define ID_IN(id, ...)                                                                                                 \
    ((id) < 256 &&                                                                                                     \
     memchr((const unsigned char[]){__VA_ARGS__}, (int)(id), sizeof((const unsigned char[]){__VA_ARGS__})))
