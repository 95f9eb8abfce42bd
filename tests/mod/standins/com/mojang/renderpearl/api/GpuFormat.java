package com.mojang.renderpearl.api;

public enum GpuFormat {
    RGBA8_UNORM,
    D32_FLOAT
}
