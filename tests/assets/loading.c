// Loading a source's columns into a world, and surfaces by name.
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>

#include <bricktrace/assets.h>

#include "formats/saves.h"

static const char *const states[] = {"minecraft:air", "minecraft:stone", "minecraft:oak_log[axis=x]", "gone:unused"};
static uint16_t blocks[BT_SECTION_BLOCKS] = {[0] = 1, [5 * 256 + 3 * 16 + 2] = 2};
static const bt_source_section sections[] = {{.y = -1, .states = states, .state_count = 4, .blocks = blocks},
                                             {.y = 0, .states = states, .state_count = 1}};
static bt_world *world;
static bt_assets *assets;
static atomic_int warnings;

static void count_warning(void *user, const char *message) {
    (void)user, (void)message;
    warnings++;
}

static int open_world(void **unused) {
    (void)unused;
    warnings = 0;
    bt_assets_params params = {.minecraft = "none", .listener = {.warning = count_warning}};
    return bt_world_create(NULL, &world, NULL) || bt_assets_open(&params, world, &assets, NULL);
}

static int close_world(void **unused) {
    (void)unused;
    bt_assets_close(&assets);
    bt_world_destroy(&world);
    return 0;
}

static const char *state_at(int32_t x, int32_t y, int32_t z) {
    return bt_assets_state(assets, bt_world_get_block(world, x, y, z));
}

static uint32_t section_count(void) {
    bt_world_stats stats;
    bt_world_get_stats(world, &stats);
    return stats.sections;
}

static void a_column_arrives_in_its_place(void **unused) {
    (void)unused;
    bt_source_column column = {.x = -2, .z = 3, .sections = sections, .section_count = 2};
    assert_ok(bt_assets_load_column(assets, &column, NULL, &error));
    assert_string_equal(state_at(-32, -16, 48), "minecraft:stone");
    assert_string_equal(state_at(-30, -11, 51), "minecraft:oak_log[axis=x]");
    assert_string_equal(state_at(-31, -16, 48), "minecraft:air");
    assert_int_equal(section_count(), 1);
    assert_null(bt_assets_state(assets, 999));
    bt_assets_report_unknown(assets);
    assert_int_equal(warnings, 0); // The palette's unknown block is not in use.
}

static bt_result swap_sections(void *user, int32_t x, int32_t y, int32_t z, bt_material *materials, bt_error *why) {
    (void)user, (void)x, (void)z;
    memset(materials, 0, BT_SECTION_BLOCKS * sizeof *materials);
    return y == 0 ? bt_assets_material(assets, "glass", 0, &materials[1], why) : BT_OK;
}

static void a_filter_can_empty_and_fill_sections(void **unused) {
    (void)unused;
    bt_source_column column = {.sections = sections, .section_count = 2};
    assert_ok(bt_assets_load_column(assets, &column, &(bt_section_filter){swap_sections}, &error));
    assert_string_equal(state_at(1, 0, 0), "glass");
    assert_int_equal(section_count(), 1);
}

static void bad_columns_are_refused(void **unused) {
    (void)unused;
    static const uint8_t cells[BT_SECTION_BIOME_CELLS] = {1};
    const bt_source_section bad[] = {{.states = states, .state_count = 2, .blocks = blocks},
                                     {.states = states},
                                     {0, states, 1, .biomes = states, .biome_count = 1, .biome_cells = cells}};
    for (size_t i = 0; i < BT_COUNT(bad); i++) {
        bt_source_column column = {.sections = &bad[i], .section_count = 1};
        assert_int_equal(bt_assets_load_column(assets, &column, NULL, NULL), BT_ERROR_ARGUMENT);
    }
    assert_int_equal(bt_assets_load_column(assets, NULL, NULL, NULL), BT_ERROR_ARGUMENT);
    assert_int_equal(bt_assets_load_source(assets, NULL, NULL, NULL, NULL), BT_ERROR_ARGUMENT);
    assert_int_equal(section_count(), 0);
}

