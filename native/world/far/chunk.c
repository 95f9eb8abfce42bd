// Reads a chunk from the sky down to its lowest ground, and tells the air outside from the caves.
#include "world/far/chunk.h"

#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "world/blocks.h"

enum {
    SOIL = 4,           // Layers that are read below the lowest ground, for the colour of a cliff at the chunk's edge.
    OVERHANG_STEPS = 8, // How far under a roof the outside reaches.
    NO_GROUND = INT32_MAX,
};

static bt_result fetch(bti_far_looks *looks, const bt_far_column *column, uint32_t index, bti_far_section *section,
                       bt_error *error) {
    BT_TRY(column->fetch(column->user, index, section->blocks, section->biomes, error));
    unsigned all = 0;
    for (int i = 0; i < BT_SECTION_BLOCKS; i++) {
        uint8_t flags = atomic_load_explicit(&looks->flags[section->blocks[i]], memory_order_acquire);
        if (!flags) {
            BT_TRY(bti_far_looks_learn(looks, section->blocks[i], error));
            flags = looks->flags[section->blocks[i]];
        }
        all |= section->flags[i] = flags;
    }
    section->has_lamps = all & BLOCK_LAMP;
    const bt_biome_colors plains = bti_blocks_biome(NULL, 0);
    for (bt_biome_colors *cell = section->biomes; cell < section->biomes + BT_SECTION_BIOME_CELLS; cell++)
        *cell = (bt_biome_colors){
            cell->grass ? cell->grass : plains.grass, cell->foliage ? cell->foliage : plains.foliage,
            cell->dry_foliage ? cell->dry_foliage : plains.dry_foliage, cell->water ? cell->water : plains.water};
    return BT_OK;
}

// The blocks of a row that have any of `wanted`, which are below bit 7.
static uint16_t row_with(const uint8_t *flags, uint8_t wanted) {
    const uint64_t ones = 0x0101010101010101u;
    uint64_t halves[2];
    memcpy(halves, flags, sizeof halves);
    unsigned row = 0;
    for (int i = 0; i < 2; i++)
        row |= (unsigned)((((halves[i] & wanted * ones) + 127 * ones) >> 7 & ones) * 0x0102040810204080u >> 56)
               << i * 8;
    return (uint16_t)row;
}

static uint16_t row_at(const bti_far_chunk *chunk, int32_t y, int z, uint8_t wanted) {
    const bti_far_section *section = bti_far_section_at(chunk, y);
    return section ? row_with(&section->flags[bti_block_index(0, y, z)], wanted) : 0;
}

// Follows the sky down through a section. Returns the layer in which the last of it meets the ground.
static int32_t descend(const bti_far_chunk *chunk, int32_t section_y, uint16_t sky[16]) {
    for (int32_t y = section_y * 16 + 15; y >= section_y * 16; y--) {
        unsigned left = 0;
        for (int z = 0; z < 16; z++)
            left |= sky[z] &= (uint16_t)~row_at(chunk, y, z, BLOCK_SOLID);
        if (!left)
            return y;
    }
    return NO_GROUND;
}

// A section that is all air lets the outside in, as under a floating island.
static bt_result fetch_to_ground(bti_far_chunk *chunk, bti_far_looks *looks, const bt_far_column *column,
                                 bt_error *error) {
    const int32_t *ys = column->section_ys;
    uint32_t unbroken = 0; // The highest that has only others below it.
    while (unbroken + 1 < column->section_count && ys[unbroken + 1] == ys[unbroken] + 1)
        unbroken++;
    uint16_t sky[16];
    int32_t ground = NO_GROUND;
    for (uint32_t index = column->section_count; index-- > 0;) {
        if (ground != NO_GROUND && ys[index] * 16 + 15 < ground - SOIL && !chunk->floats)
            break;
        bti_far_section **section = &chunk->sections.items[chunk->first_section - ys[index]];
        if (!(*section = malloc(sizeof **section)))
            return bti_out_of_memory(error);
        BT_TRY(fetch(looks, column, index, *section, error));
        if (index == unbroken)
            memset(sky, 0xff, sizeof sky);
        if (index <= unbroken && ground == NO_GROUND)
            ground = descend(chunk, ys[index], sky);
    }
    chunk->ground = ground == NO_GROUND ? chunk->floor : ground + 1;
    chunk->low = ground == NO_GROUND || chunk->floats ? chunk->floor : BT_MAX(ground - SOIL, chunk->floor);
    return BT_OK;
}

static void find_tops(bti_far_chunk *chunk) {
    int32_t highest = chunk->low;
    for (int z = 0; z < 16; z++) {
        unsigned left = 0xffff;
        for (int32_t y = chunk->high - 1; y >= chunk->low && left; y--) {
            unsigned found = row_at(chunk, y, z, (uint8_t)(127 & ~BLOCK_KNOWN)) & left;
            highest = found ? BT_MAX(highest, y + 1) : highest;
            for (left &= ~found; found; found &= found - 1)
                chunk->tops[z * 16 + __builtin_ctz(found)] = y + 1;
        }
        for (; left; left &= left - 1)
            chunk->tops[z * 16 + __builtin_ctz(left)] = chunk->low;
    }
    chunk->high = highest;
}

