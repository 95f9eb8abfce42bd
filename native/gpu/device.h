#pragma once

#include <pthread.h>

#include <bricktrace/vulkan.h>

#include "gpu/instance.h"

struct bt_device {
    bt_instance instance;
    bt_adapter adapter;
    VkDevice handle;
    bool owned;
    struct VolkDeviceTable vk;
    VmaAllocator allocator; // Our own: the game's cannot give device addresses.

    VkQueue queue;
    pthread_mutex_t queue_lock;
    bt_host_device host;

    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR rt;
    VkPhysicalDeviceAccelerationStructurePropertiesKHR structures;
    uint32_t timestamp_bits;
};

static inline bool bt_device_has_rt(const bt_device *device) {
    return device->adapter.info.backend == BT_BACKEND_RT;
}

bt_result bt_device_submit(bt_device *device, VkCommandBuffer commands, VkFence fence, bt_error *error);
uint64_t bt_device_reserved_bytes(const bt_device *device);
