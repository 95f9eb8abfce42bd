// Loading, the demo world, and the parts of the benchmark that need no device.
#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/map.h"
#include "base/system.h"
#include "demo/demo.h"
#include "rtbench/edit_picker.h"
#include "rtbench/statistics.h"
#include "support/support.h"
#include "tools/samples.h"
#include "tools/views.h"

static scene load(const char *path, chunk_area area, const block_edit *edits, size_t count) {
    input blocks;
    scene loaded;
    assert_ok(input_open(&(bt_source_params){path}, &blocks, &error));
    assert_ok(scene_create(&(bt_assets_params){.minecraft = "none"}, &loaded, &error));
    assert_ok(scene_load(&loaded, &blocks, &area, edits, count, &error));
    input_close(&blocks);
    return loaded;
}

static bt_material material_of(const scene *loaded, const char *state) {
    bt_material material;
    assert_ok(bt_assets_material(loaded->assets, state, 0, &material, &error));
    return material;
}

static void test_radius(void **state) {
    (void)state;
    scene loaded = load(sample_save(), (chunk_area){{-0.5, 0}, 1}, NULL, 0);
    assert_int_equal(loaded.report.full_chunks, 9);
    assert_int_equal(bt_world_get_block(loaded.world, 2, 4, 3), material_of(&loaded, "oak_log[axis=y]"));
    assert_int_equal(bt_world_get_block(loaded.world, -32, 3, 31), material_of(&loaded, "water"));
    assert_int_equal(bt_world_get_block(loaded.world, -33, 3, 0), BT_MATERIAL_AIR);
    assert_int_equal(bt_world_get_block(loaded.world, 16, 3, 0), BT_MATERIAL_AIR);

    input blocks;
    assert_ok(input_open(&(bt_source_params){sample_save()}, &blocks, &error));
    assert_fails(scene_load(&loaded, &blocks, &(chunk_area){{0, -9000}, 32}, NULL, 0, &error), BT_ERROR_ARGUMENT,
                 "within 32 chunks of x 0, z -9000");
    input_close(&blocks);
    scene_destroy(&loaded);
}

static void test_tiles_are_mirrored(void **state) {
    (void)state;
    input blocks;
    scene loaded;
    assert_ok(input_open(&(bt_source_params){sample_save()}, &blocks, &error));
    assert_fails(input_tile(&blocks, (double[]){0, -9000}, &error), BT_ERROR_ARGUMENT, "z -9000");
    assert_ok(input_tile(&blocks, (double[]){0, 0}, &error));
    assert_ok(scene_create(&(bt_assets_params){.minecraft = "none"}, &loaded, &error));
    assert_ok(scene_load(&loaded, &blocks, &(chunk_area){.radius = 15}, NULL, 0, &error));
    assert_int_equal(loaded.report.full_chunks, 31 * 31);
    // The save's blocks run from -48 to 63, so these are the log and its images.
    const int32_t xs[] = {2, 125, -99, 226}, zs[] = {3, 124, -100, -221};
    for (int i = 0; i < 16; i++) {
        assert_int_equal(bt_world_get_block(loaded.world, xs[i % 4], 4, zs[i / 4]),
                         material_of(&loaded, "oak_log[axis=y]"));
        assert_int_equal(bt_world_get_block(loaded.world, xs[i % 4] + 1, 4, zs[i / 4]), BT_MATERIAL_AIR);
    }
    input_close(&blocks);
    scene_destroy(&loaded);
}

static void test_edits_match_a_fresh_load(void **state) {
    (void)state;
    chunk_area area = {.radius = 3};
    scene edited = load(sample_save(), area, NULL, 0);
    edit_picker picker = {edited.world, {{-10, 30, -10}, -45, 30, 70}, 16.0 / 9, .random = 5};
    block_edit edits[200];
    int kinds[EDIT_KIND_COUNT] = {0};
    for (block_edit *edit = edits; edit < edits + BT_COUNT(edits); edit++) {
        edit_kind kind = edit_picker_next(&picker, edit);
        const int32_t *at = edit->position;
        kinds[kind]++;
        assert_int_equal(bt_world_get_block(edited.world, at[0], at[1], at[2]) != BT_MATERIAL_AIR, kind == EDIT_DIG);
        assert_true(off_center(&picker.camera, at[0] + 0.5, at[1] + 0.5, at[2] + 0.5) < 1.1);
        assert_ok(bt_world_set_block(edited.world, at[0], at[1], at[2], material_of(&edited, edit->state), &error));
    }
    assert_int_equal(kinds[EDIT_DIG], 100);
    assert_true(kinds[EDIT_PLACE] >= 50 && kinds[EDIT_PLACE_IN_EMPTY_BRICK] >= 25 &&
                kinds[EDIT_PLACE_IN_EMPTY_SECTION] > 5);

    scene fresh = load(sample_save(), area, edits, BT_COUNT(edits));
    for (const block_edit *edit = edits; edit < edits + BT_COUNT(edits); edit++) {
        const int32_t *at = edit->position;
        bool is_last = bt_world_get_block(edited.world, at[0], at[1], at[2]) == material_of(&edited, edit->state);
        assert_int_equal(bt_world_get_block(fresh.world, at[0], at[1], at[2]) == material_of(&fresh, edit->state),
                         is_last);
    }
    assert_int_equal(bt_world_get_block(fresh.world, -40, 0, -40), material_of(&fresh, "stone"));
    scene_destroy(&edited);
    scene_destroy(&fresh);
}

