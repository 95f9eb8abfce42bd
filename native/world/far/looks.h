// What each material looks like from far away, worked out on first use by casting rays at its shape.
#pragma once

#include "world/catalog.h"
#include "world/far/spans.h"

// What a block is to a column.
enum {
    BLOCK_KNOWN = 1,
    BLOCK_SOLID = 2,
    BLOCK_SHEER = 4, // Leaves, plants and thin things.
    BLOCK_FILM = 8,  // Snow, a carpet or a rail: it only colours what it lies on.
    BLOCK_WATER = 16,
    BLOCK_LAMP = 32, // A light too small to be found by chance.
};

// The mean of what rays from one side hit.
typedef struct bti_mean_look {
    bti_rgb plain;     // Linear, times its share.
    uint8_t tinted[3]; // The rest, in sRGB, before the biome's colour.
    float tinted_share;
    float cover;
} bti_mean_look;

typedef struct bti_far_look {
    uint8_t kind; // FAR_*, but for its water.
    uint8_t tint, water_tint;
    bti_mean_look top, side;
    bti_rgb glow;
    bti_rgb power; // Of a lamp: radiance times area.
    bt_color water_color;
    bti_far_face water_texture;
} bti_far_look;

typedef struct bti_far_looks {
    const bti_catalog *catalog;
    pthread_mutex_t lock;                     // Held while one is worked out.
    atomic_uchar flags[BT_MATERIAL_CAPACITY]; // BLOCK_*; set after its look.
    bti_far_look *looks[BT_MATERIAL_CAPACITY];
} bti_far_looks;

bt_result bti_far_looks_learn(bti_far_looks *looks, bt_material material, bt_error *error);
void bti_far_looks_free(bti_far_looks *looks);

// A material in a biome.
typedef struct bti_tinted_look {
    bt_material material;
    const bt_biome_colors *biome; // NULL while it is unused.
    uint8_t kind;
    bti_far_face top, side; // Their weights are their covers.
    bti_far_face water, water_texture;
} bti_tinted_look;

// The material must have been learnt.
void bti_far_look_tint(const bti_far_looks *looks, bt_material material, const bt_biome_colors *biome,
                       bti_tinted_look *out);
