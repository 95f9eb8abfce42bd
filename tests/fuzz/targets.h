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
    // For text, and else NULL. Makes a change that keeps the syntax, so that it reaches what lies behind the parser,
    // with pieces of `donor`. Returns the result, which is empty if `input` has no syntax to keep.
    test_bytes (*mutate)(const test_bytes *input, const test_bytes *donor, uint64_t *random);
} fuzz_target;

// NULL after the last.
const fuzz_target *fuzz_target_at(size_t index);
// Exits if there is none of that name.
const fuzz_target *fuzz_find_target(const char *name);

// The target's `mutate`, with one of its seeds as the donor.
test_bytes fuzz_mutate(const fuzz_target *target, const test_bytes *input, uint64_t *random);
