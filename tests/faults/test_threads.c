// Streaming, edits, new materials, workers and frames, all at once. Meant for ThreadSanitizer.
#include "faults/game.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/map.h"

enum {
    SIDE = 5, // Columns: few, so that the threads meet.
    FRAMES = 80,
};

typedef struct shared {
    game game;
    pthread_mutex_t renderer_calls;
    // Relaxed, since an order between the threads would hide their races.
    atomic_uint frames;
} shared;

typedef struct actor {
    bt_result (*act)(struct actor *self, bt_error *error);
    uint32_t per_frame; // Acts.
    shared *shared;
    uint64_t seed;
    pthread_t thread;
    atomic_uint acts;
    bt_error error;
} actor;

static int32_t below(actor *self, uint32_t limit) {
    return (int32_t)(bti_random(&self->seed) % limit);
}

static bt_result stream(actor *self, bt_error *error) {
    const scenery *world = &self->shared->game.scenery;
    int32_t x = below(self, SIDE), z = below(self, SIDE), choice = below(self, 12);
    if (choice == 0)
        bt_world_remove_section(world->world, x, 0, z);
    else if (choice == 1)
        bt_world_remove_column(world->world, x, z);
    else if (choice == 2)
        bt_world_finish_loading(world->world);
    else
        return scenery_load_column(world, x, z, error);
    return BT_OK;
}

static bt_result place(actor *self, bt_material material, bt_error *error) {
    int32_t x = below(self, SIDE * 16), y = below(self, 20), z = below(self, SIDE * 16);
    return bt_world_set_block(self->shared->game.scenery.world, x, y, z, material, error);
}

static bt_result edit(actor *self, bt_error *error) {
    return place(self, self->shared->game.scenery.blocks[below(self, SCENERY_BLOCK_COUNT)], error);
}

// Two threads do this, and often add the same shape at the same time.
static bt_result add_material(actor *self, bt_error *error) {
    bt_world *world = self->shared->game.scenery.world;
    uint64_t texels = bti_random(&self->seed);
    bt_texture texture;
    bt_material material;
    BT_TRY(bt_world_add_texture(world, &(bt_texture_desc){.color = {(uint8_t *)&texels, 1, 1, 2}}, &texture, error));
    BT_TRY(bt_world_add_finish(world, &(bt_finish_desc){.texture = texture}, &(bt_finish){0}, error));
    bt_quad faces[6];
    bt_quad look = {.texture = below(self, 2) ? texture : 0, .color = self->acts + 1};
    bt_box_quads((float[]){0, 0, 0}, (float[]){1, self->acts % 2 ? 1.5f : 1, 1}, &look, faces);
    BT_TRY(bt_world_add_material(world, &(bt_material_desc){&(bt_variant){faces, 6}, 1}, &material, error));
    return place(self, material, error);
}

static bt_result prepare(actor *self, bt_error *error) {
    return bt_world_prepare(self->shared->game.scenery.world, 2, NULL, error);
}

static bt_result record_ahead(actor *self, bt_error *error) {
    pthread_mutex_lock(&self->shared->renderer_calls);
    bt_result result = bt_renderer_record_ahead(self->shared->game.renderer, 0, error);
    pthread_mutex_unlock(&self->shared->renderer_calls);
    return result;
}

static bt_result look(actor *self, bt_error *error) {
    bt_world *world = self->shared->game.scenery.world;
    bt_material material = bt_world_get_block(world, below(self, SIDE * 16), below(self, 8), below(self, SIDE * 16));
    bt_world_stats stats;
    bt_world_get_stats(world, &stats);
    return material < stats.materials ? BT_OK : bti_fail(error, BT_ERROR_ARGUMENT, "a block has an unknown material");
}

