// Running on a host's Vulkan device, inside the host's frames.
#pragma once

#include <vulkan/vulkan_core.h>

#include <bricktrace/renderer.h>

BT_BEGIN_DECLS

// The instance and the device must be Vulkan 1.2 or later, with the feature `bufferDeviceAddress` enabled.
// The rt backend also needs the extensions VK_KHR_acceleration_structure, VK_KHR_ray_tracing_pipeline and
// VK_KHR_deferred_host_operations, and the features `accelerationStructure` and `rayTracingPipeline`.
// The query backend needs the same, with VK_KHR_ray_query and `rayQuery` in place of the pipeline's.
typedef struct bt_host_device {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr; // Default: that of the system's loader.
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue; // With graphics and compute. Only offscreen rendering and flushing submit to it.
    uint32_t queue_family;
    bool ray_tracing_enabled; // The host enabled all that the rt backend needs.
    bt_backend backend;
    // Called around our use of the queue, if other threads use it too.
    void (*lock_queue)(void *user);
    void (*unlock_queue)(void *user);
    void *user;
    bool ray_query_enabled; // The host enabled all that the query backend needs.
    // Optional features that it enabled, which make the rt backend faster.
    bool primitive_culling_enabled; // rayTraversalPrimitiveCulling
    bool indirect_trace_enabled;    // rayTracingPipelineTraceRaysIndirect
} bt_host_device;

bt_result bt_device_adopt(const bt_host_device *host, bt_device **out, bt_error *error);

typedef struct bt_target {
    VkCommandBuffer commands; // Recording, primary, outside a render pass. The host must submit it, in order.
    // Single-sampled attachments of the renderer's formats, in VK_IMAGE_LAYOUT_GENERAL before and after.
    // Every pixel is overwritten: colour with sRGB values, depth with that of the first opaque hit.
    VkImageView color, depth; // `depth` is null if the renderer has no depth format.
    uint32_t width, height;
    // The host's number for the submission that will hold `commands`; above 0 and never decreasing.
    uint64_t submission;
    // The highest such number that has completed on the GPU. Resources are reused and freed by it.
    uint64_t completed;
} bt_target;

// Records a real-time frame between two full barriers. Never waits for the GPU and reads no image back.
// After any error but BT_ERROR_ARGUMENT the command buffer can still be submitted, but the renderer can only be
// destroyed.
bt_result bt_renderer_record(bt_renderer *renderer, const bt_frame *frame, const bt_target *target, bt_error *error);

// Optional, between two frames. Does the part of the next frame's work that needs no camera: it frees what completed
// frames used, takes in and evicts up to `section_budget` sections (0: as in bt_frame), and keeps to the memory budget.
// That frame then takes only edited sections, so it costs about the same in flight as at rest.
// It uses no queue and none of the host's objects, so it is meant for another thread than the one that draws; but calls
// on one renderer must not overlap. Before a world's first frame, during a still, and when it is called again before a
// frame, it does nothing but free. After an error the renderer can only be destroyed, and the next frame returns that
// error too.
bt_result bt_renderer_record_ahead(bt_renderer *renderer, uint32_t section_budget, bt_error *error);

// Frees what submissions up to `completed` used, for a host that has stopped recording frames.
void bt_renderer_collect(bt_renderer *renderer, uint64_t completed);

BT_END_DECLS
