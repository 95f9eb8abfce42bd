#include "gpu/device.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/system.h"

enum {
    WAIT_ATTEMPTS = 100 // With the pauses between them, 5 s: longer than a driver lets any submission run.
};

static bt_result check_backend(bt_backend backend, bt_error *error) {
    if ((unsigned)backend > BT_BACKEND_QUERY)
        return bti_fail(error, BT_ERROR_ARGUMENT, "there is no backend %d", (int)backend);
    return BT_OK;
}

bt_result bt_device_list(const bt_device_params *params, bt_device_info *infos, uint32_t capacity, uint32_t *count,
                         bt_error *error) {
    if (!count || (capacity && !infos))
        return bti_fail(error, BT_ERROR_ARGUMENT, "listing devices needs somewhere to put them");
    const bt_device_params wanted = params ? *params : (bt_device_params){0};
    BT_TRY(check_backend(wanted.backend, error));
    bti_instance instance;
    bti_adapter adapters[BT_MAX_ADAPTERS];
    uint32_t found = 0;
    bt_result result = bti_instance_create(&instance, &wanted, error);
    if (result == BT_OK)
        result = bti_adapter_list(&instance, &wanted, adapters, &found, error);
    for (*count = 0; result == BT_OK && *count < BT_MIN(found, capacity); ++*count)
        infos[*count] = adapters[*count].info;
    bti_instance_destroy(&instance);
    return result;
}

static bt_result choose_adapter(bt_device *device, const bt_device_params *params, bt_error *error) {
    bti_adapter adapters[BT_MAX_ADAPTERS];
    uint32_t count, nearest = 0;
    BT_TRY(bti_adapter_list(&device->instance, params, adapters, &count, error));
    if (!count)
        return bti_fail(error, BT_ERROR_UNSUPPORTED,
                        "Vulkan finds no device; install your GPU's driver, or Mesa's lavapipe to trace on the CPU");
    if (params->use_index && params->index >= count)
        return bti_fail(error, BT_ERROR_ARGUMENT, "there is no device %u; the last is %u", params->index, count - 1);
    for (uint32_t i = 0; i < count; i++) {
        if (adapters[i].info.chosen) {
            device->adapter = adapters[i];
            return BT_OK;
        }
        if (params->use_index ? i == params->index : adapters[i].rank > adapters[nearest].rank)
            nearest = i;
    }
    // None will do: say what the best of them lacks.
    return bti_adapter_choose_backend(&adapters[nearest], params->backend, error);
}

static bt_result find_extension(const bt_device *device, const char *name, bool *found, bt_error *error) {
    const bti_instance *instance = &device->instance;
    uint32_t count = 0;
    *found = false;
    VK_TRY(instance->vkEnumerateDeviceExtensionProperties(device->adapter.handle, NULL, &count, NULL));
    VkExtensionProperties *offered = calloc(count + 1, sizeof *offered);
    if (!offered)
        return bti_out_of_memory(error);
    VkResult result = instance->vkEnumerateDeviceExtensionProperties(device->adapter.handle, NULL, &count, offered);
    for (uint32_t i = 0; result >= VK_SUCCESS && i < count; i++)
        *found |= strcmp(offered[i].extensionName, name) == 0;
    free(offered);
    return result < VK_SUCCESS ? bti_vulkan_failure(result, "vkEnumerateDeviceExtensionProperties", error) : BT_OK;
}

static void find_optional_features(bt_device *device) {
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR offered = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR};
    device->instance.vkGetPhysicalDeviceFeatures2(
        device->adapter.handle, &(VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &offered});
    device->culls_primitives = offered.rayTraversalPrimitiveCulling;
    device->traces_indirectly = offered.rayTracingPipelineTraceRaysIndirect;
}

