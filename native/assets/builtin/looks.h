// Which painter and which colours go with a texture's name.
#pragma once

#include "assets/builtin/brush.h"

// False if we have no look for that name.
bool bti_look_find(const char *name, bti_look *out);

// The colours of the wood, stone, metal or dye in a name. False if there is none.
bool bti_substance_find(const char *name, bt_color *color, bt_color *accent);
// Of a name that starts with a dye's, else 0.
bt_color bti_dye_color(const char *name);
