// The window's swapchain, and the frames on their way to it.
#pragma once

#include "view/overlay.h"
#include "view/vulkan_device.h"

enum {
    FRAMES_IN_FLIGHT = 2,
    MAX_SWAPCHAIN_IMAGES = 16,
};

typedef struct swapchain_frame {
    VkCommandBuffer commands;
    VkSemaphore acquired;
    VkFence finished;
    uint64_t submission; // The last one made from it.
} swapchain_frame;

typedef struct swapchain {
    const vulkan_device *gpu;
    VkSurfaceFormatKHR format;
    VkSwapchainKHR handle;
    VkExtent2D asked, size; // The window's size when the swapchain was made, and the swapchain's.
    bool stale;
    uint32_t image_count, image_index;
    VkImage images[MAX_SWAPCHAIN_IMAGES];
    VkImageView views[MAX_SWAPCHAIN_IMAGES];
    // One for each image: only getting an image back shows that presenting it has finished with its semaphore.
    VkSemaphore drawn[MAX_SWAPCHAIN_IMAGES];

    VkCommandPool pool;
    swapchain_frame frames[FRAMES_IN_FLIGHT];
    uint64_t submitted;
    VkBuffer staging; // An overlay's pixels for each frame.
    VkDeviceMemory staging_memory;
    void *staging_bytes;
} swapchain;

// Destroy it even if this fails.
bt_result swapchain_create(const vulkan_device *gpu, swapchain *out, bt_error *error);
// Waits for the frames in flight.
void swapchain_destroy(swapchain *self);

// Waits for a free frame and starts it. If the window cannot be drawn in just now, `out->commands` is null.
bt_result swapchain_begin(swapchain *self, VkExtent2D window_extent, bt_target *out, bt_error *error);
// Puts the overlay on top of what was recorded, submits and presents.
bt_result swapchain_present(swapchain *self, const overlay *on_top, bt_error *error);
// For a frame whose picture and panel do not cover the image. It comes before the picture.
void swapchain_clear(const swapchain *self, VkCommandBuffer commands);