static bt_result create_handle(bt_device *device, bool statistics, bt_error *error) {
    const char *const *needed = bti_backend_extensions(device->adapter.info.backend);
    const char *extensions[BT_BACKEND_EXTENSION_COUNT + 1];
    uint32_t extension_count = 0;
    for (; needed && extension_count < BT_BACKEND_EXTENSION_COUNT; extension_count++)
        extensions[extension_count] = needed[extension_count];
    extensions[extension_count] = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
    if (statistics)
        BT_TRY(find_extension(device, extensions[extension_count], &statistics, error));
    device->pipeline_flags = statistics ? VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR : 0;
    bool rt = bti_device_has_rt(device);
    if (rt)
        find_optional_features(device);
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipeline = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR, .rayTracingPipeline = VK_TRUE,
        .rayTracingPipelineTraceRaysIndirect = device->traces_indirectly,
        .rayTraversalPrimitiveCulling = device->culls_primitives};
    VkPhysicalDeviceRayQueryFeaturesKHR query = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR,
                                                 .rayQuery = VK_TRUE};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structure = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR, rt ? (void *)&pipeline : &query,
        .accelerationStructure = VK_TRUE};
    VkPhysicalDeviceVulkan12Features core = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                             needed ? &structure : NULL, .bufferDeviceAddress = VK_TRUE};
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, &core,
        .pipelineExecutableInfo = VK_TRUE};
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = device->adapter.queue_family, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               statistics ? (void *)&executables : &core,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = extension_count + statistics,
                               .ppEnabledExtensionNames = extensions};
    VkDevice handle;
    VK_TRY(device->instance.vkCreateDevice(device->adapter.handle, &info, NULL, &handle));
    device->handle = handle;
    device->owned = true;
    return BT_OK;
}

// A card's largest local heap, as a smaller one is only the host's window on it. An integrated GPU's local heap may be
// a small part of the same memory as its others, so all of those count.
static uint32_t choose_heaps(const bt_device *device, VkPhysicalDeviceType type) {
    VkPhysicalDeviceMemoryProperties memory;
    device->instance.vkGetPhysicalDeviceMemoryProperties(device->adapter.handle, &memory);
    uint32_t heaps = 0;
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++)
        if (type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU ||
            (memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT &&
             memory.memoryHeaps[i].size == device->adapter.info.memory_bytes))
            heaps |= 1u << i;
    return heaps;
}

// What is the same for our own VkDevice and a host's.
static bt_result finish_device(bt_device *device, bt_error *error) {
    const bti_instance *instance = &device->instance;
    bti_instance_load_table(instance, device->handle, &device->vk);
    if (!device->vk.vkGetBufferDeviceAddress)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "the instance was not created for Vulkan 1.2 or later");
    if ((bti_device_has_rt(device) && !device->vk.vkCmdTraceRaysKHR) ||
        (bti_device_has_accels(device) && !device->vk.vkCmdBuildAccelerationStructuresKHR))
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "the device was created without the ray tracing extensions");
    if (device->owned)
        device->vk.vkGetDeviceQueue(device->handle, device->adapter.queue_family, 0, &device->queue);

    device->structures.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR;
    device->rt.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR;
    device->structures.pNext = bti_device_has_rt(device) ? &device->rt : NULL;
    VkPhysicalDeviceMaintenance3Properties sizes = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES,
                                                    bti_device_has_accels(device) ? &device->structures : NULL};
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &sizes};
    instance->vkGetPhysicalDeviceProperties2(device->adapter.handle, &properties);
    device->limits = properties.properties.limits;
    // A shader may work out the offset of an array's element in 32 bits.
    device->max_buffer_bytes = BT_MIN(sizes.maxMemoryAllocationSize, UINT32_MAX);
    device->our_heaps = choose_heaps(device, properties.properties.deviceType);
    BT_TRY(find_extension(device, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME, &device->reports_budget, error));
    VkQueueFamilyProperties families[32];
    uint32_t family_count = BT_COUNT(families);
    instance->vkGetPhysicalDeviceQueueFamilyProperties(device->adapter.handle, &family_count, families);
    if (device->adapter.queue_family >= family_count)
        return bti_fail(error, BT_ERROR_ARGUMENT, "there is no queue family %u", device->adapter.queue_family);
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    if ((families[device->adapter.queue_family].queueFlags & needed) != needed)
        return bti_fail(error, BT_ERROR_ARGUMENT, "queue family %u lacks graphics or compute",
                        device->adapter.queue_family);
    device->timestamp_bits = families[device->adapter.queue_family].timestampValidBits;

    VmaAllocatorCreateInfo info = {
        .flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
        .physicalDevice = device->adapter.handle,
        .device = device->handle,
        .preferredLargeHeapBlockSize = 16 << 20,
        .pAllocationCallbacks = &device->reserve.callbacks,
        .pVulkanFunctions = &(VmaVulkanFunctions){.vkGetInstanceProcAddr = instance->vkGetInstanceProcAddr,
                                                  .vkGetDeviceProcAddr = instance->vkGetDeviceProcAddr},
        .instance = instance->handle,
        .vulkanApiVersion = VK_API_VERSION_1_2,
    };
    if (!bti_reserve_enter(&device->reserve))
        return bti_out_of_memory(error);
    VkResult result = vmaCreateAllocator(&info, &device->allocator);
    bti_reserve_leave(&device->reserve);
    return result == VK_SUCCESS ? BT_OK : bti_vulkan_failure(result, "vmaCreateAllocator", error);
}

