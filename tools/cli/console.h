// What a program tells its user: notes, warnings and progress, all on standard error.
#pragma once

#include <pthread.h>
#include <stdio.h>

#include "base/fail.h"
#include "base/map.h"
#include "load/settings.h"

typedef struct console {
    const char *program;
    reporter reporter; // Writes to this console, which must therefore not move.
    bool terminal;     // Progress is shown only there.
    pthread_mutex_t lock;
    bti_map said; // Each note and warning is printed once, however often its cause is met.
    uint32_t validation_messages;
    struct {
        char stage[64];
        uint64_t first_done;
        double start_ms, drawn_ms;
        int width; // Of the line now on the terminal.
    } progress;
} console;

// Call it first. A standard stream that is closed would otherwise turn into the next file that is opened.
void console_hold_closed_streams(void);

// Writes text that may come from a file or from the user. What a terminal would obey is shown instead, as "\x1b".
void console_write_text(FILE *stream, const char *text);
// The same, for a line "LABEL: MESSAGE" on standard error. The label may be NULL.
void console_write_line(const char *label, const char *message);
// Returns whether all that was written to standard output has arrived, and says so if not.
bool console_flush_output(const char *program);

void console_init(console *out, const char *program);
// Reports the error, if any, releases the console and returns the exit status.
int console_finish(console *self, bt_result result, const bt_error *error);

// Both are safe from any thread.
void console_note(console *self, const char *format, ...) BT_PRINTF(2, 3);
bt_listener console_listener(console *self);
// For a device with validation on: any message makes the program fail.
bt_listener console_validation_listener(console *self);

// Erases the progress line. Call it before writing to standard output.
void console_end_progress(console *self);
