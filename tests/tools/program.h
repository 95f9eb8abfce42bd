// Runs the built programs as a user does, and reads what they leave behind.
#pragma once

#include <jansson.h>

#include "support/support.h"

typedef struct outcome {
    int status;
    char out[1 << 18], err[16384];
} outcome;

typedef struct launch {
    const char *program;      // "bricktrace" or "bricktrace-rtbench".
    bool terminal;            // Standard error is one.
    bool no_vulkan;           // No driver is installed.
    bool closed_output;       // Standard output is.
    const char *interrupt_at; // Ctrl-C is pressed once standard error has shown this.
    int memory_mib;           // A limit on its address space, which no sanitizer could run under.
    int signal;               // In place of Ctrl-C.
    const char *oidn;         // The library of Open Image Denoise. Default: none.
} launch;

// `arguments` ends with NULL. The program's home is an empty folder, so it finds no game.
// The outcome lasts until the next run.
const outcome *run_program(launch how, const char *const *arguments);
#define run_with(how, ...) run_program(how, (const char *[]){__VA_ARGS__, NULL})
#define bricktrace(...) run_with((launch){"bricktrace"}, __VA_ARGS__)
#define rtbench(...) run_with((launch){"bricktrace-rtbench"}, __VA_ARGS__)

// Returns the outcome, or fails the test with its standard error if the status is another.
const outcome *expect_status(const outcome *result, int status, const char *file, int line);
#define succeeds(result) expect_status(result, 0, __FILE__, __LINE__)
#define assert_refused(result, status, words)                                                                          \
    assert_contains(expect_status(result, status, __FILE__, __LINE__)->err, words)

// Without a usable device, says so and exits with TEST_SKIPPED.
void require_device(void);
bool device_has_rt(void);

// Standard output, which must be one JSON object. It lasts until the next call.
json_t *parse_report(const outcome *result);
// Follows a path such as "edits.count" or "compare.1.name", which must exist.
json_t *member(json_t *report, const char *path);
double number(json_t *report, const char *path);
const char *text(json_t *report, const char *path);

typedef struct picture {
    int width, height;
    float rgb[64 * 64][3]; // Top row first. 0 to 255 from a display format.
} picture;

// Reads any format that the programs write.
void read_picture(const char *path, picture *out);
const float *pixel(const picture *image, int x, int y);
double mean_value(const picture *image);

// Returns the size.
size_t read_file(const char *path, char *bytes, size_t capacity);
void assert_same_files(const char *first, const char *second);
int count_files(const char *folder);
int count_occurrences(const char *haystack, const char *words);
