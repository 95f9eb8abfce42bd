#include "blocks/blocks.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

#include "blocks/biome_table.inc"
#include "blocks/block_table.inc"

static int compare_block(const void *name, const void *block) {
    return strcmp(name, ((const bti_block *)block)->name);
}

static int compare_biome(const void *name, const void *biome) {
    return strcmp(name, ((const bti_biome *)biome)->name);
}

static const char *without_namespace(const char *name) {
    static const char prefix[] = "minecraft:";
    return strncmp(name, prefix, sizeof prefix - 1) == 0 ? name + sizeof prefix - 1 : name;
}

const bti_block *bti_block_find(const char *name) {
    return bsearch(without_namespace(name), blocks, BT_COUNT(blocks), sizeof *blocks, compare_block);
}

const bti_block *bti_block_list(size_t *count) {
    *count = BT_COUNT(blocks);
    return blocks;
}

const char *bti_block_defaults(const char *name) {
    const bti_block *block = bti_block_find(name);
    return block ? block->properties->defaults : NULL;
}

const bti_biome *bti_biome_find(const char *name) {
    return bsearch(without_namespace(name), biomes, BT_COUNT(biomes), sizeof *biomes, compare_biome);
}
