package com.mojang.renderpearl.backend.vulkan;

import com.mojang.renderpearl.api.device.GpuBackend;

public class VulkanBackend implements GpuBackend {}
