#include "base/fail.h"

#include <stdarg.h>
#include <stdio.h>

const char *bt_version(void) {
    return BT_VERSION_STRING;
}

void bti_error_set(bt_error *error, bt_result code, const char *format, ...) {
    if (!error)
        return;
    bt_error fresh = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void bti_warn(const bt_listener *listener, const char *format, ...) {
    if (!listener || !listener->warning)
        return;
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    listener->warning(listener->user, message);
}

bool bti_progress(const bt_listener *listener, const char *stage, uint64_t done, uint64_t total) {
    return !listener || !listener->progress || listener->progress(listener->user, stage, done, total);
}
