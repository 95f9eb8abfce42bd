// The part of a state that games before 1.13 did not store with the block: they worked it out from the neighbours as
// they drew it, or kept it in a block entity.
#pragma once

#include "formats/flatten.h"

enum {
    BT_DERIVED_STATE_SIZE = 160
};

// Writes the whole state of one of the game's own blocks. False, and nothing written, if its id and data tell it all.
bool bti_derive_state(const bti_legacy_world *world, const int32_t at[3], bti_legacy_block block,
                      char out[BT_DERIVED_STATE_SIZE]);
