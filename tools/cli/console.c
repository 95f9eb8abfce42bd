#include "cli/console.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#endif

#include "base/array.h"
#include "base/system.h"

enum {
    BAR_WIDTH = 24,
    REDRAW_MS = 100,
    ESTIMATE_AFTER_MS = 500,
};

void console_init(console *out, const char *program) {
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
#endif
    *out = (console){.program = program, .terminal = isatty(STDERR_FILENO), .lock = PTHREAD_MUTEX_INITIALIZER};
}

static void erase_progress(console *self) {
    if (self->progress.width)
        fprintf(stderr, "\r%*s\r", self->progress.width, "");
    self->progress.width = 0;
}

static void say_once(console *self, const char *prefix, const char *message) {
    pthread_mutex_lock(&self->lock);
    if (!bt_map_find(&self->said, message, strlen(message))) {
        bt_map_add(&self->said, message, strlen(message), 1); // Without memory for it, a message may repeat.
        erase_progress(self);
        fprintf(stderr, "%s%s\n", prefix, message);
    }
    pthread_mutex_unlock(&self->lock);
}

void console_note(console *self, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    say_once(self, "", message);
}

static void on_warning(void *user, const char *message) {
    say_once(user, "warning: ", message);
}

static void on_validation(void *user, const char *message) {
    console *self = user;
    pthread_mutex_lock(&self->lock);
    self->validation_messages++;
    pthread_mutex_unlock(&self->lock);
    say_once(self, "validation: ", message);
}

static void draw_progress(console *self, uint64_t done, uint64_t total, double now) {
    double fraction = (double)done / (double)total, elapsed = now - self->progress.start_ms;
    char bar[BAR_WIDTH + 1] = {0}, left[48] = "";
    memset(bar, '-', BAR_WIDTH);
    memset(bar, '#', (size_t)(fraction * BAR_WIDTH));
    if (elapsed > ESTIMATE_AFTER_MS && done > self->progress.first_done) {
        double seconds = 1 + elapsed * 1e-3 * (double)(total - done) / (double)(done - self->progress.first_done);
        unsigned whole = (unsigned)BT_MIN(seconds, 1e9);
        snprintf(left, sizeof left, ", %u:%02u left", whole / 60, whole % 60);
    }
    char line[160];
    int width = snprintf(line, sizeof line, "%s [%s] %d%%%s", self->progress.stage, bar, (int)(fraction * 100), left);
    fprintf(stderr, "\r%-*s", self->progress.width, line);
    self->progress.width = BT_MAX(width, self->progress.width);
    self->progress.drawn_ms = now;
}

static bool on_progress(void *user, const char *stage, uint64_t done, uint64_t total) {
    console *self = user;
    if (!self->terminal)
        return true;
    pthread_mutex_lock(&self->lock);
    double now = bt_now_ms();
    if (done >= total) {
        erase_progress(self);
        self->progress.stage[0] = 0;
    } else if (strncmp(stage, self->progress.stage, sizeof self->progress.stage - 1) != 0) {
        snprintf(self->progress.stage, sizeof self->progress.stage, "%s", stage);
        self->progress.first_done = done;
        self->progress.start_ms = now;
        draw_progress(self, done, total, now);
    } else if (now - self->progress.drawn_ms >= REDRAW_MS) {
        draw_progress(self, done, total, now);
    }
    pthread_mutex_unlock(&self->lock);
    return true;
}

bt_listener console_listener(console *self) {
    return (bt_listener){.warning = on_warning, .progress = on_progress, .user = self};
}

bt_listener console_validation_listener(console *self) {
    return (bt_listener){.warning = on_validation, .progress = on_progress, .user = self};
}

void console_end_progress(console *self) {
    on_progress(self, "", 0, 0);
}

int console_finish(console *self, bt_result result, const bt_error *error) {
    erase_progress(self);
    int status = EXIT_FAILURE;
    if (result != BT_OK)
        fprintf(stderr, "%s: %s\n", self->program, error->message);
    else if (fflush(stdout) != 0 || ferror(stdout))
        fprintf(stderr, "%s: cannot write to standard output\n", self->program);
    else if (self->validation_messages)
        fprintf(stderr, "%s: validation failed with %u message(s)\n", self->program, self->validation_messages);
    else
        status = EXIT_SUCCESS;
    bt_map_free(&self->said);
    pthread_mutex_destroy(&self->lock);
    return status;
}
