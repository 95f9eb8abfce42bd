#include "view/vulkan_device.h"

#include <string.h>

#include "base/array.h"

enum {
    MAX_DEVICES = 32,
    MAX_FAMILIES = 32,
    MAX_EXTENSIONS = 16,
};

#define FUNCTION(self, name)                                                                                           \
    ((PFN_vk##name)(self)->handles.get_instance_proc_addr((self)->handles.instance, "vk" #name))

bt_result vulkan_check(VkResult result, const char *call, bt_error *error) {
    if (result >= VK_SUCCESS)
        return BT_OK;
    int length = (int)strcspn(call, "(");
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        return bti_fail(error, BT_ERROR_MEMORY, "out of memory in %.*s; try a smaller window or radius", length, call);
    if (result == VK_ERROR_DEVICE_LOST)
        return bti_fail(error, BT_ERROR_DEVICE_LOST, "the GPU was reset or removed");
    if (result == VK_ERROR_SURFACE_LOST_KHR)
        return bti_fail(error, BT_ERROR_VULKAN, "the window was lost");
    return bti_fail(error, BT_ERROR_VULKAN, "%.*s failed with VkResult %d", length, call, (int)result);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                      VkDebugUtilsMessageTypeFlagsEXT type,
                                                      const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)severity, (void)type;
    bti_warn(user, "Vulkan validation: %s", data->pMessage);
    return VK_FALSE;
}

static bt_result create_messenger(vulkan_device *self, bt_error *error) {
    VkDebugUtilsMessengerCreateInfoEXT info = {VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                               .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                  VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                               .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                                                              VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
                                               .pfnUserCallback = forward_message, .pUserData = &self->listener};
    PFN_vkCreateDebugUtilsMessengerEXT create = FUNCTION(self, CreateDebugUtilsMessengerEXT);
    return vulkan_check(create(self->handles.instance, &info, NULL, &self->messenger), "CreateDebugUtilsMessenger",
                        error);
}

static bt_result create_instance(vulkan_device *self, const sdl_functions *sdl, bool validate, bt_error *error) {
    self->handles.get_instance_proc_addr = (PFN_vkGetInstanceProcAddr)sdl->Vulkan_GetVkGetInstanceProcAddr();
    uint32_t count = 0;
    const char *const *needed = sdl->Vulkan_GetInstanceExtensions(&count);
    if (!self->handles.get_instance_proc_addr || !needed || count + 2 > MAX_EXTENSIONS)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "Vulkan cannot draw on this display: %s", sdl->GetError());
    const char *extensions[MAX_EXTENSIONS], *layer = "VK_LAYER_KHRONOS_validation";
    memcpy(extensions, needed, count * sizeof *needed);
    if (validate) {
        extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    VkValidationFeaturesEXT features = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, .enabledValidationFeatureCount = 1,
                                        .pEnabledValidationFeatures = &(VkValidationFeatureEnableEXT){
                                            VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &features : NULL,
        .pApplicationInfo = &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "BrickTrace",
                                                 .apiVersion = VK_API_VERSION_1_2},
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = count,
        .ppEnabledExtensionNames = extensions,
    };
    VkInstance instance;
    BT_TRY(vulkan_check(FUNCTION(self, CreateInstance)(&info, NULL, &instance), "CreateInstance", error));
    self->handles.instance = instance;
    bool complete = true;
#define X(name) complete &= (self->vk.name = FUNCTION(self, name)) != NULL;
    VULKAN_FUNCTIONS(X)
#undef X
    if (!complete)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "the Vulkan driver cannot draw in windows");
    return validate ? create_messenger(self, error) : BT_OK;
}

