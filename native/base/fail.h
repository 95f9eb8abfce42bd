// Returning errors that name their cause.
#pragma once

#include <bricktrace/result.h>

#ifdef __MINGW32__
#define BT_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define BT_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

// Fills `error`, which may be NULL. The arguments may include `error->message`, to add context to it.
void bti_error_set(bt_error *error, bt_result code, const char *format, ...) BT_PRINTF(3, 4);

// Fills `error` and evaluates to `code`. A macro, so that static analysis sees the value.
#define bti_fail(error, code, ...) (bti_error_set(error, code, __VA_ARGS__), (code))
#define bti_out_of_memory(error) bti_fail(error, BT_ERROR_MEMORY, "out of memory")

// Returns from the calling function if `call` fails.
#define BT_TRY(call)                                                                                                   \
    do {                                                                                                               \
        bt_result tried = (call);                                                                                      \
        if (tried != BT_OK)                                                                                            \
            return tried;                                                                                              \
    } while (0)

// Both do nothing when the host has no such callback.
void bti_warn(const bt_listener *listener, const char *format, ...) BT_PRINTF(2, 3);
// Returns false when the host wants the work to stop.
bool bti_progress(const bt_listener *listener, const char *stage, uint64_t done, uint64_t total);
