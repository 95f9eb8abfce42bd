package com.mojang.renderpearl.api.device;

public interface GpuBackend {}
