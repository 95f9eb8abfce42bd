// The demo world: a village on a mountain lake, 256 x 128 x 256 blocks, generated as block states.
#pragma once

#include <bricktrace/renderer.h>
#include <bricktrace/source.h>

enum {
    DEMO_SEED = 1,
    DEMO_TIME = 10800, // Late afternoon, in ticks.
};

typedef struct demo_world demo_world;

// The seed shapes the hills, caves and plants; the lake and the village stay where they are.
bt_result demo_create(uint64_t seed, demo_world **out, bt_error *error);
void demo_destroy(demo_world **demo);

bt_source_info demo_info(void);
// As bt_source_read. The chunks asked for must lie inside the world.
bt_result demo_read(const demo_world *demo, const bt_read_params *params, bt_read_report *report, bt_error *error);

// Sets the position and the angles of the view that the world was laid out for.
void demo_place_camera(bt_camera *camera);
