package com.mojang.renderpearl.backend.vulkan;

import com.mojang.renderpearl.backend.vulkan.init.FeatureSet;
import org.lwjgl.vulkan.VkDevice;

public final class VulkanDevice {
    private final FeatureSet enabledFeatures;
    private final VkDevice vkDevice;
    private final VulkanQueue queue;
    private final VulkanCommandEncoder encoder;

    public VulkanDevice(FeatureSet enabledFeatures, VkDevice vkDevice, VulkanQueue queue) {
        this.enabledFeatures = enabledFeatures;
        this.vkDevice = vkDevice;
        this.queue = queue;
        encoder = new VulkanCommandEncoder(vkDevice, queue);
    }

    public FeatureSet enabledFeatures() {
        return enabledFeatures;
    }

    public VkDevice vkDevice() {
        return vkDevice;
    }

    public VulkanQueue graphicsQueue() {
        return queue;
    }

    public VulkanCommandEncoder createCommandEncoder() {
        return encoder;
    }
}
