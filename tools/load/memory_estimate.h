// Finds out whether a load will fit in memory before it starts.
#pragma once

#include "load/detail.h"
#include "load/settings.h"

// Refuses a load that needs more than this process can have, and warns of one that takes much of it. Without far
// terrain, all of `area` is loaded in full. With `shared_memory` the device's copy counts too.
bt_result memory_check_load(const input *from, const chunk_area *area, const detail_limits *limits,
                            const detail_plan *plan, bool shared_memory, const reporter *user, bt_error *error);
