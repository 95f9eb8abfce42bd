package com.mojang.renderpearl.backend.vulkan;

import com.mojang.renderpearl.api.textures.GpuTexture;
import com.mojang.renderpearl.api.textures.GpuTextureView;

public record VulkanGpuTextureView(
        GpuTexture texture, long vkImage, long memory, long vkImageView, int width, int height)
        implements GpuTextureView {
    @Override
    public int getWidth(int mip) {
        return width >> mip;
    }

    @Override
    public int getHeight(int mip) {
        return height >> mip;
    }
}
