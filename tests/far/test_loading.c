// How the programs choose detail, and load a save with far terrain. Needs no GPU.
#include <stdlib.h>

#include "base/system.h"
#include "formats/saves.h"
#include "load/scene.h"
#include "tools/samples.h"
#include "view/stream.h"

static const reporter nobody;

static detail_plan plan_for(int64_t detail, int32_t radius, double fov, uint32_t height) {
    const detail_limits limits = detail_limits_of(detail, radius, &(chunk_area){.radius = radius});
    return detail_plan_for(&limits, &(bt_camera){.position = {8, 80, 8}, .fov = fov}, height * 16 / 9, height);
}

static void test_detail_follows_the_picture(void **state) {
    (void)state;
    // A camera's path may widen the default radius.
    detail_limits limits = detail_limits_of(OPTION_UNSET, OPTION_UNSET, &(chunk_area){.radius = 36});
    assert_false(detail_needs_far_terrain(&limits));
    limits = detail_limits_of(DETAIL_ALL, 256, &(chunk_area){.radius = 256});
    assert_false(detail_needs_far_terrain(&limits));
    limits = detail_limits_of(8, OPTION_UNSET, &(chunk_area){.radius = 32});
    assert_true(detail_needs_far_terrain(&limits));

    detail_plan plan = plan_for(DETAIL_AUTO, 256, 70, 360);
    assert_true(detail_is_full(&plan, 32, -32) && !detail_is_full(&plan, 33, 0));
    plan = plan_for(DETAIL_AUTO, 256, 70, 1080);
    assert_true(detail_is_full(&plan, 48, 0) && !detail_is_full(&plan, 40, 40));
    plan = plan_for(DETAIL_AUTO, 256, 20, 720);
    assert_true(detail_is_full(&plan, 20, 120) && !detail_is_full(&plan, 0, 130) && !detail_is_full(&plan, 0, -33));
    assert_true(detail_full_box(&plan).high[1] >= 120);
    plan = plan_for(4, 256, 20, 720);
    assert_true(detail_is_full(&plan, 4, 4) && !detail_is_full(&plan, 0, 5));

    limits = detail_limits_of(DETAIL_AUTO, 256, &(chunk_area){{1600, 0}, 256});
    bt_camera map = {.projection = BT_PROJECTION_ORTHOGRAPHIC, .extent = 8192};
    plan = detail_plan_for(&limits, &map, 2048, 2048);
    assert_true(!detail_is_full(&plan, 100, 0) && bt_far_level(&plan.view, 356, 0) == 3);
    plan = detail_plan_for(&limits, &map, 16384, 16384);
    assert_true(detail_is_full(&plan, 356, 0));
}

typedef struct rig {
    input source;
    scene world;
} rig;

static void open_rig(rig *out, const char *path, int64_t detail, int32_t radius, const bt_camera *camera) {
    assert_ok(input_open(&(bt_source_params){path}, &out->source, &error));
    assert_ok(scene_create(&(bt_assets_params){.minecraft = "none"}, &out->world, &error));
    const detail_request request = {path, detail, radius, {.radius = radius}, *camera, 64, 36};
    assert_ok(scene_choose_detail(&out->world, &out->source, &request, &nobody, &error));
    require(out->world.horizon);
}

static void close_rig(rig *self) {
    scene_destroy(&self->world);
    input_close(&self->source);
}

static bt_far_stats far_stats(const rig *self) {
    bt_far_stats stats;
    bt_far_get_stats(horizon_terrain(self->world.horizon), &stats);
    return stats;
}

static void write_save(const char *folder, int32_t second_chunk) {
    const bt_source_section section = {.states = (const char *[]){"minecraft:stone"}, .state_count = 1};
    bt_source_column columns[3];
    for (int i = 0; i < 3; i++)
        columns[i] = (bt_source_column){(int32_t[]){0, 40, second_chunk}[i], 0, TEST_26_3, &section, 1};
    test_write_regions(folder, columns, second_chunk ? 3 : 2);
}

static void test_a_changed_region_is_read_again(void **state) {
    (void)state;
    test_path("changing/region/r.0.0.mca");
    const char *folder = test_path("changing/region");
    const bt_camera camera = {.position = {8, 40, 8}};
    for (int start = 0; start < 3; start++) {
        if (start != 1)
            write_save(folder, start ? 41 : 0);
        rig test;
        open_rig(&test, folder, 2, 64, &camera);
        assert_ok(scene_load(&test.world, &test.source, &(chunk_area){.radius = 64}, NULL, 0, &error));
        assert_int_equal(test.world.report.full_chunks, start == 2 ? 3 : 2);
        assert_int_equal(far_stats(&test).regions_read > 0, start != 1);
        close_rig(&test);
    }
}

static void test_full_chunks_follow_an_animated_camera(void **state) {
    (void)state;
    rig test;
    bt_camera camera = {.position = {8, 40, 8}};
    open_rig(&test, sample_save(), 1, 128, &camera);
    for (int visit = 0; visit < 3; visit++) {
        camera.position[0] = visit == 1 ? 1608 : 8;
        assert_ok(scene_look_from(&test.world, &camera, 64, 36, &error));
        assert_int_equal(test.world.report.full_chunks, 50);
        assert_int_equal(far_stats(&test).chunks, visit == 1 ? 49 : 41);
        assert_int_equal(bt_world_get_block(test.world.world, 8, 0, 8) != BT_MATERIAL_AIR, visit != 1);
    }
    close_rig(&test);
}

static void test_the_viewer_streams_far_terrain(void **state) {
    (void)state;
    rig test;
    bt_camera camera = {.position = {8, 40, 8}};
    open_rig(&test, sample_save(), 1, 128, &camera);
    const stream_params params = {&test.source, test.world.world, test.world.assets, 128,
                                  .horizon = test.world.horizon};
    stream *chunks;
    assert_ok(stream_create(&params, &chunks, &error));
    for (int visit = 0; visit < 2; visit++) {
        camera.position[0] = visit ? 1608 : 8;
        // Without a renderer, full chunks never replace their far terrain.
        for (double deadline = bti_now_ms() + 60000;; bti_sleep_ms(1)) {
            assert_ok(stream_follow_camera(chunks, &camera, 64, 36, &error));
            if (far_stats(&test).chunks >= 41 &&
                (bt_world_get_block(test.world.world, 8, 0, 8) != BT_MATERIAL_AIR) == !visit &&
                (bt_world_get_block(test.world.world, 1608, 0, 8) != BT_MATERIAL_AIR) == visit)
                break;
            require(bti_now_ms() < deadline);
        }
    }
    stream_destroy(&chunks);
    close_rig(&test);
}

int main(void) {
    require(setenv("XDG_CACHE_HOME", test_path("cache"), 1) == 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_detail_follows_the_picture),
        cmocka_unit_test(test_a_changed_region_is_read_again),
        cmocka_unit_test(test_full_chunks_follow_an_animated_camera),
        cmocka_unit_test(test_the_viewer_streams_far_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
