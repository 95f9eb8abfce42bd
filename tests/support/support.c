#include "support/support.h"

#include <fts.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct kept_path {
    struct kept_path *next;
    char text[1024];
} kept_path;

static char scratch[512];
static kept_path *kept_paths;

void test_abort(const char *what, const char *why, const char *file, int line) {
    print_error("%s: %s\n", what, why);
    _fail(file, line);
    abort();
}

void test_contains(const char *text, const char *words, const char *file, int line) {
    if (strstr(text, words))
        return;
    print_error("in \"%s\"\n", text);
    test_abort(words, "is missing", file, line);
}

void test_near(double value, double expected, double tolerance, const char *what, const char *file, int line) {
    if (fabs(value - expected) <= tolerance)
        return;
    char why[128];
    snprintf(why, sizeof why, "%.7g is not within %.3g of %.7g", value, tolerance, expected);
    test_abort(what, why, file, line);
}

static void remove_scratch(void) {
    FTS *walk = fts_open((char *[]){scratch, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return;
    for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk))
        if (entry->fts_info != FTS_D)
            remove(entry->fts_path);
    fts_close(walk);
}

const char *test_path(const char *format, ...) {
    if (!scratch[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(scratch, sizeof scratch, "%s/bricktrace-test-XXXXXX", parent ? parent : "/tmp");
        require(mkdtemp(scratch));
        atexit(remove_scratch);
    }
    kept_path *path = malloc(sizeof *path);
    require(path);
    path->next = kept_paths;
    kept_paths = path;

    int prefix = snprintf(path->text, sizeof path->text, "%s/", scratch);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path->text + prefix, sizeof path->text - prefix, format, arguments);
    va_end(arguments);
    for (char *slash = strchr(path->text + prefix, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(path->text, 0700);
        *slash = '/';
    }
    return path->text;
}

void test_write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    require(file);
    size_t written = size ? fwrite(bytes, 1, size, file) : 0;
    require(fclose(file) == 0 && written == size);
}

void test_is_slow(void) {
    if (getenv("BRICKTRACE_TEST_QUICKLY"))
        skip();
}

const char *test_shared_data(void) {
    struct stat status;
    if (stat(SHARED_DATA, &status) != 0) {
        puts("Skipped: this test reads real files from ../shared/data, which is not there.");
        exit(TEST_SKIPPED);
    }
    return SHARED_DATA;
}
