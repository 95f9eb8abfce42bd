// Host memory for VMA, which does not check its allocations. Each call that may allocate is made with a reserve in
// hand, from which it is served if the system has nothing left. Without a reserve the call is not made.
#pragma once

#include <pthread.h>
#include <stdbool.h>

#include <vulkan/vulkan_core.h>

enum {
    // What one call takes at most: VMA's lists grow by half, and a pool's block has a limit on its spans.
    BT_RESERVE_BYTES = 2 << 20
};

// It must not move.
typedef struct bt_reserve {
    VkAllocationCallbacks callbacks;
    pthread_mutex_t lock;
    struct bt_reserve_chunk *chunk;
} bt_reserve;

void bt_reserve_init(bt_reserve *reserve);
void bt_reserve_destroy(bt_reserve *reserve);
// Returns false when memory has run out. Otherwise one call may be made, and bt_reserve_leave must follow it.
bool bt_reserve_enter(bt_reserve *reserve);
void bt_reserve_leave(bt_reserve *reserve);
