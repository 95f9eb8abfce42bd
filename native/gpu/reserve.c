#include "gpu/reserve.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

// Freed when the reserve has let go of it, and so has everything that was served from it.
typedef struct bti_reserve_chunk {
    atomic_uint users;
    size_t used;
    unsigned char bytes[BT_RESERVE_BYTES];
} chunk;

// Lies just before the memory that is handed out.
typedef struct header {
    void *allocation; // NULL if it is from `chunk`.
    chunk *chunk;
    size_t size;
} header;

static void release(chunk *held) {
    if (held && --held->users == 0)
        free(held);
}

static VKAPI_ATTR void *VKAPI_CALL allocate(void *user, size_t size, size_t alignment, VkSystemAllocationScope scope) {
    (void)scope;
    alignment = BT_MAX(alignment, _Alignof(header));
    size_t total = sizeof(header) + alignment + size;
    header made = {.allocation = malloc(total), .size = size};
    unsigned char *start = made.allocation;
    if (!start) {
        made.chunk = ((bti_reserve *)user)->chunk;
        if (!made.chunk || total > BT_RESERVE_BYTES - made.chunk->used)
            return NULL;
        start = made.chunk->bytes + made.chunk->used;
        made.chunk->used += total;
        made.chunk->users++;
    }
    start += sizeof made;
    start += -(uintptr_t)start & (alignment - 1);
    ((header *)start)[-1] = made;
    return start;
}

static VKAPI_ATTR void VKAPI_CALL deallocate(void *user, void *memory) {
    (void)user;
    if (!memory)
        return;
    header made = ((header *)memory)[-1];
    free(made.allocation);
    release(made.chunk);
}

// Only a driver uses this: VMA passes its callbacks on.
static VKAPI_ATTR void *VKAPI_CALL reallocate(void *user, void *old, size_t size, size_t alignment,
                                              VkSystemAllocationScope scope) {
    void *memory = size ? allocate(user, size, alignment, scope) : NULL;
    if (memory && old)
        memcpy(memory, old, BT_MIN(size, ((header *)old)[-1].size));
    if (memory || !size)
        deallocate(user, old);
    return memory;
}

void bti_reserve_init(bti_reserve *reserve) {
    *reserve =
        (bti_reserve){.callbacks = {reserve, allocate, reallocate, deallocate}, .lock = PTHREAD_MUTEX_INITIALIZER};
}

void bti_reserve_destroy(bti_reserve *reserve) {
    release(reserve->chunk);
    pthread_mutex_destroy(&reserve->lock);
}

bool bti_reserve_enter(bti_reserve *reserve) {
    pthread_mutex_lock(&reserve->lock);
    if (reserve->chunk && !reserve->chunk->used)
        return true;
    release(reserve->chunk);
    reserve->chunk = malloc(sizeof *reserve->chunk);
    if (!reserve->chunk) {
        pthread_mutex_unlock(&reserve->lock);
        return false;
    }
    atomic_init(&reserve->chunk->users, 1);
    reserve->chunk->used = 0;
    return true;
}

void bti_reserve_leave(bti_reserve *reserve) {
    pthread_mutex_unlock(&reserve->lock);
}
