// Flying, streaming and editing, without a window or a GPU.
#include <math.h>
#include <time.h>

#include "base/map.h"
#include "base/system.h"
#include "load/scene.h"
#include "support/support.h"
#include "tools/samples.h"
#include "view/block_edit.h"
#include "view/spectator.h"

typedef struct rig {
    input source;
    scene world;
    stream *chunks;
    block_editor builder;
} rig;

static void open_rig(rig *out, const char *path, int32_t radius) {
    assert_ok(input_open(&(bt_source_params){path}, &out->source, &error));
    assert_ok(scene_create(&(bt_assets_params){.minecraft = "none"}, &out->world, &error));
    stream_params params = {&out->source, out->world.world, out->world.assets, radius};
    assert_ok(stream_create(&params, &out->chunks, &error));
    assert_ok(block_editor_create(out->world.world, out->world.assets, out->chunks, &out->builder, &error));
}

static void close_rig(rig *self) {
    stream_destroy(&self->chunks);
    scene_destroy(&self->world);
    input_close(&self->source);
}

// Returns how many chunks are loaded once none is waiting.
static uint32_t go_to(rig *self, double x, double z) {
    for (double deadline = bti_now_ms() + 60000;; nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL)) {
        assert_ok(stream_follow(self->chunks, (double[]){x, 0, z}, &error));
        stream_stats stats = stream_get_stats(self->chunks);
        if (!stats.waiting)
            return stats.loaded;
        require(bti_now_ms() < deadline);
    }
}

static const char *state_at(rig *self, int32_t x, int32_t y, int32_t z) {
    return bt_assets_state(self->world.assets, bt_world_get_block(self->world.world, x, y, z));
}

static bt_camera fly(spectator_keys keys, double yaw, int frames) {
    spectator motion = {0};
    bt_camera camera = {.yaw = yaw, .pitch = 60};
    for (int i = 0; i < frames; i++)
        assert_true(spectator_move(&motion, keys, 1.0 / frames, &camera));
    for (int i = 0; spectator_move(&motion, (spectator_keys){0}, 0.01, &camera); i++)
        require(i < 100);
    return camera;
}

// What the start loses the glide makes up, so a second's flight covers the game's speed.
static void test_flight(void **state) {
    (void)state;
    bt_camera west = fly((spectator_keys){.forward = 1}, 90, 100);
    assert_near(west.position[0], -10.9, 0.02);
    assert_near(hypot(west.position[1], west.position[2]), 0, 1e-9);
    assert_near(fly((spectator_keys){.forward = 1}, 90, 3).position[0], west.position[0], 1e-9);
    assert_near(fly((spectator_keys){.right = 1, .sprint = true}, 0, 60).position[0], -21.8, 0.02);
    assert_near(fly((spectator_keys){.up = -1}, 0, 60).position[1], -7.5, 0.02);
    bt_camera diagonal = fly((spectator_keys){.forward = 1, .right = 1}, 30, 60);
    assert_near(hypot(diagonal.position[0], diagonal.position[2]), 10.9, 0.02);
    spectator_turn(&west, 100, 100);
    assert_near(west.yaw, -170, 1e-9);
    assert_near(west.pitch, 90, 0);
}

static void test_chunks_follow_the_camera(void **state) {
    (void)state;
    rig r;
    open_rig(&r, sample_save(), 1);
    assert_int_equal(go_to(&r, -0.5, -0.5), 9);
    assert_string_equal(state_at(&r, -32, 0, -32), "minecraft:stone");
    assert_string_equal(state_at(&r, 16, 0, 0), "minecraft:air");
    assert_int_equal(go_to(&r, 0.5, -0.5), 12); // The row behind stays for now.
    assert_int_equal(go_to(&r, 16.5, -0.5), 12);
    assert_string_equal(state_at(&r, -32, 0, -32), "minecraft:air");
    assert_int_equal(go_to(&r, 40 * 16, 0), 0); // Only an unfinished chunk is there.
    assert_int_equal(go_to(&r, 100 * 16, 0), 1);
    assert_int_equal(go_to(&r, -1e6, 1e6), 0);

    uint64_t seed = 1;
    for (int i = 0; i < 300; i++) // Faster than the workers can follow.
        assert_ok(stream_follow(r.chunks, (double[]){bti_random_float(&seed) * 200 - 100, 0, 0}, &error));
    assert_int_equal(go_to(&r, 100 * 16, 0), 1);
    assert_string_equal(state_at(&r, 0, 0, 0), "minecraft:air");
    close_rig(&r);
}

