// Saves that a game writes to while they are read.
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "formats/checks.h"

enum {
    CHUNKS = 24,
    SECTOR = 4096,
    MAX_SECTORS = 512,
};

// Stores chunks as the game does. Chunk X is made of state X, and they differ in size.
typedef struct game {
    int file;
    test_bytes records[CHUNKS]; // With their length and compression.
    uint32_t first_sector[CHUNKS];
    bool used[MAX_SECTORS];
    uint64_t random;
    atomic_bool stop, failed;
    atomic_int moves;
} game;

typedef struct tally {
    game *mover; // Moves chunks between any two that are read, if not NULL.
    const char *const *states;
    atomic_int seen[CHUNKS], wrong;
} tally;

static uint32_t sectors_of(const game *g, int x) {
    return (uint32_t)(g->records[x].count + SECTOR - 1) / SECTOR;
}

static void write_record(game *g, int x, uint32_t first) {
    const test_bytes *record = &g->records[x];
    if (pwrite(g->file, record->items, record->count, (off_t)first * SECTOR) != (ssize_t)record->count)
        g->failed = true;
}

static void write_entry(game *g, int x, uint32_t first) {
    const uint8_t entry[4] = {0, first >> 8, first, first ? sectors_of(g, x) : 0};
    if (pwrite(g->file, entry, sizeof entry, (off_t)x * 4) != sizeof entry)
        g->failed = true;
}

static void move_chunk(game *g, int x) {
    uint32_t count = sectors_of(g, x), first = 2;
    for (uint32_t at = first; at < first + count; at++)
        first = g->used[at] ? at + 1 : first;
    memset(g->used + first, true, count);
    write_record(g, x, first);
    write_entry(g, x, first);
    if (g->first_sector[x])
        memset(g->used + g->first_sector[x], false, count);
    g->first_sector[x] = first;
    g->moves++;
}

static bt_source *start_game(game *g, const char *save) {
    const char *path = test_path("%s/region/r.0.0.mca", save);
    test_write_file(path, (uint8_t[2 * SECTOR]){0}, (size_t)2 * SECTOR);
    *g = (game){.file = open(path, O_WRONLY)};
    require(g->file >= 0);
    for (int x = 0; x < CHUNKS; x++) {
        bt_source_section sections[5];
        for (int y = 0; y < 5; y++)
            sections[y] = (bt_source_section){y, many_states(CHUNKS) + x, 1};
        int compression = x % 4 + 1;
        const bt_source_column column = {x, 0, TEST_1_16, sections, 1 + x % 5};
        test_bytes packed = test_compress(test_chunk(&column, NULL), compression);
        test_append_number(&g->records[x], packed.count + 1, 4);
        test_append_number(&g->records[x], compression, 1);
        test_append(&g->records[x], packed.items, packed.count);
        free(packed.items);
        move_chunk(g, x);
    }
    bt_source *source;
    assert_ok(bt_source_open(&(bt_source_params){test_path("%s", save)}, &source, &error));
    return source;
}

static void end_game(game *g, bt_source *source) {
    bt_source_close(&source);
    close(g->file);
    for (int x = 0; x < CHUNKS; x++)
        free(g->records[x].items);
    assert_false(g->failed);
}

static bt_result check_column(void *user, const bt_source_column *column, bt_error *error) {
    (void)error;
    tally *t = user;
    t->seen[column->x]++;
    t->wrong += strcmp(column->sections[0].states[0], t->states[column->x]) != 0;
    for (int i = 0; t->mover && i < 8; i++)
        move_chunk(t->mover, (int)(bti_random(&t->mover->random) % CHUNKS));
    return BT_OK;
}

static bool reads_right(bt_source *source, game *mover) {
    tally t = {mover, many_states(CHUNKS)};
    bt_read_report report;
    const bt_read_params params = {.threads = mover ? 1 : 2, .column = check_column, .user = &t};
    assert_ok(bt_source_read(source, &params, &report, &error));
    for (int x = 0; x < CHUNKS; x++)
        t.wrong += t.seen[x] != 1;
    return t.wrong == 0 && report.skipped_chunks == 0;
}

