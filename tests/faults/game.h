// The library as the mod holds it, on the mock: an adopted device, a renderer with meshes, and a world.
#pragma once

#include "support/support.h"

#include "faults/mock/mock.h"
#include "faults/scenery.h"

typedef struct game {
    mock_host host;
    bt_device *device;
    bt_renderer *renderer;
    scenery scenery;
    scenery_props props;
    int64_t blocks_before; // Of the heap.
} game;

extern const bt_renderer_params game_renderer_params;

// With MOCK_ABSENT the device is our own, and frames are offscreen.
void game_start(game *self, mock_model model, bt_backend backend);
// Fails the test if a rule was broken or anything is left.
void game_quit(game *self);
void game_frame(game *self, const bt_frame *frame, uint32_t width, uint32_t height);
// Flushes, and describes what the GPU then has.
bt_renderer_stats game_settle(game *self, const bt_camera *camera);
// Replaces the world by an empty one, while frames are in flight.
void game_switch_world(game *self);
