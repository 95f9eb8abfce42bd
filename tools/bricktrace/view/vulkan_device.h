// The viewer's own Vulkan instance and device, which the library adopts as it does the game's.
#pragma once

#include <bricktrace/vulkan.h>

#include "base/fail.h"
#include "view/window.h"

#define VULKAN_FUNCTIONS(X)                                                                                            \
    X(AcquireNextImageKHR)                                                                                             \
    X(AllocateCommandBuffers)                                                                                          \
    X(AllocateMemory)                                                                                                  \
    X(BeginCommandBuffer)                                                                                              \
    X(BindBufferMemory)                                                                                                \
    X(CmdClearColorImage)                                                                                              \
    X(CmdCopyBufferToImage)                                                                                            \
    X(CmdPipelineBarrier)                                                                                              \
    X(CreateBuffer)                                                                                                    \
    X(CreateCommandPool)                                                                                               \
    X(CreateDevice)                                                                                                    \
    X(CreateFence)                                                                                                     \
    X(CreateImageView)                                                                                                 \
    X(CreateSemaphore)                                                                                                 \
    X(CreateSwapchainKHR)                                                                                              \
    X(DestroyBuffer)                                                                                                   \
    X(DestroyCommandPool)                                                                                              \
    X(DestroyDevice)                                                                                                   \
    X(DestroyFence)                                                                                                    \
    X(DestroyImageView)                                                                                                \
    X(DestroyInstance)                                                                                                 \
    X(DestroySemaphore)                                                                                                \
    X(DestroySurfaceKHR)                                                                                               \
    X(DestroySwapchainKHR)                                                                                             \
    X(DeviceWaitIdle)                                                                                                  \
    X(EndCommandBuffer)                                                                                                \
    X(EnumeratePhysicalDevices)                                                                                        \
    X(FreeMemory)                                                                                                      \
    X(GetBufferMemoryRequirements)                                                                                     \
    X(GetDeviceQueue)                                                                                                  \
    X(GetPhysicalDeviceFeatures2)                                                                                      \
    X(GetPhysicalDeviceMemoryProperties)                                                                               \
    X(GetPhysicalDeviceQueueFamilyProperties)                                                                          \
    X(GetPhysicalDeviceSurfaceCapabilitiesKHR)                                                                         \
    X(GetPhysicalDeviceSurfaceFormatsKHR)                                                                              \
    X(GetPhysicalDeviceSurfaceSupportKHR)                                                                              \
    X(GetSwapchainImagesKHR)                                                                                           \
    X(MapMemory)                                                                                                       \
    X(QueuePresentKHR)                                                                                                 \
    X(QueueSubmit)                                                                                                     \
    X(ResetFences)                                                                                                     \
    X(WaitForFences)

typedef struct vulkan_functions {
#define X(name) PFN_vk##name name;
    VULKAN_FUNCTIONS(X)
#undef X
} vulkan_functions;

// It must not move: the validation layer holds the address of the listener.
typedef struct vulkan_device {
    vulkan_functions vk;
    bt_host_device handles;
    VkSurfaceKHR surface;
    VkDebugUtilsMessengerEXT messenger;
    bt_listener listener;
    bt_device *device;
} vulkan_device;

// Destroy it even if this fails.
bt_result vulkan_device_create(const window *shown_in, const bt_device_params *params, const bt_device_info *chosen,
                               vulkan_device *out, bt_error *error);
void vulkan_device_destroy(vulkan_device *self);

// `call` is the text of the call that gave `result`.
bt_result vulkan_check(VkResult result, const char *call, bt_error *error);
// Returns from the calling function, which has `error`, if a Vulkan call fails.
#define VULKAN_TRY(call) BT_TRY(vulkan_check(call, #call, error))
