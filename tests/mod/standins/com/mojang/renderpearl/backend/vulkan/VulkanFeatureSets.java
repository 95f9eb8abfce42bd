package com.mojang.renderpearl.backend.vulkan;

import com.mojang.renderpearl.backend.vulkan.init.FeatureSet;
import com.mojang.renderpearl.backend.vulkan.init.VulkanFeature;
import com.mojang.renderpearl.backend.vulkan.init.VulkanPNextStruct;
import java.util.Set;
import org.lwjgl.vulkan.VkPhysicalDeviceDynamicRenderingFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;

public class VulkanFeatureSets {
    public static final VulkanPNextStruct VK12_FEATURES_STRUCT =
            new VulkanPNextStruct(VkPhysicalDeviceVulkan12Features.class);

    /** Those of the game's that the host uses. */
    public static final FeatureSet REQUIRED_FEATURESET = new FeatureSet(
            "Required",
            Set.of("VK_KHR_dynamic_rendering"),
            Set.of(
                    new VulkanFeature(VK12_FEATURES_STRUCT, "timelineSemaphore"),
                    new VulkanFeature(
                            new VulkanPNextStruct(VkPhysicalDeviceDynamicRenderingFeatures.class),
                            "dynamicRendering")));

    public static Set<FeatureSet> optionalFeatureSets() {
        return Set.of();
    }
}
