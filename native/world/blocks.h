// A section's blocks and biomes, palette-compressed.
// They are shared by reference with whoever is encoding a section, and copied on an edit if they are.
#pragma once

#include <stdatomic.h>

#include <bricktrace/world.h>

typedef struct bti_blocks {
    atomic_uint references;
    uint32_t bytes;
    uint32_t spill; // The sections around, by bti_neighbour_index, that its shapes may overhang into.
    uint16_t palette_count;
    uint8_t bits; // Of an index: 0, 1, 2, 4, 8 or 16.
    uint8_t biome_count;
    bt_biome_colors *biomes;
    bt_material *palette;
    uint16_t *indices;
} bti_blocks;

static inline int bti_neighbour_index(int dx, int dy, int dz) {
    return (dy + 1) * 9 + (dz + 1) * 3 + dx + 1;
}

static inline int bti_block_index(int x, int y, int z) {
    return (y & 15) << 8 | (z & 15) << 4 | (x & 15);
}

// NULL `materials` is air. Returns NULL when memory runs out.
bti_blocks *bti_blocks_create(const bt_material *materials, const bt_biome_colors *biomes, uint32_t biome_count);
void bti_blocks_release(bti_blocks **blocks);

// NULL `blocks` is air.
static inline bt_material bti_blocks_get(const bti_blocks *blocks, int index) {
    if (!blocks)
        return BT_MATERIAL_AIR;
    unsigned bit = (unsigned)index * blocks->bits;
    return blocks->palette[blocks->indices[bit >> 4] >> (bit & 15) & ((1u << blocks->bits) - 1)];
}

// May replace `*blocks`, which may be NULL. Returns false, and changes nothing, when memory runs out.
bool bti_blocks_set(bti_blocks **blocks, int index, bt_material material);

// With the colours of plains where none are given. `blocks` may be NULL.
bt_biome_colors bti_blocks_biome(const bti_blocks *blocks, int cell);
