// Bakes block states, and remembers which state each material came from. Safe from any thread.
#pragma once

#include <pthread.h>

#include <bricktrace/assets.h>
#include <bricktrace/source.h>

#include "base/map.h"

typedef struct bakery {
    bt_assets *assets;
    pthread_mutex_t lock;
    bti_map states; // By material.
} bakery;

void bakery_init(bakery *out, bt_assets *assets);
void bakery_destroy(bakery *self);

bt_result bakery_material(bakery *self, const char *state, int32_t data_version, bt_material *out, bt_error *error);
// The first state that gave this material: states that look the same share one. It lasts as long as the bakery.
const char *bakery_state(bakery *self, bt_material material);
// Air or a plain fluid, which a hand reaches through.
bool bakery_is_passable(bakery *self, bt_material material);

// Gives a world the sections of a column.
bt_result bakery_load_column(bakery *self, const bt_source_column *column, bt_world *world, bt_error *error);
