// Region files as they are found in the wild, and reading them on many threads.
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/checks.h"

static const loaded *load_region(test_bytes region) {
    test_save_bytes(test_path("one/region/r.0.0.mca"), region);
    return load(test_path("one"), NULL);
}

static void assert_counts(const loaded *save, uint64_t full, uint64_t damaged, int warnings) {
    assert_int_equal(save->report.full_chunks, full);
    assert_int_equal(save->report.damaged_chunks, damaged);
    assert_int_equal(save->report.skipped_chunks, damaged);
    assert_int_equal(save->warning_count, warnings);
}

// Sections of noise, 12 KiB each before compression.
static bt_source_column noisy_column(int32_t x, int32_t z, uint32_t section_count) {
    static uint16_t blocks[4096];
    static bt_source_section sections[128];
    random_indices(blocks, 4096, 256, 1);
    for (uint32_t i = 0; i < section_count; i++)
        sections[i] = (bt_source_section){(int32_t)i, many_states(256), 256, blocks};
    return (bt_source_column){x, z, TEST_1_18, sections, section_count};
}

TEST(empty_and_stray_files_are_passed_over) {
    static const char *const strays[] = {
        "r.1.0.mca.bak", "r.1.0 (1).mca", "._r.1.0.mca",        "r.01.0.mca", "r.mca",
        "r.1.mca",       "r.1.0.mcr",     "r.9999999999.0.mca", "r",          "r.2.0.mca/inside"};
    for (size_t i = 0; i < BT_COUNT(strays); i++)
        test_save_bytes(test_path("stray/region/%s", strays[i]), stone_region(1));
    test_write_file(test_path("stray/region/r.0.1.mca"), "", 0);
    test_write_file(test_path("stray/region/r.0.2.mca"), (uint8_t[8192]){0}, 8192);
    test_save_bytes(test_path("stray/region/r.0.0.mca"), stone_region(2));
    assert_counts(load(test_path("stray"), NULL), 2, 0, 0);
}

TEST(a_short_file_gives_its_whole_chunks) {
    test_bytes region = stone_region(4);
    region.count -= 3000; // Only padding goes.
    assert_counts(load_region(region), 4, 0, 0);

    region = stone_region(4);
    region.count = 4 * 4096 + 20;
    const loaded *save = load_region(region);
    assert_counts(save, 2, 2, 1);
    assert_contains(save->warnings, "r.0.0.mca: skipped 2 damaged chunks, starting with chunk 2, 0: the file is cut");

    for (size_t size = 2; size < 8192; size *= 7) { // Inside the header.
        region = stone_region(3);
        region.count = size;
        test_save_bytes(test_path("header/region/r.1.0.mca"), region);
        test_save_bytes(test_path("header/region/r.0.0.mca"), stone_region(1));
        save = load(test_path("header"), NULL);
        assert_counts(save, 1, size < 4 ? 0 : 3, 1);
        assert_contains(save->warnings, "r.1.0.mca");
    }
}

TEST(sector_counts_are_unsigned) {
    static const uint32_t section_counts[] = {50, 110}; // Past 127 sectors, and past the 255 that the field holds.
    for (size_t i = 0; i < BT_COUNT(section_counts); i++) {
        test_bytes region = stone_region(2);
        const bt_source_column column = noisy_column(0, 0, section_counts[i]);
        test_region_add_column(&region, &column, TEST_UNCOMPRESSED);
        require(i ? region.items[3] == 255 : region.items[3] > 127 && region.items[3] < 255);
        const loaded *save = load_region(region);
        assert_counts(save, 2, 0, 0);
        assert_column(save, &column);
    }
}

TEST(a_chunk_may_lie_past_4_gib) {
    test_bytes region = stone_region(1);
    region.items[0] = 0x90; // Sector 0x900002, in a sparse file.
    FILE *file = fopen(test_path("sparse/region/r.0.0.mca"), "wb");
    require(file);
    bool written = fwrite(region.items, 8192, 1, file) && fseeko(file, (off_t)0x900002 * 4096, SEEK_SET) == 0 &&
                   fwrite(region.items + 8192, 4096, 1, file);
    free(region.items);
    require(fclose(file) == 0 && written);
    assert_counts(load(test_path("sparse"), NULL), 1, 0, 0);
}

