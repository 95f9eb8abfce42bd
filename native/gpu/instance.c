#include "gpu/instance.h"

#include <pthread.h>
#include <string.h>

#include "base/array.h"

// volk keeps the loader in globals. We touch them only under this lock, and copy what we need.
static pthread_mutex_t volk_lock = PTHREAD_MUTEX_INITIALIZER;

bt_result bti_vulkan_failure(VkResult result, const char *call, bt_error *error) {
    const char *end = strchr(call, '('), *name = end ? end : call + strlen(call);
    while (name > call && name[-1] != '.' && name[-1] != '>')
        name--;
    int length = end ? (int)(end - name) : (int)strlen(name);
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return bti_fail(error, BT_ERROR_MEMORY, "out of memory in %.*s", length, name);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return bti_fail(error, BT_ERROR_MEMORY, "out of GPU memory in %.*s; try a smaller picture or fewer chunks",
                        length, name);
    case VK_ERROR_TOO_MANY_OBJECTS:
    case VK_ERROR_MEMORY_MAP_FAILED:
    case VK_ERROR_OUT_OF_POOL_MEMORY:
    case VK_ERROR_FRAGMENTED_POOL:
    case VK_ERROR_FRAGMENTATION:
        return bti_fail(error, BT_ERROR_MEMORY, "the driver is out of memory or of handles in %.*s (VkResult %d)",
                        length, name, (int)result);
    case VK_ERROR_DEVICE_LOST:
        return bti_fail(error, BT_ERROR_DEVICE_LOST, "the GPU was reset or removed (device lost in %.*s)", length,
                        name);
    default:
        return bti_fail(error, BT_ERROR_VULKAN, "%.*s failed with VkResult %d", length, name, (int)result);
    }
}

static bt_result find_loader(bti_instance *instance, bt_error *error) {
    pthread_mutex_lock(&volk_lock);
    if (volkInitialize() == VK_SUCCESS)
        instance->vkGetInstanceProcAddr = vkGetInstanceProcAddr;
    pthread_mutex_unlock(&volk_lock);
    if (!instance->vkGetInstanceProcAddr)
        return bti_fail(error, BT_ERROR_UNSUPPORTED,
                        "the Vulkan loader is missing; install your GPU's driver (on Linux also libvulkan1)");
    return BT_OK;
}

#define INSTANCE_FUNCTION(instance, name) ((PFN_##name)(instance)->vkGetInstanceProcAddr((instance)->handle, #name))

static bt_result load_functions(bti_instance *instance, bt_error *error) {
    bool complete = true;
#define X(name) complete &= (instance->name = INSTANCE_FUNCTION(instance, name)) != NULL;
    BT_INSTANCE_FUNCTIONS(X)
#undef X
    return complete ? BT_OK : bti_fail(error, BT_ERROR_UNSUPPORTED, "the Vulkan instance is older than version 1.2");
}

void bti_instance_load_table(const bti_instance *instance, VkDevice device, struct VolkDeviceTable *table) {
    pthread_mutex_lock(&volk_lock);
    vkGetDeviceProcAddr = instance->vkGetDeviceProcAddr;
    volkLoadDeviceTable(table, device);
    pthread_mutex_unlock(&volk_lock);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                      VkDebugUtilsMessageTypeFlagsEXT type,
                                                      const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)severity, (void)type;
    bti_warn(user, "Vulkan validation: %s", data->pMessage);
    return VK_FALSE;
}

bt_result bti_instance_create(bti_instance *instance, const bt_device_params *params, bt_error *error) {
    *instance = (bti_instance){.listener = params->listener};
    BT_TRY(find_loader(instance, error));
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    VkValidationFeaturesEXT features = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, .enabledValidationFeatureCount = 1,
                                        .pEnabledValidationFeatures = &(VkValidationFeatureEnableEXT){
                                            VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = params->validate ? &features : NULL,
        .pApplicationInfo = &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "BrickTrace",
                                                 .apiVersion = VK_API_VERSION_1_2},
        .enabledLayerCount = params->validate,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = params->validate ? BT_COUNT(extensions) : 0,
        .ppEnabledExtensionNames = extensions,
    };
    VkInstance handle;
    VkResult result = INSTANCE_FUNCTION(instance, vkCreateInstance)(&info, NULL, &handle);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return bti_fail(error, BT_ERROR_UNSUPPORTED,
                        "no Vulkan driver was found; install your GPU's, or Mesa's lavapipe to trace on the CPU");
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "validation needs %s, which is not installed", layer);
    if (result != VK_SUCCESS)
        return bti_vulkan_failure(result, "vkCreateInstance", error);
    instance->handle = handle;
    instance->owned = true;
    BT_TRY(load_functions(instance, error));
    if (!params->validate)
        return BT_OK;

    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = forward_message, .pUserData = &instance->listener};
    PFN_vkCreateDebugUtilsMessengerEXT create_messenger = INSTANCE_FUNCTION(instance, vkCreateDebugUtilsMessengerEXT);
    VK_CREATE(instance->messenger, create_messenger(handle, &messenger, NULL, &instance->messenger));
    return BT_OK;
}

bt_result bti_instance_adopt(bti_instance *instance, VkInstance handle, PFN_vkGetInstanceProcAddr loader,
                             bt_error *error) {
    *instance = (bti_instance){.handle = handle, .vkGetInstanceProcAddr = loader};
    if (!loader)
        BT_TRY(find_loader(instance, error));
    return load_functions(instance, error);
}

void bti_instance_destroy(bti_instance *instance) {
    if (instance->messenger)
        INSTANCE_FUNCTION(instance, vkDestroyDebugUtilsMessengerEXT)(instance->handle, instance->messenger, NULL);
    if (instance->owned && instance->vkDestroyInstance)
        instance->vkDestroyInstance(instance->handle, NULL);
    *instance = (bti_instance){0};
}
