// Where a world's players live: what they made counts for more than a village, and more where they spent their time.
#pragma once

#include "load/survey.h"

typedef struct settlement {
    double worth; // 0 if there is none.
    double center[3];
    double spread; // The root mean square distance of its columns from the centre.
} settlement;

// The best one on the map.
settlement settlement_find(const survey *map);

// Where else to look than around `from->info.focus`: the place at which players spent most time, or else where one is
// now. `found` is false if neither is far from there. The search is one of samples.
bt_result settlement_find_haunt(const input *from, double out[2], bool *found, bt_error *error);