TEST(one_bad_chunk_never_stops_the_others) {
    enum {
        SLOT = 4,
        CHUNK = 3 * 4096
    };
    static const struct {
        size_t at;
        uint8_t value;
        const char *reason;
    } faults[] = {
        {SLOT, 0xff, "cut short"},
        {SLOT + 2, 1, "inside the header"},
        {CHUNK, 0xff, "limit of 64 MiB"},
        {CHUNK + 3, 0, "length is 0"},
        {CHUNK + 3, 1, "empty"},
        {CHUNK + 4, 127, "type 127"},
        {CHUNK + 4, 3, "not NBT"},
        {CHUNK + 4, 130, "c.1.0.mcc is missing"},
        {CHUNK + 4, 4, "LZ4 data is damaged"},
        {CHUNK + 30, 0, "zlib data is damaged"},
    };
    for (size_t i = 0; i < BT_COUNT(faults); i++) {
        test_bytes region = stone_region(3);
        region.items[faults[i].at] = faults[i].value;
        const loaded *save = load_region(region);
        assert_counts(save, 2, 1, 1);
        assert_contains(save->warnings, "r.0.0.mca: skipped 1 damaged chunk, chunk 1, 0: ");
        assert_contains(save->warnings, faults[i].reason);
    }
}

TEST(a_bomb_is_skipped_or_refused) {
    test_bytes zeros = {calloc(BT_MAX_CHUNK_BYTES + 1, 1), BT_MAX_CHUNK_BYTES + 1}, region = stone_region(2);
    require(zeros.items);
    test_region_add(&region, 1, 0, TEST_ZLIB, test_compress(zeros, TEST_ZLIB));
    test_write_file(test_path("bomb/r.0.0.mca"), region.items, region.count);
    const loaded *save = load(test_path("bomb"), NULL);
    assert_counts(save, 1, 1, 1);
    assert_contains(save->warnings, "more than the limit of 64 MiB");

    memset(region.items, 0, 4);
    test_save_bytes(test_path("bomb/r.0.0.mca"), region);
    assert_fails(try_open(test_path("bomb"), NULL, &error), BT_ERROR_LIMIT, "more than the limit of 64 MiB");
}

TEST(every_compression_in_place_and_external) {
    test_bytes region = {0};
    const char *zip = test_path("packed.zip");
    for (int compression = TEST_GZIP; compression <= TEST_LZ4; compression++) {
        const bt_source_column column = noisy_column(-compression, 32, 2);
        test_region_add_column(&region, &column, compression);
        test_region_add(&region, column.x, 33, compression | TEST_EXTERNAL, (test_bytes){0});
        char name[64];
        snprintf(name, sizeof name, "region/c.%d.33.%s", column.x, compression % 2 ? "mcc" : "MCC");
        test_bytes external = test_compress(test_chunk(&column, NULL), compression);
        test_write_file(test_path("packed/%s", name), external.items, external.count);
        test_zip_add(zip, name, external);
    }
    test_write_file(test_path("packed/region/r.-1.1.mca"), region.items, region.count);
    test_zip_add(zip, "region/r.-1.1.mca", region);

    const char *const paths[] = {test_path("packed"), zip, test_path("packed/region/r.-1.1.mca")};
    for (size_t i = 0; i < BT_COUNT(paths); i++) {
        const loaded *save = load(paths[i], NULL);
        assert_counts(save, 8, 0, 0);
        for (int chunk = 0; chunk < 8; chunk++) {
            const bt_source_column column = noisy_column(-1 - chunk / 2, 32 + chunk % 2, 2);
            assert_column(save, &column);
        }
    }
}

TEST(a_save_that_the_game_has_open) {
    const char *path = test_path("live/region/r.0.0.mca"), *save = test_path("live");
    test_save_bytes(path, stone_region(2));
    const char *const watched[] = {path, save, test_path("live/region")};
    const struct timespec long_ago[2] = {{1000}, {1000}};
    for (size_t i = 0; i < BT_COUNT(watched); i++)
        require(utimensat(AT_FDCWD, watched[i], long_ago, 0) == 0);
    bt_source *source;
    assert_ok(bt_source_open(&(bt_source_params){save}, &source, &error));
    int game = open(path, O_RDWR);
    require(game >= 0);
    assert_int_equal(flock(game, LOCK_EX | LOCK_NB), 0);
    assert_counts(load(save, NULL), 2, 0, 0);
    for (size_t i = 0; i < BT_COUNT(watched); i++) {
        struct stat status;
        require(stat(watched[i], &status) == 0);
        assert_int_equal(status.st_mtime, 1000);
    }

    // The game moves a chunk to the end of the file and reuses its sector, between our open and our read.
    test_bytes region = stone_region(2);
    const bt_source_column moved = noisy_column(0, 0, 1);
    test_region_add_column(&region, &moved, TEST_ZLIB);
    memset(region.items + 8192, 0xff, 4096);
    test_save_bytes(path, region);
    bt_read_report report;
    assert_ok(bt_source_read(source, &(bt_read_params){0}, &report, &error));
    assert_int_equal(report.full_chunks, 2);

    require(remove(path) == 0);
    assert_ok(bt_source_read(source, &(bt_read_params){0}, &report, &error));
    assert_int_equal(report.damaged_chunks, 2);
    bt_source_close(&source);
    close(game);
}

