// The Vulkan device: one of our own, or a host's. To adopt a host's, see vulkan.h.
#pragma once

#include <bricktrace/result.h>

BT_BEGIN_DECLS

typedef struct bt_device bt_device;

typedef enum bt_backend {
    BT_BACKEND_AUTO,
    BT_BACKEND_RT,      // The KHR ray tracing pipeline.
    BT_BACKEND_COMPUTE, // A compute shader, for GPUs without it.
    BT_BACKEND_QUERY,   // Ray queries in compute shaders, over the same acceleration structures as rt.
} bt_backend;

// "auto", "rt", "compute" or "query".
const char *bt_backend_name(bt_backend backend);

typedef struct bt_device_info {
    uint32_t index; // In Vulkan's order.
    char name[256];
    char driver[512];
    const char *type; // "discrete", "integrated", "virtual", "cpu" or "other".
    uint32_t api_major, api_minor;
    uint64_t memory_bytes;
    bool supports_rt, supports_compute;
    char missing[256];  // What it lacks for the backends that it does not support.
    bool chosen;        // In a list: this is the one that the parameters select.
    bt_backend backend; // The backend that would be, or is, used on it.
    bool supports_query;
} bt_device_info;

typedef struct bt_device_params {
    bt_backend backend;
    bool use_index; // Default: the best device for the backend.
    uint32_t index;
    // Turns on the Khronos validation layer with synchronization checks. Its messages go to the listener as warnings.
    bool validate;
    bt_listener listener;
} bt_device_params;

// Describes up to `capacity` devices and sets `count` to how many it described. `params` may be NULL.
bt_result bt_device_list(const bt_device_params *params, bt_device_info *infos, uint32_t capacity, uint32_t *count,
                         bt_error *error);

bt_result bt_device_create(const bt_device_params *params, bt_device **out, bt_error *error);
// Its renderers go on working, and it lasts, with its listener, until they too are destroyed.
// An adopted VkDevice stays alive, and must outlast them.
void bt_device_destroy(bt_device **handle);

const bt_device_info *bt_device_get_info(const bt_device *device);

BT_END_DECLS
