// What each physical device supports, and which one to use.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "gpu/instance.h"

const char *const *bti_backend_extensions(bt_backend backend) {
    static const char *const rt[BT_BACKEND_EXTENSION_COUNT] = {VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME,
                                                               VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                                               VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME};
    static const char *const query[BT_BACKEND_EXTENSION_COUNT] = {VK_KHR_RAY_QUERY_EXTENSION_NAME,
                                                                  VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                                                  VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME};
    return backend == BT_BACKEND_RT ? rt : backend == BT_BACKEND_QUERY ? query : NULL;
}

const char *bt_backend_name(bt_backend backend) {
    static const char *const names[] = {"auto", "rt", "compute", "query"};
    return names[(size_t)backend < BT_COUNT(names) ? backend : BT_BACKEND_AUTO];
}

// Notes `what` as missing unless `present`, and returns `present`.
static bool need(bt_device_info *info, bool present, const char *what) {
    size_t used = strlen(info->missing);
    if (!present && !strstr(info->missing, what))
        snprintf(info->missing + used, sizeof info->missing - used, "%s%s", used ? ", " : "", what);
    return present;
}

static bool find_queue_family(const bti_instance *instance, bti_adapter *adapter) {
    const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[32];
    uint32_t count = BT_COUNT(families);
    instance->vkGetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    while (adapter->queue_family < count && (families[adapter->queue_family].queueFlags & wanted) != wanted)
        adapter->queue_family++;
    return adapter->queue_family < count;
}

static bool need_extensions(bt_device_info *info, bt_backend backend, const VkExtensionProperties *offered,
                            uint32_t count) {
    const char *const *names = bti_backend_extensions(backend);
    bool all = true;
    for (int i = 0; i < BT_BACKEND_EXTENSION_COUNT; i++) {
        bool found = false;
        for (uint32_t j = 0; j < count; j++)
            found |= strcmp(offered[j].extensionName, names[i]) == 0;
        all &= need(info, found, names[i]);
    }
    return all;
}

static bt_result check_extensions(const bti_instance *instance, bti_adapter *adapter, bt_error *error) {
    uint32_t count = 0;
    VK_TRY(instance->vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, NULL));
    VkExtensionProperties *offered = calloc(count + 1, sizeof *offered);
    if (!offered)
        return bti_out_of_memory(error);
    VkResult result = instance->vkEnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, offered);
    adapter->info.supports_rt = need_extensions(&adapter->info, BT_BACKEND_RT, offered, count);
    adapter->info.supports_query = need_extensions(&adapter->info, BT_BACKEND_QUERY, offered, count);
    free(offered);
    return result < VK_SUCCESS ? bti_vulkan_failure(result, "vkEnumerateDeviceExtensionProperties", error) : BT_OK;
}

static void check_features(const bti_instance *instance, bti_adapter *adapter) {
    bt_device_info *info = &adapter->info;
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipeline = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR};
    VkPhysicalDeviceRayQueryFeaturesKHR query = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR,
                                                 info->supports_rt ? &pipeline : NULL};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structure = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
        info->supports_query ? &query : query.pNext};
    VkPhysicalDeviceVulkan12Features core = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                             structure.pNext ? &structure : NULL};
    instance->vkGetPhysicalDeviceFeatures2(
        adapter->handle, &(VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &core});
    info->supports_compute = need(info, core.bufferDeviceAddress, "bufferDeviceAddress") &&
                             need(info, find_queue_family(instance, adapter), "a graphics and compute queue");
    bool builds =
        core.pNext && info->supports_compute && need(info, structure.accelerationStructure, "accelerationStructure");
    info->supports_rt = info->supports_rt && builds && need(info, pipeline.rayTracingPipeline, "rayTracingPipeline");
    info->supports_query = info->supports_query && builds && need(info, query.rayQuery, "rayQuery");
}

