// The far terrain of an input, with its cache, and the chunks that are kept in full in front of it.
#pragma once

#include <bricktrace/assets.h>

#include "load/detail.h"

typedef struct horizon_loader horizon_loader;

typedef struct horizon_params {
    const input *from; // It must stay open while anything is loaded.
    const char *path;  // As the user gave it; NULL for the demo world.
    bt_world *world;
    bt_assets *assets;
    detail_limits limits;
    bt_listener listener;
    bool entities; // Columns in full are read with them.
} horizon_params;

bt_result horizon_create(const horizon_params *params, horizon_loader **out, bt_error *error);
void horizon_destroy(horizon_loader **handle);

bt_far_terrain *horizon_terrain(const horizon_loader *self);
const detail_limits *horizon_limits(const horizon_loader *self);
// Ends the reads that are under way, and all later ones, with BT_ERROR_CANCELLED. Safe from any thread.
void horizon_interrupt(horizon_loader *self, bool interrupted);

// How full chunks get into the world, and out of it. `add` is called from several threads at once.
typedef struct column_sink {
    bt_result (*add)(void *user, const bt_source_column *column, bt_error *error);
    void (*remove)(void *user, int32_t x, int32_t z);
    void *user;
} column_sink;

// Loads the chunks that the plan keeps in full, on all cores, and removes the others. Adds to `report`.
bt_result horizon_load_full(horizon_loader *self, const detail_plan *plan, const column_sink *sink,
                            bt_read_report *report, bt_error *error);
// The chunks that horizon_load_full has loaded so far.
uint64_t horizon_full_loads(const horizon_loader *self);
// The chunks that are shown now, in full or not.
uint64_t horizon_chunks(const horizon_loader *self);
