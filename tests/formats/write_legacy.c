#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/saves.h"

static test_bytes filled(size_t count, uint8_t value) {
    test_bytes out = {0};
    require(BT_RESERVE(out, count));
    memset(out.items, value, count);
    out.count = count;
    return out;
}

static void write_entity(test_bytes *out, const test_legacy_block *block) {
    nbt_number(out, "x", NBT_INT, block->x);
    nbt_number(out, "y", NBT_INT, block->y);
    nbt_number(out, "z", NBT_INT, block->z);
    char name[32], value[64], *end;
    int used;
    for (const char *at = block->entity; sscanf(at, " %31[^=]=%63s%n", name, value, &used) == 2; at += used) {
        long number = strtol(value, &end, 10);
        if (*end)
            nbt_string(out, name, value);
        else
            nbt_number(out, name, NBT_INT, number);
    }
    nbt_end(out);
}

// Those of one chunk, or all.
static void write_entities(test_bytes *out, const test_legacy_block *blocks, size_t count, const int32_t *chunk) {
    test_bytes list = {0};
    uint32_t length = 0;
    for (const test_legacy_block *b = blocks; b < blocks + count; b++) {
        if (b->entity && (!chunk || (b->x >> 4 == chunk[0] && b->z >> 4 == chunk[1]))) {
            write_entity(&list, b);
            length++;
        }
    }
    nbt_list(out, "TileEntities", NBT_COMPOUND, length);
    test_append(out, list.items, list.count);
    free(list.items);
}

static void write_section(test_bytes *out, const int32_t at[3], const test_legacy_block *blocks, size_t count) {
    test_bytes ids = filled(4096, 0), data = filled(2048, 0), high = filled(2048, 0);
    bool any_high = false;
    for (const test_legacy_block *b = blocks; b < blocks + count; b++) {
        int index = (b->y & 15) * 256 + (b->z & 15) * 16 + (b->x & 15);
        if (b->x >> 4 != at[0] || b->y >> 4 != at[1] || b->z >> 4 != at[2])
            continue;
        ids.items[index] = (uint8_t)b->id;
        data.items[index / 2] |= b->data << index % 2 * 4;
        high.items[index / 2] |= b->id >> 8 << index % 2 * 4;
        any_high |= b->id >> 8;
    }
    nbt_number(out, "Y", NBT_BYTE, at[1]);
    nbt_bytes(out, "Blocks", ids);
    nbt_bytes(out, "Data", data);
    if (any_high)
        nbt_bytes(out, "Add", high);
    else
        free(high.items);
    nbt_end(out);
}

test_bytes test_legacy_chunk(int32_t x, int32_t z, const test_legacy_block *blocks, size_t count,
                             const test_legacy_options *options) {
    const test_legacy_options chosen = options ? *options : (test_legacy_options){0};
    unsigned used = 0;
    for (size_t i = 0; i < count; i++)
        used |= 1u << (blocks[i].y >> 4);
    test_bytes out = {0};
    nbt_begin(&out, "");
    nbt_begin(&out, "Level");
    nbt_number(&out, "xPos", NBT_INT, x);
    nbt_number(&out, "zPos", NBT_INT, z);
    nbt_number(&out, "TerrainPopulated", NBT_BYTE, !chosen.unpopulated);
    nbt_bytes(&out, "Biomes", filled(256, chosen.biome));
    nbt_list(&out, "Sections", NBT_COMPOUND, __builtin_popcount(used));
    for (int32_t y = 15; y >= 0; y--)
        if (used >> y & 1)
            write_section(&out, (int32_t[]){x, y, z}, blocks, count);
    write_entities(&out, blocks, count, (int32_t[]){x, z});
    nbt_end(&out);
    if (chosen.data_version)
        nbt_number(&out, "DataVersion", NBT_INT, chosen.data_version);
    nbt_end(&out);
    return out;
}

test_bytes test_mcregion_chunk(void) {
    test_bytes out = {0};
    nbt_begin(&out, "");
    nbt_begin(&out, "Level");
    nbt_number(&out, "TerrainPopulated", NBT_BYTE, 1);
    nbt_bytes(&out, "Blocks", filled(32768, 1));
    nbt_end(&out);
    nbt_end(&out);
    return out;
}

test_bytes test_forge_level(const char *name, int32_t id, bool as_in_1_7) {
    test_bytes out = {0};
    nbt_begin(&out, "");
    nbt_begin(&out, "FML");
    if (!as_in_1_7) {
        nbt_begin(&out, "Registries");
        nbt_begin(&out, "minecraft:blocks");
    }
    const char *const names[] = {name, "minecraft:stone", "mod:an_item"};
    nbt_list(&out, as_in_1_7 ? "ItemData" : "ids", NBT_COMPOUND, 2 + as_in_1_7);
    for (int i = 0; i < 2 + as_in_1_7; i++) {
        char key[128];
        snprintf(key, sizeof key, "%s%s", !as_in_1_7 ? "" : i < 2 ? "\1" : "\2", names[i]);
        nbt_string(&out, "K", key);
        nbt_number(&out, "V", NBT_INT, i == 1 ? 1 : id);
        nbt_end(&out);
    }
    for (int open = as_in_1_7 ? 2 : 4; open; open--)
        nbt_end(&out);
    return out;
}

test_bytes test_mcedit(const int32_t size[3], const test_legacy_block *blocks, size_t count, const char *mod_name) {
    size_t volume = (size_t)size[0] * size[1] * size[2];
    test_bytes out = {0}, ids = filled(volume, 0), data = filled(volume, 0), high = filled(volume / 2 + 1, 0);
    for (const test_legacy_block *b = blocks; b < blocks + count; b++) {
        int index = (b->y * size[2] + b->z) * size[0] + b->x;
        ids.items[index] = (uint8_t)b->id;
        data.items[index] = (uint8_t)b->data;
        high.items[index / 2] |= b->id >> 8 << (index % 2 == !mod_name ? 4 : 0);
    }
    nbt_begin(&out, "Schematic");
    for (int axis = 0; axis < 3; axis++)
        nbt_number(&out, (const char *[]){"Width", "Height", "Length"}[axis], NBT_SHORT, size[axis]);
    nbt_string(&out, "Materials", "Alpha");
    nbt_bytes(&out, "Blocks", ids);
    nbt_bytes(&out, "Data", data);
    nbt_bytes(&out, "AddBlocks", high);
    nbt_bytes(&out, "Biomes", filled((size_t)size[0] * size[2], 6));
    write_entities(&out, blocks, count, NULL);
    if (mod_name) {
        nbt_begin(&out, "SchematicaMapping");
        nbt_number(&out, mod_name, NBT_SHORT, blocks[0].id);
        nbt_number(&out, "minecraft:stone", NBT_SHORT, 1);
        nbt_end(&out);
    } else {
        nbt_number(&out, "WEOffsetX", NBT_INT, -3);
    }
    nbt_end(&out);
    return out;
}
