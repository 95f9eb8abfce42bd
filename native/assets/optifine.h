// The files that packs hold for OptiFine and for the mods that follow it.
#pragma once

#include "assets/packs.h"

enum {
    BT_SUFFIX_SIZE = 32
};

// Notes the features that are not drawn as omissions. `emissive_suffix` gets the ending, such as "_e", that marks a
// texture's glowing overlay; it is empty if the packs set none.
bt_result bti_optifine_read(bti_packs *packs, char emissive_suffix[BT_SUFFIX_SIZE], bt_error *error);
