// Reads a source whole through the public API, so that a test can look at what came out.
#pragma once

#include <string.h>

#include "base/map.h"
#include "formats/saves.h"

typedef struct loaded {
    bt_source_info info;
    bt_read_report report;
    int warning_count;
    char warnings[4096]; // One to a line.
    bti_map sections, texts;
} loaded;

// Reads on three threads. The result lives until the next call.
const loaded *load(const char *path, const char *dimension);
// Opens and closes a source, for its error.
bt_result try_open(const char *path, const char *dimension, bt_error *error);

// "minecraft:air" outside the sections.
const char *block_at(const loaded *source, int32_t x, int32_t y, int32_t z);
// "" where there is none.
const char *biome_at(const loaded *source, int32_t x, int32_t y, int32_t z);
// Fails unless every block of the column was read, and every biome.
void assert_column(const loaded *source, const bt_source_column *column);

// A chunk of 1.18 with one section of stone at Y 0.
bt_source_column stone_column(int32_t x, int32_t z);
// A region file with those chunks from (0, 0) to (count - 1, 0), one sector each.
test_bytes stone_region(int32_t count);
// That many distinct states, some with properties.
const char *const *many_states(uint32_t count);
// Fills in seeded indices below `limit`.
uint16_t *random_indices(uint16_t *out, size_t count, uint32_t limit, uint64_t seed);

#define TEST(name) static void name(__attribute__((unused)) void **state)
