// A Vulkan driver that runs no shaders. It reports the harshest limits that the specification allows, checks that they
// are obeyed and that nothing is freed while the GPU may use it, and fails the calls that the schedule names.
// The library finds it in place of the system's loader. Safe from any thread.
#pragma once

#include <bricktrace/vulkan.h>

typedef enum mock_model {
    // The largest alignments, a host-visible window on its memory that is full, and a budget.
    MOCK_CARD,
    // Addresses that are no more aligned than they must be, a small local heap, no budget and no timestamps.
    MOCK_INTEGRATED,
    MOCK_SWIFTSHADER, // A software device with that driver's ID, which claims every feature that we need.
    MOCK_ABSENT,      // The library gets the system's loader after all.
} mock_model;

enum {
    MOCK_CARD_MIB = 3072,
    MOCK_CARD_BUDGET_MIB = 2048,
    MOCK_CARD_OTHERS_MIB = 100, // Of the budget, what the host has taken.
    MOCK_LOCAL_MIB = 256,       // The integrated GPU's local heap.
    MOCK_SYSTEM_MIB = 4096,
    MOCK_FRAMES_IN_FLIGHT = 2,
};

// There must be no objects.
void mock_start(mock_model model);
// The first rule that was broken since then, or NULL.
const char *mock_violation(void);
uint32_t mock_object_count(void);
uint64_t mock_allocated_bytes(void);
uint32_t mock_budget_queries(void);

// A game: it owns a device, and keeps frames in flight.
typedef struct mock_host {
    bt_host_device device;
    VkCommandBuffer commands[MOCK_FRAMES_IN_FLIGHT + 1];
    uint64_t submitted, completed;
} mock_host;

void mock_host_create(mock_host *host, bt_backend backend);
// Submits the command buffer whatever the result.
bt_result mock_host_frame(mock_host *host, bt_renderer *renderer, const bt_frame *frame, uint32_t width,
                          uint32_t height, bt_error *error);
void mock_host_wait(mock_host *host);
void mock_host_destroy(mock_host *host);
