#include "faults/schedule.h"

#include <stdatomic.h>
#include <stddef.h>

static const fault *planned;
static uint64_t planned_number;
static _Atomic uint64_t calls;
static const char *struck;

void schedule_fault(const fault *what, uint64_t number) {
    planned = what;
    planned_number = number;
    calls = 0;
    struck = NULL;
}

const char *schedule_struck(void) {
    return struck;
}

static bool is_due(const char *call) {
    uint64_t number = atomic_fetch_add_explicit(&calls, 1, memory_order_relaxed);
    if (number == planned_number)
        struck = call;
    return number == planned_number || (number > planned_number && planned->lasting);
}

bool schedule_fails_allocation(const char *call) {
    return planned && planned->result == VK_SUCCESS && is_due(call);
}

VkResult schedule_vulkan_result(const char *call) {
    return planned && planned->result != VK_SUCCESS && is_due(call) ? planned->result : VK_SUCCESS;
}
