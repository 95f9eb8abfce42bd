// What the parts of the mock share. All of it needs the lock, which ENTER holds until the end of its block.
#pragma once

#include "base/array.h"
#include "faults/heap.h"
#include "faults/mock/mock.h"
#include "faults/schedule.h"

// Device addresses have these top bits, so that they can be told from other constants.
#define ADDRESS_TAG ((VkDeviceAddress)0x5a5a << 48)

typedef enum command_state {
    COMMANDS_IDLE,
    COMMANDS_RECORDING,
    COMMANDS_ENDED,
    COMMANDS_PENDING,
} command_state;

typedef struct object {
    VkObjectType type; // 0 if the slot is free.
    uint32_t generation;
    void *parent; // A buffer's memory, a structure's buffer, or the pool with which it goes.
    VkDeviceSize offset, size;
    VkDeviceAddress address;
    uint32_t flags; // A buffer's usage, a memory's type, a query pool's, or a command buffer's level.
    void *bytes;
    const VkAllocationCallbacks *callbacks;
    void *called_back; // Memory from those.
    void *links[2];    // A set's uniform buffer and TLAS; a command buffer's set and fence.

    // Of a command buffer: the handles that must last until it has completed.
    command_state state;
    VkCommandBuffer secondary; // The one that it executes.
    void **used;
    size_t used_count, used_capacity;
} object;

typedef struct mock_state {
    mock_model model;
    bt_backend backend;
    bool culls_primitives, traces_indirectly; // Enabled on the device.
    bool keeps_statistics;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR pipelines;
    VkPhysicalDeviceAccelerationStructurePropertiesKHR structures;
    VkDeviceSize max_allocation, heap_usage[VK_MAX_MEMORY_HEAPS];
    VkDeviceAddress next_address;
    uint32_t budget_queries;
} mock_state;

extern mock_state mock;

int mock_lock(void);
void mock_unlock(const int *held);
#define ENTER __attribute__((cleanup(mock_unlock), unused)) const int held = mock_lock()

// Evaluates to `condition`, and notes a violation if that is false.
#define RULE(condition) mock_rule(condition, __func__, #condition)
bool mock_rule(bool kept, const char *function, const char *rule);

// Returns from an entry point that the schedule fails.
#define MAY_FAIL                                                                                                       \
    do {                                                                                                               \
        VkResult scheduled = schedule_vulkan_result(__func__);                                                         \
        if (scheduled != VK_SUCCESS)                                                                                   \
            return scheduled;                                                                                          \
    } while (0)

// Starts an entry point that makes a handle. If it fails, the specification leaves that undefined.
#define ENTER_CREATE(out)                                                                                              \
    ENTER;                                                                                                             \
    *(out) = (void *)0xbad0bad0bad;                                                                                    \
    MAY_FAIL

void *mock_make(VkObjectType type, object contents);
// Notes a violation if the handle is stale, and then gives an empty object.
object *mock_find(const void *handle, VkObjectType type, const char *function);
#define FIND(handle, type) mock_find(handle, VK_OBJECT_TYPE_##type, __func__)
bool mock_is_alive(const void *handle);
// With its children, if it is a pool. Accepts a null handle.
void mock_destroy(const void *handle, VkObjectType type, const char *function);
// Iterates over the handles of a type, from `*cursor` 0 until NULL.
void *mock_next(VkObjectType type, size_t *cursor);

// physical.c
void mock_describe(mock_model model);
VkDevice mock_make_device(bt_backend backend);

// commands.c
void mock_begin(VkCommandBuffer commands);
void mock_submit(VkCommandBuffer commands);
void mock_complete(VkCommandBuffer commands);

typedef struct mock_entry {
    const char *name;
    PFN_vkVoidFunction function;
} mock_entry;
#define ENTRY(name) {#name, (PFN_vkVoidFunction)(name)}

// Each ends with an empty entry.
extern const mock_entry mock_physical_entries[], mock_resource_entries[], mock_pipeline_entries[],
    mock_command_entries[];
PFN_vkVoidFunction mock_proc_addr(VkInstance instance, const char *name);
