#include "blocks/legacy.h"

#include <string.h>

#include "base/array.h"

typedef struct legacy_block {
    const char *name;
    bool cube;
    uint8_t state_of_data[16];
    const char *const *states;
} legacy_block;

#include "blocks/legacy_table.inc"

const char *bti_legacy_state(bti_legacy_block block) {
    const legacy_block *row = block >> 4 < (int)BT_COUNT(legacy_blocks) ? &legacy_blocks[block >> 4] : NULL;
    return row && row->name ? row->states[row->state_of_data[block & 15]] : NULL;
}

int bti_legacy_id(const char *name, size_t length) {
    for (int id = 0; id < (int)BT_COUNT(legacy_blocks); id++) {
        const char *known = legacy_blocks[id].name;
        if (known && strlen(known) == length && memcmp(known, name, length) == 0)
            return id;
    }
    return -1;
}

bool bti_legacy_is_cube(unsigned id) {
    return id < BT_COUNT(legacy_blocks) && legacy_blocks[id].cube;
}