static bt_result allocate_device(bt_backend backend, bt_device **out, bt_error *error) {
    if (!out)
        return bti_fail(error, BT_ERROR_ARGUMENT, "creating a device needs an output");
    *out = NULL;
    BT_TRY(check_backend(backend, error));
    *out = calloc(1, sizeof **out);
    if (!*out)
        return bti_out_of_memory(error);
    (*out)->references = 1;
    (*out)->queue_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    bti_reserve_init(&(*out)->reserve);
    return BT_OK;
}

static bt_result create(bt_device *device, const bt_device_params *params, bool statistics, bt_error *error) {
    BT_TRY(bti_instance_create(&device->instance, params, error));
    BT_TRY(choose_adapter(device, params, error));
    BT_TRY(create_handle(device, statistics, error));
    return finish_device(device, error);
}

bt_result bt_device_create(const bt_device_params *params, bt_device **out, bt_error *error) {
    return bti_device_create(params, false, out, error);
}

bt_result bti_device_create(const bt_device_params *params, bool statistics, bt_device **out, bt_error *error) {
    const bt_device_params wanted = params ? *params : (bt_device_params){0};
    BT_TRY(allocate_device(wanted.backend, out, error));
    bt_result result = create(*out, &wanted, statistics, error);
    if (result != BT_OK)
        bt_device_destroy(out);
    return result;
}

static bt_result adopt(bt_device *device, const bt_host_device *host, bt_error *error) {
    BT_TRY(bti_instance_adopt(&device->instance, host->instance, host->get_instance_proc_addr, error));
    BT_TRY(bti_adapter_describe(&device->instance, host->physical_device, &device->adapter, error));
    if ((host->backend == BT_BACKEND_RT && !host->ray_tracing_enabled) ||
        (host->backend == BT_BACKEND_QUERY && !host->ray_query_enabled))
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "the %s backend needs a device created with %s enabled",
                        bt_backend_name(host->backend), host->backend == BT_BACKEND_RT ? "ray tracing" : "ray queries");
    // The choice is among what the host enabled, but the description stays that of the hardware.
    bti_adapter enabled = device->adapter;
    enabled.info.supports_rt &= host->ray_tracing_enabled;
    enabled.info.supports_query &= host->ray_query_enabled;
    BT_TRY(bti_adapter_choose_backend(&enabled, host->backend, error));
    device->adapter.info.backend = enabled.info.backend;
    device->culls_primitives = host->primitive_culling_enabled;
    device->traces_indirectly = host->indirect_trace_enabled;
    device->adapter.queue_family = host->queue_family;
    device->handle = host->device;
    device->queue = host->queue;
    device->host = *host;
    return finish_device(device, error);
}

