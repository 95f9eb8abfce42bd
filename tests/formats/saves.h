// Writes NBT, saves and schematics for tests (CMake target test_saves). It shares no code with the readers.
// Any failure fails the test. A function that takes a test_bytes by value frees it.
#pragma once

#include <bricktrace/source.h>

#include "base/array.h"
#include "support/support.h"

typedef BT_ARRAY(uint8_t) test_bytes;

void test_append(test_bytes *out, const void *bytes, size_t size);
// The lowest `size` bytes of the value, big-endian.
void test_append_number(test_bytes *out, uint64_t value, int size);
void test_save_bytes(const char *path, test_bytes bytes);

// NBT. The root is a compound named "". An element of a list has the name NULL.

enum {
    NBT_BYTE = 1,
    NBT_SHORT,
    NBT_INT,
    NBT_LONG,
    NBT_FLOAT,
    NBT_DOUBLE,
    NBT_BYTES,
    NBT_STRING,
    NBT_LIST,
    NBT_COMPOUND,
    NBT_INTS,
    NBT_LONGS,
};

void nbt_begin(test_bytes *out, const char *name);
void nbt_end(test_bytes *out);
// Its elements follow; it needs no end.
void nbt_list(test_bytes *out, const char *name, int type, uint32_t count);
void nbt_number(test_bytes *out, const char *name, int type, int64_t value);
void nbt_string(test_bytes *out, const char *name, const char *text);
void nbt_bytes(test_bytes *out, const char *name, test_bytes bytes);
void nbt_ints(test_bytes *out, const char *name, const int32_t *values, uint32_t count);
// Indices into a palette as an array of longs, at least `min_bits` wide.
void nbt_packed(test_bytes *out, const char *name, const uint16_t *indices, size_t count, uint32_t palette_size,
                unsigned min_bits, bool spanning);
// States such as "minecraft:oak_log[axis=y]" in the forms of that version. In 26.3 one without properties is bare.
void nbt_palette(test_bytes *out, const char *name, const char *const *states, uint32_t count, int32_t data_version);
// The members of a JSON object, with ' for its quotes and ` for a quote inside a string. Whole numbers are ints, the
// others doubles, and a list whose key starts with '#' is an array of ints.
void nbt_members(test_bytes *out, const char *members);
// A root compound of those.
test_bytes test_nbt(const char *members);

// Saves.

enum {
    TEST_1_12 = 1343,
    TEST_1_13 = 1631,
    TEST_1_15 = 2230,
    TEST_1_16 = 2586,
    TEST_1_18 = 2865,
    TEST_26_1 = 4786,
    TEST_26_3 = 5023,
};

enum {
    TEST_GZIP = 1,
    TEST_ZLIB,
    TEST_UNCOMPRESSED,
    TEST_LZ4,
    TEST_EXTERNAL = 128,
};

test_bytes test_compress(test_bytes plain, int compression);

typedef struct test_chunk_options {
    const char *status;       // Default: finished.
    bool light;               // Adds light arrays, and a section below the others that holds only light.
    const int32_t *biome_ids; // Before 1.18.
    uint32_t biome_id_count;
    const char *retrogen_status; // Adds the tag of a chunk that waits for its terrain below Y 0.
    const char *members;         // More of them, as for nbt_members.
} test_chunk_options;

// The NBT of a chunk in the layout of its `data_version`. `options` may be NULL.
test_bytes test_chunk(const bt_source_column *column, const test_chunk_options *options);

// Puts already compressed data in the slot of chunk (x, z), at the end of a region file, which may be empty so far.
void test_region_add(test_bytes *region, int32_t x, int32_t z, int compression, test_bytes packed);
void test_region_add_column(test_bytes *region, const bt_source_column *column, int compression);
// Writes the region files that these columns need into a folder, which must exist.
void test_write_regions(const char *folder, const bt_source_column *columns, size_t count);
// A level.dat, with the spawn point in the form of that version.
test_bytes test_level(int32_t data_version, int32_t spawn_x, int32_t spawn_z);
// Adds a file to a zip, which is created if need be.
void test_zip_add(const char *zip, const char *name, test_bytes bytes);

// Schematics, as NBT that is still to be compressed with gzip.

typedef struct test_volume {
    int32_t size[3];     // In a litematic they may be negative.
    int32_t position[3]; // Of a litematic's region; Sponge's offset.
    const char *const *states;
    uint32_t state_count;
    const uint16_t *blocks; // At (y * size[2] + z) * size[0] + x, from the lowest corner.
    const char *const *biomes;
    uint32_t biome_count;
    const uint16_t *biome_indices; // For each column in Sponge 2, and for each block in Sponge 3.
} test_volume;

test_bytes test_sponge(const test_volume *volume, int version, int32_t data_version);
test_bytes test_litematic(const test_volume *regions, size_t count, int32_t data_version);
// With `several_palettes`, a second one of bedrock follows the volume's.
test_bytes test_structure(const test_volume *volume, bool several_palettes, int32_t data_version);

// Before 1.13.

typedef struct test_legacy_block {
    int32_t x, y, z;
    uint16_t id, data;
    const char *entity; // The fields of its block entity, if it has one: "Item=minecraft:sapling Data=2".
} test_legacy_block;

typedef struct test_legacy_options {
    bool unpopulated;
    int32_t data_version; // Default: none, as before 1.9.
    uint8_t biome;
} test_legacy_options;

// The NBT of chunk (x, z), with those of the blocks that lie in it. `options` may be NULL.
test_bytes test_legacy_chunk(int32_t x, int32_t z, const test_legacy_block *blocks, size_t count,
                             const test_legacy_options *options);
// The NBT of a chunk from before 1.2.
test_bytes test_mcregion_chunk(void);
// The NBT of a level.dat in which Forge names one block, in the form of 1.7 or of 1.12.
test_bytes test_forge_level(const char *name, int32_t id, bool as_in_1_7);
// The NBT of an MCEdit schematic. Given a name, it is written as by Schematica, with that for the first block's id;
// else as by WorldEdit.
test_bytes test_mcedit(const int32_t size[3], const test_legacy_block *blocks, size_t count, const char *mod_name);
