#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include <bricktrace/vulkan.h>

#include "gpu/instance.h"
#include "gpu/reserve.h"

struct bt_device {
    atomic_uint references; // The host's, and one for each renderer. bt_device_destroy gives one up.
    bti_instance instance;
    bti_adapter adapter;
    VkDevice handle;
    bool owned;
    struct VolkDeviceTable vk;
    VmaAllocator allocator; // Our own: the game's cannot give device addresses.
    bti_reserve reserve;
    atomic_bool lost; // A call that has nobody to tell has found that out.

    VkQueue queue;
    pthread_mutex_t queue_lock;
    bt_host_device host;

    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR rt;
    VkPhysicalDeviceAccelerationStructurePropertiesKHR structures;
    VkDeviceSize max_buffer_bytes;
    bool culls_primitives;                // rayTraversalPrimitiveCulling is known to be enabled.
    bool traces_indirectly;               // And rayTracingPipelineTraceRaysIndirect.
    VkPipelineCreateFlags pipeline_flags; // Not 0 if the driver is to keep statistics of each pipeline.
    uint32_t timestamp_bits;
    bool reports_budget; // VK_EXT_memory_budget, which need not be enabled to be asked.
    uint32_t our_heaps;  // A bit for each heap that is fast enough to trace from.
};

static inline bool bti_device_has_rt(const bt_device *device) {
    return device->adapter.info.backend == BT_BACKEND_RT;
}

// Whether it traces through acceleration structures.
static inline bool bti_device_has_accels(const bt_device *device) {
    return device->adapter.info.backend != BT_BACKEND_COMPUTE;
}

// As bt_device_create. With `statistics`, the driver keeps those of its pipelines if it can.
bt_result bti_device_create(const bt_device_params *params, bool statistics, bt_device **out, bt_error *error);
// Submits, and waits for `fence`, which must not be signalled.
bt_result bti_device_run(bt_device *device, VkCommandBuffer commands, VkFence fence, bt_error *error);
uint64_t bti_device_reserved_bytes(const bt_device *device);
// How much more device memory this process may take now, with what is free in our own blocks. It asks the driver,
// which may call into the kernel.
uint64_t bti_device_spare_bytes(bt_device *device);
