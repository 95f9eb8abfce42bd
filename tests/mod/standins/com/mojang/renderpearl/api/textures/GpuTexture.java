package com.mojang.renderpearl.api.textures;

import com.mojang.renderpearl.api.GpuFormat;

public interface GpuTexture {
    GpuFormat getFormat();
}
