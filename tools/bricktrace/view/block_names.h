// Bakes block states, and remembers which state each material came from. Safe from any thread.
#pragma once

#include <pthread.h>

#include <bricktrace/assets.h>
#include <bricktrace/source.h>

#include "base/map.h"

typedef struct block_names {
    bt_assets *assets;
    pthread_mutex_t lock;
    bti_map states; // By material.
} block_names;

void block_names_init(block_names *out, bt_assets *assets);
void block_names_destroy(block_names *self);

bt_result block_names_material(block_names *self, const char *state, int32_t data_version, bt_material *out,
                               bt_error *error);
// The first state that gave this material: states that look the same share one. It lasts as long as `self`.
const char *block_names_state(block_names *self, bt_material material);
// Air or a plain fluid, which edits reach through.
bool block_names_is_passable(block_names *self, bt_material material);

// Gives a world the sections of a column.
bt_result block_names_load_column(block_names *self, const bt_source_column *column, bt_world *world, bt_error *error);
