// Seeded play, whose memory must stay flat. Usage: test_soak [ROUNDS [driver]]
// With `driver` it runs on the system's Vulkan driver in place of the mock.
#include "faults/game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/map.h"
#include "faults/heap.h"

enum {
    ROUND_FRAMES = 100,
    RADIUS = 3, // Columns.
    PARTS = 4,  // Of a run, which are compared.
};

static uint32_t rounds = 16;
static bool on_driver;

typedef struct soak {
    game game;
    uint64_t seed;
    bool switches_worlds; // And records most frames ahead.
    uint32_t frames;
    double x, z, heading;
    int32_t centre[2]; // Of the loaded columns.
    uint32_t width, height;
    bt_preset preset;
} soak;

typedef enum measure {
    HOST_KIB, // This and the blocks are the library's own, without the driver's.
    HOST_BLOCKS,
    DEVICE_KIB,
    OBJECTS,
    MEASURE_COUNT,
} measure;

// Arrays keep the room of their busiest moment, and VMA keeps an empty block.
static const struct {
    const char *name;
    int64_t slack;
} measures[MEASURE_COUNT] = {{"host KiB", 32}, {"host blocks", 4}, {"device KiB", 16 << 10}, {"objects", 2}};

typedef struct range {
    int64_t least, most;
} range;

static uint32_t below(soak *self, uint32_t limit) {
    return (uint32_t)(bti_random(&self->seed) % limit);
}

static bool within(const int32_t centre[2], int32_t x, int32_t z) {
    return abs(x - centre[0]) <= RADIUS && abs(z - centre[1]) <= RADIUS;
}

static void stream(soak *self, bool reload) {
    const int32_t *old = self->centre, now[2] = {(int32_t)floor(self->x / 16), (int32_t)floor(self->z / 16)};
    for (int32_t x = -RADIUS; x <= RADIUS; x++)
        for (int32_t z = -RADIUS; z <= RADIUS; z++)
            if (reload || !within(now, old[0] + x, old[1] + z))
                bt_world_remove_column(self->game.scenery.world, old[0] + x, old[1] + z);
    for (int32_t x = now[0] - RADIUS; x <= now[0] + RADIUS; x++)
        for (int32_t z = now[1] - RADIUS; z <= now[1] + RADIUS; z++)
            if (reload || !within(old, x, z))
                assert_ok(scenery_load_column(&self->game.scenery, x, z, &error));
    self->centre[0] = now[0];
    self->centre[1] = now[1];
}

static void show(soak *self) {
    assert_ok(bt_world_prepare(self->game.scenery.world, 32, NULL, &error));
    bt_frame frame = scenery_frame(self->x, self->z, self->preset, &self->game.props);
    frame.environment.ticks = below(self, 1000);
    game_frame(&self->game, &frame, self->width, self->height);
    if (self->switches_worlds && ++self->frames % 8)
        assert_ok(bt_renderer_record_ahead(self->game.renderer, 0, &error));
}

static void play_frame(soak *self) {
    game *played = &self->game;
    self->heading += bti_random_float(&self->seed) - 0.5;
    self->x += 2 * cos(self->heading);
    self->z += 2 * sin(self->heading);
    uint32_t event = below(self, 200);
    if (event < 2) {
        self->x = below(self, 2000000) - 1e6;
        self->z = below(self, 2000000) - 1e6;
    } else if (event < 10) {
        self->width = 1 + below(self, on_driver ? 48 : 1920);
        self->height = 1 + below(self, on_driver ? 27 : 1080);
        self->preset = (bt_preset)below(self, BT_PRESET_ULTRA + 1);
    } else if (event < 30) {
        bt_renderer_remove_mesh(played->renderer, &played->props.instances[event % 2].mesh);
    }
    bool switches = event == 30 && self->switches_worlds;
    if (switches)
        game_switch_world(played);
    stream(self, switches);
    for (int i = 0; i < 3; i++) {
        int32_t x = (int32_t)self->x + (int32_t)below(self, 32) - 16,
                z = (int32_t)self->z + (int32_t)below(self, 32) - 16;
        int32_t y = (int32_t)below(self, 40);
        assert_ok(bt_world_set_block(played->scenery.world, x, y, z,
                                     played->scenery.blocks[below(self, SCENERY_BLOCK_COUNT)], &error));
    }
    assert_ok(scenery_set_props(&played->scenery, played->renderer, 1 + below(self, 64), &played->props, &error));
    show(self);
}

// Goes back to one place and one picture, where the same memory should do each time.
static void measure_at_home(soak *self, range ranges[MEASURE_COUNT], bool first) {
    self->x = self->z = 0;
    self->width = 32;
    self->height = 18;
    self->preset = BT_PRESET_MEDIUM;
    stream(self, true);
    game_settle(&self->game, &(bt_camera){0});
    for (int i = 0; i < 2 * (MOCK_FRAMES_IN_FLIGHT + 1); i++)
        show(self);
    bt_renderer_stats stats;
    bt_renderer_get_stats(self->game.renderer, &stats);
    assert_true(on_driver || stats.reserved_bytes == mock_allocated_bytes());
    const int64_t now[] = {heap_bytes() >> 10, heap_blocks(), (int64_t)stats.reserved_bytes >> 10, mock_object_count()};
    for (measure i = 0; i < MEASURE_COUNT; i++)
        ranges[i] = (range){first ? now[i] : BT_MIN(ranges[i].least, now[i]), BT_MAX(ranges[i].most, now[i])};
}

static void run(bt_backend backend, bool switches_worlds) {
    soak self = {.seed = 1 + backend, .switches_worlds = switches_worlds, .width = 16, .height = 9};
    game_start(&self.game, on_driver ? MOCK_ABSENT : MOCK_CARD, backend);
    stream(&self, true);
    range parts[PARTS][MEASURE_COUNT] = {0};
    for (unsigned part = 0; part < PARTS; part++) {
        for (uint32_t round = 0; round < rounds / PARTS; round++) {
            for (int frame = 0; frame < ROUND_FRAMES; frame++)
                play_frame(&self);
            measure_at_home(&self, parts[part], round == 0);
        }
        printf("To frame %u", (part + 1) * (rounds / PARTS) * ROUND_FRAMES);
        for (measure i = 0; i < MEASURE_COUNT; i++)
            printf(", %s %lld-%lld", measures[i].name, (long long)parts[part][i].least, (long long)parts[part][i].most);
        puts("");
    }
    game_quit(&self.game);

    // What is in use scatters with the way that led home. Growth lifts the whole range.
    for (measure i = 0; i < MEASURE_COUNT; i++)
        if (parts[PARTS - 1][i].least > BT_MAX(parts[0][i].most, parts[1][i].most) + measures[i].slack)
            fail_msg("%s grow", measures[i].name);
}

static void rt_in_one_world(void **state) {
    run(BT_BACKEND_RT, false);
}

static void rt_through_many_worlds(void **state) {
    run(BT_BACKEND_RT, true);
}

static void query_through_many_worlds(void **state) {
    run(BT_BACKEND_QUERY, true);
}

static void compute_in_one_world(void **state) {
    run(BT_BACKEND_COMPUTE, false);
}

int main(int argc, char **argv) {
    if (argc > 1)
        rounds = (uint32_t)BT_MAX(strtoul(argv[1], NULL, 10), PARTS);
    on_driver = argc > 2;
    const struct CMUnitTest tests[] = {cmocka_unit_test(rt_in_one_world), cmocka_unit_test(rt_through_many_worlds),
                                       cmocka_unit_test(query_through_many_worlds),
                                       cmocka_unit_test(compute_in_one_world)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