typedef struct census {
    uint64_t hash;
    bti_map states;
} census;

static bt_result count_column(void *user, const bt_source_column *column, bt_error *error) {
    (void)error;
    census *seen = user;
    for (const bt_source_section *section = column->sections; section < column->sections + column->section_count;
         section++) {
        if (section->blocks)
            seen->hash = seen->hash * 31 + bti_hash(section->blocks, BT_SECTION_BLOCKS * sizeof *section->blocks);
        for (uint32_t i = 0; i < section->state_count; i++)
            if (!bti_map_find(&seen->states, section->states[i], strlen(section->states[i])))
                require(bti_map_add(&seen->states, section->states[i], strlen(section->states[i]), 1));
    }
    return BT_OK;
}

static uint64_t read_demo(uint64_t seed, census *seen) {
    demo_world *demo;
    bt_read_report report;
    seen->hash = 0;
    assert_ok(demo_create(seed, &demo, &error));
    assert_ok(demo_read(demo, &(bt_read_params){.threads = 1, .column = count_column, .user = seen}, &report, &error));
    assert_int_equal(report.full_chunks, 256);
    demo_destroy(&demo);
    return seen->hash;
}

static void refuse_warning(void *user, const char *message) {
    (void)user;
    fail_msg("%s", message);
}

static void test_demo_world(void **state) {
    (void)state;
    census seen = {0};
    uint64_t hash = read_demo(DEMO_SEED, &seen);
    static const char *const expected[] = {"minecraft:water",         "minecraft:lava",  "minecraft:torch",
                                           "minecraft:cherry_leaves", "minecraft:poppy", "minecraft:red_stained_glass"};
    for (size_t i = 0; i < BT_COUNT(expected); i++)
        assert_non_null(bti_map_find(&seen.states, expected[i], strlen(expected[i])));

    scene looks;
    assert_ok(scene_create(&(bt_assets_params){"none", .listener.warning = refuse_warning}, &looks, &error));
    size_t cursor = 0;
    for (void *entry; (entry = bti_map_next(&seen.states, &cursor));)
        assert_int_not_equal(material_of(&looks, bti_map_key(entry)), BT_MATERIAL_PLACEHOLDER);
    bt_assets_report_unknown(looks.assets);
    scene_destroy(&looks);

    assert_true(read_demo(DEMO_SEED, &seen) == hash && read_demo(DEMO_SEED + 1, &seen) != hash);
    bti_map_free(&seen.states);
}

static void test_statistics(void **state) {
    (void)state;
    double values[40];
    for (int i = 0; i < 40; i++)
        values[i] = 1 + i * 7 % 40;
    spread times = spread_of(values, 40);
    assert_true(times.min == 1 && times.median == 20.5 && times.p95 == 38);
    times = spread_of((double[]){3}, 1);
    assert_true(times.min == 3 && times.median == 3 && times.p95 == 3);

    const float reference[6] = {5, 5, 5, 5, 5, 5}, half_black[6] = {5, 5, 5};
    image_error error = compare_images(half_black, reference, 2);
    assert_near(error.brightness_ratio, 0.5, 1e-9);
    assert_near(error.rmse, pow(0.18 / 1.18, 1 / 2.2) / sqrt(2), 1e-9);
}

enum {
    ITEMS = 1000
};

typedef struct item_tally {
    atomic_int visits[ITEMS];
    int64_t failing;
} item_tally;

static bt_result visit_item(void *user, int64_t index, uint32_t worker, bt_error *error) {
    item_tally *tally = user;
    tally->visits[index]++;
    if (worker >= 4 || index == tally->failing)
        return bti_fail(error, BT_ERROR_IO, "item %d", (int)index);
    return BT_OK;
}

// The demo world and tilings hand out their columns this way.
static void test_items_are_visited_once_until_one_fails(void **state) {
    (void)state;
    static item_tally all = {.failing = -1}, some = {.failing = 7};
    bt_error error;
    assert_int_equal(bti_run_items(4, ITEMS, visit_item, &all, &error), BT_OK);
    assert_int_equal(bti_run_items(1, ITEMS, visit_item, &some, &error), BT_ERROR_IO);
    assert_string_equal(error.message, "item 7");
    for (int i = 0; i < ITEMS; i++) {
        assert_int_equal(all.visits[i], 1);
        assert_int_equal(some.visits[i], i <= 7);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_items_are_visited_once_until_one_fails),
        cmocka_unit_test(test_radius),
        cmocka_unit_test(test_tiles_are_mirrored),
        cmocka_unit_test(test_edits_match_a_fresh_load),
        cmocka_unit_test(test_demo_world),
        cmocka_unit_test(test_statistics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
