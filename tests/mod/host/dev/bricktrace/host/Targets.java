package dev.bricktrace.host;

import com.mojang.blaze3d.pipeline.RenderTarget;
import com.mojang.renderpearl.api.GpuFormat;
import com.mojang.renderpearl.api.textures.GpuTextureView;
import com.mojang.renderpearl.backend.vulkan.VulkanCommandEncoder;
import com.mojang.renderpearl.backend.vulkan.VulkanConst;
import com.mojang.renderpearl.backend.vulkan.VulkanGpuTextureView;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageMemoryBarrier;
import org.lwjgl.vulkan.VkImageSubresourceRange;
import org.lwjgl.vulkan.VkImageViewCreateInfo;
import org.lwjgl.vulkan.VkMemoryBarrier;
import org.lwjgl.vulkan.VkMemoryRequirements;

/** Creates, reads and destroys a main render target like the game's: not for storage, and always in layout GENERAL. */
record Targets(Vulkan vulkan) {
    private VkDevice device() {
        return vulkan.device.vkDevice();
    }

    RenderTarget create(int width, int height) {
        return new RenderTarget(image(GpuFormat.RGBA8_UNORM, width, height), image(GpuFormat.D32_FLOAT, width, height));
    }

    private static int aspect(GpuFormat format) {
        return format == GpuFormat.D32_FLOAT ? VK10.VK_IMAGE_ASPECT_DEPTH_BIT : VK10.VK_IMAGE_ASPECT_COLOR_BIT;
    }

    private VulkanGpuTextureView image(GpuFormat format, int width, int height) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            int attachment = format == GpuFormat.D32_FLOAT
                    ? VK10.VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                    : VK10.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
            var info = VkImageCreateInfo.calloc(stack)
                    .sType$Default()
                    .imageType(VK10.VK_IMAGE_TYPE_2D)
                    .format(VulkanConst.toVk(format))
                    .extent(extent -> extent.set(width, height, 1))
                    .mipLevels(1)
                    .arrayLayers(1)
                    .samples(1)
                    .usage(attachment | VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
            long image = Vulkan.create(out -> VK10.vkCreateImage(device(), info, null, out));
            VkMemoryRequirements needs = VkMemoryRequirements.malloc(stack);
            VK10.vkGetImageMemoryRequirements(device(), image, needs);
            long memory = vulkan.allocate(needs, 0, stack);
            Vulkan.check(VK10.vkBindImageMemory(device(), image, memory, 0));
            VkImageSubresourceRange range =
                    VkImageSubresourceRange.calloc(stack).set(aspect(format), 0, 1, 0, 1);
            var viewInfo = VkImageViewCreateInfo.calloc(stack)
                    .sType$Default()
                    .image(image)
                    .viewType(VK10.VK_IMAGE_VIEW_TYPE_2D)
                    .format(info.format())
                    .subresourceRange(range);
            long view = Vulkan.create(out -> VK10.vkCreateImageView(device(), viewInfo, null, out));
            var layout = VkImageMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .newLayout(VK10.VK_IMAGE_LAYOUT_GENERAL)
                    .image(image)
                    .subresourceRange(range)
                    .dstAccessMask(VK10.VK_ACCESS_MEMORY_READ_BIT | VK10.VK_ACCESS_MEMORY_WRITE_BIT);
            int all = VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
            record(commands -> VK10.vkCmdPipelineBarrier(commands, all, all, 0, null, null, layout));
            return new VulkanGpuTextureView(() -> format, image, memory, view, width, height);
        }
    }

    /** Adds commands to the current submission, followed by the full barrier that the game ends everything with. */
    void record(Consumer<VkCommandBuffer> recorder) {
        VulkanCommandEncoder encoder = vulkan.device.createCommandEncoder();
        VkCommandBuffer commands = encoder.allocateAndBeginTransientCommandBuffer();
        recorder.accept(commands);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            int access = VK10.VK_ACCESS_MEMORY_READ_BIT | VK10.VK_ACCESS_MEMORY_WRITE_BIT;
            int all = VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
            VK10.vkCmdPipelineBarrier(
                    commands,
                    all,
                    all | VK10.VK_PIPELINE_STAGE_HOST_BIT,
                    0,
                    VkMemoryBarrier.calloc(1, stack)
                            .sType$Default()
                            .srcAccessMask(access)
                            .dstAccessMask(access),
                    null,
                    null);
        }
        Vulkan.check(VK10.vkEndCommandBuffer(commands));
        encoder.execute(commands);
    }

    /** What the screen would show. */
    Picture read(RenderTarget target) {
        VulkanGpuTextureView color = (VulkanGpuTextureView) target.getColorTextureView();
        int[] rgb = Arrays.stream(read(color))
                .map(abgr -> Integer.reverseBytes(abgr) >>> 8)
                .toArray();
        return new Picture(
                color.width(), color.height(), rgb, read((VulkanGpuTextureView) target.getDepthTextureView()));
    }

    /** Top row first: the game flips the target when it presents. */
    private int[] read(VulkanGpuTextureView view) {
        int width = view.width();
        int[] texels = new int[width * view.height()];
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var info = VkBufferCreateInfo.calloc(stack)
                    .sType$Default()
                    .size(4L * texels.length)
                    .usage(VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT);
            long buffer = Vulkan.create(out -> VK10.vkCreateBuffer(device(), info, null, out));
            VkMemoryRequirements needs = VkMemoryRequirements.malloc(stack);
            VK10.vkGetBufferMemoryRequirements(device(), buffer, needs);
            long memory = vulkan.allocate(
                    needs, VK10.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT, stack);
            Vulkan.check(VK10.vkBindBufferMemory(device(), buffer, memory, 0));
            var region = VkBufferImageCopy.calloc(1, stack)
                    .imageSubresource(layers -> layers.set(aspect(view.texture().getFormat()), 0, 0, 1))
                    .imageExtent(extent -> extent.set(width, view.height(), 1));
            record(commands -> VK10.vkCmdCopyImageToBuffer(
                    commands, view.vkImage(), VK10.VK_IMAGE_LAYOUT_GENERAL, buffer, region));
            vulkan.device.createCommandEncoder().finish();
            PointerBuffer mapped = stack.mallocPointer(1);
            Vulkan.check(VK10.vkMapMemory(device(), memory, 0, info.size(), 0, mapped));
            IntBuffer rows = mapped.getIntBuffer(0, texels.length);
            for (int y = view.height() - 1; y >= 0; y--) {
                rows.get(texels, y * width, width);
            }
            VK10.vkDestroyBuffer(device(), buffer, null);
            VK10.vkFreeMemory(device(), memory, null);
        }
        return texels;
    }

    /** The GPU must be done with it. */
    void destroy(RenderTarget target) {
        for (GpuTextureView attachment : List.of(target.getColorTextureView(), target.getDepthTextureView())) {
            VulkanGpuTextureView view = (VulkanGpuTextureView) attachment;
            VK10.vkDestroyImageView(device(), view.vkImageView(), null);
            VK10.vkDestroyImage(device(), view.vkImage(), null);
            VK10.vkFreeMemory(device(), view.memory(), null);
        }
    }
}
