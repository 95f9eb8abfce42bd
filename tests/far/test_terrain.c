// Far terrain without a GPU: what blocks are reduced to, how levels hand over, and the cache.
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <utime.h>

#include "base/array.h"
#include "base/files.h"
#include "base/path.h"
#include "far/shown.h"
#include "shared/far.h"

static land here;
static shown screen;

static bool in_square(int32_t x, int32_t z) {
    return x >= 0 && x < 6 && z >= 0 && z < 6;
}

static void begin(bt_material (*block)(const land *self, int32_t x, int32_t y, int32_t z), bt_far_params params) {
    land_create(&here, block);
    here.has_chunk = in_square;
    params.source = land_source(&here);
    land_start(&here, params);
    shown_attach(&screen, here.world);
}

static int end(void **state) {
    (void)state;
    shown_detach(&screen);
    land_destroy(&here);
    return 0;
}

// From so far to the west that the square has this level.
static void show_level(int level) {
    const bt_far_view view = {{-16 * (level == 1 ? 1 : 32 << (level - 1)) - 16, 0, 48}, 1024, 32};
    assert_ok(bt_far_settle(here.terrain, &view, &error));
    shown_take_all(&screen);
    assert_int_equal(shown_at(&screen, 48, 48).levels, 1 << level);
}

// A plain at 21 with a cave under it. From x 64 on, a lake with its surface at 19.
static bt_material plain(const land *self, int32_t x, int32_t y, int32_t z) {
    (void)z;
    if (x >= 64)
        return y < 10 ? self->stone : y < 19 ? self->water : 0;
    return y == 20 ? self->grass : y < 5 || (y > 8 && y < 20) ? self->stone : 0;
}

static void test_ground_and_water_keep_their_heights_and_colors(void **state) {
    (void)state;
    begin(plain, (bt_far_params){0});
    here.grass_tint = 0xff4080c0;
    for (int level = 1; level <= BT_MAX_FAR_LEVEL; level++) {
        show_level(level);
        shown_piece ground = shown_top(&screen, 48, 48, FAR_MATTE), water = shown_top(&screen, 80, 48, FAR_WATER);
        assert_int_equal(ground.top, 21);
        assert_int_equal(ground.top_color, 0x4080c0);
        assert_int_equal(shown_at(&screen, 40, 48).count, 1); // No cave, and nothing that is buried.
        assert_int_equal(water.top, 19);
        assert_int_equal(water.top_color, 0x3f76e4);
        assert_true(water.faces & 8);
        assert_int_equal(shown_top(&screen, 80, 48, FAR_MATTE).top, 10);
    }
}

static void test_a_roofed_dimension_keeps_its_caves(void **state) {
    (void)state;
    begin(plain, (bt_far_params){.keep_caves = true});
    show_level(2);
    shown_column column = shown_at(&screen, 40, 48);
    bool floor = false, ceiling = false;
    for (int i = 0; i < column.count; i++) {
        floor |= column.pieces[i].top == 5;
        ceiling |= column.pieces[i].bottom == 9;
        assert_true(column.pieces[i].top <= 5 || column.pieces[i].bottom >= 9);
    }
    assert_true(floor && ceiling);
}

// A slope, every other column of it red; a bridge; and a wood whose leaves cover a quarter of the ground.
static bt_material landmarks(const land *self, int32_t x, int32_t y, int32_t z) {
    if (z < 32)
        return y >= 4 + x / 3 ? 0 : (x + z) % 2 ? self->red : self->stone;
    if (z < 64)
        return y < 4 ? self->stone : y == 30 && z >= 44 && z < 48 ? self->red : 0;
    return y < 4 ? self->stone : y >= 10 && y < 14 && x % 4 < 2 && z % 4 < 2 ? self->leaves : 0;
}