// What the sky sees straight on, from above or, with `step` 1, from below.
static void open_to_sky(bti_far_chunk *chunk, const bti_layer_rows *clear, int step) {
    int32_t layers = chunk->high - chunk->low;
    bti_layer_rows sky;
    memset(sky, 0xff, sizeof sky);
    for (int32_t i = step > 0 ? 0 : layers - 1; i >= 0 && i < layers; i += step) {
        if (!bti_far_section_at(chunk, chunk->low + i))
            memset(sky, 0xff, sizeof sky);
        for (int z = 1; z <= 16; z++)
            chunk->open[i][z] |= sky[z] &= clear[i][z];
    }
}

static void spread(bti_layer_rows *open, const bti_layer_rows *clear, int32_t layers) {
    bool grew = true;
    for (int step = 0; step < OVERHANG_STEPS && grew; step++) {
        grew = false;
        for (int32_t i = 0; i < layers; i++) {
            if (!memcmp(open[i], clear[i], sizeof *open))
                continue;
            const uint16_t *here = open[i], *below = open[BT_MAX(i - 1, 0)], *above = open[BT_MIN(i + 1, layers - 1)];
            bti_layer_rows next = {0};
            for (int z = 1; z <= 16; z++)
                next[z] = clear[i][z] & (uint16_t)(here[z] | here[z] << 1 | here[z] >> 1 | here[z - 1] | here[z + 1] |
                                                   below[z] | above[z]);
            grew |= memcmp(next, here, sizeof next) != 0;
            memcpy(open[i], next, sizeof next);
        }
    }
}

static bt_result find_open(bti_far_chunk *chunk, bool keep_caves, bt_error *error) {
    int32_t layers = chunk->high - chunk->low;
    chunk->open = calloc(2 * (size_t)layers + 1, sizeof *chunk->open);
    if (!chunk->open)
        return bti_out_of_memory(error);
    bti_layer_rows *clear = keep_caves ? chunk->open : chunk->open + layers;
    for (int32_t i = 0; i < layers; i++)
        for (int z = 0; z < 16; z++)
            clear[i][z + 1] = (uint16_t)~row_at(chunk, chunk->low + i, z, BLOCK_SOLID);
    if (keep_caves)
        return BT_OK;
    open_to_sky(chunk, (const bti_layer_rows *)clear, -1);
    if (chunk->floats)
        open_to_sky(chunk, (const bti_layer_rows *)clear, 1);
    spread(chunk->open, (const bti_layer_rows *)clear, layers);
    return BT_OK;
}

static void find_depths(bti_far_chunk *chunk) {
    for (int z = 0; z < 16; z++) {
        unsigned left = 0xffff;
        for (int32_t y = chunk->low; y <= chunk->high && left; y++) {
            const uint16_t *row = &chunk->open[y - chunk->low][z + 1];
            unsigned found = y < chunk->high ? (row[0] | row[0] << 1 | row[0] >> 1 | row[-1] | row[1]) & left : left;
            for (left &= ~found; found; found &= found - 1)
                chunk->depths[z * 16 + __builtin_ctz(found)] = y;
        }
    }
}

static bt_result check_column(const bt_far_column *column, bt_error *error) {
    if (column->section_count && (!column->section_ys || !column->fetch))
        return bti_fail(error, BT_ERROR_ARGUMENT, "a far column needs its sections' heights, and a way to fetch them");
    for (uint32_t i = 0; i < column->section_count; i++) {
        int32_t y = column->section_ys[i];
        if (y <= -BT_MAX_SECTION_Y || y >= BT_MAX_SECTION_Y)
            return bti_fail(error, BT_ERROR_LIMIT, "section %d %d %d is past the limit of %d in height", column->x, y,
                            column->z, BT_MAX_SECTION_Y - 1);
        if (i && y <= column->section_ys[i - 1])
            return bti_fail(error, BT_ERROR_ARGUMENT, "a far column's sections must come lowest first");
    }
    return BT_OK;
}

bt_result bti_far_chunk_read(bti_far_chunk *chunk, bti_far_looks *looks, const bt_far_column *column, bool keep_caves,
                             bt_error *error) {
    *chunk = (bti_far_chunk){.looks = looks};
    BT_TRY(check_column(column, error));
    if (!column->section_count)
        return BT_OK;
    int32_t lowest = column->section_ys[0];
    chunk->first_section = column->section_ys[column->section_count - 1];
    chunk->floor = lowest * 16;
    chunk->high = chunk->first_section * 16 + 16;
    chunk->floats = keep_caves || lowest > 0; // Every overworld has had its bedrock at 0 or below.
    size_t count = (size_t)(chunk->first_section - lowest) + 1;
    if (!BT_RESERVE(chunk->sections, count))
        return bti_out_of_memory(error);
    while (chunk->sections.count < count)
        chunk->sections.items[chunk->sections.count++] = NULL;
    BT_TRY(fetch_to_ground(chunk, looks, column, error));
    find_tops(chunk);
    BT_TRY(find_open(chunk, keep_caves, error));
    find_depths(chunk);
    return BT_OK;
}

void bti_far_chunk_free(bti_far_chunk *chunk) {
    while (chunk->sections.count)
        free(chunk->sections.items[--chunk->sections.count]);
    free(chunk->sections.items);
    free(chunk->open);
}
