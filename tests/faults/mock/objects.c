// The mock's handles, its entry points by name, and its record of broken rules.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "faults/mock/inside.h"

enum {
    MAX_OBJECTS = 1 << 16
};

mock_state mock;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static object objects[MAX_OBJECTS];
static uint32_t slots_used, live_count;
static char violation[512];

int mock_lock(void) {
    return pthread_mutex_lock(&lock);
}

void mock_unlock(const int *held) {
    pthread_mutex_unlock(&lock);
}

bool mock_rule(bool kept, const char *function, const char *rule) {
    if (!kept && !*violation)
        snprintf(violation, sizeof violation, "%s needs %s", function, rule);
    return kept;
}

void mock_start(mock_model model) {
    ENTER;
    *violation = 0;
    if (RULE(live_count == 0))
        slots_used = 0;
    mock_describe(model);
}

const char *mock_violation(void) {
    ENTER;
    return *violation ? violation : NULL;
}

uint32_t mock_object_count(void) {
    ENTER;
    return live_count;
}

uint64_t mock_allocated_bytes(void) {
    ENTER;
    uint64_t total = 0;
    for (uint32_t i = 0; i < mock.memory.memoryHeapCount; i++)
        total += mock.heap_usage[i];
    return total;
}

static void *handle_of(size_t slot) {
    return (void *)((uintptr_t)objects[slot].generation << 16 | slot);
}

void *mock_make(VkObjectType type, object contents) {
    uint32_t slot = 0;
    while (slot < slots_used && objects[slot].type)
        slot++;
    if (slot == MAX_OBJECTS)
        abort();
    slots_used = BT_MAX(slots_used, slot + 1);
    contents.type = type;
    contents.generation = objects[slot].generation + 1;
    objects[slot] = contents;
    live_count++;
    return handle_of(slot);
}

bool mock_is_alive(const void *handle) {
    size_t slot = (uintptr_t)handle % MAX_OBJECTS;
    return objects[slot].type && handle_of(slot) == handle;
}

object *mock_find(const void *handle, VkObjectType type, const char *function) {
    static object empty;
    object *found = &objects[(uintptr_t)handle % MAX_OBJECTS];
    if (mock_rule(mock_is_alive(handle) && found->type == type, function, "a live handle of the right type"))
        return found;
    empty = (object){0};
    return &empty;
}

void *mock_next(VkObjectType type, size_t *cursor) {
    while (*cursor < slots_used)
        if (objects[(*cursor)++].type == type)
            return handle_of(*cursor - 1);
    return NULL;
}

void mock_destroy(const void *handle, VkObjectType type, const char *function) {
    object *found = handle ? mock_find(handle, type, function) : NULL;
    if (!found || !found->type)
        return;
    mock_rule(found->state != COMMANDS_PENDING, function, "a command buffer that has completed");
    bool pool = type == VK_OBJECT_TYPE_COMMAND_POOL || type == VK_OBJECT_TYPE_DESCRIPTOR_POOL;
    for (uint32_t slot = 0; pool && slot < slots_used; slot++)
        if (objects[slot].type && objects[slot].parent == handle)
            mock_destroy(handle_of(slot), objects[slot].type, function);
    __real_free(found->bytes);
    __real_free(found->used);
    *found = (object){.generation = found->generation};
    live_count--;
}

static VkResult missing_entry(void) {
    ENTER;
    mock_rule(false, "the mock", "another entry point");
    return VK_ERROR_UNKNOWN;
}

PFN_vkVoidFunction mock_proc_addr(VkInstance instance, const char *name) {
    const mock_entry *tables[] = {mock_physical_entries, mock_resource_entries, mock_pipeline_entries,
                                  mock_command_entries};
    for (size_t i = 0; i < BT_COUNT(tables); i++)
        for (const mock_entry *entry = tables[i]; entry->name; entry++)
            if (entry->name[2] == name[2] && strcmp(entry->name, name) == 0)
                return entry->function;
    return (PFN_vkVoidFunction)missing_entry;
}

// volk's.
extern PFN_vkGetInstanceProcAddr vkGetInstanceProcAddr;
VkResult __real_volkInitialize(void);

VkResult __wrap_volkInitialize(void) {
    if (mock.model == MOCK_ABSENT)
        return __real_volkInitialize();
    vkGetInstanceProcAddr = mock_proc_addr;
    return VK_SUCCESS;
}
