#include <stdio.h>
#include <stdlib.h>

#include "formats/saves.h"

static size_t block_count(const test_volume *volume) {
    return volume->blocks ? (size_t)llabs((long long)volume->size[0] * volume->size[1] * volume->size[2]) : 0;
}

static void write_keyed(test_bytes *out, const char *palette_name, const char *const *texts, uint32_t text_count,
                        const char *data_name, const uint16_t *indices, size_t count) {
    nbt_begin(out, palette_name);
    for (uint32_t i = text_count; i--;)
        nbt_number(out, texts[i], NBT_INT, i);
    nbt_end(out);
    test_bytes varints = {0};
    for (size_t i = 0; i < count; i++) {
        unsigned value = indices[i];
        for (; value > 127; value >>= 7)
            test_append_number(&varints, value | 128, 1);
        test_append_number(&varints, value, 1);
    }
    nbt_bytes(out, data_name, varints);
}

test_bytes test_sponge(const test_volume *v, int version, int32_t data_version) {
    test_bytes out = {0};
    if (version >= 3)
        nbt_begin(&out, "");
    nbt_begin(&out, "Schematic");
    nbt_number(&out, "Version", NBT_INT, version);
    if (version > 1)
        nbt_number(&out, "DataVersion", NBT_INT, data_version);
    for (int axis = 0; axis < 3; axis++)
        nbt_number(&out, (const char *[]){"Width", "Height", "Length"}[axis], NBT_SHORT, v->size[axis]);
    nbt_ints(&out, "Offset", v->position, 3);
    if (version >= 3) {
        nbt_begin(&out, "Blocks");
        write_keyed(&out, "Palette", v->states, v->state_count, "Data", v->blocks, block_count(v));
        nbt_end(&out);
        if (v->biomes) {
            nbt_begin(&out, "Biomes");
            write_keyed(&out, "Palette", v->biomes, v->biome_count, "Data", v->biome_indices, block_count(v));
            nbt_end(&out);
        }
        nbt_end(&out);
    } else {
        write_keyed(&out, "Palette", v->states, v->state_count, "BlockData", v->blocks, block_count(v));
        if (v->biomes)
            write_keyed(&out, "BiomePalette", v->biomes, v->biome_count, "BiomeData", v->biome_indices,
                        (size_t)v->size[0] * v->size[2]);
    }
    nbt_end(&out);
    return out;
}

static void write_xyz(test_bytes *out, const char *name, const int32_t values[3]) {
    nbt_begin(out, name);
    for (int axis = 0; axis < 3; axis++)
        nbt_number(out, (const char *[]){"x", "y", "z"}[axis], NBT_INT, values[axis]);
    nbt_end(out);
}

test_bytes test_litematic(const test_volume *regions, size_t count, int32_t data_version) {
    test_bytes out = {0};
    nbt_begin(&out, "");
    nbt_number(&out, "Version", NBT_INT, 6);
    nbt_number(&out, "MinecraftDataVersion", NBT_INT, data_version);
    nbt_begin(&out, "Regions");
    for (const test_volume *v = regions; v < regions + count; v++) {
        char name[32];
        snprintf(name, sizeof name, "Part %d", (int)(v - regions));
        nbt_begin(&out, name);
        write_xyz(&out, "Position", v->position);
        write_xyz(&out, "Size", v->size);
        nbt_palette(&out, "BlockStatePalette", v->states, v->state_count, data_version);
        nbt_packed(&out, "BlockStates", v->blocks, block_count(v), v->state_count, 2, true);
        nbt_end(&out);
    }
    nbt_end(&out);
    nbt_end(&out);
    return out;
}

static void write_int_list(test_bytes *out, const char *name, const int32_t values[3]) {
    nbt_list(out, name, NBT_INT, 3);
    for (int axis = 0; axis < 3; axis++)
        nbt_number(out, NULL, NBT_INT, values[axis]);
}

test_bytes test_structure(const test_volume *v, bool several_palettes, int32_t data_version) {
    test_bytes out = {0};
    nbt_begin(&out, "");
    nbt_number(&out, "DataVersion", NBT_INT, data_version);
    write_int_list(&out, "size", v->size);
    if (several_palettes)
        nbt_list(&out, "palettes", NBT_LIST, 2);
    nbt_palette(&out, several_palettes ? NULL : "palette", v->states, v->state_count, data_version);
    if (several_palettes)
        nbt_palette(&out, NULL, (const char *[]){"minecraft:bedrock"}, 1, data_version);
    nbt_list(&out, "blocks", NBT_COMPOUND, block_count(v));
    for (int32_t i = (int32_t)block_count(v); i--;) {
        int32_t row = i / v->size[0];
        write_int_list(&out, "pos", (int32_t[]){i % v->size[0], row / v->size[2], row % v->size[2]});
        nbt_number(&out, "state", NBT_INT, v->blocks[i]);
        nbt_end(&out);
    }
    nbt_end(&out);
    return out;
}
