package net.minecraft.client;

import com.mojang.renderpearl.api.device.GpuBackend;
import com.mojang.renderpearl.backend.opengl.GlBackend;
import com.mojang.renderpearl.backend.vulkan.VulkanBackend;

public enum PreferredGraphicsApi {
    DEFAULT,
    OPENGL,
    VULKAN;

    public GpuBackend[] getBackendsToTry() {
        if (this == VULKAN) {
            return new GpuBackend[] {new VulkanBackend(), new GlBackend()};
        }
        return new GpuBackend[] {new GlBackend(), new VulkanBackend()};
    }
}
