// Decides which host allocation or Vulkan call fails. Safe from any thread, and orders nothing between them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <vulkan/vulkan_core.h>

typedef struct fault {
    const char *name;
    VkResult result; // Of the Vulkan call. VK_SUCCESS: a host allocation fails instead, or the start of a thread.
    bool lasting;    // All later ones fail too.
} fault;

// The call of that kind with this number, from 0, will fail. With `what` NULL, none will.
void schedule_fault(const fault *what, uint64_t number);
// The call that failed first, or NULL if it has not been reached.
const char *schedule_struck(void);

bool schedule_fails_allocation(const char *call);
VkResult schedule_vulkan_result(const char *call);
