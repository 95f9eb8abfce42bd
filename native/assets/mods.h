// What a user gives as a pack: a resource pack, a data pack, a mod's jar with the jars inside it, or a folder of mods.
#pragma once

#include "assets/packs.h"

enum {
    BT_MAX_JAR_DEPTH = 8,
    BT_MAX_INNER_JARS = 4096,          // Of one such pack,
    BT_MAX_INNER_JARS_BYTES = 1 << 30, // and their sum.
};

// A failure leaves the stack as it was. A jar in a folder or in another jar that does not open is only warned of.
bt_result bti_mods_add(bti_packs *packs, const char *path, bt_error *error);
