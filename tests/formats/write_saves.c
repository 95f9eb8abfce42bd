#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libdeflate.h>
#include <lz4.h>
#include <zip.h>

#include "formats/saves.h"

static void append_lz4_block(test_bytes *out, int method, const void *bytes, uint32_t packed, uint32_t size) {
    test_append(out, "LZ4Block", 8);
    test_append_number(out, method << 4 | 6, 1);
    test_append_number(out, __builtin_bswap32(packed), 4);
    test_append_number(out, __builtin_bswap32(size), 4);
    test_append_number(out, 0, 4); // The checksum, which our reader does not use.
    test_append(out, bytes, packed);
}

// Blocks are small, so that even a small chunk has several; those that do not shrink are stored.
static test_bytes lz4_blocks(const test_bytes *plain) {
    test_bytes out = {0};
    char block[1024];
    for (size_t at = 0; at < plain->count; at += sizeof block) {
        const char *from = (const char *)plain->items + at;
        int size = (int)BT_MIN(sizeof block, plain->count - at),
            packed = LZ4_compress_default(from, block, size, size - 1);
        append_lz4_block(&out, packed ? 2 : 1, packed ? block : from, packed ? packed : size, size);
    }
    append_lz4_block(&out, 1, NULL, 0, 0);
    return out;
}

test_bytes test_compress(test_bytes plain, int compression) {
    if (compression == TEST_UNCOMPRESSED)
        return plain;
    test_bytes out = {0};
    if (compression == TEST_LZ4) {
        out = lz4_blocks(&plain);
    } else {
        struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
        require(compressor && BT_RESERVE(out, libdeflate_gzip_compress_bound(compressor, plain.count)));
        out.count = (compression == TEST_GZIP ? libdeflate_gzip_compress : libdeflate_zlib_compress)(
            compressor, plain.items, plain.count, out.items, out.capacity);
        libdeflate_free_compressor(compressor);
    }
    free(plain.items);
    return out;
}

static void write_biomes(test_bytes *out, const bt_source_section *section) {
    nbt_begin(out, "biomes");
    nbt_list(out, "palette", NBT_STRING, section->biome_count);
    for (uint32_t i = 0; i < section->biome_count; i++)
        nbt_string(out, NULL, section->biomes[i]);
    if (section->biome_cells) {
        uint16_t cells[64];
        for (int i = 0; i < 64; i++)
            cells[i] = section->biome_cells[i];
        nbt_packed(out, "data", cells, 64, section->biome_count, 1, false);
    }
    nbt_end(out);
}

static void write_section(test_bytes *out, const bt_source_section *section, int32_t version, bool light) {
    static const uint16_t zeros[4096];
    bool modern = version >= TEST_1_18;
    nbt_number(out, "Y", section->y == (int8_t)section->y ? NBT_BYTE : NBT_INT, section->y);
    if (light) {
        test_bytes nibbles = {0};
        test_append(&nibbles, zeros, 2048);
        nbt_bytes(out, "SkyLight", nibbles);
    }
    if (section->state_count) {
        if (modern)
            nbt_begin(out, "block_states");
        if (section->blocks || !modern)
            nbt_packed(out, modern ? "data" : "BlockStates", section->blocks ? section->blocks : zeros, 4096,
                       section->state_count, 4, version <= TEST_1_15);
        nbt_palette(out, modern ? "palette" : "Palette", section->states, section->state_count, version);
        if (modern)
            nbt_end(out);
    }
    if (modern && section->biome_count)
        write_biomes(out, section);
    nbt_end(out);
}

