// Lavapipe hands out zeroed memory, and a GPU does not. On the system's driver, this fills each new buffer, and the
// room after it, first with zeros and then with bits that are NaNs and wild indices. The pictures must be the same.
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <vulkan/vulkan_core.h>

#include "base/array.h"
#include "base/map.h"
#include "faults/scenery.h"

enum {
    WIDTH = 37, // Odd, and no multiple of a workgroup.
    HEIGHT = 21,
    GUARD_BYTES = 4096,
    PICTURES = 16,
};

static bt_backend backend;
static int filling;
static uint32_t filled_buffers;
static VkPhysicalDeviceMemoryProperties memory_types;
static bti_map mappings; // By VkDeviceMemory. All that can be is mapped for as long as it lives.

static struct {
    PFN_vkGetInstanceProcAddr vkGetInstanceProcAddr;
    PFN_vkGetDeviceProcAddr vkGetDeviceProcAddr;
    PFN_vkGetPhysicalDeviceMemoryProperties vkGetPhysicalDeviceMemoryProperties;
} real;

#define REAL(device, name) ((PFN_##name)real.vkGetDeviceProcAddr(device, #name))

static void get_memory_types(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties *out) {
    real.vkGetPhysicalDeviceMemoryProperties(physical, out);
    memory_types = *out;
}

static VkResult allocate(VkDevice device, const VkMemoryAllocateInfo *info, const VkAllocationCallbacks *callbacks,
                         VkDeviceMemory *out) {
    VkResult result = REAL(device, vkAllocateMemory)(device, info, callbacks, out);
    if (result != VK_SUCCESS)
        return result;
    void **mapped = bti_map_find(&mappings, out, sizeof(VkDeviceMemory));
    if (!mapped)
        mapped = bti_map_add(&mappings, out, sizeof(VkDeviceMemory), sizeof *mapped);
    require(mapped);
    *mapped = NULL;
    if (memory_types.memoryTypes[info->memoryTypeIndex].propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT)
        require(REAL(device, vkMapMemory)(device, *out, 0, VK_WHOLE_SIZE, 0, mapped) == VK_SUCCESS);
    return result;
}

static char *mapping_of(VkDeviceMemory memory) {
    return *(char **)bti_map_find(&mappings, &memory, sizeof(VkDeviceMemory));
}

static VkResult map(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
                    VkMemoryMapFlags flags, void **out) {
    *out = mapping_of(memory) + offset;
    return VK_SUCCESS;
}

static void unmap(VkDevice device, VkDeviceMemory memory) {
}

static void get_requirements(VkDevice device, const VkBufferMemoryRequirementsInfo2 *info, VkMemoryRequirements2 *out) {
    REAL(device, vkGetBufferMemoryRequirements2)(device, info, out);
    // Memory that is dedicated to one buffer must have exactly its size.
    const VkMemoryDedicatedRequirements *dedicated = out->pNext;
    if (out->memoryRequirements.size < 8 << 20 && !(dedicated && dedicated->prefersDedicatedAllocation))
        out->memoryRequirements.size += GUARD_BYTES;
}

static VkResult bind(VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
    VkMemoryDedicatedRequirements dedicated = {VK_STRUCTURE_TYPE_MEMORY_DEDICATED_REQUIREMENTS};
    VkMemoryRequirements2 needed = {VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2, &dedicated};
    get_requirements(
        device,
        &(VkBufferMemoryRequirementsInfo2){VK_STRUCTURE_TYPE_BUFFER_MEMORY_REQUIREMENTS_INFO_2, .buffer = buffer},
        &needed);
    if (mapping_of(memory)) {
        memset(mapping_of(memory) + offset, filling, needed.memoryRequirements.size);
        filled_buffers++;
    }
    return REAL(device, vkBindBufferMemory)(device, buffer, memory, offset);
}

static PFN_vkVoidFunction device_proc_addr(VkDevice device, const char *name) {
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } ours[] = {{"vkAllocateMemory", (PFN_vkVoidFunction)allocate},
                {"vkMapMemory", (PFN_vkVoidFunction)map},
                {"vkUnmapMemory", (PFN_vkVoidFunction)unmap},
                {"vkGetBufferMemoryRequirements2", (PFN_vkVoidFunction)get_requirements},
                {"vkBindBufferMemory", (PFN_vkVoidFunction)bind}};
    for (size_t i = 0; i < BT_COUNT(ours); i++)
        if (strcmp(name, ours[i].name) == 0)
            return ours[i].function;
    return real.vkGetDeviceProcAddr(device, name);
}

static PFN_vkVoidFunction instance_proc_addr(VkInstance instance, const char *name) {
    PFN_vkVoidFunction found = real.vkGetInstanceProcAddr(instance, name);
    if (strcmp(name, "vkGetDeviceProcAddr") == 0) {
        real.vkGetDeviceProcAddr = (PFN_vkGetDeviceProcAddr)found;
        return (PFN_vkVoidFunction)device_proc_addr;
    }
    if (strcmp(name, "vkGetPhysicalDeviceMemoryProperties") == 0) {
        real.vkGetPhysicalDeviceMemoryProperties = (PFN_vkGetPhysicalDeviceMemoryProperties)found;
        return (PFN_vkVoidFunction)get_memory_types;
    }
    return found;
}

