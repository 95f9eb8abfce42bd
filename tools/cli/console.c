#include "cli/console.h"

#include <fcntl.h>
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

void console_hold_closed_streams(void) {
#ifndef _WIN32
    // Each is opened for reading only, so that writing to it still fails.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return;
#endif
}

// Returns the length of the UTF-8 sequence at `text`, or 0 if there is none.
static int decode_character(const unsigned char *text, uint32_t *out) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    int length = *text < 0x80 ? 1 : *text < 0xc0 ? 0 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : *text < 0xf8 ? 4 : 0;
    *out = length == 1 ? *text : *text & 0x7fu >> length;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        *out = *out << 6 | (text[i] & 0x3f);
    }
    return *out >= least[length] ? length : 0;
}

// Also the separators of lines, and the marks that reorder the rest of a line.
static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069);
}

void console_write_text(FILE *stream, const char *text) {
    const char *plain = text;
    while (*text) {
        uint32_t character;
        int length = decode_character((const unsigned char *)text, &character);
        if (length && !is_control(character)) {
            text += length;
            continue;
        }
        fwrite(plain, 1, text - plain, stream);
        if (length > 1)
            fprintf(stream, "\\u%04x", character);
        else if (*text == '\n' || *text == '\r' || *text == '\t')
            fprintf(stream, "\\%c", *text == '\n' ? 'n' : (*text == '\r' ? 'r' : 't'));
        else
            fprintf(stream, "\\x%02x", (unsigned char)*text);
        plain = text += BT_MAX(length, 1);
    }
    fputs(plain, stream);
}

void console_write_line(const char *label, const char *message) {
    if (label)
        fprintf(stderr, "%s: ", label);
    console_write_text(stderr, message);
    fputc('\n', stderr);
}

bool console_flush_output(const char *program) {
    bool arrived = fflush(stdout) == 0 && !ferror(stdout);
    if (!arrived)
        console_write_line(program, "cannot write to standard output");
    return arrived;
}

static void on_note(void *user, const char *message) {
    console_note(user, "%s", message);
}

void console_init(console *out, const char *program) {
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
#endif
    *out = (console){.program = program, .terminal = isatty(STDERR_FILENO), .lock = PTHREAD_MUTEX_INITIALIZER};
    out->reporter = (reporter){console_listener(out), {.warning = on_note, .user = out}};
}

static void erase_progress(console *self) {
    if (self->progress.width)
        fprintf(stderr, "\r%*s\r", self->progress.width, "");
    self->progress.width = 0;
}

static void say_once(console *self, const char *label, const char *message) {
    pthread_mutex_lock(&self->lock);
    if (!bti_map_find(&self->said, message, strlen(message))) {
        bti_map_add(&self->said, message, strlen(message), 1); // Without memory for it, a message may repeat.
        erase_progress(self);
        console_write_line(label, message);
    }
    pthread_mutex_unlock(&self->lock);
}

void console_note(console *self, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    say_once(self, NULL, message);
}

static void on_warning(void *user, const char *message) {
    say_once(user, "warning", message);
}

static void on_validation(void *user, const char *message) {
    console *self = user;
    pthread_mutex_lock(&self->lock);
    self->validation_messages++;
    pthread_mutex_unlock(&self->lock);
    say_once(self, "validation", message);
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
    double now = bti_now_ms();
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
        console_write_line(self->program, error->message);
    else if (self->validation_messages)
        fprintf(stderr, "%s: validation failed with %u message(s)\n", self->program, self->validation_messages);
    else if (console_flush_output(self->program))
        status = EXIT_SUCCESS;
    bti_map_free(&self->said);
    pthread_mutex_destroy(&self->lock);
    return status;
}