TEST(chunks_that_move_during_a_read) {
    game g;
    bt_source *source = start_game(&g, "stepped");
    for (int round = 0; round < 5; round++)
        assert_true(reads_right(source, &g));
    end_game(&g, source);
}

static void *keep_moving(void *user) {
    game *g = user;
    while (!g->stop)
        move_chunk(g, (int)(bti_random(&g->random) % CHUNKS));
    return NULL;
}

TEST(a_writer_that_never_rests) {
    game g;
    bt_source *source = start_game(&g, "busy");
    pthread_t writer;
    require(pthread_create(&writer, NULL, keep_moving, &g) == 0);
    int wrong = 0;
    for (int round = 0; round < 200 || g.moves < 5000; round++)
        wrong += !reads_right(source, NULL);
    g.stop = true;
    pthread_join(writer, NULL);
    assert_int_equal(wrong, 0);
    end_game(&g, source);
}

static void *write_late(void *user) {
    usleep(5000);
    write_record(user, 0, MAX_SECTORS);
    return NULL;
}

TEST(an_old_game_that_points_to_sectors_before_it_fills_them) {
    test_write_file(test_path("old/session.lock"), "", 0);
    game g;
    bt_source *source = start_game(&g, "old");
    write_record(&g, 1, MAX_SECTORS);
    write_entry(&g, 0, MAX_SECTORS);
    pthread_t writer;
    require(pthread_create(&writer, NULL, write_late, &g) == 0);
    bool right = reads_right(source, NULL);
    pthread_join(writer, NULL);
    assert_true(right);
    end_game(&g, source);
}

TEST(a_chunk_that_stays_in_another_slot_is_shown_there) {
    test_bytes region = {0};
    const bt_source_column copied = stone_column(7, 9), shown = stone_column(1, 2);
    test_region_add(&region, 1, 2, TEST_UNCOMPRESSED, test_chunk(&copied, NULL));
    test_save_bytes(test_path("copied/region/r.0.0.mca"), region);
    assert_column(load(test_path("copied"), NULL), &shown);
}

static uint64_t count_full(bt_source *source, bt_read_params params) {
    bt_read_report report;
    assert_ok(bt_source_read(source, &params, &report, &error));
    assert_int_equal(report.skipped_chunks, 0);
    return report.full_chunks;
}

TEST(an_open_source_sees_new_chunks_and_files) {
    test_save_bytes(test_path("growing/region/r.0.0.mca"), stone_region(1));
    test_write_file(test_path("growing/region/r.1.0.mca"), "", 0);
    bt_source *source;
    assert_ok(bt_source_open(&(bt_source_params){test_path("growing")}, &source, &error));
    const bt_source_column columns[] = {stone_column(0, 0), stone_column(9, 9), stone_column(32, 0),
                                        stone_column(-1, -1)};
    test_write_regions(test_path("growing/region/"), columns, BT_COUNT(columns));
    for (const bt_source_column *c = columns; c < columns + BT_COUNT(columns); c++)
        assert_int_equal(count_full(source, (bt_read_params){true, {c->x, c->z}, {c->x, c->z}}), 1);

    test_bytes region = {0};
    test_region_add(&region, 0, 0, TEST_UNCOMPRESSED | TEST_EXTERNAL, (test_bytes){0});
    test_save_bytes(test_path("growing/region/r.0.0.mca"), region);
    test_save_bytes(test_path("growing/region/c.0.0.mcc"), test_chunk(columns, NULL));
    assert_int_equal(count_full(source, (bt_read_params){0}), 3);
    bt_source_close(&source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_that_move_during_a_read),
        cmocka_unit_test(a_writer_that_never_rests),
        cmocka_unit_test(an_old_game_that_points_to_sectors_before_it_fills_them),
        cmocka_unit_test(a_chunk_that_stays_in_another_slot_is_shown_there),
        cmocka_unit_test(an_open_source_sees_new_chunks_and_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