bt_result bt_device_adopt(const bt_host_device *host, bt_device **out, bt_error *error) {
    if (!host || !host->instance || !host->physical_device || !host->device || !host->queue)
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "adopting needs an instance, a physical device, a device and a queue");
    BT_TRY(allocate_device(host->backend, out, error));
    bt_result result = adopt(*out, host, error);
    if (result != BT_OK)
        bt_device_destroy(out);
    return result;
}

void bt_device_destroy(bt_device **handle) {
    bt_device *device = handle ? *handle : NULL;
    if (!device)
        return;
    *handle = NULL;
    if (--device->references)
        return;
    if (device->allocator)
        vmaDestroyAllocator(device->allocator);
    if (device->owned)
        device->vk.vkDestroyDevice(device->handle, NULL);
    bti_instance_destroy(&device->instance);
    bti_reserve_destroy(&device->reserve);
    pthread_mutex_destroy(&device->queue_lock);
    free(device);
}

const bt_device_info *bt_device_get_info(const bt_device *device) {
    return &device->adapter.info;
}

bt_result bti_device_run(bt_device *device, VkCommandBuffer commands, VkFence fence, bt_error *error) {
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    pthread_mutex_lock(&device->queue_lock);
    if (device->host.lock_queue)
        device->host.lock_queue(device->host.user);
    VkResult result = device->vk.vkQueueSubmit(device->queue, 1, &info, fence);
    if (device->host.unlock_queue)
        device->host.unlock_queue(device->host.user);
    pthread_mutex_unlock(&device->queue_lock);
    if (result != VK_SUCCESS)
        return bti_vulkan_failure(result, "vkQueueSubmit", error);
    // After a wait that fails for lack of memory the work is still running, and nothing that it uses may be freed.
    for (unsigned attempt = 0; attempt < WAIT_ATTEMPTS; attempt++) {
        result = device->vk.vkWaitForFences(device->handle, 1, &fence, VK_TRUE, UINT64_MAX);
        if (result == VK_SUCCESS || result == VK_ERROR_DEVICE_LOST)
            break;
        bti_sleep_ms(attempt);
    }
    return result == VK_SUCCESS ? BT_OK : bti_vulkan_failure(result, "vkWaitForFences", error);
}

uint64_t bti_device_reserved_bytes(const bt_device *device) {
    VmaBudget heaps[VK_MAX_MEMORY_HEAPS] = {0};
    vmaGetHeapBudgets(device->allocator, heaps);
    uint64_t total = 0;
    for (size_t i = 0; i < BT_COUNT(heaps); i++)
        total += heaps[i].statistics.blockBytes;
    return total;
}

uint64_t bti_device_spare_bytes(bt_device *device) {
    VkPhysicalDeviceMemoryBudgetPropertiesEXT driver = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
    VkPhysicalDeviceMemoryProperties2 memory = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2,
                                                device->reports_budget ? &driver : NULL};
    device->instance.vkGetPhysicalDeviceMemoryProperties2(device->adapter.handle, &memory);
    VmaBudget ours[VK_MAX_MEMORY_HEAPS] = {0};
    vmaGetHeapBudgets(device->allocator, ours);
    uint64_t spare = 0;
    for (uint32_t i = 0; i < memory.memoryProperties.memoryHeapCount; i++) {
        if (!(device->our_heaps >> i & 1))
            continue;
        // Some drivers report a budget of zero, or one above the heap's size, or no usage.
        uint64_t size = memory.memoryProperties.memoryHeaps[i].size, held = ours[i].statistics.blockBytes;
        uint64_t budget = driver.heapBudget[i] ? BT_MIN(driver.heapBudget[i], size) : size / 5 * 4;
        uint64_t usage = driver.heapUsage[i] > INT64_MAX ? held : BT_MAX(driver.heapUsage[i], held);
        uint64_t used = usage - held + ours[i].statistics.allocationBytes;
        spare += budget - BT_MIN(used, budget);
    }
    return spare;
}
