// Without the game, a pack's models lack the parents that they build on. We stand in for the simplest.
#pragma once

#include <stdbool.h>

// The JSON of our model with that id, or NULL.
const char *bti_builtin_parent(const char *id);

// Whether the game has a model like this, going by its name.
bool bti_is_game_model(const char *id);
