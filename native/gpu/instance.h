// A Vulkan instance, ours or a host's, and what its devices can do.
#pragma once

#include <bricktrace/device.h>

#include "base/fail.h"
#include "gpu/vma.h"

// Fills `error` from a failed Vulkan call and returns the matching code.
bt_result bti_vulkan_failure(VkResult result, const char *call, bt_error *error);

// Returns from the calling function, which has `error`, if a Vulkan call fails.
#define VK_TRY(call)                                                                                                   \
    do {                                                                                                               \
        VkResult vulkan_result = (call);                                                                               \
        if (vulkan_result < VK_SUCCESS) {                                                                              \
            bt_result code = bti_vulkan_failure(vulkan_result, #call, error);                                          \
            return code != BT_OK ? code : BT_ERROR_VULKAN;                                                             \
        }                                                                                                              \
    } while (0)

// The same for a call that writes `handle`, which a failed call may leave with any value.
#define VK_CREATE(handle, call)                                                                                        \
    do {                                                                                                               \
        VkResult created = (call);                                                                                     \
        if (created != VK_SUCCESS) {                                                                                   \
            (handle) = VK_NULL_HANDLE;                                                                                 \
            bt_result code = bti_vulkan_failure(created, #call, error);                                                \
            return code != BT_OK ? code : BT_ERROR_VULKAN;                                                             \
        }                                                                                                              \
    } while (0)

#define BT_INSTANCE_FUNCTIONS(X)                                                                                       \
    X(vkCreateDevice)                                                                                                  \
    X(vkDestroyInstance)                                                                                               \
    X(vkEnumerateDeviceExtensionProperties)                                                                            \
    X(vkEnumeratePhysicalDevices)                                                                                      \
    X(vkGetDeviceProcAddr)                                                                                             \
    X(vkGetPhysicalDeviceFeatures2)                                                                                    \
    X(vkGetPhysicalDeviceFormatProperties)                                                                             \
    X(vkGetPhysicalDeviceMemoryProperties)                                                                             \
    X(vkGetPhysicalDeviceMemoryProperties2)                                                                            \
    X(vkGetPhysicalDeviceProperties)                                                                                   \
    X(vkGetPhysicalDeviceProperties2)                                                                                  \
    X(vkGetPhysicalDeviceQueueFamilyProperties)

// It must not move: the validation layer holds the address of the listener.
typedef struct bti_instance {
    VkInstance handle;
    bool owned;
    VkDebugUtilsMessengerEXT messenger;
    bt_listener listener;
    PFN_vkGetInstanceProcAddr vkGetInstanceProcAddr;
#define X(name) PFN_##name name;
    BT_INSTANCE_FUNCTIONS(X)
#undef X
} bti_instance;

bt_result bti_instance_create(bti_instance *instance, const bt_device_params *params, bt_error *error);
bt_result bti_instance_adopt(bti_instance *instance, VkInstance handle, PFN_vkGetInstanceProcAddr loader,
                             bt_error *error);
void bti_instance_destroy(bti_instance *instance);
void bti_instance_load_table(const bti_instance *instance, VkDevice device, struct VolkDeviceTable *table);

enum {
    BT_MAX_ADAPTERS = 32,
    BT_BACKEND_EXTENSION_COUNT = 3
};

// Those that the rt or the query backend needs; NULL for compute.
const char *const *bti_backend_extensions(bt_backend backend);

// A physical device.
typedef struct bti_adapter {
    VkPhysicalDevice handle;
    bt_device_info info;
    uint32_t queue_family;
    int rank; // Of its type; higher is better.
} bti_adapter;

bt_result bti_adapter_describe(const bti_instance *instance, VkPhysicalDevice handle, bti_adapter *out,
                               bt_error *error);
// Describes all, and marks the one that `params` select, if any.
bt_result bti_adapter_list(const bti_instance *instance, const bt_device_params *params,
                           bti_adapter adapters[BT_MAX_ADAPTERS], uint32_t *count, bt_error *error);
// Sets info.backend, or says what the device lacks for `wanted`.
bt_result bti_adapter_choose_backend(bti_adapter *adapter, bt_backend wanted, bt_error *error);