static void test_volume_color_and_cover_are_kept(void **state) {
    (void)state;
    begin(landmarks, (bt_far_params){0});
    for (int level = 1; level <= 4; level++) {
        show_level(level);
        double height = 0;
        for (int32_t x = 0; x < 96; x++)
            height += (shown_top(&screen, x, 8, FAR_MATTE).top - 4 - (int)(x / 3)) / 96.0;
        assert_near(height, 0, 0.35);
        // Half of 255 and 192 in red, and of 0 and 192 in green, in linear light.
        uint32_t color = shown_top(&screen, 40, 8, FAR_MATTE).top_color;
        assert_near(color >> 16, 226, 4);
        assert_near(color >> 8 & 255, 140, 6);
    }
    show_level(2);
    shown_piece bridge = shown_top(&screen, 40, 45, FAR_MATTE), leaves = shown_top(&screen, 40, 80, FAR_LEAVES);
    assert_true(bridge.bottom == 30 && bridge.top == 31 && bridge.top_color == 0xff0000);
    assert_int_equal(shown_at(&screen, 40, 45).pieces[1].top, 4);
    assert_true(leaves.top == 14 && leaves.top_color == 0x20a020);
    // Its upper half. Four leaves that each hide half, on a quarter of the ground.
    assert_near(leaves.top_cover, 1 - sqrt(1 - (1 - 1 / 16.0) / 4), 0.02);
}

// One torch in the open, near the corner of its chunk, and one in a cave.
static bt_material torches(const land *self, int32_t x, int32_t y, int32_t z) {
    if ((x == 33 && y == 20 && z == 34) || (x == 8 && y == 5 && z == 8))
        return self->torch;
    return y < 20 ? self->stone : 0;
}

static void test_lights_keep_their_power(void **state) {
    (void)state;
    begin(torches, (bt_far_params){0});
    double powers[BT_MAX_FAR_LEVEL + 1] = {0};
    for (int level = 1; level <= BT_MAX_FAR_LEVEL; level++) {
        show_level(level);
        for (int i = 0; i < 48 * 48; i++)
            powers[level] += 4 * shown_top(&screen, i % 48 * 2, i / 48 * 2, FAR_MATTE).glow;
        assert_near(powers[level] / powers[1], 1, 0.07);
        assert_near(shown_top(&screen, 8, 8, FAR_MATTE).glow, 0, 0);
    }
    // Half of what a lamp gives falls on the ground.
    assert_near(powers[1], 6 * 0.8 / 2, 0.3);
}

static bool in_strip(int32_t x, int32_t z) {
    return x >= -8 && x < 72 && z >= 0 && z < 2;
}

static bt_material flat(const land *self, int32_t x, int32_t y, int32_t z) {
    (void)x;
    (void)z;
    return y < 21 ? self->stone : 0;
}

// Returns whether every chunk is shown just once. None may be missing.
static bool check_strip(void) {
    bool once = true;
    for (int32_t x = -8; x < 72; x++) {
        unsigned levels = shown_at(&screen, x * 16 + 8, 8).levels;
        assert_true(levels);
        once &= !(levels & (levels - 1));
    }
    return once;
}

static void test_no_hole_opens_in_flight(void **state) {
    (void)state;
    begin(flat, (bt_far_params){.cache = test_path("flight/cache")});
    here.has_chunk = in_strip;
    bt_far_view view = {{8, 0, 8}, 128, 2};
    land_load(&here, -2, 0, 2, 1);
    assert_ok(bt_far_settle(here.terrain, &view, &error));
    shown_take_all(&screen);
    const uint64_t at_the_start = shown_hash(&screen);
    assert_int_equal(shown_at(&screen, 71 * 16, 8).levels, 1 << 5);
    for (int32_t step = 1; step <= 48; step++) {
        int32_t way = step <= 24 ? 1 : -1, chunk = step <= 24 ? step : 48 - step;
        view.position[0] = chunk * 16 + 8;
        assert_ok(bt_far_set_view(here.terrain, &view, &error));
        land_load(&here, chunk + 2 * way, 0, chunk + 2 * way, 1);
        bt_world_remove_column(here.world, chunk - 3 * way, 0);
        bt_world_remove_column(here.world, chunk - 3 * way, 1);
        shown_take(&screen, 1);
        for (bool worked = true; worked;) {
            check_strip();
            assert_ok(bt_far_work(here.terrain, &worked, &error));
            worked |= shown_take(&screen, 2) > 0;
        }
        land_work(&here);
        shown_take_all(&screen);
        assert_true(check_strip());
    }
    assert_ok(bt_far_settle(here.terrain, &view, &error));
    shown_take_all(&screen);
    assert_true(shown_hash(&screen) == at_the_start);
    bt_far_stats stats;
    bt_far_get_stats(here.terrain, &stats);
    assert_int_equal(stats.chunks, 2 * (80 - 5));
    assert_int_equal(stats.waiting_regions, 0);
}

