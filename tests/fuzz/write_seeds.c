// Usage: fuzz_write_seeds TARGET FOLDER
#include <stdio.h>

#include "fuzz/targets.h"

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: fuzz_write_seeds TARGET FOLDER\n", stderr);
        return 2;
    }
    const fuzz_target *target = fuzz_find_target(argv[1]);
    test_bytes seed;
    for (int index = 0; (seed = target->seed(index)).items; index++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/seed-%d", argv[2], index);
        test_save_bytes(path, seed);
    }
    return 0;
}
