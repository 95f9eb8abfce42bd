// bt_compile_shaders on the mock driver, whose card gives statistics and whose integrated GPU does not.
#include <string.h>

#include <bricktrace/shader_stats.h>

#include "base/fail.h"
#include "faults/game.h"

typedef struct tally {
    uint32_t pipelines, shaders, fail_at;
    bool has_shadow, has_draw;
} tally;

static bt_result count(void *user, const bt_pipeline_stats *stats, bt_error *error) {
    tally *seen = user;
    seen->shaders += stats->shader_count;
    seen->has_shadow |= !strcmp(stats->name, "shadow");
    seen->has_draw |= !strcmp(stats->name, "draw");
    assert_true(stats->compile_ms > 0);
    for (uint32_t i = 0; i < stats->shader_count; i++) {
        const bt_shader_stats *shader = &stats->shaders[i];
        assert_string_equal(shader->name, i ? "Second" : "First");
        require(shader->subgroup_size == 32 * (i + 1) && shader->statistic_count == 4);
        assert_string_equal(shader->statistics[2].name, "VGPRs");
        const double expected[] = {1, -3, 40 + i, 0.5};
        for (int k = 0; k < 4; k++)
            assert_near(shader->statistics[k].value, expected[k], 0);
    }
    return ++seen->pipelines == seen->fail_at ? bti_fail(error, BT_ERROR_IO, "the disk is full") : BT_OK;
}

static void every_pipeline_of_every_backend_is_reported(void **state) {
    for (mock_model model = MOCK_CARD; model <= MOCK_INTEGRATED; model++) {
        for (bt_backend backend = BT_BACKEND_RT; backend <= BT_BACKEND_QUERY; backend++) {
            mock_start(model);
            tally seen = {0};
            bt_shader_stats_params params = {{backend}, .meshes = true, .pipeline = count, .user = &seen};
            assert_ok(bt_compile_shaders(&params, &error));
            assert_true(seen.pipelines > 20 && seen.has_shadow && seen.has_draw);
            assert_int_equal(seen.shaders, model == MOCK_CARD ? 2 * seen.pipelines : 0);
            assert_null(mock_violation());
            assert_int_equal(mock_object_count(), 0);
        }
    }
}

static void an_error_stops_the_work_and_leaves_nothing(void **state) {
    mock_start(MOCK_CARD);
    tally seen = {.fail_at = 3};
    assert_fails(bt_compile_shaders(&(bt_shader_stats_params){.pipeline = count, .user = &seen}, &error), BT_ERROR_IO,
                 "the disk is full");
    assert_true(seen.pipelines == 3 && mock_object_count() == 0);
    assert_fails(bt_compile_shaders(NULL, &error), BT_ERROR_ARGUMENT, "need a function");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pipeline_of_every_backend_is_reported),
        cmocka_unit_test(an_error_stops_the_work_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