static void test_edits_outlast_their_chunk(void **state) {
    (void)state;
    rig r;
    open_rig(&r, sample_save(), 1);
    go_to(&r, 0, 0);
    bt_camera above_log = {{2.5, 30.5, 3.5}, .pitch = 90}, above_grass = {{-0.5, 30.5, -0.5}, .pitch = 90};
    block_editor_pick(&r.builder, &above_log);
    assert_ok(block_editor_break(&r.builder, &above_log, &error));
    for (int y = 4; y < 30; y++) // Up into a section that the save does not have.
        assert_ok(block_editor_place(&r.builder, &above_grass, &error));
    assert_fails(block_editor_place(&r.builder, &above_grass, &error), BT_ERROR_ARGUMENT, "in the way");
    assert_ok(block_editor_break(&r.builder, &above_grass, &error));
    assert_int_equal(stream_get_stats(r.chunks).edits, 27);

    go_to(&r, 100 * 16, 0);
    assert_string_equal(state_at(&r, -1, 28, -1), "minecraft:air");
    assert_fails(stream_set_block(r.chunks, (int32_t[]){0, 9, 0}, 1, &error), BT_ERROR_ARGUMENT, "not loaded");
    go_to(&r, 0, 0);
    assert_string_equal(state_at(&r, 2, 4, 3), "minecraft:air");
    assert_string_equal(state_at(&r, -1, 28, -1), "minecraft:oak_log[axis=y]");
    assert_string_equal(state_at(&r, -1, 29, -1), "minecraft:air");
    close_rig(&r);
}

static void test_aim(void **state) {
    (void)state;
    rig r;
    open_rig(&r, sample_save(), 2);
    go_to(&r, 0, 0);
    aim log = block_editor_aim(&r.builder, &(bt_camera){{9.5, 4.5, 3.5}, .yaw = 90});
    assert_memory_equal(log.block, ((int32_t[]){2, 4, 3}), sizeof log.block);
    assert_memory_equal(log.before, ((int32_t[]){3, 4, 3}), sizeof log.before);
    aim lake_bed = block_editor_aim(&r.builder, &(bt_camera){{-20.5, 9, 0.5}, .pitch = 45});
    assert_memory_equal(lake_bed.block, ((int32_t[]){-21, 2, 6}), sizeof lake_bed.block);
    assert_int_equal(block_editor_aim(&r.builder, &(bt_camera){{0, 9, 0}, .pitch = -90}).material, BT_MATERIAL_AIR);
    assert_int_equal(block_editor_aim(&r.builder, &(bt_camera){{0, EDIT_REACH + 5, 0}, .pitch = 90}).material,
                     BT_MATERIAL_AIR);
    close_rig(&r);
}

static void test_building_beside_a_schematic(void **state) {
    (void)state;
    rig r;
    open_rig(&r, sample_schematic(), -1);
    assert_int_equal(go_to(&r, -500, 0), 1);
    assert_ok(block_editor_place(&r.builder, &(bt_camera){{-5, 0.5, 0.5}, .yaw = -90}, &error));
    assert_int_equal(go_to(&r, 5000, 0), 1);
    assert_string_equal(state_at(&r, -1, 0, 0), "minecraft:stone");
    close_rig(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_flight),
        cmocka_unit_test(test_chunks_follow_the_camera),
        cmocka_unit_test(test_edits_outlast_their_chunk),
        cmocka_unit_test(test_aim),
        cmocka_unit_test(test_building_beside_a_schematic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
