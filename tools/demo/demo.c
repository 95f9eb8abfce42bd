#include "demo/demo.h"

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
    int width;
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

static bt_result read_column(void *user, int64_t index, uint32_t worker, bt_error *error) {
    const demo_reading *work = user;
    section_storage storage[SECTIONS];
    bt_source_section sections[SECTIONS];
    bt_source_column column = {
        .x = work->params->chunk_min[0] + (int32_t)(index % work->width),
        .z = work->params->chunk_min[1] + (int32_t)(index / work->width),
        .sections = sections,
        .section_count = SECTIONS,
        .worker = worker,
    };
    for (int y = 0; y < SECTIONS; y++)
        sections[y] = copy_section(work->world, column.x, y, column.z, &storage[y]);
    return work->params->column(work->params->user, &column, error);
}

bt_result demo_read(const demo_world *demo, const bt_read_params *params, bt_read_report *report, bt_error *error) {
    bt_read_params bounded = *params;
    for (int axis = 0; axis < 2 && !params->bounded; axis++) {
        bounded.chunk_min[axis] = 0;
        bounded.chunk_max[axis] = CHUNKS - 1;
    }
    demo_reading work = {.world = &demo->blocks, .params = &bounded};
    work.width = bounded.chunk_max[0] - bounded.chunk_min[0] + 1;
    int count = work.width * (bounded.chunk_max[1] - bounded.chunk_min[1] + 1);
    BT_TRY(bti_run_items(params->threads, count, read_column, &work, error));
    if (report)
        *report = (bt_read_report){.full_chunks = count};
    return BT_OK;
}
