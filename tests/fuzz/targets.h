// The parsers as functions of arbitrary bytes, with valid inputs to start from. libFuzzer and the mutation tests share
// them. A target aborts when a reader breaks a promise of the public API.
#pragma once

#include "formats/saves.h"

typedef struct fuzz_target {
    const char *name;
    // Returns whether the input was read with no error and no warning.
    bool (*run)(const uint8_t *bytes, size_t size);
    // Empty after the last.
    test_bytes (*seed)(int index);
} fuzz_target;

// "nbt" (also read as a chunk), "region", "zip" or "schematic". Exits for any other name.
const fuzz_target *fuzz_find_target(const char *name);

test_bytes fuzz_chunk_seed(int index);
test_bytes fuzz_region_seed(int index);
test_bytes fuzz_zip_seed(int index);
test_bytes fuzz_schematic_seed(int index);
