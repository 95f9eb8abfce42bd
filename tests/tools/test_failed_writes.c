// A write that fails, or is cut off, leaves the old file as it was.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/output_file.h"
#include "cli/image_file.h"
#include "tools/shots.h"

static const char *const names[] = {"a.png", "a.jpg", "a.ppm", "a.hdr", "a.pfm", "a.json"};
static const bt_camera camera = {.fov = 70};

static shot *ball(void) {
    return open_shot(write_json("ball.json", "{'version': 1, 'objects': [{'type': 'sphere'}]}"));
}

// A picture, or else the shot.
static bt_result write_output(const char *path, const shot *subject, bt_error *error) {
    static uint8_t rgba[8 * 8 * 4];
    static float linear[8 * 8 * 3];
    if (image_file_pixels(path))
        return image_file_write(path, &(bt_image){8, 8, .rgba = rgba, .linear = linear}, error);
    return shot_save(subject, path, &camera, 0, error);
}

static void assert_holds(const char *path, const char *expected) {
    char bytes[16];
    read_file(path, bytes, sizeof bytes);
    assert_string_equal(bytes, expected);
}

static int wait_for(pid_t child) {
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void test_full_disk(void **state) {
    (void)state;
    const shot *subject = ball();
    struct rlimit limit;
    require(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    for (size_t i = 0; i < BT_COUNT(names); i++) {
        const char *path = test_path("full/%s", names[i]);
        test_write_file(path, "old", 3);
        bt_error why = {0};
        require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){40, limit.rlim_max}) == 0);
        bt_result result = write_output(path, subject, &why);
        require(setrlimit(RLIMIT_FSIZE, &limit) == 0);
        assert_int_equal(result, BT_ERROR_IO);
        assert_contains(why.message, names[i]);
        assert_contains(why.message, "File too large");
        assert_holds(path, "old");
        assert_int_equal(count_files(test_path("full")), i + 1);
    }
}

static bool write_text_to(FILE *file, const void *text) {
    return fputs(text, file) != EOF && fflush(file) == 0;
}

static bool write_and_die(FILE *file, const void *text) {
    return write_text_to(file, text) && raise(SIGKILL) == 0;
}

static void test_killed_while_writing(void **state) {
    (void)state;
    const char *old = write_text("killed/old.png", "old"), *fresh = test_path("killed/new.png");
    for (int i = 0; i < 2; i++) {
        pid_t child = fork();
        if (!child)
            _exit(bti_output_write(i ? old : fresh, write_and_die, "half", NULL));
        assert_int_equal(wait_for(child), 128 + SIGKILL);
    }
    assert_holds(old, "old");
    assert_int_not_equal(access(fresh, F_OK), 0); // An animation that resumes would take it for a finished frame.
    assert_ok(bti_output_write(old, write_text_to, "new", &error));
    assert_holds(old, "new");
}

static bool write_around_another(FILE *file, const void *other) {
    return write_text_to(file, "one") && bti_output_write(other, write_text_to, "another", NULL) == BT_OK;
}

// As do programs in two containers that render frames into one folder.
static void test_writers_with_one_process_number(void **state) {
    (void)state;
    const char *one = test_path("shared/1.png"), *other = test_path("shared/2.png");
    assert_ok(bti_output_write(one, write_around_another, other, &error));
    assert_holds(one, "one");
    assert_holds(other, "another");
    assert_int_equal(count_files(test_path("shared")), 2);
}

enum {
    NOBODY = 65534
};

// Returns an exit status.
static int write_as_plain_user(const char *folder) {
    if (chdir(folder) != 0 || (geteuid() == 0 && setuid(NOBODY) != 0))
        return TEST_SKIPPED;
    bt_error why = {0};
    return bti_output_write("a.png", write_text_to, "new", &why) != BT_ERROR_IO ||
           !strstr(why.message, "cannot write a.png: Permission denied");
}

static void test_no_permission(void **state) {
    (void)state;
    const char *path = write_text("locked/a.png", "old"), *folder = test_path("locked");
    static const mode_t modes[][2] = {{0555, 0666}, {0777, 0444}}; // Of the folder and the file.
    for (size_t i = 0; i < BT_COUNT(modes); i++) {
        require(chmod(folder, modes[i][0]) == 0 && chmod(path, modes[i][1]) == 0);
        pid_t child = fork();
        if (!child)
            _exit(write_as_plain_user(folder));
        int status = wait_for(child);
        require(chmod(folder, 0700) == 0);
        if (status == TEST_SKIPPED)
            skip();
        assert_int_equal(status, 0);
        assert_holds(path, "old");
        assert_int_equal(count_files(folder), 1);
    }
}

static void test_shot_that_would_not_open(void **state) {
    (void)state;
    shot *subject = ball();
    shot_move_object(subject, 0, &(shot_pose){.scale = {1e7, 1, 1}});
    const char *path = write_text("kept.json", "old");
    assert_fails(write_output(path, subject, &error), BT_ERROR_FORMAT, "scale[0]: expected a number");
    assert_holds(path, "old");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_full_disk),
        cmocka_unit_test(test_killed_while_writing),
        cmocka_unit_test(test_writers_with_one_process_number),
        cmocka_unit_test(test_no_permission),
        cmocka_unit_test(test_shot_that_would_not_open),
    };
    return cmocka_run_group_tests(tests, NULL, close_shot);
}