static bt_result count_loaded(void *user, const bt_source_column *column, bt_error *why) {
    (void)why;
    *(atomic_int *)user += bt_world_get_block(world, column->x * 16, -16, 0) != BT_MATERIAL_AIR;
    return BT_OK;
}

static void a_source_loads_in_part_or_whole(void **unused) {
    (void)unused;
    const bt_source_section unknown = {.states = &states[3], .state_count = 1};
    const bt_source_column columns[] = {
        {0, 0, TEST_1_18, sections, 2}, {1, 0, TEST_1_18, sections, 2}, {40, 0, TEST_1_18, &unknown, 1}};
    require(mkdir(test_path("region"), 0777) == 0);
    test_write_regions(test_path("region"), columns, BT_COUNT(columns));
    bt_source *source;
    assert_ok(bt_source_open(&(bt_source_params){test_path("region")}, &source, &error));

    atomic_int loaded = 0;
    bt_read_report report;
    bt_read_params part = {true, {1, 0}, {9, 0}, .column = count_loaded, .user = &loaded};
    assert_ok(bt_assets_load_source(assets, source, &part, &report, &error));
    assert_int_equal(report.full_chunks, 1);
    assert_int_equal(loaded, 1);
    assert_string_equal(state_at(0, -16, 0), "minecraft:air");

    assert_ok(bt_assets_load_source(assets, source, NULL, NULL, &error));
    assert_string_equal(state_at(0, -16, 0), "minecraft:stone");
    assert_int_equal(bt_world_get_block(world, 640, 0, 0), BT_MATERIAL_PLACEHOLDER);
    assert_int_equal(warnings, 1);
    bt_source_close(&source);
}

static void surfaces_go_by_the_words_of_a_name(void **unused) {
    (void)unused;
    static const struct {
        const char *block;
        bt_surface surface;
    } cases[] = {
        {"minecraft:iron_bars[east=true]", BT_SURFACE_METAL},
        {"iron:stone[kind=a:glass]", BT_SURFACE_MATTE},
        {"stone[kind=a:glass]", BT_SURFACE_MATTE},
        {"polished_blackstone", BT_SURFACE_POLISHED},
        {"chiseled_polished_blackstone", BT_SURFACE_POLISHED},
        {"create:brass_casing", BT_SURFACE_METAL},
        {"mod:tin_ore", BT_SURFACE_MATTE},
        {"mod:copper_beech_leaves", BT_SURFACE_FOLIAGE},
        {"mod:silver_birch_log", BT_SURFACE_MATTE},
        {"tinted_glass", BT_SURFACE_GLASS},
        {"pumice", BT_SURFACE_MATTE},
        {"frosted_ice", BT_SURFACE_ICE},
        {"packed_ice", BT_SURFACE_POLISHED},
        {"poppy", BT_SURFACE_FOLIAGE},
        {"potted_fern", BT_SURFACE_MATTE},
        {"grass_block", BT_SURFACE_MATTE},
        {"dried_kelp_block", BT_SURFACE_MATTE},
        {"", BT_SURFACE_MATTE},
    };
    for (size_t i = 0; i < BT_COUNT(cases); i++)
        if (bt_block_surface(cases[i].block) != cases[i].surface)
            fail_msg("%s has surface %d", cases[i].block, bt_block_surface(cases[i].block));
    assert_int_equal(bt_block_surface(NULL), BT_SURFACE_MATTE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_column_arrives_in_its_place, open_world, close_world),
        cmocka_unit_test_setup_teardown(a_filter_can_empty_and_fill_sections, open_world, close_world),
        cmocka_unit_test_setup_teardown(bad_columns_are_refused, open_world, close_world),
        cmocka_unit_test_setup_teardown(a_source_loads_in_part_or_whole, open_world, close_world),
        cmocka_unit_test(surfaces_go_by_the_words_of_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
