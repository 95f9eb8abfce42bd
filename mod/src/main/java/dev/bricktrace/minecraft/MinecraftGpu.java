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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import net.minecraft.client.Minecraft;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.Struct;
import org.lwjgl.vulkan.VK;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceAccelerationStructureFeaturesKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceDriverProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDeviceRayQueryFeaturesKHR;
import org.lwjgl.vulkan.VkPhysicalDeviceRayTracingPipelineFeaturesKHR;

/** The game's Vulkan device. */
final class MinecraftGpu implements Game.Gpu {
    /** Features that make the rt backend faster where the card has them. */
    private static final String CULLING = "rayTraversalPrimitiveCulling";

    private static final String INDIRECT = "rayTracingPipelineTraceRaysIndirect";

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

    /** The game enables each set only on a device that has all of it. */
    static List<FeatureSet> featuresToRequest() {
        return List.of(
                computeFeatures(),
                pipelineFeatures(),
                queryFeatures(),
                pipelineFeatures(CULLING),
                pipelineFeatures(INDIRECT));
    }

    /** For a bug report. It needs nothing of ours, so it also works when the library does not load. */
    static List<String> describe(VulkanDevice device) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkPhysicalDeviceDriverProperties driver =
                    VkPhysicalDeviceDriverProperties.calloc(stack).sType$Default();
            VkPhysicalDeviceProperties2 card =
                    VkPhysicalDeviceProperties2.calloc(stack).sType$Default().pNext(driver);
            VK12.vkGetPhysicalDeviceProperties2(device.vkDevice().getPhysicalDevice(), card);
            int api = card.properties().apiVersion();
            return List.of(
                    "Card: " + card.properties().deviceNameString(),
                    "Driver: " + driver.driverNameString() + " " + driver.driverInfoString(),
                    "Graphics API: Vulkan " + VK12.VK_API_VERSION_MAJOR(api) + "." + VK12.VK_API_VERSION_MINOR(api));
        }
    }

    /** What the compute backend needs. */
    private static FeatureSet computeFeatures() {
        return new FeatureSet(
                "BrickTrace",
                Set.of(),
                Set.of(new VulkanFeature(VulkanFeatureSets.VK12_FEATURES_STRUCT, "bufferDeviceAddress")));
    }

    /** What both backends that use the card's ray tracing need, and these features of one extension. */
    private static FeatureSet rayFeatures(String extension, Class<? extends Struct<?>> struct, String... features) {
        Set<VulkanFeature> all = new HashSet<>();
        all.add(new VulkanFeature(
                new VulkanPNextStruct(VkPhysicalDeviceAccelerationStructureFeaturesKHR.class),
                "accelerationStructure"));
        Stream.of(features).forEach(feature -> all.add(new VulkanFeature(new VulkanPNextStruct(struct), feature)));
        return new FeatureSet(
                "BrickTrace " + features[features.length - 1],
                Set.of("VK_KHR_acceleration_structure", "VK_KHR_deferred_host_operations", extension),
                all);
    }

    private static FeatureSet pipelineFeatures(String... more) {
        return rayFeatures(
                "VK_KHR_ray_tracing_pipeline",
                VkPhysicalDeviceRayTracingPipelineFeaturesKHR.class,
                Stream.concat(Stream.of("rayTracingPipeline"), Stream.of(more)).toArray(String[]::new));
    }

    private static FeatureSet queryFeatures() {
        return rayFeatures("VK_KHR_ray_query", VkPhysicalDeviceRayQueryFeaturesKHR.class, "rayQuery");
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
                enabled.contains(pipelineFeatures()),
                enabled.contains(queryFeatures()),
                enabled.contains(pipelineFeatures(CULLING)),
                enabled.contains(pipelineFeatures(INDIRECT)));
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
