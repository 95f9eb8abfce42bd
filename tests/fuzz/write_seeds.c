// Usage: fuzz_write_seeds TARGET FOLDER. Without arguments, it lists the targets.
#include <stdio.h>

#include "fuzz/targets.h"

int main(int argc, char **argv) {
    if (argc != 3) {
        for (size_t i = 0; fuzz_target_at(i); i++)
            puts(fuzz_target_at(i)->name);
        return argc == 1 ? 0 : 2;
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