static void test_levels_follow_distance_and_zoom(void **state) {
    (void)state;
    assert_near(bt_far_detail(70, 720), 32.1, 0.1);
    bt_far_view view = {{8, 0, 8}, 1024, 32};
    for (int level = 0; level < BT_MAX_FAR_LEVEL; level++) {
        assert_int_equal(bt_far_level(&view, 32 << level, 0), level);
        assert_int_equal(bt_far_level(&view, 0, -(32 << level) - 1), level + 1);
    }
    assert_int_equal(bt_far_level(&view, 1024, 1024), BT_MAX_FAR_LEVEL);
    assert_int_equal(bt_far_level(&view, 1025, 0), -1);
    view = (bt_far_view){{8, 0, 8}, 1024, 32, .zoom = 4, .yaw = 90, .spread = 10};
    assert_int_equal(bt_far_level(&view, -120, 10), 0);
    assert_int_equal(bt_far_level(&view, -120, 30), 2);
    assert_int_equal(bt_far_level(&view, 120, 0), 2);
    view.level = 3;
    assert_true(bt_far_level(&view, 0, 0) == 3 && bt_far_level(&view, 1000, 0) == 3);
}

static bt_result note_file(void *user, const char *folder, const char *name, bt_error *error) {
    return bti_path_ends_with(name, ".far") ? bti_path_join(user, folder, name, error) : BT_OK;
}

// Returns how many regions had to be read.
static int start_again(const char *cache, const char *name, int level) {
    land_start(&here, (bt_far_params){land_source(&here), cache, name});
    show_level(level);
    return here.reads;
}

static void test_the_cache_spares_the_second_read(void **state) {
    (void)state;
    const char *cache = test_path("cache/of far/terrain");
    begin(landmarks, (bt_far_params){0});
    assert_int_equal(start_again(cache, "home", 2), 1);
    const uint64_t first = shown_hash(&screen);
    assert_int_equal(start_again(cache, "home", 2), 0);
    assert_true(shown_hash(&screen) == first);
    assert_int_equal(start_again(cache, "home", 5), 0);
    assert_int_equal(start_again(cache, "home", 1), 1);
    assert_int_equal(start_again(cache, "home", 2), 0);
    assert_true(shown_hash(&screen) == first);

    here.block = flat;
    here.stamp++;
    assert_int_equal(start_again(cache, "home", 2), 1);
    assert_int_equal(shown_top(&screen, 40, 45, FAR_MATTE).top, 21);
    assert_int_equal(start_again(cache, "another", 2), 1);
    assert_int_equal(start_again(cache, "home", 2), 0);
    assert_int_equal(here.warnings, 0);
}

