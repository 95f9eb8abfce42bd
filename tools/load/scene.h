// A world filled from an input, with the assets that gave it its materials.
#pragma once

#include <bricktrace/assets.h>

#include "load/input.h"

typedef struct block_edit {
    int32_t position[3];
    const char *state;
} block_edit;

typedef struct scene {
    bt_world *world;
    bt_assets *assets;
    bt_read_report report;
    double load_ms; // Opening the assets, reading and baking.
} scene;

// Makes an empty world and opens the assets: quick, so that a bad pack is found before any long work.
bt_result scene_create(const bt_assets_params *params, scene *out, bt_error *error);
void scene_destroy(scene *self);

// Safe from any thread.
bt_result scene_load_column(scene *self, const bt_source_column *column, bt_error *error);
// Loads one chunk, as it would arrive in the game.
bt_result scene_add_column(scene *self, const input *from, int32_t x, int32_t z, bt_error *error);

// Loads an area on all cores and tells the world that it is complete.
// The sections arrive as if the input had been saved after `edits`, of which there may be none.
bt_result scene_load(scene *self, const input *from, const chunk_area *area, const block_edit *edits, size_t edit_count,
                     bt_error *error);
