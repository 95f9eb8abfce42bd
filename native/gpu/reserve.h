// Host memory for VMA, which does not check its allocations. Each call that may allocate is made with a reserve in
// hand, from which it is served if the system has nothing left. Without a reserve the call is not made.
#pragma once

#include <pthread.h>
#include <stdbool.h>

#include <vulkan/vulkan_core.h>

enum {
    // VMA's lists grow by half, at about 100 bytes a buffer, so this covers one call with up to 20,000 buffers.
    BT_RESERVE_BYTES = 1 << 20
};

// It must not move.
typedef struct bti_reserve {
    VkAllocationCallbacks callbacks;
    pthread_mutex_t lock;
    struct bti_reserve_chunk *chunk;
} bti_reserve;

void bti_reserve_init(bti_reserve *reserve);
void bti_reserve_destroy(bti_reserve *reserve);
// Returns false when memory has run out. Otherwise one call may be made, and bti_reserve_leave must follow it.
bool bti_reserve_enter(bti_reserve *reserve);
void bti_reserve_leave(bti_reserve *reserve);
