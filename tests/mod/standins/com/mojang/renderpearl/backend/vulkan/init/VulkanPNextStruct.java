package com.mojang.renderpearl.backend.vulkan.init;

import org.lwjgl.system.Struct;

public record VulkanPNextStruct(Class<? extends Struct<?>> type) {}
