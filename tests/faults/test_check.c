// bt_check on the mock driver, which runs no shaders and so gives wrong answers.
#include <bricktrace/check.h>

#include "faults/game.h"

typedef struct watcher {
    uint32_t calls, stop_at;
    uint64_t done, total;
} watcher;

static bool watch(void *user, const char *stage, uint64_t done, uint64_t total) {
    watcher *seen = user;
    assert_contains(stage, "Checking ");
    assert_in_range(done, seen->done, total);
    seen->done = done;
    seen->total = total;
    return ++seen->calls != seen->stop_at;
}

static void a_driver_that_draws_nothing_fails_beside_a_running_game(void **state) {
    game played;
    game_start(&played, MOCK_CARD, BT_BACKEND_COMPUTE);
    bt_frame frame = scenery_frame(0, 0, BT_PRESET_HIGH, NULL);
    game_frame(&played, &frame, 64, 64);
    uint32_t objects = mock_object_count();
    watcher seen = {0};
    bt_check_report report;
    bt_check_params params = {{.listener = {.progress = watch, .user = &seen}}, played.device};
    assert_ok(bt_check(&params, &report, &error));
    assert_string_equal(report.device.name, bt_device_get_info(played.device)->name);
    assert_true(!report.passed && report.best == BT_BACKEND_AUTO && report.backend_count >= 2);
    for (uint32_t i = 0; i < 2; i++) {
        assert_true(report.backends[i].supported && !report.backends[i].passed && report.backends[i].frame_ms == 0);
        assert_contains(report.backends[i].message, "'blocks'");
        uint32_t passed = 0;
        for (uint32_t scene = 0; scene < report.backends[i].scene_count; scene++)
            passed += report.backends[i].scenes[scene].passed;
        assert_true(report.backends[i].scene_count >= 11 && passed <= 1); // The sealed room is meant to be black.
    }
    assert_true(seen.total > 0 && seen.done == seen.total);
    assert_int_equal(mock_object_count(), objects);
    game_frame(&played, &frame, 64, 64);
    game_quit(&played);
}

static void it_can_be_stopped_at_any_step(void **state) {
    for (uint32_t stop_at = 1; stop_at < 12; stop_at += 5) {
        mock_start(MOCK_CARD);
        watcher seen = {.stop_at = stop_at};
        bt_check_report report;
        bt_check_params params = {{.listener = {.progress = watch, .user = &seen}}};
        assert_fails(bt_check(&params, &report, &error), BT_ERROR_CANCELLED, "stopped");
        assert_true(seen.calls == stop_at && !report.passed);
        assert_int_equal(mock_object_count(), 0);
        assert_null(mock_violation());
    }
}

static void bad_arguments_are_refused(void **state) {
    mock_start(MOCK_CARD);
    bt_check_report report;
    assert_fails(bt_check(NULL, NULL, &error), BT_ERROR_ARGUMENT, "report");
    assert_fails(bt_check(&(bt_check_params){{.use_index = true, .index = 9}}, &report, &error), BT_ERROR_ARGUMENT,
                 "no device 9");
    assert_fails(bt_check(&(bt_check_params){{.backend = 99}}, &report, &error), BT_ERROR_ARGUMENT, "no backend");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_driver_that_draws_nothing_fails_beside_a_running_game),
        cmocka_unit_test(it_can_be_stopped_at_any_step),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
