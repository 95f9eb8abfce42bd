package com.mojang.renderpearl.backend.vulkan;

import com.mojang.renderpearl.api.GpuFormat;
import org.lwjgl.vulkan.VK10;

public final class VulkanConst {
    public static int toVk(GpuFormat format) {
        return format == GpuFormat.D32_FLOAT ? VK10.VK_FORMAT_D32_SFLOAT : VK10.VK_FORMAT_R8G8B8A8_UNORM;
    }
}
