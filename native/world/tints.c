// A section's biome colours, with a rim of its neighbours' cells so that a shader can blend across its borders.
#include <string.h>

#include "world/encode.h"

enum {
    CELLS = 6 * 6 * 4
};

static bt_biome_colors cell_colors(const bti_neighbourhood *around, int x, int y, int z) {
    // Where a neighbour has no biomes, the nearest cell that has stands in.
    for (int clamped = 0;; clamped++) {
        int near_x = clamped & 1 ? BT_CLAMP(x, 0, 3) : x, near_z = clamped & 2 ? BT_CLAMP(z, 0, 3) : z;
        const bti_blocks *blocks = around->blocks[bti_neighbour_index(near_x >> 2, 0, near_z >> 2)];
        if ((blocks && blocks->biome_count) || clamped == 3)
            return bti_blocks_biome(blocks, y * 16 + (near_z & 3) * 4 + (near_x & 3));
    }
}

bool bti_encode_tints(const bti_neighbourhood *around, bti_encoded *encoded) {
    bt_biome_colors cells[CELLS];
    for (int i = 0; i < CELLS; i++)
        cells[i] = cell_colors(around, i % 6 - 1, i / 36, i / 6 % 6 - 1);
    bool uniform = memcmp(cells, cells + 1, sizeof cells - sizeof *cells) == 0;
    size_t words = uniform ? 4 : 4 * CELLS;
    if (!BT_RESERVE(encoded->words, encoded->words.count + words))
        return false;
    encoded->header.tints = (uint32_t)encoded->words.count | (uniform ? TINTS_UNIFORM : 0);
    memcpy(encoded->words.items + encoded->words.count, cells, words * sizeof(uint32_t));
    encoded->words.count += words;
    return true;
}
