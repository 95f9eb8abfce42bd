#include "handles.h"

#include <stdlib.h>

#include <bricktrace/far.h>
#include <bricktrace/renderer.h>

#include "base/fail.h"

enum {
    SLOT_COUNT = 256
};

// One table for the process, as a handle has nothing else to be looked up in.
static struct {
    pthread_mutex_t lock;
    struct {
        bti_object *object;
        int64_t handle;
    } slots[SLOT_COUNT];
    int64_t generation;
    unsigned objects;
} table = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void destroy_contents(bti_object *object) {
    switch (object->kind) {
    case BT_OBJECT_DEVICE:
        bt_device_destroy(&object->device);
        break;
    case BT_OBJECT_RENDERER:
        bt_renderer_destroy(&object->renderer);
        break;
    case BT_OBJECT_WORLD:
        bt_world_destroy(&object->world);
        break;
    case BT_OBJECT_FAR_TERRAIN:
        bt_far_destroy(&object->far_terrain);
        break;
    }
    free(object->instances.items);
    bti_object_release(object->its_world);
    bti_object_release(object->its_device);
}

// Returns the new handle, or 0 when the table is full.
static int64_t insert(bti_object *object) {
    int64_t handle = 0;
    pthread_mutex_lock(&table.lock);
    for (int slot = 0; slot < SLOT_COUNT && !handle; slot++) {
        if (table.slots[slot].object)
            continue;
        handle = ++table.generation * SLOT_COUNT + slot;
        table.slots[slot].object = object;
        table.slots[slot].handle = handle;
        table.objects++;
    }
    pthread_mutex_unlock(&table.lock);
    return handle;
}

bt_result bti_handle_open(bti_object contents, int64_t *out, bt_error *error) {
    bti_object *object = malloc(sizeof *object);
    if (!object) {
        destroy_contents(&contents);
        return bti_out_of_memory(error);
    }
    *object = contents;
    object->calls = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    object->references = 1;
    *out = insert(object);
    if (*out)
        return BT_OK;
    destroy_contents(object);
    free(object);
    return bti_fail(error, BT_ERROR_LIMIT, "more than %d devices, renderers and worlds are open", SLOT_COUNT);
}

// The slot's object if the handle is open, else NULL. The table must be locked.
static bti_object **find(int64_t handle) {
    uint64_t slot = (uint64_t)handle % SLOT_COUNT;
    return table.slots[slot].object && table.slots[slot].handle == handle ? &table.slots[slot].object : NULL;
}

bt_result bti_handle_close(int64_t handle, bt_error *error) {
    pthread_mutex_lock(&table.lock);
    bti_object **slot = find(handle);
    bti_object *object = slot ? *slot : NULL;
    if (slot)
        *slot = NULL;
    pthread_mutex_unlock(&table.lock);
    if (!object)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the handle is stale");
    bti_object_release(object);
    return BT_OK;
}

bt_result bti_object_acquire(int64_t handle, bti_object_kind kind, bti_object **out, bt_error *error) {
    static const char *const names[] = {"device", "renderer", "world", "far terrain"};
    pthread_mutex_lock(&table.lock);
    bti_object **slot = find(handle);
    *out = slot && (*slot)->kind == kind ? *slot : NULL;
    if (*out)
        (*out)->references++;
    pthread_mutex_unlock(&table.lock);
    return *out ? BT_OK : bti_fail(error, BT_ERROR_ARGUMENT, "the handle is stale, or not that of a %s", names[kind]);
}

void bti_object_release(bti_object *object) {
    if (!object)
        return;
    pthread_mutex_lock(&table.lock);
    bool last = --object->references == 0;
    pthread_mutex_unlock(&table.lock);
    if (!last)
        return;
    destroy_contents(object);
    pthread_mutex_destroy(&object->calls);
    free(object);
    pthread_mutex_lock(&table.lock);
    table.objects--;
    pthread_mutex_unlock(&table.lock);
}

bt_result bti_object_enter(int64_t handle, bti_object_kind kind, bti_object **out, bt_error *error) {
    BT_TRY(bti_object_acquire(handle, kind, out, error));
    if (kind == BT_OBJECT_RENDERER)
        pthread_mutex_lock(&(*out)->calls);
    return BT_OK;
}

void bti_object_leave(bti_object *object) {
    if (object->kind == BT_OBJECT_RENDERER)
        pthread_mutex_unlock(&object->calls);
    bti_object_release(object);
}

unsigned bti_object_count(void) {
    pthread_mutex_lock(&table.lock);
    unsigned count = table.objects;
    pthread_mutex_unlock(&table.lock);
    return count;
}
