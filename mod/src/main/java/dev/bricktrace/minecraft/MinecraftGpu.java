package dev.bricktrace.minecraft;

import com.mojang.blaze3d.pipeline.RenderTarget;
import com.mojang.renderpearl.api.textures.GpuTextureView;
import com.mojang.renderpearl.backend.vulkan.VulkanCommandEncoder;
import com.mojang.renderpearl.backend.vulkan.VulkanConst;
import com.mojang.renderpearl.backend.vulkan.VulkanDevice;
import com.mojang.renderpearl.backend.vulkan.VulkanFeatureSets;
import com.mojang.renderpearl.backend.vulkan.VulkanGpuTextureView;
import com.mojang.renderpearl.backend.vulkan.init.FeatureSet;
import com.mojang.renderpearl.backend.vulkan.init.VulkanFeature;
import com.mojang.renderpearl.backend.vulkan.init.VulkanPNextStruct;
import dev.bricktrace.bridge.Device;
import dev.bricktrace.bridge.Renderer;
import dev.bricktrace.core.Game;
import java.util.Set;
import java.util.function.LongConsumer;
import net.minecraft.client.Minecraft;
import org.lwjgl.vulkan.VK;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceAccelerationStructureFeaturesKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceRayTracingPipelineFeaturesKHR;

/** The game's Vulkan device. */
final class MinecraftGpu implements Game.Gpu {
    private final VulkanDevice device;
    private final VulkanCommandEncoder encoder;
    private final FeatureSet enabled;
    private final long submitSemaphore;
    private final PrivateField submitIndex = new PrivateField(VulkanCommandEncoder.class, "currentSubmitIndex");

    MinecraftGpu(VulkanDevice device) {
        this.device = device;
        encoder = device.createCommandEncoder();
        enabled = new PrivateField(VulkanDevice.class, "enabledFeatures").get(device, FeatureSet.class);
        submitSemaphore = new PrivateField(VulkanCommandEncoder.class, "submitSemaphore").get(encoder, Long.class);
    }

    /** What the compute backend needs. */
    static FeatureSet computeFeatures() {
        return new FeatureSet(
                "BrickTrace",
                Set.of(),
                Set.of(new VulkanFeature(VulkanFeatureSets.VK12_FEATURES_STRUCT, "bufferDeviceAddress")));
    }

    /** What the rt backend needs as well. */
    static FeatureSet rayTracingFeatures() {
        return new FeatureSet(
                "BrickTrace ray tracing",
                Set.of(
                        "VK_KHR_acceleration_structure",
                        "VK_KHR_ray_tracing_pipeline",
                        "VK_KHR_deferred_host_operations"),
                Set.of(
                        new VulkanFeature(
                                new VulkanPNextStruct(VkPhysicalDeviceAccelerationStructureFeaturesKHR.class),
                                "accelerationStructure"),
                        new VulkanFeature(
                                new VulkanPNextStruct(VkPhysicalDeviceRayTracingPipelineFeaturesKHR.class),
                                "rayTracingPipeline")));
    }

    boolean canCompute() {
        return enabled.contains(computeFeatures());
    }

    @Override
    public Device.Host host() {
        VkDevice vkDevice = device.vkDevice();
        return new Device.Host(
                VK.getFunctionProvider().getFunctionAddress("vkGetInstanceProcAddr"),
                vkDevice.getPhysicalDevice().getInstance().address(),
                vkDevice.getPhysicalDevice().address(),
                vkDevice.address(),
                device.graphicsQueue().vkQueue().address(),
                device.graphicsQueue().queueFamilyIndex(),
                enabled.contains(rayTracingFeatures()));
    }

    @Override
    public Renderer.Formats formats() {
        RenderTarget main = mainTarget();
        return new Renderer.Formats(format(main.getColorTextureView()), format(main.getDepthTextureView()));
    }

    @Override
    public Renderer.Target target() {
        GpuTextureView color = mainTarget().getColorTextureView();
        GpuTextureView depth = mainTarget().getDepthTextureView();
        return new Renderer.Target(
                ((VulkanGpuTextureView) color).vkImageView(),
                ((VulkanGpuTextureView) depth).vkImageView(),
                color.getWidth(0),
                color.getHeight(0),
                submitIndex.get(encoder, Long.class),
                completed());
    }

    @Override
    public long completed() {
        long[] value = {0};
        check("vkGetSemaphoreCounterValue", VK12.vkGetSemaphoreCounterValue(device.vkDevice(), submitSemaphore, value));
        return value[0];
    }

    @Override
    public void execute(LongConsumer recorder) {
        VkCommandBuffer commands = encoder.allocateAndBeginTransientCommandBuffer();
        try {
            recorder.accept(commands.address());
        } finally {
            check("vkEndCommandBuffer", VK12.vkEndCommandBuffer(commands));
            encoder.execute(commands);
        }
    }

    private static RenderTarget mainTarget() {
        return Minecraft.getInstance().gameRenderer.mainRenderTarget();
    }

    private static int format(GpuTextureView view) {
        return VulkanConst.toVk(view.texture().getFormat());
    }

    private static void check(String call, int result) {
        if (result != VK12.VK_SUCCESS) {
            throw new IllegalStateException(call + " returned " + result);
        }
    }
}
