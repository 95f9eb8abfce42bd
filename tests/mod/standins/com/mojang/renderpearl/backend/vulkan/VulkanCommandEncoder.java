package com.mojang.renderpearl.backend.vulkan;

import static dev.bricktrace.host.Vulkan.check;

import dev.bricktrace.host.Vulkan;
import dev.bricktrace.host.VulkanSpy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkSemaphoreCreateInfo;
import org.lwjgl.vulkan.VkSemaphoreTypeCreateInfo;
import org.lwjgl.vulkan.VkSemaphoreWaitInfo;
import org.lwjgl.vulkan.VkSubmitInfo;
import org.lwjgl.vulkan.VkTimelineSemaphoreSubmitInfo;

/** Gathers command buffers into submissions, of which two are in flight, counted on a timeline semaphore. */
public final class VulkanCommandEncoder {
    /** The game gives up after 5 s. A software driver on a busy machine needs longer. */
    private static final long TIMEOUT_NANOS = TimeUnit.MINUTES.toNanos(5);

    public boolean renderPassOpen;

    private final VkDevice device;
    private final VkQueue queue;
    private final long pool;
    private final long submitSemaphore;
    private final Map<Long, List<VkCommandBuffer>> submitted = new HashMap<>();
    private List<VkCommandBuffer> gathered = new ArrayList<>();
    private long currentSubmitIndex = 2;

    VulkanCommandEncoder(VkDevice device, VulkanQueue graphics) {
        this.device = device;
        queue = graphics.vkQueue();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            pool = Vulkan.create(out -> VK12.vkCreateCommandPool(
                    device,
                    VkCommandPoolCreateInfo.calloc(stack).sType$Default().queueFamilyIndex(graphics.queueFamilyIndex()),
                    null,
                    out));
            var type = VkSemaphoreTypeCreateInfo.calloc(stack)
                    .sType$Default()
                    .semaphoreType(VK12.VK_SEMAPHORE_TYPE_TIMELINE)
                    .initialValue(currentSubmitIndex - 1);
            submitSemaphore = Vulkan.create(out -> VK12.vkCreateSemaphore(
                    device, VkSemaphoreCreateInfo.calloc(stack).sType$Default().pNext(type), null, out));
        }
    }

    public VkCommandBuffer allocateAndBeginTransientCommandBuffer() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer handle = stack.mallocPointer(1);
            check(VK12.vkAllocateCommandBuffers(
                    device,
                    VkCommandBufferAllocateInfo.calloc(stack)
                            .sType$Default()
                            .commandPool(pool)
                            .commandBufferCount(1),
                    handle));
            VkCommandBuffer commands = new VkCommandBuffer(handle.get(0), device);
            check(VK12.vkBeginCommandBuffer(
                    commands,
                    VkCommandBufferBeginInfo.calloc(stack)
                            .sType$Default()
                            .flags(VK12.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT)));
            return commands;
        }
    }

    public void execute(VkCommandBuffer commands) {
        if (renderPassOpen) {
            throw new IllegalStateException("a render pass is open");
        }
        gathered.add(commands);
    }

    public void submit() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer buffers = stack.mallocPointer(gathered.size());
            if (!VulkanSpy.DRY_RUN.get()) {
                gathered.forEach(buffers::put);
            }
            var values = VkTimelineSemaphoreSubmitInfo.calloc(stack)
                    .sType$Default()
                    .pSignalSemaphoreValues(stack.longs(currentSubmitIndex));
            check(VK12.vkQueueSubmit(
                    queue,
                    VkSubmitInfo.calloc(stack)
                            .sType$Default()
                            .pNext(values)
                            .pCommandBuffers(buffers.flip())
                            .pSignalSemaphores(stack.longs(submitSemaphore)),
                    0));
        }
        submitted.put(currentSubmitIndex++, gathered);
        gathered = new ArrayList<>();
        await(currentSubmitIndex - 2);
    }

    /** Submits, and waits for everything. */
    public void finish() {
        submit();
        await(currentSubmitIndex - 1);
    }

    private void await(long index) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            check(VK12.vkWaitSemaphores(
                    device,
                    VkSemaphoreWaitInfo.calloc(stack)
                            .sType$Default()
                            .semaphoreCount(1)
                            .pSemaphores(stack.longs(submitSemaphore))
                            .pValues(stack.longs(index)),
                    TIMEOUT_NANOS));
        }
        submitted.getOrDefault(index, List.of()).forEach(commands -> VK12.vkFreeCommandBuffers(device, pool, commands));
        submitted.remove(index);
    }

    public void destroy() {
        finish();
        VK12.vkDestroyCommandPool(device, pool, null);
        VK12.vkDestroySemaphore(device, submitSemaphore, null);
    }
}