test_bytes test_chunk(const bt_source_column *column, const test_chunk_options *options) {
    const test_chunk_options chosen = options ? *options : (test_chunk_options){0};
    int32_t version = column->data_version;
    const char *finished = version <= TEST_1_13 ? "postprocessed" : version <= TEST_1_18 ? "full" : "minecraft:full";
    test_bytes out = {0};
    nbt_begin(&out, "");
    if (version < TEST_1_18)
        nbt_begin(&out, "Level");
    nbt_number(&out, "xPos", NBT_INT, column->x);
    nbt_number(&out, "zPos", NBT_INT, column->z);
    nbt_string(&out, "Status", chosen.status ? chosen.status : finished);
    if (chosen.retrogen_status) {
        nbt_begin(&out, "below_zero_retrogen");
        nbt_string(&out, "target_status", chosen.retrogen_status);
        nbt_end(&out);
    }
    if (chosen.members)
        nbt_members(&out, chosen.members);
    if (chosen.biome_ids)
        nbt_ints(&out, "Biomes", chosen.biome_ids, chosen.biome_id_count);
    nbt_list(&out, version < TEST_1_18 ? "Sections" : "sections", NBT_COMPOUND, column->section_count + chosen.light);
    if (chosen.light)
        write_section(&out, &(bt_source_section){.y = column->sections[0].y - 1}, version, true);
    for (uint32_t i = 0; i < column->section_count; i++)
        write_section(&out, &column->sections[i], version, chosen.light);
    if (version < TEST_1_18)
        nbt_end(&out);
    nbt_number(&out, "DataVersion", NBT_INT, version);
    nbt_end(&out);
    return out;
}

static void pad_to(test_bytes *out, size_t size) {
    static const uint8_t zeros[8192];
    test_append(out, zeros, size - out->count);
}

void test_region_add(test_bytes *region, int32_t x, int32_t z, int compression, test_bytes packed) {
    pad_to(region, BT_MAX(region->count, 8192));
    size_t first = region->count / 4096, sectors = (packed.count + 5 + 4095) / 4096;
    test_append_number(region, packed.count + 1, 4);
    test_append_number(region, compression, 1);
    test_append(region, packed.items, packed.count);
    pad_to(region, (first + sectors) * 4096);
    const uint8_t slot[4] = {first >> 16, first >> 8, first, BT_MIN(sectors, 255)};
    memcpy(region->items + ((z & 31) * 32 + (x & 31)) * 4, slot, sizeof slot);
    free(packed.items);
}

void test_region_add_column(test_bytes *region, const bt_source_column *column, int compression) {
    test_region_add(region, column->x, column->z, compression, test_compress(test_chunk(column, NULL), compression));
}

static bool same_region(const bt_source_column *a, const bt_source_column *b) {
    return a->x >> 5 == b->x >> 5 && a->z >> 5 == b->z >> 5;
}

void test_write_regions(const char *folder, const bt_source_column *columns, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (!same_region(&columns[first], &columns[i]))
            first++;
        if (first < i)
            continue;
        test_bytes region = {0};
        for (size_t other = i; other < count; other++)
            if (same_region(&columns[other], &columns[i]))
                test_region_add_column(&region, &columns[other], TEST_ZLIB);
        char path[2048];
        snprintf(path, sizeof path, "%s/r.%d.%d.mca", folder, columns[i].x >> 5, columns[i].z >> 5);
        test_save_bytes(path, region);
    }
}

test_bytes test_level(int32_t data_version, int32_t spawn_x, int32_t spawn_z) {
    test_bytes out = {0};
    nbt_begin(&out, "");
    nbt_begin(&out, "Data");
    nbt_number(&out, "DataVersion", NBT_INT, data_version);
    if (data_version >= TEST_26_1) {
        nbt_begin(&out, "spawn");
        nbt_ints(&out, "pos", (int32_t[]){spawn_x, 64, spawn_z}, 3);
        nbt_string(&out, "dimension", "minecraft:overworld");
        nbt_end(&out);
    } else {
        nbt_number(&out, "SpawnX", NBT_INT, spawn_x);
        nbt_number(&out, "SpawnZ", NBT_INT, spawn_z);
    }
    nbt_end(&out);
    nbt_end(&out);
    return test_compress(out, TEST_GZIP);
}

void test_zip_add(const char *zip, const char *name, test_bytes bytes) {
    zip_t *archive = zip_open(zip, ZIP_CREATE, NULL);
    require(archive);
    zip_source_t *content = zip_source_buffer(archive, bytes.items, bytes.count, 0);
    require(content && zip_file_add(archive, name, content, ZIP_FL_ENC_UTF_8) >= 0 && zip_close(archive) == 0);
    free(bytes.items);
}
