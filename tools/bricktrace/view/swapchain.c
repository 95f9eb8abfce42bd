#include "view/swapchain.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

#define STAGING_BYTES (OVERLAY_MAX_PIXELS * sizeof(uint32_t)) // Of one frame.
#define ACQUIRE_TIMEOUT_NS 100000000                          // A covered window may be given no images at all.

static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1};

static bt_result choose_format(swapchain *self, bt_error *error) {
    static const VkFormat usable[] = {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_B8G8R8A8_SRGB,
                                      VK_FORMAT_R8G8B8A8_SRGB};
    const vulkan_functions *vk = &self->gpu->vk;
    VkSurfaceFormatKHR offered[256];
    uint32_t count = BT_COUNT(offered);
    VULKAN_TRY(vk->GetPhysicalDeviceSurfaceFormatsKHR(self->gpu->handles.physical_device, self->gpu->surface, &count,
                                                      offered));
    for (size_t i = 0; i < BT_COUNT(usable); i++) {
        for (uint32_t j = 0; j < count; j++) {
            if (offered[j].format == usable[i] && offered[j].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
                self->format = offered[j];
                return BT_OK;
            }
        }
    }
    return bti_fail(error, BT_ERROR_UNSUPPORTED, "the display has no sRGB format with 8 bits a channel");
}

static bt_result create_staging(swapchain *self, bt_error *error) {
    const vulkan_functions *vk = &self->gpu->vk;
    VkDevice device = self->gpu->handles.device;
    VkBufferCreateInfo buffer = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = FRAMES_IN_FLIGHT * STAGING_BYTES,
                                 .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
    VULKAN_TRY(vk->CreateBuffer(device, &buffer, NULL, &self->staging));
    VkMemoryRequirements needs;
    VkPhysicalDeviceMemoryProperties memory;
    vk->GetBufferMemoryRequirements(device, self->staging, &needs);
    vk->GetPhysicalDeviceMemoryProperties(self->gpu->handles.physical_device, &memory);
    // Vulkan promises such a type for every ordinary buffer.
    const VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    uint32_t type = 0;
    while (type + 1 < memory.memoryTypeCount &&
           (!(needs.memoryTypeBits >> type & 1) || (memory.memoryTypes[type].propertyFlags & wanted) != wanted))
        type++;
    VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
    VULKAN_TRY(vk->AllocateMemory(device, &allocation, NULL, &self->staging_memory));
    VULKAN_TRY(vk->BindBufferMemory(device, self->staging, self->staging_memory, 0));
    VULKAN_TRY(vk->MapMemory(device, self->staging_memory, 0, VK_WHOLE_SIZE, 0, &self->staging_bytes));
    return BT_OK;
}

static bt_result create_semaphore(const swapchain *self, VkSemaphore *out, bt_error *error) {
    const vulkan_functions *vk = &self->gpu->vk;
    VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VULKAN_TRY(vk->CreateSemaphore(self->gpu->handles.device, &info, NULL, out));
    return BT_OK;
}

bt_result swapchain_create(const vulkan_device *gpu, swapchain *out, bt_error *error) {
    *out = (swapchain){.gpu = gpu, .stale = true};
    const vulkan_functions *vk = &gpu->vk;
    VkDevice device = gpu->handles.device;
    BT_TRY(choose_format(out, error));
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = gpu->handles.queue_family};
    VULKAN_TRY(vk->CreateCommandPool(device, &pool, NULL, &out->pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = out->pool,
                                            .commandBufferCount = 1};
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        VULKAN_TRY(vk->AllocateCommandBuffers(device, &commands, &out->frames[i].commands));
        VULKAN_TRY(vk->CreateFence(device, &fence, NULL, &out->frames[i].finished));
        BT_TRY(create_semaphore(out, &out->frames[i].acquired, error));
    }
    return create_staging(out, error);
}

static void destroy_swapchain(swapchain *self) {
    const vulkan_functions *vk = &self->gpu->vk;
    VkDevice device = self->gpu->handles.device;
    for (uint32_t i = 0; i < self->image_count; i++) {
        vk->DestroyImageView(device, self->views[i], NULL);
        vk->DestroySemaphore(device, self->drawn[i], NULL);
        self->views[i] = VK_NULL_HANDLE;
        self->drawn[i] = VK_NULL_HANDLE;
    }
    vk->DestroySwapchainKHR(device, self->handle, NULL);
    self->handle = VK_NULL_HANDLE;
    self->image_count = 0;
}