// As the mod compiles a new renderer while the old one's frames are in flight.
static bt_result use_another_renderer(actor *self, bt_error *error) {
    if (self->acts % 10)
        return BT_OK;
    bt_renderer *renderer;
    BT_TRY(bt_renderer_create(self->shared->game.device, NULL, &renderer, error));
    bt_result result = bt_renderer_render(renderer, &(bt_frame){0}, &(bt_image){1, 1, 1, (uint8_t[4]){0}}, error);
    bt_renderer_destroy(&renderer);
    return result;
}

static uint32_t peek(atomic_uint *counter) {
    return atomic_load_explicit(counter, memory_order_relaxed);
}

static void give_way(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

// Actors and frames keep within a few frames of each other, so they overlap however the system schedules them.
static void *run_actor(void *user) {
    actor *self = user;
    while (peek(&self->acts) < FRAMES * self->per_frame) {
        if (peek(&self->acts) > (peek(&self->shared->frames) + 2) * self->per_frame) {
            give_way();
            continue;
        }
        if (!self->error.code)
            self->act(self, &self->error);
        atomic_fetch_add_explicit(&self->acts, 1, memory_order_relaxed);
    }
    return NULL;
}

static void run(bt_backend backend) {
    shared all = {.renderer_calls = PTHREAD_MUTEX_INITIALIZER};
    game *played = &all.game;
    game_start(played, MOCK_CARD, backend);
    actor actors[] = {{stream, 2},       {stream, 2},  {edit, 4},    {edit, 4}, {add_material, 1},
                      {add_material, 1}, {prepare, 4}, {prepare, 4}, {look, 4}, {use_another_renderer, 1},
                      {record_ahead, 1}};
    for (size_t i = 0; i < BT_COUNT(actors); i++) {
        actors[i].shared = &all;
        actors[i].seed = i;
        require(pthread_create(&actors[i].thread, NULL, run_actor, &actors[i]) == 0);
    }
    bt_error first = {0};
    for (uint32_t number = 0; number < FRAMES; number++) {
        for (size_t i = 0; i < BT_COUNT(actors); i++)
            while (peek(&actors[i].acts) < number * actors[i].per_frame)
                give_way();
        pthread_mutex_lock(&all.renderer_calls);
        if (!first.code)
            scenery_set_props(&played->scenery, played->renderer, 1 + number % 8, &played->props, &first);
        bt_frame frame = scenery_frame(number, 40, BT_PRESET_MEDIUM, &played->props);
        frame.environment.ticks = number;
        if (!first.code)
            mock_host_frame(&played->host, played->renderer, &frame, 16, 9, &first);
        pthread_mutex_unlock(&all.renderer_calls);
        atomic_store_explicit(&all.frames, number + 1, memory_order_relaxed);
    }
    for (size_t i = 0; i < BT_COUNT(actors); i++)
        pthread_join(actors[i].thread, NULL);
    assert_string_equal(first.message, "");
    for (size_t i = 0; i < BT_COUNT(actors); i++)
        assert_string_equal(actors[i].error.message, "");

    // No update was lost: showing the world anew encodes every section again.
    bt_renderer_stats raced = game_settle(played, &(bt_camera){0});
    assert_ok(bt_renderer_set_world(played->renderer, NULL, &error));
    assert_ok(bt_renderer_set_world(played->renderer, played->scenery.world, &error));
    bt_renderer_stats fresh = game_settle(played, &(bt_camera){0});
    assert_true(fresh.sections > SIDE);
    assert_int_equal(raced.sections, fresh.sections);
    assert_int_equal(raced.bricks, fresh.bricks);
    assert_int_equal(raced.lights, fresh.lights);
    game_quit(played);
}

static void with_rt(void **state) {
    run(BT_BACKEND_RT);
}

static void with_compute(void **state) {
    run(BT_BACKEND_COMPUTE);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(with_rt), cmocka_unit_test(with_compute)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
#ifdef NO_THREAD_SANITIZER
    puts("Skipped: ThreadSanitizer does not run on this system, so races went unseen");
    failures = failures ? failures : TEST_SKIPPED;
#endif
    return failures;
}
