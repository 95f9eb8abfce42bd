// Stills in steps, and what a host may do while one is being made.
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include <bricktrace/still.h>

#include "base/array.h"
#include "core/rig.h"

static picture image, other;

// A wall, 6 blocks in front of the camera, that fills the picture.
static bt_frame face_wall(rig *r) {
    rig_fill(r, 0, 0, 10, RIG_SIDE - 1, RIG_SIDE - 1, 10, rig_cube(r, 0xc08040));
    rig_load(r);
    return (bt_frame){.camera = rig_camera(r, 24.5, 24.5, 4, 0, 0),
                      .environment = {BT_SKY_UNIFORM, {1, 1, 1}},
                      .reset_history = true};
}

static float depth_ahead(bt_renderer *renderer, bt_frame frame) {
    float depth[3] = {0};
    frame.view = BT_VIEW_DEPTH;
    assert_ok(bt_renderer_render(renderer, &frame, &(bt_image){1, 1, 1, .linear = depth}, &error));
    return depth[0];
}

static bt_still_progress step_until(rig *r, bt_still_stage stage) {
    bt_still_progress progress = {0};
    while (progress.stage < stage)
        assert_ok(bt_still_step(r->renderer, 1e-6, &progress, &error));
    return progress;
}

static void steps_give_the_picture_of_one_call(void **state) {
    rig *r = *state;
    bt_frame frame = face_wall(r);
    rig_edit(r, 24, 24, 7, rig_cube(r, 0x2040ff));
    rig_render(r, &frame, 128, 96, 5, &other);

    bt_image wanted = {128, 96, 5, .linear = image.at[0]};
    assert_ok(bt_still_begin(r->renderer, &frame, &wanted, &error));
    assert_fails(bt_still_finish(r->renderer, &wanted, &error), BT_ERROR_ARGUMENT, "no picture yet");
    bt_still_progress progress = step_until(r, BT_STILL_TRACING);
    int steps = 0;
    for (; progress.stage == BT_STILL_TRACING; steps++) {
        uint64_t before = progress.done;
        assert_ok(bt_still_step(r->renderer, 1e-6, &progress, &error));
        assert_true(progress.done > before && progress.total == 5 * 96 && progress.samples == progress.done / 96);
    }
    assert_true(steps >= 5 && progress.samples == 5);
    assert_fails(bt_still_finish(r->renderer, &(bt_image){96, 128}, &error), BT_ERROR_ARGUMENT, "128 x 96");
    assert_ok(bt_still_finish(r->renderer, &wanted, &error));
    assert_memory_equal(image.at, other.at, sizeof image.at);
    assert_fails(bt_still_step(r->renderer, 0, NULL, &error), BT_ERROR_ARGUMENT, "finished");
}

static void an_early_finish_has_the_rows_that_it_reports(void **state) {
    rig *r = *state;
    bt_frame frame = face_wall(r);
    bt_image wanted = {128, 96, 100, .linear = image.at[0]};
    assert_ok(bt_still_begin(r->renderer, &frame, &wanted, &error));
    bt_still_progress progress = step_until(r, BT_STILL_TRACING);
    assert_ok(bt_still_finish(r->renderer, &wanted, &error));
    assert_in_range(progress.done, 1, 95);
    for (uint32_t row = 0; row < 96; row++)
        assert_int_equal(image.at[row * 128][0] > 0, row < progress.done);
}

static void other_work_abandons_a_still(void **state) {
    rig *r = *state;
    bt_frame frame = face_wall(r);
    for (int work = 0; work < 4; work++) {
        assert_ok(bt_still_begin(r->renderer, &frame, &(bt_image){8, 8, 4}, &error));
        rig_edit(r, 24, 24, 9 - work, rig_cube(r, 0));
        if (work == 0)
            bt_still_abandon(r->renderer);
        if (work == 1)
            assert_ok(bt_renderer_flush(r->renderer, &frame.camera, &error));
        if (work == 2)
            rig_render(r, &frame, 8, 8, 0, &image);
        if (work == 3)
            assert_ok(bt_renderer_set_world(r->renderer, NULL, &error));
        assert_fails(bt_still_step(r->renderer, 0, NULL, &error), BT_ERROR_ARGUMENT, "abandoned");
        assert_ok(bt_renderer_set_world(r->renderer, r->world, &error));
        frame.view = BT_VIEW_DEPTH;
        rig_render(r, &frame, 1, 1, 0, &image);
        assert_near(image.at[0][0], 5 - work, 1e-3);
    }
}

static void changes_between_steps_wait_for_the_next_picture(void **state) {
    rig *r = *state;
    bt_frame frame = face_wall(r);
    bt_material stone = rig_cube(r, 0);
    assert_ok(bt_still_begin(r->renderer, &frame, &(bt_image){8, 8, 1}, &error));
    bt_still_progress progress = {0};
    for (int step = 0; progress.stage != BT_STILL_TRACED; step++) {
        require(step < 20);
        rig_edit(r, step, 2, 2, stone);
        assert_ok(bt_world_set_section(r->world, &(bt_section_desc){5 + step, .blocks = r->blocks[0][0]}, &error));
        assert_ok(bt_still_step(r->renderer, 0, &progress, &error));
        if (step == 0)
            rig_edit(r, 24, 24, 8, stone);
    }
    assert_near(depth_ahead(r->renderer, frame), 4, 1e-3);
    bt_world_stats stats;
    bt_world_get_stats(r->world, &stats);
    assert_int_equal(stats.dirty_sections + stats.prepared_sections, 0);
}