void swapchain_destroy(swapchain *self) {
    if (!self->gpu)
        return;
    const vulkan_functions *vk = &self->gpu->vk;
    VkDevice device = self->gpu->handles.device;
    vk->DeviceWaitIdle(device); // If the device is lost, nothing is in flight either.
    destroy_swapchain(self);
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        vk->DestroyFence(device, self->frames[i].finished, NULL);
        vk->DestroySemaphore(device, self->frames[i].acquired, NULL);
    }
    vk->DestroyCommandPool(device, self->pool, NULL);
    vk->DestroyBuffer(device, self->staging, NULL);
    vk->FreeMemory(device, self->staging_memory, NULL);
    *self = (swapchain){0};
}

static bt_result fetch_images(swapchain *self, bt_error *error) {
    const vulkan_functions *vk = &self->gpu->vk;
    VkDevice device = self->gpu->handles.device;
    uint32_t count = 0;
    VULKAN_TRY(vk->GetSwapchainImagesKHR(device, self->handle, &count, NULL));
    if (count > MAX_SWAPCHAIN_IMAGES)
        return bti_fail(error, BT_ERROR_LIMIT, "the swapchain has %u images; the limit is %d", count,
                        MAX_SWAPCHAIN_IMAGES);
    VULKAN_TRY(vk->GetSwapchainImagesKHR(device, self->handle, &count, self->images));
    self->image_count = count;
    for (uint32_t i = 0; i < count; i++) {
        VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = self->images[i],
                                      .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = self->format.format,
                                      .subresourceRange = whole_image};
        VULKAN_TRY(vk->CreateImageView(device, &view, NULL, &self->views[i]));
        BT_TRY(create_semaphore(self, &self->drawn[i], error));
    }
    return BT_OK;
}

// Leaves the screen stale if the surface has no area.
static bt_result replace_swapchain(swapchain *self, VkExtent2D asked, bt_error *error) {
    const vulkan_device *gpu = self->gpu;
    const vulkan_functions *vk = &gpu->vk;
    self->stale = true;
    VULKAN_TRY(vk->DeviceWaitIdle(gpu->handles.device));
    destroy_swapchain(self);
    VkSurfaceCapabilitiesKHR limits;
    VULKAN_TRY(vk->GetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->handles.physical_device, gpu->surface, &limits));
    const VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if ((limits.supportedUsageFlags & usage) != usage)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "the driver cannot copy to a window's images");
    self->asked = asked;
    self->size = (VkExtent2D){BT_CLAMP(asked.width, limits.minImageExtent.width, limits.maxImageExtent.width),
                              BT_CLAMP(asked.height, limits.minImageExtent.height, limits.maxImageExtent.height)};
    if (!self->size.width || !self->size.height)
        return BT_OK;
    uint32_t count = BT_MAX(limits.minImageCount, FRAMES_IN_FLIGHT + 1);
    VkSwapchainCreateInfoKHR info = {
        VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = gpu->surface,
        .minImageCount = limits.maxImageCount ? BT_MIN(count, limits.maxImageCount) : count,
        .imageFormat = self->format.format,
        .imageColorSpace = self->format.colorSpace,
        .imageExtent = self->size,
        .imageArrayLayers = 1,
        .imageUsage = usage,
        .preTransform = limits.currentTransform,
        // The lowest bit is opaque, where that is offered.
        .compositeAlpha = limits.supportedCompositeAlpha & -limits.supportedCompositeAlpha,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
    };
    VkSwapchainKHR handle;
    VULKAN_TRY(vk->CreateSwapchainKHR(gpu->handles.device, &info, NULL, &handle));
    self->handle = handle;
    self->stale = false;
    return fetch_images(self, error);
}

static void change_layout(const swapchain *self, VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) {
    VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = self->images[self->image_index],
        .subresourceRange = whole_image,
    };
    self->gpu->vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                     0, 0, NULL, 0, NULL, 1, &barrier);
}

