#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "fuzz/harness.h"

const fuzz_target *fuzz_target_at(size_t index) {
    const fuzz_target *const families[] = {fuzz_save_targets, fuzz_pack_targets, fuzz_shot_targets,
                                           fuzz_entity_targets};
    for (size_t i = 0; i < BT_COUNT(families); i++)
        for (const fuzz_target *target = families[i]; target->name; target++)
            if (!index--)
                return target;
    return NULL;
}

const fuzz_target *fuzz_find_target(const char *name) {
    const fuzz_target *target;
    for (size_t i = 0; name && (target = fuzz_target_at(i)); i++)
        if (strcmp(name, target->name) == 0)
            return target;
    fputs("The targets are:", stderr);
    for (size_t i = 0; (target = fuzz_target_at(i)); i++)
        fprintf(stderr, " %s", target->name);
    fputs("\n", stderr);
    exit(2);
}

test_bytes fuzz_mutate(const fuzz_target *target, const test_bytes *input, uint64_t *random) {
    test_bytes donor = {0};
    while (!donor.items)
        donor = target->seed((int)(bti_random(random) % FUZZ_MAX_TEXT_SEEDS));
    test_bytes changed = target->mutate(input, &donor, random);
    free(donor.items);
    return changed;
}
