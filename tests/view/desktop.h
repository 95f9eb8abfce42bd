// An X server of the test's own, with the viewer on it, worked through xdotool and watched through its pixels.
#pragma once

#include "support/support.h"

// Without Xvfb or xdotool, says so and exits with TEST_SKIPPED. The server ends with the test.
void desktop_start(void);

// Starts `bricktrace view` in the scratch folder, and waits until it has drawn. Its window is then in the top left
// corner, with the focus and the pointer. `arguments` ends with NULL.
void viewer_start(const char *const *arguments);
// Fails unless it exits with 0, which it does not after a message from the validation layer.
void viewer_quit(void);
// Ends a viewer that a failed test left behind. A cmocka teardown.
int viewer_kill(void **state);
const char *viewer_window(void);
const char *viewer_title(void);
const char *viewer_output(void);

// Returns its standard output, which lasts until the next call.
const char *run_xdotool(const char *const *arguments);
#define xdotool(...) run_xdotool((const char *[]){__VA_ARGS__, NULL})

typedef struct screen_color {
    int red, green, blue;
} screen_color;

screen_color screen_pixel(int x, int y);

// Fails the test, with the viewer's messages, if it exits or a long time passes first.
#define wait_until(condition)                                                                                          \
    for (int tries = 0; !(condition); tries++)                                                                         \
    keep_waiting(tries, #condition, __FILE__, __LINE__)
void keep_waiting(int tries, const char *condition, const char *file, int line);
