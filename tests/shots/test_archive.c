// The file of checkpoints and parts, cut off and damaged as a kill, a power cut or a bad disk would leave it.
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "photo/archive.h"
#include "tools/shots.h"

enum {
    BYTES = 10000
};

static archive file;

static void reopen(const char *path) {
    archive_close(&file);
    assert_ok(archive_open(path, ARCHIVE_CHECKPOINT, 7, true, &file, &error));
}

// Each of its bytes is its number of samples.
static void write_record(uint32_t number, uint32_t samples, bool commits) {
    char bytes[BYTES];
    memset(bytes, (int)samples, sizeof bytes);
    assert_ok(archive_start_writing(&file, number, samples, &error));
    assert_ok(archive_write(&file, bytes, sizeof bytes, &error));
    if (commits)
        assert_ok(archive_commit(&file, &error));
}

static uint32_t read_record(uint32_t number) {
    const archive_record *record = archive_find(&file, number);
    char bytes[BYTES];
    require(record);
    assert_ok(archive_start_reading(&file, record, &error));
    assert_ok(archive_read(&file, bytes, sizeof bytes, &error));
    assert_true(bytes[0] == (char)record->samples && bytes[BYTES - 1] == bytes[0]);
    return record->samples;
}

static off_t size_of(const char *path) {
    struct stat status;
    require(stat(path, &status) == 0);
    return status.st_size;
}

static void an_unfinished_write_leaves_the_old_record(void **state) {
    (void)state;
    const char *path = test_path("a.checkpoint");
    reopen(path);
    write_record(1, 100, true);
    for (uint32_t samples = 1; samples < 20; samples++) {
        write_record(0, samples, true);
        write_record(samples % 2, 99, false);
        reopen(path);
        assert_int_equal(read_record(0), samples);
        assert_int_equal(read_record(1), 100);
    }
    assert_in_range(size_of(path), 2 * BYTES, 6 * BYTES); // Room is used again.
}

static void damage_is_noticed(void **state) {
    (void)state;
    const char *path = test_path("b.checkpoint");
    reopen(path);
    write_record(0, 1, true);
    write_record(1, 2, true);
    require(truncate(path, size_of(path) - 1) == 0);
    reopen(path);
    assert_int_equal(read_record(0), 1);
    assert_fails(archive_start_reading(&file, archive_find(&file, 1), &error), BT_ERROR_FORMAT, "damaged or cut short");
    write_record(1, 3, true);
    require(fseek(file.file, 9000, SEEK_SET) == 0 && fputc(9, file.file) == 9);
    reopen(path);
    assert_int_equal(read_record(1), 3);
    assert_fails(archive_start_reading(&file, archive_find(&file, 0), &error), BT_ERROR_FORMAT, "damaged or cut short");
}

static void other_files_are_left_alone(void **state) {
    (void)state;
    const char *path = test_path("c.checkpoint"), *letter = write_text("letter.txt", "Dear Steve");
    reopen(path);
    archive_close(&file);
    assert_fails(archive_open(path, ARCHIVE_CHECKPOINT, 8, true, &file, &error), BT_ERROR_ARGUMENT, "another scene");
    archive_close(&file);
    assert_fails(archive_open(path, ARCHIVE_PART, 7, true, &file, &error), BT_ERROR_FORMAT, "not a part");
    archive_close(&file);
    assert_fails(archive_open(letter, ARCHIVE_CHECKPOINT, 7, true, &file, &error), BT_ERROR_FORMAT, "not a checkpoint");
    archive_close(&file);
    assert_int_equal(size_of(letter), 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unfinished_write_leaves_the_old_record),
        cmocka_unit_test(damage_is_noticed),
        cmocka_unit_test(other_files_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
