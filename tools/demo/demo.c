#include "demo/demo.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/system.h"
#include "demo/canvas.h"
#include "demo/features.h"

enum {
    SECTIONS = CANVAS_HEIGHT / 16,
    CHUNKS = CANVAS_SIDE / 16,
    FIRST_ALPINE_SECTION = 5,
};

struct demo_world {
    canvas blocks;
};

bt_result demo_create(uint64_t seed, demo_world **out, bt_error *error) {
    demo_world *demo = calloc(1, sizeof *demo);
    if (!demo)
        return bti_out_of_memory(error);
    canvas *world = &demo->blocks;
    canvas_init(world, seed);
    shape_land(world);
    level_plots(world);
    fill_land(world);
    carve_caves(world);
    build_village(world);
    grow_plants(world);
    canvas_join_fences(world);
    if (world->out_of_memory) {
        demo_destroy(&demo);
        return bti_out_of_memory(error);
    }
    *out = demo;
    return BT_OK;
}

void demo_destroy(demo_world **demo) {
    if (*demo)
        canvas_release(&(*demo)->blocks);
    free(*demo);
    *demo = NULL;
}

bt_source_info demo_info(void) {
    return (bt_source_info){
        .format = "demo",
        .dimension = "minecraft:overworld",
        .chunks = CHUNKS * CHUNKS,
        .chunk_max = {CHUNKS - 1, CHUNKS - 1},
        .focus = {CANVAS_SIDE / 2, CANVAS_SIDE / 2},
    };
}

void demo_place_camera(bt_camera *camera) {
    *camera = (bt_camera){.position = {79, 58, 178}, .yaw = -120, .pitch = -3, .fov = camera->fov};
}

typedef struct demo_reading {
    const canvas *world;
    const bt_read_params *params;
    int width, count;
    atomic_int next;
    atomic_bool failed;
    bt_error error; // Written by the thread that sets `failed`.
} demo_reading;

typedef struct section_storage {
    const char *states[CANVAS_STATES];
    uint16_t blocks[BT_SECTION_BLOCKS];
} section_storage;

static bt_source_section copy_section(const canvas *world, int x, int y, int z, section_storage *storage) {
    static const char *const biomes[] = {"minecraft:forest", "minecraft:meadow"};
    uint16_t numbers[CANVAS_STATES] = {0}; // One more than each state's index in the section's palette.
    uint32_t count = 0;
    for (int i = 0; i < BT_SECTION_BLOCKS; i++) {
        block here = canvas_get(world, x * 16 + (i & 15), y * 16 + (i >> 8), z * 16 + (i >> 4 & 15));
        if (!numbers[here]) {
            storage->states[count] = world->states[here];
            numbers[here] = (uint16_t)++count;
        }
        storage->blocks[i] = numbers[here] - 1;
    }
    return (bt_source_section){
        .y = y,
        .states = storage->states,
        .state_count = count,
        .blocks = count > 1 ? storage->blocks : NULL,
        .biomes = &biomes[y >= FIRST_ALPINE_SECTION],
        .biome_count = 1,
    };
}

static void read_columns(void *user) {
    demo_reading *work = user;
    section_storage storage[SECTIONS];
    bt_source_section sections[SECTIONS];
    for (int i = work->next++; i < work->count && !work->failed; i = work->next++) {
        bt_source_column column = {
            .x = work->params->chunk_min[0] + i % work->width,
            .z = work->params->chunk_min[1] + i / work->width,
            .sections = sections,
            .section_count = SECTIONS,
        };
        for (int y = 0; y < SECTIONS; y++)
            sections[y] = copy_section(work->world, column.x, y, column.z, &storage[y]);
        bt_error error = {0};
        error.code = work->params->column(work->params->user, &column, &error);
        if (error.code != BT_OK && !atomic_exchange(&work->failed, true))
            work->error = error;
    }
}

bt_result demo_read(const demo_world *demo, const bt_read_params *params, bt_read_report *report, bt_error *error) {
    bt_read_params bounded = *params;
    for (int axis = 0; axis < 2 && !params->bounded; axis++) {
        bounded.chunk_min[axis] = 0;
        bounded.chunk_max[axis] = CHUNKS - 1;
    }
    demo_reading work = {.world = &demo->blocks, .params = &bounded};
    work.width = bounded.chunk_max[0] - bounded.chunk_min[0] + 1;
    work.count = work.width * (bounded.chunk_max[1] - bounded.chunk_min[1] + 1);
    bti_run_workers(params->threads, read_columns, &work);
    if (work.failed)
        return bti_fail(error, work.error.code, "%s", work.error.message);
    if (report)
        *report = (bt_read_report){.full_chunks = work.count};
    return BT_OK;
}
