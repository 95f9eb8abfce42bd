#include "world/blocks.h"

#include <stdlib.h>
#include <string.h>

enum {
    TABLE_SIZE = 2 * BT_SECTION_BLOCKS
};

// Returns the palette's length.
static uint32_t make_palette(const bt_material *materials, bt_material *palette, uint16_t *indices) {
    uint16_t table[TABLE_SIZE] = {0}; // A hash table of palette indices, plus one.
    uint32_t count = 0;
    for (int i = 0; i < BT_SECTION_BLOCKS; i++) {
        // Most of a row is like the one before it.
        if (i >= 16 && i % 8 == 0 && !memcmp(materials + i, materials + i - 16, 8 * sizeof *materials)) {
            memcpy(indices + i, indices + i - 16, 8 * sizeof *indices);
            i += 7;
            continue;
        }
        uint32_t slot = materials[i] % TABLE_SIZE;
        while (table[slot] && palette[table[slot] - 1] != materials[i])
            slot = (slot + 1) % TABLE_SIZE;
        if (!table[slot]) {
            palette[count++] = materials[i];
            table[slot] = (uint16_t)count;
        }
        indices[i] = table[slot] - 1;
    }
    return count;
}

// `bits` is a constant at the calls that matter.
static inline void pack_indices(const uint16_t *indices, unsigned bits, uint16_t *out) {
    for (unsigned i = 0; i < BT_SECTION_BLOCKS * bits / 16; i++) {
        unsigned word = 0;
#pragma GCC unroll 4
        for (unsigned shift = 0; shift < 16; shift += bits)
            word |= (unsigned)*indices++ << shift;
        out[i] = (uint16_t)word;
    }
}

static void put_index(bti_blocks *blocks, int index, uint32_t value) {
    unsigned bit = (unsigned)index * blocks->bits, mask = ((1u << blocks->bits) - 1) << (bit & 15);
    blocks->indices[bit >> 4] = (uint16_t)((blocks->indices[bit >> 4] & ~mask) | value << (bit & 15));
}

bti_blocks *bti_blocks_create(const bt_material *materials, const bt_biome_colors *biomes, uint32_t biome_count) {
    bt_material palette[BT_SECTION_BLOCKS];
    palette[0] = BT_MATERIAL_AIR;
    uint16_t indices[BT_SECTION_BLOCKS];
    uint32_t count = materials ? make_palette(materials, palette, indices) : 1, bits = 0;
    while (1u << bits < count)
        bits = bits ? bits * 2 : 1;
    if (biome_count > 1 && memcmp(biomes, biomes + 1, (biome_count - 1) * sizeof *biomes) == 0)
        biome_count = 1;

    size_t bytes = sizeof(bti_blocks) + biome_count * sizeof *biomes + count * sizeof *palette +
                   (bits ? BT_SECTION_BLOCKS * bits / 8 : sizeof *indices);
    bti_blocks *blocks = calloc(1, bytes);
    if (!blocks)
        return NULL;
    blocks->references = 1;
    blocks->bytes = (uint32_t)bytes;
    blocks->palette_count = (uint16_t)count;
    blocks->bits = (uint8_t)bits;
    blocks->biome_count = (uint8_t)biome_count;
    blocks->biomes = (bt_biome_colors *)(blocks + 1);
    blocks->palette = (bt_material *)(blocks->biomes + biome_count);
    blocks->indices = blocks->palette + count;
    if (biome_count)
        memcpy(blocks->biomes, biomes, biome_count * sizeof *biomes);
    memcpy(blocks->palette, palette, count * sizeof *palette);
    if (bits == 4)
        pack_indices(indices, 4, blocks->indices);
    else if (bits == 8)
        pack_indices(indices, 8, blocks->indices);
    else
        pack_indices(indices, bits, blocks->indices);
    return blocks;
}

void bti_blocks_release(bti_blocks **blocks) {
    if (*blocks && --(*blocks)->references == 0)
        free(*blocks);
    *blocks = NULL;
}

bool bti_blocks_set(bti_blocks **blocks, int index, bt_material material) {
    bti_blocks *old = *blocks;
    for (uint32_t i = 0; old && old->references == 1 && i < old->palette_count; i++) {
        if (old->palette[i] == material) {
            put_index(old, index, i);
            return true;
        }
    }
    bt_material materials[BT_SECTION_BLOCKS];
    for (int i = 0; i < BT_SECTION_BLOCKS; i++)
        materials[i] = bti_blocks_get(old, i);
    materials[index] = material;
    bti_blocks *fresh = bti_blocks_create(materials, old ? old->biomes : NULL, old ? old->biome_count : 0);
    if (!fresh)
        return false;
    fresh->spill = old ? old->spill : 0;
    bti_blocks_release(blocks);
    *blocks = fresh;
    return true;
}

bt_biome_colors bti_blocks_biome(const bti_blocks *blocks, int cell) {
    bt_biome_colors given = {0};
    if (blocks && blocks->biome_count)
        given = blocks->biomes[blocks->biome_count > 1 ? cell : 0];
    return (bt_biome_colors){given.grass ? given.grass : 0x91bd59, given.foliage ? given.foliage : 0x77ab2f,
                             given.dry_foliage ? given.dry_foliage : 0xa37546, given.water ? given.water : 0x3f76e4};
}