static void test_a_damaged_cache_is_rebuilt(void **state) {
    (void)state;
    const char *cache = test_path("damaged/cache");
    begin(landmarks, (bt_far_params){0});
    start_again(cache, "", 4);
    const uint64_t whole = shown_hash(&screen);
    char path[BT_PATH_SIZE] = "";
    static uint8_t bytes[1 << 16];
    assert_ok(bti_list_folder(cache, note_file, path, &error));
    FILE *file = fopen(path, "rb");
    require(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    // The magic, the version, the chunks, a size, the heights and the spans.
    const size_t places[] = {0, 8, 50, 192, 250, size - 1};
    for (size_t i = 0; i < BT_COUNT(places); i++) {
        bytes[places[i]] ^= 2;
        test_write_file(path, bytes, size);
        bytes[places[i]] ^= 2;
        assert_int_equal(start_again(cache, "", 4), 1);
        test_write_file(path, bytes, places[i]);
        assert_int_equal(start_again(cache, "", 4), 1);
        assert_true(shown_hash(&screen) == whole);
    }
    assert_int_equal(start_again(cache, "", 4), 0);
}

static void test_the_cache_is_bounded(void **state) {
    (void)state;
    const char *other = test_path("bounded/notes.far"), *cache = test_path("bounded");
    test_write_file(other, "mine", 4);
    begin(landmarks, (bt_far_params){0});
    start_again(cache, "old", 3);
    char path[BT_PATH_SIZE] = "";
    require(remove(other) == 0);
    assert_ok(bti_list_folder(cache, note_file, path, &error));
    test_write_file(other, "mine", 4);
    struct stat status;
    require(stat(path, &status) == 0 && utime(path, &(struct utimbuf){1, 1}) == 0 &&
            utime(other, &(struct utimbuf){0, 0}) == 0);
    land_start(&here, (bt_far_params){land_source(&here), cache, "new", (uint64_t)status.st_size * 3 / 2});
    show_level(3);
    assert_true(!bti_is_file(path) && bti_is_file(other));
    assert_int_equal(start_again(cache, "new", 3), 0);

    // A file stands where the folder should be.
    assert_int_equal(start_again(other, "", 1), 1);
    show_level(2);
    assert_int_equal(here.reads, 1);
    assert_int_equal(here.warnings, 1);
}

static void test_seen_columns_are_remembered(void **state) {
    (void)state;
    const bt_far_params params = {.cache = test_path("seen/cache"), .name = "a server"};
    const bt_far_view view = {{8, 0, 8}, 64};
    land_create(&here, flat);
    land_load(&here, -1, 0, 0, 0);
    land_start(&here, params);
    shown_attach(&screen, here.world);
    land_load(&here, 1, 0, 1, 0);
    for (int i = 0; i < 4; i++)
        assert_ok(bt_world_set_block(here.world, -8 + i % 2, 21, 8 + i / 2, here.red, &error));
    shown_take_all(&screen);
    assert_ok(bt_far_set_view(here.terrain, &view, &error));
    bt_world_remove_column(here.world, -1, 0);
    for (int frame = 0; frame < 2; frame++) {
        land_work(&here);
        shown_take_all(&screen);
        assert_int_equal(shown_at(&screen, -8, 8).levels, frame ? 2 : 3);
    }
    assert_int_equal(shown_top(&screen, -8, 8, FAR_MATTE).top_color, 0xff0000);
    assert_int_equal(shown_at(&screen, 8, 8).levels, 1);

    // A column that comes back at once starts empty.
    bt_world_remove_column(here.world, 1, 0);
    assert_ok(bt_world_set_block(here.world, 20, 40, 0, here.red, &error));
    assert_int_equal(bt_world_get_block(here.world, 20, 0, 0), BT_MATERIAL_AIR);
    end(NULL);

    land_create(&here, flat);
    land_start(&here, params);
    shown_attach(&screen, here.world);
    assert_ok(bt_far_settle(here.terrain, &view, &error));
    shown_take_all(&screen);
    assert_int_equal(shown_top(&screen, -8, 8, FAR_MATTE).top, 22);
    assert_int_equal(shown_top(&screen, 8, 8, FAR_MATTE).top, 21);
    assert_int_equal(shown_at(&screen, 40, 8).levels, 0);
    bt_far_destroy(&here.terrain);
    shown_take_all(&screen);
    assert_int_equal(screen.sections.count, 0);
}

static void *work_until_stopped(void *user) {
    for (bool worked; !*(atomic_bool *)user;)
        if (bt_far_work(here.terrain, &worked, NULL) != BT_OK)
            return user;
    return NULL;
}

static void test_workers_keep_up_with_a_host(void **state) {
    (void)state;
    land_create(&here, flat);
    land_start(&here, (bt_far_params){.cache = test_path("workers/cache")});
    shown_attach(&screen, here.world);
    atomic_bool stop = false;
    pthread_t workers[2];
    for (size_t i = 0; i < BT_COUNT(workers); i++)
        require(pthread_create(&workers[i], NULL, work_until_stopped, &stop) == 0);
    bt_far_view view = {.radius = 128, .detail = 2};
    for (int32_t x = -8; x < 72; x++) {
        view.position[0] = x * 16;
        assert_ok(bt_far_set_view(here.terrain, &view, &error));
        land_load(&here, x, 0, x, 1);
        bt_world_remove_column(here.world, x - 3, 0);
        bt_world_remove_column(here.world, x - 3, 1);
        shown_take(&screen, 16);
        if (x == 30)
            assert_ok(bt_far_save(here.terrain, &error));
    }
    assert_ok(bt_far_settle(here.terrain, &view, &error));
    stop = true;
    for (size_t i = 0; i < BT_COUNT(workers); i++) {
        void *failed;
        require(pthread_join(workers[i], &failed) == 0 && !failed);
    }
    shown_take_all(&screen);
    assert_true(check_strip());
}

static bt_result read_badly(void *user, int32_t x, int32_t z, bt_far_region *region, bt_error *error) {
    (void)user;
    return bt_far_region_add(region, &(bt_far_column){x * BT_REGION_CHUNKS - 1, z * BT_REGION_CHUNKS}, error);
}

static void test_mistakes_are_named(void **state) {
    (void)state;
    begin(flat, (bt_far_params){0});
    bt_far_terrain *second;
    assert_fails(bt_far_create(here.world, NULL, &second, &error), BT_ERROR_ARGUMENT, "already");
    assert_fails(bt_far_create(here.world, &(bt_far_params){{.read = read_badly}}, &second, &error), BT_ERROR_ARGUMENT,
                 "both");
    assert_fails(bt_far_set_view(here.terrain, &(bt_far_view){.radius = 1025}, &error), BT_ERROR_LIMIT, "1024");
    assert_fails(bt_far_set_view(here.terrain, &(bt_far_view){{NAN}}, &error), BT_ERROR_ARGUMENT, "position");
    const bt_far_view view = {.radius = 8};
    bt_far_source source = land_source(&here);
    source.read = read_badly;
    land_start(&here, (bt_far_params){source});
    assert_fails(bt_far_settle(here.terrain, &view, &error), BT_ERROR_ARGUMENT, "not in region");
    land_start(&here, (bt_far_params){land_source(&here)});
    here.stone = 999;
    assert_fails(bt_far_settle(here.terrain, &view, &error), BT_ERROR_ARGUMENT, "material 999");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(test_ground_and_water_keep_their_heights_and_colors, end),
        cmocka_unit_test_teardown(test_a_roofed_dimension_keeps_its_caves, end),
        cmocka_unit_test_teardown(test_volume_color_and_cover_are_kept, end),
        cmocka_unit_test_teardown(test_lights_keep_their_power, end),
        cmocka_unit_test_teardown(test_no_hole_opens_in_flight, end),
        cmocka_unit_test(test_levels_follow_distance_and_zoom),
        cmocka_unit_test_teardown(test_the_cache_spares_the_second_read, end),
        cmocka_unit_test_teardown(test_a_damaged_cache_is_rebuilt, end),
        cmocka_unit_test_teardown(test_the_cache_is_bounded, end),
        cmocka_unit_test_teardown(test_seen_columns_are_remembered, end),
        cmocka_unit_test_teardown(test_workers_keep_up_with_a_host, end),
        cmocka_unit_test_teardown(test_mistakes_are_named, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
