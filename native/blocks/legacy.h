// The blocks of 1.12 and before, which saves store as an id and four bits of data. Everything returned is static.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BT_LEGACY_IDS = 4096,
    BT_LEGACY_GAME_IDS = 256, // The rest are for mods.
};

// The id << 4 | the data. Zero is air.
typedef uint16_t bti_legacy_block;

// Its state in 1.13 as far as the id and the data tell, with all properties, sorted. NULL for an id that the game
// lacks.
const char *bti_legacy_state(bti_legacy_block block);
// The id of a block's name in 1.12, without the namespace, or -1.
int bti_legacy_id(const char *name, size_t length);
// Whether blocks of that id fill their cube.
bool bti_legacy_is_cube(unsigned id);