bt_result swapchain_begin(swapchain *self, VkExtent2D window_extent, bt_target *out, bt_error *error) {
    const vulkan_functions *vk = &self->gpu->vk;
    VkDevice device = self->gpu->handles.device;
    *out = (bt_target){0};
    if (!window_extent.width || !window_extent.height)
        return BT_OK;
    if (self->stale || window_extent.width != self->asked.width || window_extent.height != self->asked.height)
        BT_TRY(replace_swapchain(self, window_extent, error));
    if (self->stale)
        return BT_OK;

    swapchain_frame *frame = &self->frames[self->submitted % FRAMES_IN_FLIGHT];
    VULKAN_TRY(vk->WaitForFences(device, 1, &frame->finished, VK_TRUE, UINT64_MAX));
    VkResult acquired = vk->AcquireNextImageKHR(device, self->handle, ACQUIRE_TIMEOUT_NS, frame->acquired,
                                                VK_NULL_HANDLE, &self->image_index);
    self->stale = acquired == VK_ERROR_OUT_OF_DATE_KHR || acquired == VK_SUBOPTIMAL_KHR;
    if (acquired == VK_ERROR_OUT_OF_DATE_KHR || acquired == VK_TIMEOUT || acquired == VK_NOT_READY)
        return BT_OK;
    BT_TRY(vulkan_check(acquired, "AcquireNextImageKHR", error));

    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VULKAN_TRY(vk->BeginCommandBuffer(frame->commands, &begin));
    change_layout(self, frame->commands, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    *out = (bt_target){
        .commands = frame->commands,
        .color = self->views[self->image_index],
        .width = self->size.width,
        .height = self->size.height,
        .submission = self->submitted + 1,
        .completed = frame->submission,
    };
    return BT_OK;
}

// bt_renderer_record ends with a full barrier, so the copy needs none.
static void copy_overlay(const swapchain *self, VkCommandBuffer commands, const overlay *on_top) {
    size_t start = self->submitted % FRAMES_IN_FLIGHT * STAGING_BYTES;
    memcpy((char *)self->staging_bytes + start, on_top->pixels, on_top->pixel_count * sizeof *on_top->pixels);
    VkBufferImageCopy patches[OVERLAY_MAX_PATCHES];
    for (uint32_t i = 0; i < on_top->patch_count; i++) {
        patches[i] = on_top->patches[i];
        patches[i].bufferOffset += start;
    }
    self->gpu->vk.CmdCopyBufferToImage(commands, self->staging, self->images[self->image_index],
                                       VK_IMAGE_LAYOUT_GENERAL, on_top->patch_count, patches);
}

bt_result swapchain_present(swapchain *self, const overlay *on_top, bt_error *error) {
    const vulkan_functions *vk = &self->gpu->vk;
    const bt_host_device *handles = &self->gpu->handles;
    swapchain_frame *frame = &self->frames[self->submitted % FRAMES_IN_FLIGHT];
    if (on_top->patch_count)
        copy_overlay(self, frame->commands, on_top);
    change_layout(self, frame->commands, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    VULKAN_TRY(vk->EndCommandBuffer(frame->commands));

    VkSubmitInfo submit = {
        VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &frame->acquired,
        .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT},
        .commandBufferCount = 1,
        .pCommandBuffers = &frame->commands,
        .signalSemaphoreCount = 1,
        .pSignalSemaphores = &self->drawn[self->image_index],
    };
    VULKAN_TRY(vk->ResetFences(handles->device, 1, &frame->finished));
    VULKAN_TRY(vk->QueueSubmit(handles->queue, 1, &submit, frame->finished));
    frame->submission = ++self->submitted;

    VkPresentInfoKHR present = {
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = submit.pSignalSemaphores,
        .swapchainCount = 1,
        .pSwapchains = &self->handle,
        .pImageIndices = &self->image_index,
    };
    VkResult presented = vk->QueuePresentKHR(handles->queue, &present);
    self->stale |= presented == VK_ERROR_OUT_OF_DATE_KHR || presented == VK_SUBOPTIMAL_KHR;
    return presented == VK_ERROR_OUT_OF_DATE_KHR ? BT_OK : vulkan_check(presented, "QueuePresentKHR", error);
}

void swapchain_clear(const swapchain *self, VkCommandBuffer commands) {
    self->gpu->vk.CmdClearColorImage(commands, self->images[self->image_index], VK_IMAGE_LAYOUT_GENERAL,
                                     &(VkClearColorValue){{0, 0, 0, 1}}, 1, &whole_image);
    change_layout(self, commands, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_GENERAL);
}