typedef struct editor {
    bt_world *world;
    bt_material material;
    atomic_uint edits;
    atomic_bool stop;
} editor;

static void *keep_editing(void *user) {
    editor *self = user;
    for (; !self->stop; self->edits++)
        bt_world_set_block(self->world, (int32_t)(self->edits % 47), 2, 2, self->edits % 2 ? self->material : 0, NULL);
    return NULL;
}

static void a_still_ends_while_another_thread_edits(void **state) {
    rig *r = *state;
    bt_frame frame = face_wall(r);
    editor busy = {r->world, rig_cube(r, 0)};
    pthread_t thread;
    require(pthread_create(&thread, NULL, keep_editing, &busy) == 0);
    while (!busy.edits)
        sched_yield();
    float depths[3];
    for (int i = 0; i < 3; i++) {
        rig_edit(r, 24, 24, 9 - i, busy.material);
        depths[i] = depth_ahead(r->renderer, frame);
    }
    bt_result flushed = bt_renderer_flush(r->renderer, &frame.camera, NULL);
    busy.stop = true;
    pthread_join(thread, NULL);
    assert_int_equal(flushed, BT_OK);
    for (int i = 0; i < 3; i++)
        assert_near(depths[i], 5 - i, 1e-3);
}

static void spoil_late_moments(void *user, double moment, bt_frame *frame) {
    (void)user;
    if (moment > 0.5)
        frame->camera.yaw = NAN;
}

static void a_bad_frame_from_the_shutter_harms_nothing(void **state) {
    rig *r = *state;
    bt_frame frame = face_wall(r);
    bt_image blurred = {8, 8, 4, .linear = image.at[0], .shutter = spoil_late_moments};
    assert_fails(bt_renderer_render(r->renderer, &frame, &blurred, &error), BT_ERROR_ARGUMENT, "shutter gave a bad");
    assert_near(depth_ahead(r->renderer, frame), 6, 1e-3);

    assert_ok(bt_still_begin(r->renderer, &frame, &blurred, &error));
    assert_int_equal(step_until(r, BT_STILL_TRACING).samples, 1);
    assert_fails(bt_still_step(r->renderer, 0, NULL, &error), BT_ERROR_ARGUMENT, "camera is not finite");
    image.at[63][0] = 0;
    assert_ok(bt_still_finish(r->renderer, &blurred, &error));
    assert_true(image.at[63][0] > 0);
}

static bool refuse(void *user, const char *stage, uint64_t done, uint64_t total) {
    (void)user, (void)stage, (void)done, (void)total;
    return false;
}

static void the_listener_stops_the_smallest_still(void **state) {
    rig *r = *state;
    bt_renderer *renderer;
    assert_ok(bt_renderer_create(r->device, &(bt_renderer_params){.listener.progress = refuse}, &renderer, &error));
    bt_frame frame = {.environment = {BT_SKY_UNIFORM, {0.5f, 0.5f, 0.5f}}};
    float pixel[3] = {0};
    assert_fails(bt_renderer_render(renderer, &frame, &(bt_image){1, 1, 1, .linear = pixel}, &error),
                 BT_ERROR_CANCELLED, "cancelled");
    assert_near(pixel[0], 0.5, 1e-5);
    bt_renderer_destroy(&renderer);
}

static void a_renderer_outlives_its_device_and_its_world(void **state) {
    rig *r = *state;
    bt_frame frame = face_wall(r);
    bt_device *device;
    bt_renderer *renderer;
    assert_ok(bt_renderer_set_world(r->renderer, NULL, &error));
    assert_ok(bt_device_create(&(bt_device_params){bt_device_get_info(r->device)->backend}, &device, &error));
    assert_ok(bt_renderer_create(device, NULL, &renderer, &error));
    assert_ok(bt_renderer_set_world(renderer, r->world, &error));
    bt_device_destroy(&device);
    bt_world_destroy(&r->world);
    assert_true(!device && !r->world);
    assert_near(depth_ahead(renderer, frame), 6, 1e-3);
    assert_ok(bt_still_begin(renderer, &frame, &(bt_image){8, 8, 4}, &error));
    bt_renderer_destroy(&renderer);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(steps_give_the_picture_of_one_call),
        RIG_TEST(an_early_finish_has_the_rows_that_it_reports),
        RIG_TEST(other_work_abandons_a_still),
        RIG_TEST(changes_between_steps_wait_for_the_next_picture),
        RIG_TEST(a_still_ends_while_another_thread_edits),
        RIG_TEST(a_bad_frame_from_the_shutter_harms_nothing),
        RIG_TEST(the_listener_stops_the_smallest_still),
        RIG_TEST(a_renderer_outlives_its_device_and_its_world),
    };
    return rig_run(argc, argv, tests, BT_COUNT(tests));
}
