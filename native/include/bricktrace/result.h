// Conventions of the whole API.
//
// - A call that can fail returns a bt_result and, if `error` is not NULL, says why in it.
// - In a parameter struct zero means the default: fill it with designated initialisers, since fields get added.
// - Inputs are copied before a call returns, unless its comment says otherwise. Text and paths are UTF-8.
// - Destroy takes the address of the handle, accepts a NULL handle, and sets it to NULL.
// - Axes are the game's: +X east, +Y up, +Z south, one unit a block.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <bricktrace/version.h>

// What is declared between BT_BEGIN_DECLS and BT_END_DECLS is what the shared library exports.
#if defined(__GNUC__) && !defined(_WIN32)
#define BT_BEGIN_VISIBLE _Pragma("GCC visibility push(default)")
#define BT_END_VISIBLE _Pragma("GCC visibility pop")
#else
#define BT_BEGIN_VISIBLE
#define BT_END_VISIBLE
#endif

#ifdef __cplusplus
#define BT_BEGIN_DECLS BT_BEGIN_VISIBLE extern "C" {
#define BT_END_DECLS                                                                                                   \
    }                                                                                                                  \
    BT_END_VISIBLE
#else
#define BT_BEGIN_DECLS BT_BEGIN_VISIBLE
#define BT_END_DECLS BT_END_VISIBLE
#endif

BT_BEGIN_DECLS

typedef enum bt_result {
    BT_OK,
    BT_ERROR_ARGUMENT,    // The caller broke a rule of the API.
    BT_ERROR_MEMORY,      // Host or device memory ran out.
    BT_ERROR_IO,          // A file could not be read or written.
    BT_ERROR_FORMAT,      // A file is damaged, or not what it should be.
    BT_ERROR_UNSUPPORTED, // A file or a device is of a kind that cannot be used.
    BT_ERROR_LIMIT,       // An input is past a stated limit.
    BT_ERROR_VULKAN,      // A Vulkan call failed.
    BT_ERROR_DEVICE_LOST,
    BT_ERROR_CANCELLED, // A progress callback asked to stop.
} bt_result;

typedef struct bt_error {
    bt_result code;
    char message[1024]; // Fit to show to a user.
} bt_error;

// How the library talks to its host, since it never prints. Either callback may be NULL.
// They may be called from any thread that works for the object they were given to.
typedef struct bt_listener {
    void (*warning)(void *user, const char *message);
    // Return false to stop the work.
    bool (*progress)(void *user, const char *stage, uint64_t done, uint64_t total);
    void *user;
} bt_listener;

// BT_VERSION_STRING, as it was when the library was built.
const char *bt_version(void);

BT_END_DECLS
