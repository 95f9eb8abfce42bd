// The keys that the programs' JSON reports had in 0.1.0.
#pragma once

#include "tools/program.h"

// Fails unless `report` has each key that json-keys.txt lists under `part`, with a value of the same type.
void assert_released_keys(json_t *report, const char *part);
