package com.mojang.renderpearl.api.textures;

public interface GpuTextureView {
    GpuTexture texture();

    int getWidth(int mip);

    int getHeight(int mip);
}
