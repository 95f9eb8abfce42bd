// A world filled from an input, with the assets that gave it its materials.
#pragma once

#include <bricktrace/entities.h>

#include "load/horizon.h"
#include "load/settings.h"

typedef struct block_edit {
    int32_t position[3];
    const char *state;
} block_edit;

typedef struct scene {
    bt_world *world;
    bt_assets *assets;
    horizon_loader *horizon; // NULL unless there is far terrain, which the renderer must then be created for.
    detail_plan plan;        // With that, what is to be loaded.
    bt_entities *entities;   // NULL if none are drawn.
    bt_read_report report;
    double load_ms; // Opening the assets, reading and baking.
} scene;

// Makes an empty world and opens the assets: quick, so that a bad pack is found before any long work.
bt_result scene_create(const bt_assets_params *params, scene *out, bt_error *error);
void scene_destroy(scene *self);

typedef struct detail_request {
    const char *path;       // Of the input, as in scene_options. So are the next two.
    int64_t detail, radius; //
    chunk_area area;
    bt_camera camera;
    uint32_t width, height;
    bool shared_memory; // The device has none of its own.
} detail_request;

// Call it before loading, and again if the input's crop changes. Gives the scene far terrain if the request needs it,
// and refuses a load that cannot fit. With far terrain, what is loaded is centred as in detail.h, and `from` must stay
// open until the last load.
bt_result scene_choose_detail(scene *self, const input *from, const detail_request *request, const reporter *user,
                              bt_error *error);
// For a scene with far terrain, in place of scene_load and a follower: loads what the camera needs, and removes the
// rest. What the world then holds does not depend on where the camera was before.
bt_result scene_look_from(scene *self, const bt_camera *camera, uint32_t width, uint32_t height, bt_error *error);

// Safe from any thread.
bt_result scene_load_column(scene *self, const bt_source_column *column, bt_error *error);
void scene_remove_column(scene *self, int32_t x, int32_t z);
// Loads one chunk, as it would arrive in the game.
bt_result scene_add_column(scene *self, const input *from, int32_t x, int32_t z, bt_error *error);

// Loads an area on all cores and tells the world that it is complete.
// The sections arrive as if the input had been saved after `edits`, of which there may be none.
bt_result scene_load(scene *self, const input *from, const chunk_area *area, const block_edit *edits, size_t edit_count,
                     bt_error *error);
