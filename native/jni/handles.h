// Checked handles for the objects that Java holds. Every function is safe from any thread.
//
// A handle is a slot and a generation, so a stale or made-up one is refused. Objects are counted: closing a handle
// while a call is using the object, or while another depends on it, puts off its destruction until they are done.
#pragma once

#include <pthread.h>

#include <bricktrace/result.h>

#include "base/array.h"

typedef enum bti_object_kind {
    BT_OBJECT_DEVICE,
    BT_OBJECT_RENDERER,
    BT_OBJECT_WORLD,
    BT_OBJECT_FAR_TERRAIN,
} bti_object_kind;

typedef struct bti_object {
    bti_object_kind kind;
    union {
        struct bt_device *device;
        struct bt_renderer *renderer;
        struct bt_world *world;
        struct bt_far_terrain *far_terrain;
    };
    pthread_mutex_t calls;                       // Keeps a renderer's calls apart.
    struct bti_object *its_device, *its_world;   // References to what must outlive it.
    BT_ARRAY(struct bt_instance_desc) instances; // Those of the frame that it was given last.
    unsigned references;                         // Guarded by the table's lock.
} bti_object;

// Takes over the library object and the references in `contents`, and destroys them on failure.
bt_result bti_handle_open(bti_object contents, int64_t *out, bt_error *error);
bt_result bti_handle_close(int64_t handle, bt_error *error);

// Gives a reference, to be released.
bt_result bti_object_acquire(int64_t handle, bti_object_kind kind, bti_object **out, bt_error *error);
// Accepts NULL.
void bti_object_release(bti_object *object);

// Acquire and release for the length of one call. Calls on a renderer take turns, as the library requires.
bt_result bti_object_enter(int64_t handle, bti_object_kind kind, bti_object **out, bt_error *error);
void bti_object_leave(bti_object *object);

// Objects not yet destroyed, whether their handles are open or not.
unsigned bti_object_count(void);
