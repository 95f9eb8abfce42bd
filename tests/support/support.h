// What every test program needs: cmocka, a seeded generator and scratch folders.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <bricktrace/result.h>

// The exit status that CTest reports as a skip.
#define TEST_SKIPPED 77

// Fails the test with the library's message. `call` passes `&error`, which this macro declares.
#define assert_ok(call)                                                                                                \
    do {                                                                                                               \
        bt_error error = {0};                                                                                          \
        if ((call) != BT_OK)                                                                                           \
            test_abort(#call, error.message, __FILE__, __LINE__);                                                      \
    } while (0)

// Fails the test unless `call` returns `code` with `words` in its message.
#define assert_fails(call, code, words)                                                                                \
    do {                                                                                                               \
        bt_error error = {0};                                                                                          \
        assert_int_equal(call, code);                                                                                  \
        assert_contains(error.message, words);                                                                         \
    } while (0)

// Like assert_true, but static analysis knows that the test ends there.
#define require(condition) ((condition) ? (void)0 : test_abort(#condition, "is false", __FILE__, __LINE__))

#define assert_contains(text, words) test_contains(text, words, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) test_near(value, expected, tolerance, #value, __FILE__, __LINE__)

_Noreturn void test_abort(const char *what, const char *why, const char *file, int line);
void test_contains(const char *text, const char *words, const char *file, int line);
void test_near(double value, double expected, double tolerance, const char *what, const char *file, int line);

// A path inside this program's scratch folder, which is removed at exit. The parent folders are created.
// The string lives until exit.
const char *test_path(const char *format, ...) __attribute__((format(printf, 1, 2)));
void test_write_file(const char *path, const void *bytes, size_t size);

// Starts a case that only `scripts/test --all` runs. Otherwise it is reported as skipped.
void test_is_slow(void);

// The folder of real worlds, schematics and packs. Without it, says so and exits with TEST_SKIPPED.
const char *test_shared_data(void);