typedef struct watcher {
    atomic_int visits[20][20], busy[BT_MAX_READ_THREADS], columns, clashes;
    int fail_after;
    uint64_t cancel_at, done, total;
} watcher;

static bt_result visit(void *user, const bt_source_column *column, bt_error *error) {
    watcher *w = user;
    w->clashes += w->busy[column->worker]++;
    w->visits[(column->x + 70) / 7][(column->z + 70) / 7]++;
    usleep(50);
    w->busy[column->worker]--;
    if (++w->columns != w->fail_after)
        return BT_OK;
    *error = (bt_error){BT_ERROR_IO, "the caller gave up"};
    return BT_ERROR_IO;
}

static bool watch_progress(void *user, const char *stage, uint64_t done, uint64_t total) {
    watcher *w = user;
    w->clashes += done != w->done + 1 || !stage;
    w->done = done;
    w->total = total;
    return done != w->cancel_at;
}

// 20 x 20 chunks, seven apart from (-70, -70) on, which fall into 25 regions.
static bt_result read_spread(watcher *w, bt_read_params params, bt_error *error) {
    bt_source_column columns[400];
    for (int i = 0; i < 400; i++)
        columns[i] = stone_column(i % 20 * 7 - 70, i / 20 * 7 - 70);
    test_write_regions(test_path("spread/region/"), columns, 400);
    bt_source *source;
    bt_source_params open = {.path = test_path("spread"), .listener = {.progress = watch_progress, .user = w}};
    require(bt_source_open(&open, &source, error) == BT_OK);
    params.column = visit;
    params.user = w;
    bt_result result = bt_source_read(source, &params, NULL, error);
    bt_source_close(&source);
    assert_int_equal(w->clashes, 0);
    return result;
}

TEST(each_chunk_comes_once_on_any_number_of_threads) {
    for (uint32_t threads = 1; threads < 200; threads *= 5) {
        watcher w = {0};
        assert_ok(read_spread(&w, (bt_read_params){.threads = threads}, &error));
        for (int i = 0; i < 400; i++)
            assert_int_equal(w.visits[i / 20][i % 20], 1);
        assert_true(w.done == 400 && w.total == 400);
    }
}

TEST(bounds_are_inclusive) {
    watcher w = {0};
    assert_ok(read_spread(&w, (bt_read_params){true, {-35, 1}, {0, 14}}, &error));
    for (int x = 0; x < 20; x++)
        for (int z = 0; z < 20; z++)
            assert_int_equal(w.visits[x][z], x >= 5 && x <= 10 && z >= 11 && z <= 12);
    assert_int_equal(w.total, 12);
}

TEST(a_failure_or_a_cancel_ends_the_read) {
    watcher failing = {.fail_after = 10}, cancelling = {.cancel_at = 10};
    assert_fails(read_spread(&failing, (bt_read_params){.threads = 1}, &error), BT_ERROR_IO, "the caller gave up");
    assert_int_equal(failing.columns, 10);
    assert_fails(read_spread(&cancelling, (bt_read_params){.threads = 4}, &error), BT_ERROR_CANCELLED, "cancelled");
    assert_in_range(cancelling.columns, 10, 13);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_and_stray_files_are_passed_over),
        cmocka_unit_test(a_short_file_gives_its_whole_chunks),
        cmocka_unit_test(sector_counts_are_unsigned),
        cmocka_unit_test(a_chunk_may_lie_past_4_gib),
        cmocka_unit_test(one_bad_chunk_never_stops_the_others),
        cmocka_unit_test(a_bomb_is_skipped_or_refused),
        cmocka_unit_test(every_compression_in_place_and_external),
        cmocka_unit_test(a_save_that_the_game_has_open),
        cmocka_unit_test(each_chunk_comes_once_on_any_number_of_threads),
        cmocka_unit_test(bounds_are_inclusive),
        cmocka_unit_test(a_failure_or_a_cancel_ends_the_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