// volk's.
extern PFN_vkGetInstanceProcAddr vkGetInstanceProcAddr;
VkResult __real_volkInitialize(void);

VkResult __wrap_volkInitialize(void) {
    VkResult result = __real_volkInitialize();
    real.vkGetInstanceProcAddr = vkGetInstanceProcAddr;
    vkGetInstanceProcAddr = instance_proc_addr;
    return result;
}

typedef struct album {
    bt_renderer *renderer;
    uint32_t count;
    struct {
        uint8_t rgba[WIDTH * HEIGHT * 4];
        float linear[WIDTH * HEIGHT * 3];
    } pictures[PICTURES];
} album;

static void take(album *self, const bt_frame *frame, bt_image image) {
    require(self->count < PICTURES);
    image.width = image.width ? image.width : WIDTH;
    image.height = HEIGHT;
    image.rgba = self->pictures[self->count].rgba;
    image.linear = self->pictures[self->count++].linear;
    assert_ok(bt_renderer_render(self->renderer, frame, &image, &error));
    float sum = 0;
    for (size_t i = 0; i < image.width * HEIGHT * 3; i++)
        sum += image.linear[i];
    require(isfinite(sum) && sum != 0);
}

// Each step makes planes anew, or starts to read one that the step before did not write.
static void take_all(bt_device *device, album *self) {
    scenery world = {0};
    scenery_props props = {0};
    assert_ok(bt_renderer_create(device, &(bt_renderer_params){.meshes = true}, &self->renderer, &error));
    bt_frame frame = scenery_frame(8, 0, BT_PRESET_LOW, NULL);
    take(self, &frame, (bt_image){0});
    assert_ok(scenery_create(&world, &error));
    for (int i = 0; i < 4; i++)
        assert_ok(scenery_load_column(&world, i % 2, i / 2, &error));
    assert_ok(bt_renderer_set_world(self->renderer, world.world, &error));
    assert_ok(scenery_set_props(&world, self->renderer, 5, &props, &error));
    for (int i = 0; i < 8; i++) {
        frame = scenery_frame(8 + i * 0.2, 0,
                              i < 1   ? BT_PRESET_LOW
                              : i < 4 ? BT_PRESET_MEDIUM
                                      : BT_PRESET_HIGH,
                              i == 1 ? NULL : &props);
        frame.environment.fog_end = i % 2 ? 60 : 0;
        frame.environment.rain = 0.5f;
        frame.exposure = i == 2;
        frame.quality.antialias &= i != 4;
        take(self, &frame, (bt_image){.width = i == 7 ? WIDTH - 8 : 0});
        assert_ok(bt_world_set_block(world.world, 6 + i, 9, 9, world.blocks[i + 1], &error));
        bt_world_finish_loading(world.world);
    }
    take(self, &frame, (bt_image){.samples = 17, .noise_limit = 0.05f});
    take(self, &frame, (bt_image){0});
    frame.quality.denoise = false;
    take(self, &frame, (bt_image){.samples = 2});
    bt_renderer_destroy(&self->renderer);
    bt_world_destroy(&world.world);
}

static void pictures_owe_nothing_to_what_memory_held(void **state) {
    static album albums[2];
    bt_device *device;
    bt_error refusal;
    if (bt_device_create(&(bt_device_params){.backend = backend}, &device, &refusal) == BT_ERROR_UNSUPPORTED) {
        printf("Skipped: %s\n", refusal.message);
        exit(TEST_SKIPPED);
    }
    require(device);
    // On a GPU, memory that the host cannot reach would stay as it is, and rays that tie may go either way.
    if (strcmp(bt_device_get_info(device)->type, "cpu") != 0) {
        puts("Skipped: this needs a driver that runs on the CPU");
        exit(TEST_SKIPPED);
    }
    for (int i = 0; i < 2; i++) {
        filling = i ? 0xff : 0;
        take_all(device, &albums[i]);
    }
    bt_device_destroy(&device);
    bti_map_free(&mappings);
    assert_true(filled_buffers > 60);
    for (uint32_t i = 0; i < albums[0].count; i++)
        if (memcmp((char *)&albums[0].pictures[i], (char *)&albums[1].pictures[i], sizeof albums[0].pictures[i]) != 0)
            fail_msg("picture %u differs", i);
}

int main(int argc, char **argv) {
    backend = argc > 1 && strcmp(argv[1], "compute") == 0 ? BT_BACKEND_COMPUTE : BT_BACKEND_RT;
    const struct CMUnitTest tests[] = {cmocka_unit_test(pictures_owe_nothing_to_what_memory_held)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
