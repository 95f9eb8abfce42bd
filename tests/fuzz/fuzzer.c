// libFuzzer's entry points. The environment variable BRICKTRACE_FUZZ_TARGET chooses the parser.
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "fuzz/targets.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

static const fuzz_target *chosen(void) {
    static const fuzz_target *target;
    target = target ? target : fuzz_find_target(getenv("BRICKTRACE_FUZZ_TARGET"));
    return target;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    chosen()->run(bytes, size);
    return 0;
}

// Three changes in four keep a text's syntax. The rest are libFuzzer's own.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    uint64_t random = seed;
    test_bytes changed = {0};
    if (chosen()->mutate && bti_random(&random) % 4)
        changed = fuzz_mutate(chosen(), &(test_bytes){bytes, size}, &random);
    bool fits = changed.count && changed.count <= capacity;
    if (fits)
        memcpy(bytes, changed.items, changed.count);
    free(changed.items);
    return fits ? changed.count : LLVMFuzzerMutate(bytes, size, capacity);
}
