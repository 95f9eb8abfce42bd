// Facts about the game's blocks and biomes that neither saves nor resource packs hold.
// Names may leave out "minecraft:". Everything returned is static, and every call is safe from any thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct bti_block_properties {
    const char *defaults; // Sorted by name: "axis=y,waterlogged=false".
    const char *values;   // Likewise: "axis=x|y|z,waterlogged=true|false".
} bti_block_properties;

typedef struct bti_block {
    const char *name; // Without the namespace.
    const bti_block_properties *properties;
    uint8_t light_level; // Of the default state.
    bool solid;          // Of the default state: fluids do not slope down towards it.
} bti_block;

// NULL for a block that the newest game in the table does not have.
const bti_block *bti_block_find(const char *name);
// Every block, sorted by name.
const bti_block *bti_block_list(size_t *count);

// The default state's properties, sorted: "axis=y,waterlogged=false". "" for a block with none, NULL for an unknown
// one.
const char *bti_block_defaults(const char *name);

typedef struct bti_biome {
    const char *name; // Without the namespace.
    float temperature, downfall;
    uint32_t grass, foliage, water; // 0xRRGGBB, or 0 where the biome sets none.
} bti_biome;

// Also knows the biomes that 1.18 renamed or merged. NULL for an unknown one.
const bti_biome *bti_biome_find(const char *name);
