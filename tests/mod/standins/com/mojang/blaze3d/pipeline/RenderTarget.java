package com.mojang.blaze3d.pipeline;

import com.mojang.renderpearl.api.textures.GpuTextureView;

public record RenderTarget(GpuTextureView getColorTextureView, GpuTextureView getDepthTextureView) {}