bt_result bti_adapter_describe(const bti_instance *instance, VkPhysicalDevice handle, bti_adapter *out,
                               bt_error *error) {
    static const struct {
        const char *name;
        int rank;
    } types[] = {{"other", 1}, {"integrated", 3}, {"discrete", 4}, {"virtual", 2}, {"cpu", 0}};
    VkPhysicalDeviceProperties properties;
    instance->vkGetPhysicalDeviceProperties(handle, &properties);
    size_t type = (size_t)properties.deviceType < BT_COUNT(types) ? properties.deviceType : 0;
    *out = (bti_adapter){.handle = handle,
                         .rank = types[type].rank,
                         .info = {.type = types[type].name,
                                  .api_major = VK_API_VERSION_MAJOR(properties.apiVersion),
                                  .api_minor = VK_API_VERSION_MINOR(properties.apiVersion)}};
    snprintf(out->info.name, sizeof out->info.name, "%s", properties.deviceName);
    VkPhysicalDeviceMemoryProperties memory;
    instance->vkGetPhysicalDeviceMemoryProperties(handle, &memory);
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++)
        if (memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            out->info.memory_bytes = BT_MAX(out->info.memory_bytes, memory.memoryHeaps[i].size);
    if (!need(&out->info, properties.apiVersion >= VK_API_VERSION_1_2, "Vulkan 1.2"))
        return BT_OK;

    VkPhysicalDeviceDriverProperties driver = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    instance->vkGetPhysicalDeviceProperties2(
        handle, &(VkPhysicalDeviceProperties2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver});
    snprintf(out->info.driver, sizeof out->info.driver, "%s %s", driver.driverName, driver.driverInfo);
    // SwiftShader offers bufferDeviceAddress, but its compiler takes the process down when a buffer reference depends
    // on a branch (an OpPhi of pointers), as its own optimizer makes ours do.
    if (!need(&out->info, driver.driverID != VK_DRIVER_ID_GOOGLE_SWIFTSHADER,
              "a shader compiler that handles buffer references (SwiftShader's crashes on them)"))
        return BT_OK;
    BT_TRY(check_extensions(instance, out, error));
    check_features(instance, out);
    return BT_OK;
}

bt_result bti_adapter_choose_backend(bti_adapter *adapter, bt_backend wanted, bt_error *error) {
    bt_device_info *info = &adapter->info;
    bt_backend hardware = info->supports_rt      ? BT_BACKEND_RT
                          : info->supports_query ? BT_BACKEND_QUERY
                                                 : BT_BACKEND_COMPUTE;
    // A CPU walks our grid in far less time than it takes to emulate ray tracing hardware.
    bt_backend faster = strcmp(info->type, "cpu") != 0 ? hardware : BT_BACKEND_COMPUTE;
    bt_backend backend = wanted != BT_BACKEND_AUTO ? wanted : faster;
    if (!(backend == BT_BACKEND_RT      ? info->supports_rt
          : backend == BT_BACKEND_QUERY ? info->supports_query
                                        : info->supports_compute))
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "%s cannot run the %s backend: it lacks %s%s", info->name,
                        bt_backend_name(backend), info->missing,
                        info->supports_compute           ? ". The compute backend works on it"
                        : strcmp(info->type, "cpu") == 0 ? ". To trace on the CPU, install Mesa's lavapipe"
                                                         : ". A newer driver may help");
    info->backend = backend;
    return BT_OK;
}

// Any GPU beats the CPU; among GPUs the type counts first, then ray tracing, then memory.
static uint64_t merit(const bti_adapter *adapter) {
    return (uint64_t)adapter->rank << 60 | (uint64_t)(adapter->info.backend != BT_BACKEND_COMPUTE) << 59 |
           adapter->info.memory_bytes >> 8;
}

bt_result bti_adapter_list(const bti_instance *instance, const bt_device_params *params,
                           bti_adapter adapters[BT_MAX_ADAPTERS], uint32_t *count, bt_error *error) {
    VkPhysicalDevice handles[BT_MAX_ADAPTERS];
    *count = BT_MAX_ADAPTERS;
    VkResult result = instance->vkEnumeratePhysicalDevices(instance->handle, count, handles);
    // The loader's answer when drivers are installed but none has a device.
    if (result == VK_ERROR_INITIALIZATION_FAILED)
        *count = 0;
    else if (result < VK_SUCCESS)
        return bti_vulkan_failure(result, "vkEnumeratePhysicalDevices", error);
    bti_adapter *best = NULL;
    for (uint32_t i = 0; i < *count; i++) {
        BT_TRY(bti_adapter_describe(instance, handles[i], &adapters[i], error));
        adapters[i].info.index = i;
        if (bti_adapter_choose_backend(&adapters[i], params->backend, NULL) == BT_OK &&
            (params->use_index ? i == params->index : !best || merit(&adapters[i]) > merit(best)))
            best = &adapters[i];
    }
    if (best)
        best->info.chosen = true;
    return BT_OK;
}
