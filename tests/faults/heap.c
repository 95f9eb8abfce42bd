#include "faults/heap.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>

#include "faults/schedule.h"

void *__real_malloc(size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
char *__real_strdup(const char *text);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *user);

static _Atomic int64_t blocks, bytes;

int64_t heap_blocks(void) {
    return blocks;
}

int64_t heap_bytes(void) {
    return bytes;
}

// Relaxed, so that ThreadSanitizer does not take every allocation for a synchronization.
static void *count(void *memory, int sign) {
    if (memory) {
        atomic_fetch_add_explicit(&blocks, sign, memory_order_relaxed);
        atomic_fetch_add_explicit(&bytes, sign * (int64_t)malloc_usable_size(memory), memory_order_relaxed);
    }
    return memory;
}

void *__wrap_malloc(size_t size) {
    return schedule_fails_allocation("malloc") ? NULL : count(__real_malloc(size), 1);
}

void *__wrap_calloc(size_t items, size_t size) {
    return schedule_fails_allocation("calloc") ? NULL : count(__real_calloc(items, size), 1);
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return schedule_fails_allocation("aligned_alloc") ? NULL : count(__real_aligned_alloc(alignment, size), 1);
}

char *__wrap_strdup(const char *text) {
    return schedule_fails_allocation("strdup") ? NULL : count(__real_strdup(text), 1);
}

void *__wrap_realloc(void *old, size_t size) {
    return schedule_fails_allocation("realloc") ? NULL : count(__real_realloc(count(old, -1), size), 1);
}

void __wrap_free(void *memory) {
    __real_free(count(memory, -1));
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *user) {
    return schedule_fails_allocation("pthread_create") ? EAGAIN : __real_pthread_create(thread, attributes, run, user);
}
