package com.mojang.renderpearl.backend.vulkan;

import org.lwjgl.vulkan.VkQueue;

public record VulkanQueue(VkQueue vkQueue, int queueFamilyIndex) {}
