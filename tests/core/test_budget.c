// Short of memory, a renderer leaves out the farthest sections, says so, and takes them back when it can.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <bricktrace/vulkan.h>

#include "base/array.h"
#include "core/rig.h"

enum {
    RADIUS = 6,
    SIDE = 2 * RADIUS + 1,
    COLUMNS = SIDE * SIDE,
};

static int warnings;
static char warning[512];

static void note_warning(void *user, const char *message) {
    (void)user;
    warnings++;
    snprintf(warning, sizeof warning, "%s", message);
}

static bt_renderer_stats settle(rig *r, int x, int z) {
    bt_camera camera = rig_camera(r, x * 16 + 8, 10, z * 16 + 8, 0, 90);
    for (int round = 0; round < 8; round++)
        assert_ok(bt_renderer_flush(r->renderer, &camera, &error));
    return rig_stats(r);
}

// A floor one block thick, on a renderer that listens. Returns the bytes of one section, roughly.
static uint64_t lay_floor(rig *r) {
    bt_renderer_destroy(&r->renderer);
    assert_ok(
        bt_renderer_create(r->device, &(bt_renderer_params){.listener.warning = note_warning}, &r->renderer, &error));
    assert_ok(bt_renderer_set_world(r->renderer, r->world, &error));
    warnings = 0;
    bt_material blocks[BT_SECTION_BLOCKS] = {0}, stone = rig_cube(r, 0x808080);
    for (int i = 0; i < 256; i++)
        blocks[i] = stone;
    for (int i = 0; i < COLUMNS; i++)
        assert_ok(bt_world_set_section(r->world, &(bt_section_desc){i % SIDE - RADIUS, 0, i / SIDE - RADIUS, blocks},
                                       &error));
    bt_world_finish_loading(r->world);
    return 256 * sizeof(uint32_t);
}

// Looks from above the middle of one column at the middle of another.
static bool sees(rig *r, int from_x, int x) {
    static picture image;
    double along = (x - from_x) * 16.0;
    bt_frame frame = {rig_camera(r, from_x * 16 + 8, 10, 8, -90, 0), .view = BT_VIEW_DEPTH};
    frame.camera.yaw = along < 0 ? 90 : -90;
    frame.camera.pitch = atan2(9, fabs(along)) * 180 / M_PI;
    rig_render(r, &frame, 1, 1, 0, &image);
    if (image.at[0][0] != 0)
        assert_near(image.at[0][0], hypot(9, along), 1e-2);
    return image.at[0][0] != 0;
}

static void the_farthest_go_and_the_user_is_told_once(void **state) {
    rig *r = *state;
    uint64_t limit = lay_floor(r) * 60;
    bt_renderer_set_memory_limit(r->renderer, limit);
    bt_renderer_stats stats = settle(r, 0, 0);
    assert_in_range(stats.sections, 9, 60);
    assert_int_equal(stats.sections + stats.dropped_sections, COLUMNS);
    assert_int_equal(warnings, 1);
    assert_non_null(strstr(warning, "farthest sections"));
    assert_true(stats.kept_distance >= 16 && stats.kept_distance < RADIUS * 16);
    assert_true(sees(r, 0, (int)(stats.kept_distance / 16)));
    assert_false(sees(r, 0, RADIUS));

    // It has come to rest: nothing goes and comes again.
    assert_int_equal(settle(r, 0, 0).sections_updated, stats.sections_updated);
}

static void what_is_kept_follows_the_camera_with_its_edits(void **state) {
    rig *r = *state;
    bt_renderer_set_memory_limit(r->renderer, lay_floor(r) * 60);
    settle(r, 0, 0);
    assert_ok(bt_world_set_block(r->world, RADIUS * 16 + 8, 0, 8, BT_MATERIAL_AIR, &error));
    bt_world_remove_column(r->world, -RADIUS, -RADIUS);
    bt_renderer_stats stats = settle(r, RADIUS, 0);
    assert_int_equal(stats.sections + stats.dropped_sections, COLUMNS - 1);
    assert_int_equal(stats.fallback_sections, 0);
    assert_true(sees(r, RADIUS, RADIUS - 1));
    assert_false(sees(r, RADIUS, RADIUS)); // The hole.
    assert_false(sees(r, RADIUS, -1));
    assert_int_equal(warnings, 1);
}

static void all_comes_back_when_there_is_room(void **state) {
    rig *r = *state;
    lay_floor(r);
    bt_renderer_stats whole = settle(r, 0, 0);
    assert_int_equal(whole.dropped_sections + warnings, 0);
    bt_renderer_set_memory_limit(r->renderer, 1);
    assert_int_equal(settle(r, 0, 0).sections, 9);
    bt_renderer_set_memory_limit(r->renderer, 0);
    bt_renderer_stats again = settle(r, 0, 0);
    assert_int_equal(again.sections, COLUMNS);
    assert_int_equal(again.bricks, whole.bricks);
    assert_true(again.dropped_sections == 0 && again.kept_distance == 0 && again.fallback_sections == 0);
    assert_true(sees(r, 0, RADIUS));
}

static void recording_ahead_keeps_to_the_budget(void **state) {
    rig *r = *state;
    uint64_t limit = lay_floor(r) * 60;
    settle(r, 0, 0);
    bt_renderer_set_memory_limit(r->renderer, limit);
    assert_ok(bt_renderer_record_ahead(r->renderer, 0, &error));
    assert_in_range(rig_stats(r).sections, 9, 60);
    assert_int_equal(warnings, 0); // The listener is only called from the thread that draws.
    assert_false(sees(r, 0, RADIUS));
    assert_int_equal(warnings, 1);
}

static void another_renderer_gets_the_whole_world(void **state) {
    rig *r = *state;
    lay_floor(r);
    bt_renderer_set_memory_limit(r->renderer, 1);
    assert_int_equal(settle(r, 0, 0).sections, 9);
    bt_renderer_destroy(&r->renderer);
    assert_ok(bt_renderer_create(r->device, NULL, &r->renderer, &error));
    assert_ok(bt_renderer_set_world(r->renderer, r->world, &error));
    assert_int_equal(settle(r, 0, 0).sections, COLUMNS);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_farthest_go_and_the_user_is_told_once), RIG_TEST(what_is_kept_follows_the_camera_with_its_edits),
        RIG_TEST(all_comes_back_when_there_is_room),         RIG_TEST(recording_ahead_keeps_to_the_budget),
        RIG_TEST(another_renderer_gets_the_whole_world),
    };
    return rig_run(argc, argv, tests, BT_COUNT(tests));
}
