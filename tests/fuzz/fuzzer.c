// libFuzzer's entry point. The environment variable BRICKTRACE_FUZZ_TARGET chooses the parser.
#include <stdlib.h>

#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const fuzz_target *target;
    target = target ? target : fuzz_find_target(getenv("BRICKTRACE_FUZZ_TARGET"));
    target->run(bytes, size);
    return 0;
}