static bt_result find_queue(vulkan_device *self, const bt_device_info *chosen, bt_error *error) {
    const vulkan_functions *vk = &self->vk;
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    VULKAN_TRY(vk->EnumeratePhysicalDevices(self->handles.instance, &count, devices));
    if (chosen->index >= count)
        return bti_fail(error, BT_ERROR_DEVICE_LOST, "%s has gone", chosen->name);
    self->handles.physical_device = devices[chosen->index];

    const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_FAMILIES];
    count = MAX_FAMILIES;
    vk->GetPhysicalDeviceQueueFamilyProperties(self->handles.physical_device, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        VkBool32 presents = VK_FALSE;
        VULKAN_TRY(vk->GetPhysicalDeviceSurfaceSupportKHR(self->handles.physical_device, i, self->surface, &presents));
        if (presents && (families[i].queueFlags & wanted) == wanted) {
            self->handles.queue_family = i;
            return BT_OK;
        }
    }
    return bti_fail(error, BT_ERROR_UNSUPPORTED, "%s cannot draw on this display; choose another with --device",
                    chosen->name);
}

static void find_optional_features(vulkan_device *self) {
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR offered = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR};
    self->vk.GetPhysicalDeviceFeatures2(
        self->handles.physical_device,
        &(VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &offered});
    self->handles.primitive_culling_enabled = offered.rayTraversalPrimitiveCulling;
    self->handles.indirect_trace_enabled = offered.rayTracingPipelineTraceRaysIndirect;
}

static bt_result create_device(vulkan_device *self, bt_error *error) {
    const vulkan_functions *vk = &self->vk;
    bt_host_device *handles = &self->handles;
    bool rt = handles->ray_tracing_enabled, accelerated = rt || handles->ray_query_enabled;
    const char *const extensions[] = {VK_KHR_SWAPCHAIN_EXTENSION_NAME,
                                      rt ? VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME : VK_KHR_RAY_QUERY_EXTENSION_NAME,
                                      VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                      VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME};
    if (rt)
        find_optional_features(self);
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipeline = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR, .rayTracingPipeline = VK_TRUE,
        .rayTracingPipelineTraceRaysIndirect = handles->indirect_trace_enabled,
        .rayTraversalPrimitiveCulling = handles->primitive_culling_enabled};
    VkPhysicalDeviceRayQueryFeaturesKHR query = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR,
                                                 .rayQuery = VK_TRUE};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structure = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR, rt ? (void *)&pipeline : &query,
        .accelerationStructure = VK_TRUE};
    VkPhysicalDeviceVulkan12Features core = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                             accelerated ? &structure : NULL, .bufferDeviceAddress = VK_TRUE};
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = handles->queue_family, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               &core,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = accelerated ? BT_COUNT(extensions) : 1,
                               .ppEnabledExtensionNames = extensions};
    VkDevice device;
    VULKAN_TRY(vk->CreateDevice(handles->physical_device, &info, NULL, &device));
    handles->device = device;
    vk->GetDeviceQueue(device, handles->queue_family, 0, &handles->queue);
    return BT_OK;
}

bt_result vulkan_device_create(const window *shown_in, const bt_device_params *params, const bt_device_info *chosen,
                               vulkan_device *out, bt_error *error) {
    *out = (vulkan_device){
        .handles = {.backend = chosen->backend,
                    .ray_tracing_enabled = chosen->backend == BT_BACKEND_RT,
                    .ray_query_enabled = chosen->backend == BT_BACKEND_QUERY},
        .listener = params->listener,
    };
    const sdl_functions *sdl = &shown_in->sdl;
    BT_TRY(create_instance(out, sdl, params->validate, error));
    if (!sdl->Vulkan_CreateSurface(shown_in->handle, out->handles.instance, NULL, &out->surface))
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "Vulkan cannot draw in the window: %s", sdl->GetError());
    BT_TRY(find_queue(out, chosen, error));
    BT_TRY(create_device(out, error));
    return bt_device_adopt(&out->handles, &out->device, error);
}

void vulkan_device_destroy(vulkan_device *self) {
    VkInstance instance = self->handles.instance;
    bt_device_destroy(&self->device);
    if (self->handles.device)
        self->vk.DestroyDevice(self->handles.device, NULL);
    if (self->surface)
        self->vk.DestroySurfaceKHR(instance, self->surface, NULL);
    if (self->messenger)
        FUNCTION(self, DestroyDebugUtilsMessengerEXT)(instance, self->messenger, NULL);
    if (instance && self->vk.DestroyInstance)
        self->vk.DestroyInstance(instance, NULL);
    *self = (vulkan_device){0};
}
